"""Make Danger Rolls and Versus Rolls (H6, H15)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from battleboard.core import events
from battleboard.core.actions import Act, Action, ActionOffer
from battleboard.core.dice import D20
from battleboard.core.rolls import Mod, Roll, RollTarget, total
from battleboard.core.scene import condition_mods
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Combatant, RuleMapState, RuleScene, State
from battleboard.rules.delver.weapons import SCORES


def _target_number(creature: Combatant, score: str, mods: Sequence[Mod]) -> list[Mod]:
    return [Mod(creature.sheet.gauge(score).now, score.upper()), *condition_mods(creature, "saves"), *mods]


def danger_roll(
    scene: RuleScene, creature: Combatant, score: str, why: str, mods: Sequence[Mod] = ()
) -> bool:
    """Return whether a d20 is at or under the current score. A 1 always passes, and a 20 always fails
    (H6).
    """
    target = _target_number(creature, score, mods)
    return scene.check(D20, at_most=target, auto_pass=1, auto_fail=20, by=creature, why=why).passed


def versus_roll(
    scene: RuleScene, actor: Combatant, opponent: Combatant, score: str, mods: Sequence[Mod] = ()
) -> bool:
    """Return whether the actor wins the opposed roll (H15).

    A pass beats a fail, a higher pass beats a lower, and a nearer miss beats a wider. The actor loses a tie.
    """
    return _versus_result(scene, actor, score, mods) > _versus_result(scene, opponent, score, ())


def versus_chance(actor: Combatant, opponent: Combatant, score: str) -> float:
    """Return the chance that `versus_roll` is won, far more quickly than running it 400 times would."""
    return _versus_chance(*(total(_target_number(each, score, ())) for each in (actor, opponent)))


@lru_cache(maxsize=1024)
def _versus_chance(actor: int, opponent: int) -> float:
    ours, theirs = (
        [_ranked(Roll((D20,), "", "", (), _versus_target(score, ())), face) for face in range(1, 21)]
        for score in (actor, opponent)
    )
    return sum(mine > other for mine in ours for other in theirs) / (len(ours) * len(theirs))


def _versus_result(
    scene: RuleScene, creature: Combatant, score: str, mods: Sequence[Mod]
) -> tuple[bool, int]:
    parts = _target_number(creature, score, mods)
    needs = _versus_target(total(parts), parts)
    return _ranked(*scene.contest(D20, needs, by=creature, why=f"{creature.name}'s Versus Roll"))


def _versus_target(number: int, parts: Sequence[Mod]) -> RollTarget:
    return RollTarget(number, False, parts, auto_pass=1, auto_fail=20)


def _ranked(roll: Roll, face: int) -> tuple[bool, int]:
    """Return a value that is greater for a better Versus Roll."""
    assert roll.needs is not None
    passed = roll.judge(face).passed
    return passed, face if passed else roll.needs.target - face


class DangerRoll(Action[Sheet, State]):
    key = "danger-roll"
    outcomes = ("passed",)
    takes_turn = False
    _offers = tuple(
        ActionOffer(
            "danger-roll", f"{score.upper()} Danger Roll", "self", index, icon="dice-d20", menu="Rolls"
        )
        for index, score in enumerate(SCORES)
    )

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        return self._offers

    def resolve(self, scene: RuleScene, act: Act) -> None:
        score = SCORES[act.using % len(SCORES)]
        why = f"{score.upper()} Danger Roll"
        for creature in [scene[each] for each in act.by]:
            passed = danger_roll(scene, creature, score, why, act.gm_mods)
            scene.emit(events.Saved, creature.id, why, passed, scene.last_roll)
            if passed:
                scene.happened.add("passed")
                scene.tell("{who} passes a {roll}", who=creature, roll=why)
            else:
                scene.tell("{who} fails a {roll}", "miss", who=creature, roll=why)
