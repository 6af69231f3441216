"""Choosing monsters to suit the party."""

from functools import cache

from msgspec.structs import replace

from battleboard.core.creature import FOES, PARTY, Creature
from battleboard.core.position import Position
from battleboard.core.records import make_creature
from battleboard.core.ruleset import RuleSet
from battleboard.core.run import Band, Difficulty
from battleboard.core.scene import Scene
from battleboard.rules.presets import bestiary
from battleboard.solo import tables
from battleboard.solo.luck import Luck
from battleboard.solo.party import enlist, flame, gather, run_of
from battleboard.space.grid import Square

DIFFICULTIES: dict[Difficulty, float] = {"gentle": 0.75, "fair": 1.0, "grim": 1.25}
_LARGEST_BAND = 7
_TRIES = 12
_NEAR_ENOUGH = 0.85


@cache
def _typical(rules: RuleSet, name: str) -> tuple[float, int]:
    """The threat and the size of one with middling hit points."""
    record = bestiary(rules.key)[name.lower()]
    creature = make_creature(rules, record, rules.scale, 0, lambda dice, _: (dice.low + dice.high + 1) // 2)
    return rules.threat(creature), creature.size


def fair_threat(position: Position) -> float:
    """What an ordinary band on this level adds up to."""
    run, heroes = run_of(position), position.side(PARTY)
    party = sum(map(position.rules.threat, heroes)) / len(heroes) * run.company
    return party * tables.strength(position.rules.key, run.depth) * DIFFICULTIES[run.difficulty]


def muster(scene: Scene, luck: Luck, threat: float, near: Square, largest: int, chief: bool = False) -> Band:
    """Put a band on the map. With `chief`, it is led by the strongest that the threat allows."""
    family, names = _choose(scene, luck, threat, largest, chief)
    records = bestiary(scene.rules.key)
    members: list[Creature] = [enlist(scene, records[name.lower()], luck, side=FOES) for name in names]
    if family.speaks and not any(each.dark_vision or each.light for each in members):
        scene.update(members[0], light=replace(flame(scene, "torch"), seconds=None))
    gather(scene, members, near)
    gold = luck.between(4, 12) * run_of(scene).depth * (2 if family.speaks else 1)
    return Band(tuple(each.id for each in members), None, family.speaks, family.sign, gold)


def _choose(
    scene: Scene, luck: Luck, threat: float, largest: int, chief: bool
) -> tuple[tables.Family, list[str]]:
    rules, families = scene.rules, tables.families(scene.rules.key)
    at_home = tables.themes()[run_of(scene).theme].folk
    tried = []
    for attempt in range(_TRIES):
        family = families[luck.pick(at_home if attempt < _TRIES / 2 and luck.chance(0.85) else [*families])]
        sized = {name: _typical(rules, name) for name in family.names}
        threats = {name: each for name, (each, size) in sized.items() if size <= largest}
        names = _fill(threats, threat, luck, chief)
        miss = abs(1 - sum(map(threats.__getitem__, names)) / threat)
        if names:
            tried.append((miss, attempt, family, names))
        if miss <= 1 - _NEAR_ENOUGH:
            break
    return min(tried)[2:]


def _fill(threats: dict[str, float], budget: float, luck: Luck, chief: bool) -> list[str]:
    """Two kinds at most, so that a band reads as one thing."""
    by_threat = sorted(threats, key=threats.__getitem__)
    within = [name for name in by_threat if threats[name] <= budget * (0.8 if chief else 0.7)] or by_threat[
        :1
    ]
    if not within:
        return []
    names = [within[-1] if chief else luck.pick(within)]
    left = budget - threats[names[0]]
    lesser = [name for name in within if threats[name] <= min(threats[names[0]], left * 1.2)]
    if lesser:
        follower = luck.pick(lesser)
        names += [follower] * min(_LARGEST_BAND - 1, round(left / threats[follower]))
    return names
