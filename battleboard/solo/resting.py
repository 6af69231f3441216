"""Take a short rest (X1), heal, and light a fresh torch (X4)."""

from battleboard.core.actions import ActionOffer
from battleboard.core.command import Command
from battleboard.core.commands.lights import Kindle
from battleboard.core.creature import FALLEN, HELPLESS, PARTY, Creature
from battleboard.core.dice import die
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.errors import BadInput
from battleboard.solo.dungeon_time import DUNGEON_TURN, light_a_torch, spend_time
from battleboard.solo.party import able_heroes, leader, require_phase, run_of, update_run

FIRST_AID_DIE = die(4)
_TEMPORARY_CONDITIONS = (HELPLESS - FALLEN) | {"stunned"}


def wounded(map_state: MapState) -> list[Creature]:
    """Return the wounded heroes, with the worst hurt first."""
    shares = ((hero, map_state.rules.health(hero)) for hero in map_state.side(PARTY) if not hero.has("dead"))
    hurt = [(gauge.now / max(1, gauge.full), hero.id) for hero, gauge in shares if gauge.now < gauge.full]
    return [map_state[who] for _, who in sorted(hurt)]


def rest_would_help(map_state: MapState) -> bool:
    stricken = (hero for hero in map_state.side(PARTY) if not map_state.rules.can_act(map_state, hero))
    waiting = any(
        each.rounds for hero in stricken for each in hero.conditions if each.name in _TEMPORARY_CONDITIONS
    )
    mends = map_state.rules.short_rest_heals or run_of(map_state).undressed
    return waiting or (mends and any(not hero.has("deprived") for hero in wounded(map_state)))


def take_rest(scene: Scene) -> None:
    """Take a short rest. If the rule set's rest heals nothing, new wounds get first aid once (X1)."""
    scene.rules.short_rest(scene, scene.side(PARTY))
    if run_of(scene).undressed and not scene.rules.short_rest_heals and able_heroes(scene):
        for hero in wounded(scene):
            scene.rules.heal(scene, hero, scene.roll(FIRST_AID_DIE, by=hero, why="dressing wounds"))
    update_run(scene, undressed=False)
    spend_time(scene, DUNGEON_TURN)


class ShortRest(Command, frozen=True):
    def label(self, map_state: MapState) -> str:
        return "Rest"

    def run(self, scene: Scene) -> None:
        require_phase(scene, "exploring")
        scene.tell("The party rests for ten minutes")
        take_rest(scene)


def best_healing(map_state: MapState) -> tuple[Creature, ActionOffer, Creature] | None:
    """Return the best healer, offer and patient. Spells come back in camp, so they are used before
    potions.
    """
    for patient in wounded(map_state):
        remedies = [
            (effect.kind == "potion", effect.healing.high, hero.id, offer)
            for hero in able_heroes(map_state)
            for offer in map_state.rules.action("effect").offers(map_state, hero)
            if (effect := hero.sheet.effects[offer.using]).healing
            if offer.aim == "ally" or (offer.aim == "self" and hero.id == patient.id)
        ]
        if remedies:
            *_, healer, offer = min(remedies)
            return map_state[healer], offer, patient
    return None


class HealWorst(Command, frozen=True):
    def label(self, map_state: MapState) -> str:
        return "Heal"

    def run(self, scene: Scene) -> None:
        require_phase(scene, "exploring", "camp")
        if (remedy := best_healing(scene)) is None:
            raise BadInput("nobody is both hurt and able to be healed")
        healer, offer, patient = remedy
        scene.rules.action(offer.action).resolve(scene, offer.act([healer.id], [patient.id]))


class Relight(Command, frozen=True):
    """Relight a doused flame, or else light a new torch. In a fight, a new torch takes the current hero's
    action.
    """

    def label(self, map_state: MapState) -> str:
        return "Light a torch"

    def run(self, scene: Scene) -> None:
        run = require_phase(scene, "exploring", "meeting", "fighting")
        doused = next((hero for hero in able_heroes(scene) if hero.light and not hero.light.lit), None)
        if doused:
            Kindle(doused.id).run(scene)
        elif not run.torches:
            raise BadInput("there are no torches left")
        elif scene.fight is None:
            leader(scene)  # This raises BadInput if no hero can act.
            light_a_torch(scene)
        else:
            hero = next((each for each in scene.acting() if each.side == PARTY), None)
            if hero is None or (scene.slot and scene.slot.pause):
                raise BadInput("a torch can be lit on a hero's turn")
            light_a_torch(scene, hero)
            scene.spend(hero, acted=True)
