"""Passing a turn (X14), and taking a short rest (X1)."""

from battleboard.core.clock import duration_text
from battleboard.core.command import Command
from battleboard.core.creature import PARTY, Creature
from battleboard.core.dice import die
from battleboard.core.dungeon_clock import spend_time, turn_seconds
from battleboard.core.map_state import MapState
from battleboard.core.party import able_heroes, update_expedition
from battleboard.core.scene import Scene
from battleboard.dungeon.attempts import require_exploring


def wounded(map_state: MapState) -> list[Creature]:
    """Return the wounded heroes, with the worst hurt first."""
    shares = ((hero, map_state.rules.health(hero)) for hero in map_state.side(PARTY) if not hero.has("dead"))
    hurt = [(gauge.now / max(1, gauge.full), hero.id) for hero, gauge in shares if gauge.now < gauge.full]
    return [map_state[who] for _, who in sorted(hurt)]


def gives_first_aid(map_state: MapState) -> bool:
    """Return whether a rest would dress new wounds. It does so only if the rule set's rest heals nothing."""
    if map_state.rules.short_rest_heals or not map_state.options.first_aid_die:
        return False
    return map_state.battle.expedition.new_wounds and bool(able_heroes(map_state) and wounded(map_state))


def take_rest(scene: Scene) -> None:
    scene.rules.short_rest(scene, scene.side(PARTY))
    if gives_first_aid(scene):
        for hero in wounded(scene):
            amount = scene.roll(die(scene.options.first_aid_die), by=hero, why="dressing wounds")
            scene.rules.heal(scene, hero, amount)
    update_expedition(scene, new_wounds=False)
    spend_time(scene, turn_seconds(scene))


class ShortRest(Command, frozen=True):
    def label(self, map_state: MapState) -> str:
        return "Rest"

    def run(self, scene: Scene) -> None:
        require_exploring(scene)
        scene.tell("The party rests for {time}", time=duration_text(turn_seconds(scene)))
        take_rest(scene)


class PassTurn(Command, frozen=True):
    def label(self, map_state: MapState) -> str:
        return "Pass a turn"

    def run(self, scene: Scene) -> None:
        require_exploring(scene)
        scene.tell("A turn passes", "quiet")
        spend_time(scene, turn_seconds(scene))
