"""Look up the rule tables by class, level and ability score."""

from collections.abc import Mapping
from typing import TypeVar

Entry = TypeVar("Entry")

RACE_CLASSES = ("elf", "dwarf", "halfling")
"""T22: these classes fight and save as warriors."""
CLASSES = ("warrior", "priest", "rogue", "wizard", *RACE_CLASSES)
SAVES = {
    "death": "Paralysis, poison or death",
    "wand": "Rod, staff or wand",
    "petrification": "Petrification or polymorph",
    "breath": "Breath weapon",
    "spell": "Spell",
}
ARMOUR = {
    "none": 10,
    "leather": 8,
    "studded": 7,
    "scale": 6,
    "chain": 5,
    "banded": 4,
    "plate mail": 3,
    "field plate": 2,
    "full plate": 1,
}

# In each table below, a row holds from its key up to the next one.
_SAVES: dict[str, dict[int, tuple[int, ...]]] = {
    "warrior": {
        0: (16, 18, 17, 20, 19),
        1: (14, 16, 15, 17, 17),
        3: (13, 15, 14, 16, 16),
        5: (11, 13, 12, 13, 14),
        7: (10, 12, 11, 12, 13),
        9: (8, 10, 9, 9, 11),
        11: (7, 9, 8, 8, 10),
        13: (5, 7, 6, 5, 8),
        15: (4, 6, 5, 4, 7),
        17: (3, 5, 4, 4, 6),
    },
    "priest": {
        1: (10, 14, 13, 16, 15),
        4: (9, 13, 12, 15, 14),
        7: (7, 11, 10, 13, 12),
        10: (6, 10, 9, 12, 11),
        13: (5, 9, 8, 11, 10),
        16: (4, 8, 7, 10, 9),
        19: (2, 6, 5, 8, 7),
    },
    "rogue": {
        1: (13, 14, 12, 16, 15),
        5: (12, 12, 11, 15, 13),
        9: (11, 10, 10, 14, 11),
        13: (10, 8, 9, 13, 9),
        17: (9, 6, 8, 12, 7),
        21: (8, 4, 7, 11, 5),
    },
    "wizard": {
        1: (14, 11, 13, 15, 12),
        6: (13, 9, 11, 13, 10),
        11: (11, 7, 9, 11, 8),
        16: (10, 5, 7, 9, 6),
        21: (8, 3, 5, 7, 4),
    },
}
_STRENGTH = {
    1: (-5, -4),
    2: (-3, -2),
    3: (-3, -1),
    4: (-2, -1),
    6: (-1, 0),
    8: (0, 0),
    16: (0, 1),
    17: (1, 1),
    18: (1, 2),
    19: (3, 7),
    20: (3, 8),
    21: (4, 9),
    22: (4, 10),
    23: (5, 11),
    24: (6, 12),
    25: (7, 14),
}
_EXCEPTIONAL = {1: (1, 3), 51: (2, 3), 76: (2, 4), 91: (2, 5), 100: (3, 6)}
_MISSILES = {1: -6, 2: -4, 3: -3, 4: -2, 5: -1, 6: 0, 16: 1, 17: 2, 19: 3, 21: 4, 24: 5}
_SHOCK = {score: 20 + 5 * score for score in range(1, 14)} | {14: 88, 15: 90, 16: 95, 17: 97, 18: 99, 25: 100}
_BASIC_BONUS = {3: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3}
_BACKSTAB = {1: 2, 5: 3, 9: 4, 13: 5}
_BLOWS_IN_TWO_ROUNDS = {1: 2, 7: 3, 13: 4}


def _row(table: Mapping[int, Entry], key: int) -> Entry:
    while key > 0 and key not in table:
        key -= 1
    return table[key if key in table else min(table)]


def class_thac0(character_class: str, level: int) -> int:
    past_first = max(0, level - 1)
    gained = {"priest": 2 * (past_first // 3), "rogue": past_first // 2, "wizard": past_first // 3}
    return 20 - gained.get(character_class, past_first)


def monster_thac0(hit_dice: int) -> int:
    return 20 if hit_dice < 1 else max(5, 19 - 2 * ((hit_dice - 1) // 2))


def saves(character_class: str, level: int) -> tuple[int, ...]:
    return _row(_SAVES.get(character_class, _SAVES["warrior"]), level)


def strength(score: int, percentile: int, basic: bool) -> tuple[int, int]:
    """Return what Strength adds to hit and to damage."""
    if basic:
        return (_row(_BASIC_BONUS, score),) * 2
    return _row(_EXCEPTIONAL, percentile) if percentile else _row(_STRENGTH, score)


def missile_bonus(dexterity: int, basic: bool) -> int:
    return _row(_BASIC_BONUS if basic else _MISSILES, dexterity)


def system_shock(constitution: int) -> int:
    return _row(_SHOCK, constitution)


def backstab(level: int) -> int:
    return _row(_BACKSTAB, level)


def warrior_blows(level: int) -> int:
    """Return a warrior's melee attacks in two rounds (T14)."""
    return _row(_BLOWS_IN_TWO_ROUNDS, level)
