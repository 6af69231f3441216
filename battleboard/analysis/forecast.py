"""One position fought many times by the real rules and tactics, and what came of it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from battleboard.analysis.play import fight_out
from battleboard.core.battle import Battle
from battleboard.core.creature import FALLEN, PARTY, Creature
from battleboard.core.dice import Dice, roll_faces
from battleboard.core.fields import Gauge
from battleboard.core.scene import Scene
from battleboard.core.table import Table
from battleboard.rules import rule_set
from battleboard.space.fog import Fog

ASSUMPTIONS = (
    "The tactics take over every side from here. Nobody rolls for surprise or stays hidden. "
    "Each side knows where the others start, and spends its spells and potions freely."
)
_Z = 1.96


class Matchup(NamedTuple):
    battle: Battle
    seed: int = 0
    unrolled: tuple[tuple[int, str, Dice], ...] = ()
    """Each (creature, gauge on its sheet, dice) that is rolled afresh for every fight."""

    def fight_seed(self, number: int) -> int:
        return self.seed << 32 | number

    def set_up(self, number: int) -> Battle:
        """The battle with which one fight begins."""
        if not self.unrolled:
            return self.battle
        scene = Scene(rule_set(self.battle.rules), self.battle, Table(0), logged=False)
        random = Random(f"gauges {self.fight_seed(number)}").random
        for who, name, dice in self.unrolled:
            full = max(1, sum(roll_faces(dice, random)) + dice.bonus)
            scene.update_sheet(scene[who], **{name: Gauge(full, full)})
        return scene.freeze()

    def trimmed(self) -> "Matchup":
        """Without the other maps or the fog, which no fight looks at."""
        here = replace(self.battle.map, fog=Fog())
        return self._replace(battle=replace(self.battle, maps=(here,), current=0, shown=0))

    def with_darkness_switched(self) -> "Matchup":
        battle = self.trimmed().battle
        terrain = replace(battle.map.terrain, darkness=not battle.map.terrain.darkness)
        return self._replace(battle=replace(battle, maps=(replace(battle.map, terrain=terrain),)))


@dataclass(frozen=True)
class Tally:
    fights: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    falls: Counter[int] = field(default_factory=Counter)
    """By hero: the fights that ended with them down or dead."""
    lengths: Counter[int] = field(default_factory=Counter)
    """By number of rounds."""
    obstacle: str = ""
    """Why it could not be fought at all."""
    seconds: float = 0.0

    @property
    def stalemates(self) -> int:
        return self.fights - self.wins.total()

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.lengths.items()) / max(1, self.fights)

    def plus(self, other: "Tally", seconds: float) -> "Tally":
        counts = self.wins + other.wins, self.falls + other.falls, self.lengths + other.lengths
        return Tally(self.fights + other.fights, *counts, seconds=seconds)


def tally_of(matchup: Matchup, numbers: Iterable[int]) -> Tally:
    """Each fight has dice of its own, so it does not matter who fights which."""
    rules, winners, falls, lengths = rule_set(matchup.battle.rules), [], [], []
    for number in numbers:
        scene = Scene(rules, matchup.set_up(number), Table(matchup.fight_seed(number)), logged=False)
        winner, rounds, _ = fight_out(scene)
        winners += [winner] if winner else []
        falls += [hero.id for hero in scene.side(PARTY) if hero.has_any(FALLEN)]
        lengths.append(rounds)
    return Tally(len(lengths), Counter(winners), Counter(falls), Counter(lengths))


def hero_names(creatures: Iterable[Creature]) -> dict[int, str]:
    """By id. Namesakes are numbered, so that each has a row of its own."""
    names: dict[int, str] = {}
    for hero in (each for each in creatures if each.side == PARTY):
        tries = (
            f"{hero.name} ({number})" if number > 1 else hero.name for number in range(1, len(names) + 2)
        )
        names[hero.id] = next(name for name in tries if name not in names.values())
    return names


def interval(count: int, fights: int) -> tuple[float, float]:
    """Wilson's 95% interval for a chance, which stays honest near never and always."""
    if not fights:
        return 0.0, 1.0
    middle = (count + _Z**2 / 2) / (fights + _Z**2)
    half = _Z * sqrt(count * (fights - count) / fights + _Z**2 / 4) / (fights + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def margin(count: int, fights: int) -> float:
    """The farther end of the interval from the share that was found."""
    low, high = interval(count, fights)
    share = count / max(1, fights)
    return max(share - low, high - share)


def usual_rounds(lengths: Mapping[int, int]) -> tuple[int, int]:
    """The shortest and the longest, without a twentieth of the fights at each end."""
    ordered = sorted(Counter(lengths).elements()) or [0]
    return ordered[len(ordered) // 20], ordered[-1 - len(ordered) // 20]
