"""Test monsters' morale (T19, and X7 in a solo run)."""

from collections.abc import Iterable, Sequence

from battleboard.core import events
from battleboard.core.actions import Act, Action, ActionOffer
from battleboard.core.creature import FALLEN, NO_MORALE_CHECK, PARTY
from battleboard.core.creature_index import CreatureBits
from battleboard.core.dice import die, ways_by_total
from battleboard.core.rolls import Mod
from battleboard.core.scene import ForSide
from battleboard.rules.thac0.options import is_basic
from battleboard.rules.thac0.sheet import Sheet
from battleboard.rules.thac0.state import Combatant, RuleMapState, RuleScene, State

_DICE = {"2d10": die(10, 2), "2d6": die(6, 2)}
_WITHOUT_A_SCORE = (7, "2d6")
_FIRST_DEATH, _HALF = 1, 2


def check_morale(scene: RuleScene) -> None:
    """Test a side at its first death and at half its number. Both at once make one test (T19)."""
    state, creature_index = scene.running_fight.state, scene.creature_index
    shaken, fallen, due = state.shaken, creature_index.having(FALLEN), 0
    present = (
        creature_index.members & ~creature_index.group(state.absent)
        if state.absent
        else creature_index.members
    )
    for side, group in creature_index.sides.items():
        if group & fallen and side != PARTY and _loss_level(group & present, fallen) > shaken.get(side, 0):
            due |= group
    for side in creature_index.sides_among(due & fallen) if due else ():
        band = creature_index.sides[side] & present
        stage = _loss_level(band, fallen)
        scene.update_state(shaken=(shaken := shaken | {side: stage}))
        everyone = scene.battle.policy.plays_monsters and stage == _HALF
        liable = [c for c in creature_index.listed(band) if (everyone or c.sheet.morale) and not c.fearless]
        why = "morale at half their number" if stage == _HALF else "morale at the first death"
        _roll_morale(scene, [c for c in liable if not c.has_any(NO_MORALE_CHECK)], why, ())


def _loss_level(band: CreatureBits, fallen: CreatureBits) -> int:
    lost = (band & fallen).bit_count()
    return 0 if not lost else _HALF if 2 * lost >= band.bit_count() else _FIRST_DEATH


def _roll_morale(scene: RuleScene, creatures: Sequence[Combatant], why: str, gm: Sequence[Mod]) -> None:
    """Roll once for all creatures with the same morale score. They hold on that score or less."""
    groups: dict[tuple[int, str], list[Combatant]] = {}
    for creature in creatures:
        groups.setdefault(_score(creature.sheet, is_basic(scene.rules)), []).append(creature)
    for (score, dice), group in groups.items():
        holds = scene.check(_DICE[dice], by=ForSide(group[0]), why=why, at_most=[Mod(score, "morale"), *gm])
        if scene.logged:
            scene.emit(events.MoraleTested, tuple(each.id for each in group), holds.passed, scene.last_roll)
            kinds = ", ".join(dict.fromkeys(creature.kind for creature in group))
            scene.note("Morale {result}: {kinds}", result="holds" if holds else "breaks", kinds=kinds)
        for creature in () if holds else group:
            scene.happened.add("flee")
            scene.tell("{who} flees", who=creature)
            scene.add_condition(creature, "fleeing")


def _score(sheet: Sheet, basic: bool) -> tuple[int, str]:
    """Return the score and its dice. In B/X a 2d10 score becomes the 2d6 one with the nearest chance."""
    if sheet.morale is None:
        return _WITHOUT_A_SCORE
    if not basic:
        return sheet.morale, sheet.morale_dice or "2d10"
    if sheet.morale_dice != "2d10" and sheet.morale <= 12:
        return sheet.morale, "2d6"
    holds = _chance_to_hold(sheet.morale, "2d10")
    return min(range(2, 13), key=lambda score: abs(_chance_to_hold(score, "2d6") - holds)), "2d6"


def _chance_to_hold(score: int, dice: str) -> float:
    ways = ways_by_total(_DICE[dice])
    return sum(count for total, count in ways.items() if total <= score) / sum(ways.values())


class Morale(Action[Sheet, State]):
    """This action lets the GM call for a morale test (C12)."""

    key = "morale"
    outcomes = ("flee",)
    takes_turn = False

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        if creature.fearless:
            return ()
        score, dice = _score(creature.sheet, is_basic(map_state.rules))
        detail = f"Holds on {score} or less on {dice}"
        return [ActionOffer(self.key, "Test morale", "self", detail=detail, icon="run-fast", menu="Rolls")]

    def resolve(self, scene: RuleScene, act: Act) -> None:
        creatures = [scene[each] for each in act.on or act.by]
        for creature in creatures:
            if creature.fearless:
                scene.note("{who} is fearless", who=creature)
        _roll_morale(
            scene, [creature for creature in creatures if not creature.fearless], "morale", act.gm_mods
        )
