"""Exact odds: the rules themselves, run once for every way that the dice can matter."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from battleboard.core.actions import Act
from battleboard.core.battle import Battle
from battleboard.core.dice import Dice, ways_highest
from battleboard.core.position import Position
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.table import Table
from battleboard.core.throws import Faces, Mod, Needs, Throw, total
from battleboard.errors import BadInput

MOST_OUTCOMES = 20_000
_MOST_DICE = 200

Branches = tuple[tuple[int, int], ...]
"""Each (a result that stands for its kind, the ways to get that kind)."""


class Odds(NamedTuple):
    outcomes: dict[str, Fraction]
    damage: dict[int, Fraction]
    """Empty for an action that deals none."""
    throws: tuple[Throw, ...]
    """The throws of one way that it can go. The first is always the first made."""

    @property
    def mean_damage(self) -> Fraction:
        return sum((amount * chance for amount, chance in self.damage.items()), Fraction())


@lru_cache(maxsize=4096)
def _branches(pool: tuple[Dice, ...], bonus: int, needs: Needs | None) -> tuple[Branches, int]:
    throw = Throw(pool, "", "", (Mod(bonus, ""),), needs)
    if sum(dice.count for dice in throw.pool) > _MOST_DICE or max(d.high - d.low for d in throw.pool) > 5000:
        raise BadInput(f"{throw.dice_text()} is too many dice to weigh exactly")
    kinds: dict[object, list[int]] = {}
    spread = ways_highest(throw.pool)
    for result, ways in spread.items():
        kinds.setdefault(throw.judge(result) if throw.needs else result, [result, 0])[1] += ways
    return tuple((result, ways) for result, ways in kinds.values()), sum(spread.values())


class _Enumerator(Table):
    """Takes one path through the throws on each run, and counts on to the next like an odometer."""

    def __init__(self) -> None:
        super().__init__(0)
        self._path: list[list[int]] = []
        self.restart()

    def restart(self) -> None:
        self.ways = self.out_of = 1
        self.throws: list[Throw] = []

    def throw(self, throw: Throw) -> tuple[int, Faces]:
        if (needs := throw.needs) and needs.parts:
            needs = Needs(needs.target, needs.high, (), needs.sure, needs.botch)
        branches, out_of = _branches(throw.pool, total(throw.mods) if needs else 0, needs)
        if len(self.throws) == len(self._path):
            self._path.append([0, len(branches)])
        result, ways = branches[self._path[len(self.throws)][0]]
        self.throws.append(throw)
        self.ways *= ways
        self.out_of *= out_of
        return result, ()

    def advance(self) -> bool:
        while self._path and self._path[-1][0] + 1 == self._path[-1][1]:
            self._path.pop()
        if self._path:
            self._path[-1][0] += 1
        self.restart()
        return bool(self._path)


def every_way(
    rules: RuleSet, battle: Battle, rule: Callable[[Scene], object]
) -> Iterator[tuple[Scene, Fraction, list[Throw]]]:
    """The scene after each way that a rule can go, with its chance. Choices take their defaults."""
    table = _Enumerator()
    start = Scene(rules, battle, table, logged=False)
    for _ in range(MOST_OUTCOMES):
        scene = start.fork()
        rule(scene)
        yield scene, Fraction(table.ways, table.out_of), table.throws
        if not table.advance():
            return
    raise BadInput(f"this can go more than {MOST_OUTCOMES:,} ways, which is too many to weigh exactly")


def odds(rules: RuleSet, battle: Battle, act: Act, target: int | None = None) -> Odds:
    """Weigh one act where the creatures stand: all of it, or what it does to one of its targets."""
    action, position = rules.action(act.action), Position(rules, battle)
    rule = action.prepared(position, act) if target is None else action.prepared_for(position, act, target)
    outcomes = dict.fromkeys(action.outcomes, Fraction())
    damage: dict[int, Fraction] = {}
    longest: list[Throw] = []
    for scene, chance, throws in every_way(rules, battle, rule):
        for outcome in scene.happened.intersection(outcomes):
            outcomes[outcome] += chance
        if action.deals_damage:
            damage[scene.dealt] = damage[scene.dealt] + chance if scene.dealt in damage else chance
        longest = max(longest, throws, key=len)
    return Odds(outcomes, dict(sorted(damage.items())), tuple(longest))
