"""Bind wounds, rest and resurrect (T17, T18)."""

from collections.abc import Iterable, Sequence

from battleboard.core import turns
from battleboard.core.actions import Act, Action, ActionOffer
from battleboard.core.clock import DAY, duration_text, pass_time
from battleboard.core.creature import DYING
from battleboard.core.creature_index import CreatureBits
from battleboard.core.dice import D100
from battleboard.core.rolls import Mod
from battleboard.core.sheet_fields import Gauge
from battleboard.rules.effects import restore_uses
from battleboard.rules.thac0 import harm, tables
from battleboard.rules.thac0.intents import DeclarableAction
from battleboard.rules.thac0.sheet import Sheet
from battleboard.rules.thac0.state import Combatant, Intent, RuleMapState, RuleScene, State

_RESTS = (("A day's rest", 1, 1), ("A day in bed", 1, 3), ("A week in bed", 7, 3))
"""Each rest has a name, a number of days, and the hit points regained a day."""


class BindWounds(DeclarableAction):
    """A round spent binding wounds stops a dying creature's bleeding (T18)."""

    key = "bind"
    _offer = ActionOffer(
        key, "Bind wounds", "ally", detail="Stops someone who is dying from losing more", icon="bandage"
    )

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        index = map_state.creature_index
        dying = index.having(DYING)
        return (self._offer,) if dying and dying != index.bits.get(creature.id) else ()

    def worth_helping(self, map_state: RuleMapState) -> CreatureBits:
        return map_state.creature_index.having(DYING)

    def intent(self, scene: RuleScene, actor: Combatant, act: Act) -> Intent:
        return Intent("binding wounds")

    def resolve(self, scene: RuleScene, act: Act) -> None:
        for patient in [scene[each] for each in act.on]:
            if patient.has("dying"):
                harm.bind_wounds(scene, patient)
            else:
                scene.note("{who} is not dying, and needs no binding", who=patient)


class Rest(Action[Sheet, State]):
    """The whole side rests together, since the days pass for everybody (T18)."""

    key = "rest"
    takes_turn = False

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        if map_state.fight is None:
            for using, (name, days, points) in enumerate(_RESTS):
                detail = f"Everyone on this side regains {days * points}, and their spells"
                yield ActionOffer(self.key, name, "self", using, detail=detail, icon="bed", menu="Rest")

    def resolve(self, scene: RuleScene, act: Act) -> None:
        turns.end_fight_with_caution(scene)
        _, days, points = _RESTS[min(act.using, len(_RESTS) - 1)]
        sides = {scene[each].side for each in act.by}
        scene.tell("Time passes: {time}", time=duration_text(days * DAY))
        pass_time(scene, days * DAY)
        recover_by_rest(scene, [c for c in scene.creatures.values() if c.side in sides], days * points)


def recover_by_rest(scene: RuleScene, creatures: Sequence[Combatant], points: int) -> None:
    for creature in [scene[each] for each in creatures if not scene[each].has("dead")]:
        restore_uses(scene, creature)
        if creature.sheet.hp.now < creature.sheet.hp.full:
            harm.heal(scene, creature, points)


class Resurrect(Action[Sheet, State]):
    """Resurrection needs a d100 no higher than system shock, and costs 1 Constitution (T18)."""

    key = "resurrect"
    outcomes = ("raised",)
    takes_turn = False

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        if creature.has("dead"):
            detail = f"System shock {tables.system_shock(creature.sheet.con)}%; costs 1 Constitution"
            yield ActionOffer(self.key, "Resurrect", "self", detail=detail, icon="heart-pulse")

    def resolve(self, scene: RuleScene, act: Act) -> None:
        for body in [scene[each] for each in act.on or act.by if scene[each].has("dead")]:
            sheet = body.sheet
            shock = [Mod(tables.system_shock(sheet.con), "system shock"), *act.gm_mods]
            if scene.check(D100, by=body, why="resurrection", at_most=shock):
                scene.happened.add("raised")
                scene.update_sheet(body, hp=Gauge(1, max(1, sheet.hp.full)), con=max(1, sheet.con - 1))
                scene.remove_condition(body, "dead", "down", "dying")
                scene.tell("{who} lives again, at the cost of a point of Constitution", who=body)
            else:
                scene.tell("{who} does not survive the resurrection", "fall", who=body)
