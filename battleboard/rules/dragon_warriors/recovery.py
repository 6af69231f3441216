"""A night's rest (X5)."""

from collections.abc import Sequence

from battleboard.core import turns
from battleboard.core.actions import Act, Action, Offer
from battleboard.core.clock import HOUR, pass_time
from battleboard.core.fields import Gauge
from battleboard.rules.dragon_warriors import harm
from battleboard.rules.dragon_warriors.sheet import Sheet
from battleboard.rules.dragon_warriors.state import Board, Fighter, Stage, State
from battleboard.rules.effects import restore_uses

NIGHT_SECONDS = 8 * HOUR


def camp(scene: Stage, creatures: Sequence[Fighter]) -> None:
    """X5: a night restores half of full health, all Magic Points, and every daily use."""
    for creature in (scene[each] for each in creatures if not scene[each].has("dead")):
        hp, points = creature.sheet.hp, creature.sheet.magic_points
        if hp.now < hp.full:
            harm.heal(scene, creature, max(-(-hp.full // 2), 1 - hp.now))
        scene.update_sheet(creature, magic_points=Gauge(points.full, points.full))
        restore_uses(scene, creature)


class Rest(Action[Sheet, State]):
    key = "rest"
    takes_turn = False

    def offers(self, position: Board, creature: Fighter) -> list[Offer]:
        detail = "Eight hours pass for all of its side: half of full health comes back, and all Magic Points."
        offer = Offer(self.key, "Rest for the night", "self", detail=detail, icon="campfire", menu="Rest")
        return [] if position.fight else [offer]

    def resolve(self, scene: Stage, act: Act) -> None:
        turns.break_off(scene)
        sides = {scene[by].side for by in act.by}
        scene.tell("{who} rests for the night", who=scene[act.by[0]])
        camp(scene, [creature for creature in scene.creatures.values() if creature.side in sides])
        pass_time(scene, NIGHT_SECONDS)
