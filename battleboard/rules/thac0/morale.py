"""Monsters' morale (T19, and X7 in a solo run)."""

from collections.abc import Iterable, Sequence

from battleboard.core.actions import Act, Action, Offer
from battleboard.core.census import Group
from battleboard.core.creature import FALLEN, PARTY, PAST_MORALE
from battleboard.core.dice import die
from battleboard.core.scene import ForSide
from battleboard.core.throws import Mod
from battleboard.rules.thac0.sheet import Sheet
from battleboard.rules.thac0.state import Board, Fighter, Stage, State

_DICE = {"2d10": die(10, 2), "2d6": die(6, 2)}
_WITHOUT_A_SCORE = (7, "2d6")
_FIRST_DEATH, _HALF = 1, 2


def raise_morale(scene: Stage) -> None:
    """T19: a side is tested at its first death and at half its number. Both at once are one test."""
    state, census = scene.running_fight.state, scene.census
    shaken, fallen, due = state.shaken, census.having(FALLEN), 0
    present = census.members & ~census.group(state.absent) if state.absent else census.members
    for side, group in census.sides.items():
        if group & fallen and side != PARTY and _stage(group & present, fallen) > shaken.get(side, 0):
            due |= group
    for side in census.sides_among(due & fallen) if due else ():
        band = census.sides[side] & present
        stage = _stage(band, fallen)
        scene.update_state(shaken=(shaken := shaken | {side: stage}))
        everyone = scene.battle.solo and stage == _HALF
        liable = [c for c in census.listed(band) if (everyone or c.sheet.morale) and not c.fearless]
        why = "morale at half their number" if stage == _HALF else "morale at the first death"
        _test(scene, [c for c in liable if not c.has_any(PAST_MORALE)], why, ())


def _stage(band: Group, fallen: Group) -> int:
    lost = (band & fallen).bit_count()
    return 0 if not lost else _HALF if 2 * lost >= band.bit_count() else _FIRST_DEATH


def _test(scene: Stage, creatures: Sequence[Fighter], why: str, gm: Sequence[Mod]) -> None:
    """One roll for all who have the same score. They hold on that or less."""
    groups: dict[tuple[int, str], list[Fighter]] = {}
    for creature in creatures:
        groups.setdefault(_score(creature.sheet), []).append(creature)
    for (score, dice), group in groups.items():
        holds = scene.check(_DICE[dice], by=ForSide(group[0]), why=why, at_most=[Mod(score, "morale"), *gm])
        kinds = ", ".join(dict.fromkeys(creature.kind for creature in group)) if scene.logged else ""
        scene.note("Morale {result}: {kinds}", result="holds" if holds else "breaks", kinds=kinds)
        for creature in () if holds else group:
            scene.happened.add("flee")
            scene.tell("{who} flees", who=scene.add_condition(creature, "fleeing"))


def _score(sheet: Sheet) -> tuple[int, str]:
    return _WITHOUT_A_SCORE if sheet.morale is None else (sheet.morale, sheet.morale_dice)


class Morale(Action[Sheet, State]):
    """C12: the GM calls for it."""

    key = "morale"
    outcomes = ("flee",)
    takes_turn = False

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        if creature.fearless:
            return ()
        score, dice = _score(creature.sheet)
        detail = f"Holds on {score} or less on {dice}"
        return [Offer(self.key, "Test morale", "self", detail=detail, icon="run-fast", menu="Rolls")]

    def resolve(self, scene: Stage, act: Act) -> None:
        creatures = [scene[each] for each in act.on or act.by]
        for creature in creatures:
            if creature.fearless:
                scene.note("{who} is fearless", who=creature)
        _test(scene, [creature for creature in creatures if not creature.fearless], "morale", act.gm_mods)
