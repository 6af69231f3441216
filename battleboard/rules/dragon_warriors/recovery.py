"""Recover with a night's rest (X5)."""

from collections.abc import Sequence

from battleboard.core import turns
from battleboard.core.actions import Act, Action, ActionOffer
from battleboard.core.clock import HOUR, pass_time
from battleboard.core.sheet_fields import Gauge
from battleboard.rules.dragon_warriors import harm
from battleboard.rules.dragon_warriors.sheet import Sheet
from battleboard.rules.dragon_warriors.state import Combatant, RuleMapState, RuleScene, State
from battleboard.rules.effects import restore_uses

NIGHT_SECONDS = 8 * HOUR


def camp(scene: RuleScene, creatures: Sequence[Combatant]) -> None:
    """Restore half of full health, all Magic Points and every daily use (X5)."""
    for creature in (scene[each] for each in creatures if not scene[each].has("dead")):
        hp, points = creature.sheet.hp, creature.sheet.magic_points
        if hp.now < hp.full:
            harm.heal(scene, creature, max(-(-hp.full // 2), 1 - hp.now))
        scene.update_sheet(creature, magic_points=Gauge(points.full, points.full))
        restore_uses(scene, creature)


class Rest(Action[Sheet, State]):
    key = "rest"
    takes_turn = False

    def offers(self, map_state: RuleMapState, creature: Combatant) -> list[ActionOffer]:
        detail = "Eight hours pass for all of its side: half of full health comes back, and all Magic Points."
        offer = ActionOffer(
            self.key, "Rest for the night", "self", detail=detail, icon="campfire", menu="Rest"
        )
        return [] if map_state.fight else [offer]

    def resolve(self, scene: RuleScene, act: Act) -> None:
        turns.end_fight_with_caution(scene)
        sides = {scene[by].side for by in act.by}
        scene.tell("{who} rests for the night", who=scene[act.by[0]])
        camp(scene, [creature for creature in scene.creatures.values() if creature.side in sides])
        pass_time(scene, NIGHT_SECONDS)
