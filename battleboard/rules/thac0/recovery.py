"""Binding wounds, rest and resurrection (T17, T18)."""

from collections.abc import Iterable, Sequence

from battleboard.core import turns
from battleboard.core.actions import Act, Action, Offer
from battleboard.core.census import Group
from battleboard.core.clock import DAY, duration_text, pass_time
from battleboard.core.creature import DYING
from battleboard.core.dice import D100
from battleboard.core.fields import Gauge
from battleboard.core.throws import Mod
from battleboard.rules.effects import restore_uses
from battleboard.rules.thac0 import harm, tables
from battleboard.rules.thac0.intents import Declarable
from battleboard.rules.thac0.sheet import Sheet
from battleboard.rules.thac0.state import Board, Fighter, Intent, Stage, State

_RESTS = (("A day's rest", 1, 1), ("A day in bed", 1, 3), ("A week in bed", 7, 3))
"""Each (its name, the days, the hit points a day)."""


class Bind(Declarable):
    """T18: a round of binding stops the bleeding."""

    key = "bind"
    _offer = Offer(
        key, "Bind wounds", "ally", detail="Stops someone who is dying from losing more", icon="bandage"
    )

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        dying = self.patients(position)
        return (self._offer,) if dying and dying != position.census.seats.get(creature.id) else ()

    def patients(self, position: Board) -> Group:
        return position.census.having(DYING)

    def intent(self, scene: Stage, actor: Fighter, act: Act) -> Intent:
        return Intent("binding wounds")

    def resolve(self, scene: Stage, act: Act) -> None:
        for patient in [scene[each] for each in act.on]:
            if patient.has("dying"):
                harm.bind(scene, patient)
            else:
                scene.note("{who} is not dying, and needs no binding", who=patient)


class Rest(Action[Sheet, State]):
    """T18. The days pass for everybody, so the whole side rests."""

    key = "rest"
    takes_turn = False

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        if position.fight is None:
            for using, (name, days, points) in enumerate(_RESTS):
                detail = f"Everyone on this side regains {days * points}, and their spells"
                yield Offer(self.key, name, "self", using, detail=detail, icon="bed", menu="Rest")

    def resolve(self, scene: Stage, act: Act) -> None:
        turns.break_off(scene)
        _, days, points = _RESTS[min(act.using, len(_RESTS) - 1)]
        sides = {scene[each].side for each in act.by}
        scene.tell("Time passes: {time}", time=duration_text(days * DAY))
        pass_time(scene, days * DAY)
        sleep(scene, [c for c in scene.creatures.values() if c.side in sides], days * points)


def sleep(scene: Stage, creatures: Sequence[Fighter], points: int) -> None:
    for creature in [scene[each] for each in creatures if not scene[each].has("dead")]:
        restore_uses(scene, creature)
        if creature.sheet.hp.now < creature.sheet.hp.full:
            harm.heal(scene, creature, points)


class Resurrect(Action[Sheet, State]):
    """T18: d100 must not exceed system shock, and the raised lose 1 Constitution."""

    key = "resurrect"
    outcomes = ("raised",)
    takes_turn = False

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        if creature.has("dead"):
            detail = f"System shock {tables.system_shock(creature.sheet.con)}%; costs 1 Constitution"
            yield Offer(self.key, "Resurrect", "self", detail=detail, icon="heart-pulse")

    def resolve(self, scene: Stage, act: Act) -> None:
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
