"""Forecasting a fight by playing it many times with the real rules and tactics, and counting the results."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from battleboard.analysis.auto_fight import fight_out, fighters
from battleboard.core.battle import Battle
from battleboard.core.creature import FALLEN, PARTY, Creature
from battleboard.core.dice import Dice, roll_faces
from battleboard.core.map_state import MapState
from battleboard.core.reserve import Reserve
from battleboard.core.scene import Scene
from battleboard.core.sheet_fields import Gauge
from battleboard.core.table import Table
from battleboard.rules import rule_set
from battleboard.space.fog import Fog

ASSUMPTIONS = (
    "The tactics take over every side from here. Nobody rolls for surprise or stays hidden. "
    "Each side knows where the others start, and spends its spells and potions freely. "
    "Monsters in other rooms take part only if they see or hear the fight."
)
_Z = 1.96


class ForecastSetup(NamedTuple):
    """The battle and the seed from which a forecast's fights start."""

    battle: Battle
    seed: int = 0
    unrolled: tuple[tuple[int, str, Dice], ...] = ()
    """Each (creature, gauge on its sheet, dice) here is rolled afresh for every fight."""

    def fight_seed(self, number: int) -> int:
        return self.seed << 32 | number

    def set_up(self, number: int) -> Battle:
        """Return the battle with which the fight of this number begins."""
        if not self.unrolled:
            return self.battle
        scene = Scene(rule_set(self.battle.rules), self.battle, Table(0), logged=False)
        random = Random(f"gauges {self.fight_seed(number)}").random
        for who, name, dice in self.unrolled:
            full = max(1, sum(roll_faces(dice, random)) + dice.bonus)
            scene.update_sheet(scene[who], **{name: Gauge(full, full)})
        return scene.freeze()

    def trimmed(self) -> "ForecastSetup":
        """Return this setup without the other maps or the fog, which no fight uses."""
        here = replace(self.battle.map, fog=Fog())
        return self._replace(battle=replace(self.battle, maps=(here,), current=0, shown=0))

    def with_reserve(self) -> tuple["ForecastSetup", Reserve | None]:
        """Return this setup without the monsters that are waiting in their rooms, and a reserve of those."""
        here = self.battle.map
        if not here.rooms:
            return self, None
        map_state = MapState(rule_set(self.battle.rules), self.battle)
        engaged = {each.id: replace(each, room=None) for each in fighters(map_state)}  # They wait no longer.
        busy = {None, *(map_state[who].room for who in engaged)}
        waiting = [each for each in here.creatures if each.room not in busy and each.side != PARTY]
        gone = {each.id for each in waiting}
        rest = replace(
            here, creatures=tuple(engaged.get(c.id, c) for c in here.creatures if c.id not in gone)
        )
        battle = replace(self.battle, maps=(rest,), current=0, shown=0)
        setup = ForecastSetup(battle, self.seed, tuple(each for each in self.unrolled if each[0] not in gone))
        return setup, Reserve(here.terrain, waiting, self.unrolled)

    def with_darkness_switched(self) -> "ForecastSetup":
        battle = self.trimmed().battle
        terrain = replace(battle.map.terrain, darkness=not battle.map.terrain.darkness)
        return self._replace(battle=replace(battle, maps=(replace(battle.map, terrain=terrain),)))


@dataclass(frozen=True)
class ForecastTally:
    """The results of a forecast's fights so far."""

    fights: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    falls: Counter[int] = field(default_factory=Counter)
    """This counts, for each hero, the fights that ended with them down or dead."""
    lengths: Counter[int] = field(default_factory=Counter)
    """This counts the fights that lasted each number of rounds."""
    obstacle: str = ""
    """This says why the fight could not take place at all."""
    seconds: float = 0.0

    @property
    def stalemates(self) -> int:
        return self.fights - self.wins.total()

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.lengths.items()) / max(1, self.fights)

    def plus(self, other: "ForecastTally", seconds: float) -> "ForecastTally":
        counts = self.wins + other.wins, self.falls + other.falls, self.lengths + other.lengths
        return ForecastTally(self.fights + other.fights, *counts, seconds=seconds)


def tally_of(setup: ForecastSetup, numbers: Iterable[int]) -> ForecastTally:
    """Play the fights with these numbers. Each has its own seed, so any process may play any of them."""
    rules, winners, falls, lengths = rule_set(setup.battle.rules), [], [], []
    setup, reserve = setup.with_reserve()
    for number in numbers:
        scene = Scene(rules, setup.set_up(number), Table(setup.fight_seed(number)), logged=False)
        scene.reserve = reserve
        winner, rounds, _ = fight_out(scene)
        winners += [winner] if winner else []
        falls += [hero.id for hero in scene.side(PARTY) if hero.has_any(FALLEN)]
        lengths.append(rounds)
    return ForecastTally(len(lengths), Counter(winners), Counter(falls), Counter(lengths))


def hero_names(creatures: Iterable[Creature]) -> dict[int, str]:
    """Return the heroes' names by id. Repeated names are numbered, so that each has its own row."""
    names: dict[int, str] = {}
    for hero in (each for each in creatures if each.side == PARTY):
        tries = (
            f"{hero.name} ({number})" if number > 1 else hero.name for number in range(1, len(names) + 2)
        )
        names[hero.id] = next(name for name in tries if name not in names.values())
    return names


def interval(count: int, fights: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a chance, which stays accurate near 0 and 1."""
    if not fights:
        return 0.0, 1.0
    middle = (count + _Z**2 / 2) / (fights + _Z**2)
    half = _Z * sqrt(count * (fights - count) / fights + _Z**2 / 4) / (fights + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def margin(count: int, fights: int) -> float:
    """Return the distance from the observed share to the farther end of its interval."""
    low, high = interval(count, fights)
    share = count / max(1, fights)
    return max(share - low, high - share)


def usual_rounds(lengths: Mapping[int, int]) -> tuple[int, int]:
    """Return the shortest and longest fight, ignoring the most extreme 5% at each end."""
    ordered = sorted(Counter(lengths).elements()) or [0]
    return ordered[len(ordered) // 20], ordered[-1 - len(ordered) // 20]
