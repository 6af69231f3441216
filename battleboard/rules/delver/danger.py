"""Danger Rolls and Versus Rolls (H6, H15)."""

from collections.abc import Sequence

from battleboard.core.dice import D20
from battleboard.core.scene import condition_mods
from battleboard.core.throws import Mod, Needs, total
from battleboard.rules.delver.sheet import Delve, Fighter


def _target(creature: Fighter, score: str, mods: Sequence[Mod]) -> list[Mod]:
    return [Mod(creature.sheet.gauge(score).now, score.upper()), *condition_mods(creature, "saves"), *mods]


def danger_roll(scene: Delve, creature: Fighter, score: str, why: str, mods: Sequence[Mod] = ()) -> bool:
    """H6: d20 at or under the current score. A 1 always passes, and a 20 always fails."""
    target = _target(creature, score, mods)
    return scene.check(D20, at_most=target, sure=1, botch=20, by=creature, why=why).passed


def versus_roll(
    scene: Delve, actor: Fighter, opponent: Fighter, score: str, mods: Sequence[Mod] = ()
) -> bool:
    """H15: a pass beats a fail, a higher pass a lower, and a nearer miss a wider. A tie is a failure."""
    return _standing(scene, actor, score, mods) > _standing(scene, opponent, score, ())


def _standing(scene: Delve, creature: Fighter, score: str, mods: Sequence[Mod]) -> tuple[bool, int]:
    parts = _target(creature, score, mods)
    needs = Needs(total(parts), False, parts, sure=1, botch=20)
    throw, face = scene.contest(D20, needs, by=creature, why=f"{creature.name}'s Versus Roll")
    assert throw.needs is not None
    passed = throw.judge(face).passed
    return passed, face if passed else throw.needs.target - face
