"""Danger Rolls and Versus Rolls (H6, H15)."""

from collections.abc import Iterable, Sequence

from battleboard.core.actions import Act, Action, Offer
from battleboard.core.dice import D20
from battleboard.core.scene import condition_mods
from battleboard.core.throws import Mod, Needs, total
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Board, Fighter, Stage, State
from battleboard.rules.delver.weapons import SCORES


def _target(creature: Fighter, score: str, mods: Sequence[Mod]) -> list[Mod]:
    return [Mod(creature.sheet.gauge(score).now, score.upper()), *condition_mods(creature, "saves"), *mods]


def danger_roll(scene: Stage, creature: Fighter, score: str, why: str, mods: Sequence[Mod] = ()) -> bool:
    """H6: d20 at or under the current score. Whatever that is, 1 succeeds and 20 does not."""
    target = _target(creature, score, mods)
    return scene.check(D20, at_most=target, sure=1, botch=20, by=creature, why=why).passed


def versus_roll(
    scene: Stage, actor: Fighter, opponent: Fighter, score: str, mods: Sequence[Mod] = ()
) -> bool:
    """H15: a pass beats a fail, a higher pass a lower, and a nearer miss a wider. A tie is a failure."""
    return _standing(scene, actor, score, mods) > _standing(scene, opponent, score, ())


def _standing(scene: Stage, creature: Fighter, score: str, mods: Sequence[Mod]) -> tuple[bool, int]:
    parts = _target(creature, score, mods)
    needs = Needs(total(parts), False, parts, sure=1, botch=20)
    throw, face = scene.contest(D20, needs, by=creature, why=f"{creature.name}'s Versus Roll")
    assert throw.needs is not None
    passed = throw.judge(face).passed
    return passed, face if passed else throw.needs.target - face


class DangerRoll(Action[Sheet, State]):
    key = "danger-roll"
    outcomes = ("passed",)
    takes_turn = False
    _offers = tuple(
        Offer("danger-roll", f"{score.upper()} Danger Roll", "self", index, icon="dice-d20", menu="Rolls")
        for index, score in enumerate(SCORES)
    )

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return self._offers

    def resolve(self, scene: Stage, act: Act) -> None:
        score = SCORES[act.using % len(SCORES)]
        why = f"{score.upper()} Danger Roll"
        for creature in [scene[each] for each in act.by]:
            if danger_roll(scene, creature, score, why, act.gm_mods):
                scene.happened.add("passed")
                scene.tell("{who} passes a {roll}", who=creature, roll=why)
            else:
                scene.tell("{who} fails a {roll}", "miss", who=creature, roll=why)
