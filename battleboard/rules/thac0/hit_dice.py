"""Read Hit Dice as the books write them: `3+1`, `1-1`, `½`, `1 hp` or `4**`."""

import re
from functools import lru_cache
from typing import NamedTuple

from battleboard.core.dice import Dice, die, parse_dice
from battleboard.errors import BadInput

_FRACTIONS = {"½": 4, "1/2": 4, "0.5": 4, ".5": 4, "<1": 4, "0": 6, "¼": 2, "1/4": 2, "0.25": 2, "1/8": 1}
_POINTS = re.compile(r"([\dd+-]{1,9})(?:hp|hitpoints?)")
_WHOLE = re.compile(r"([1-9]\d?)(?:d(\d{1,2}))?([+-]\d{1,3})?", re.ASCII)


class HitDice(NamedTuple):
    level: int
    """The creature fights and saves at this level: 0 under one die, and one more for a bonus of +3 or
    better.
    """
    points: Dice


@lru_cache(maxsize=512)
def read_hit_dice(text: str) -> HitDice:
    plain = re.sub(r"[\s*]|hd$", "", re.sub("[–−]", "-", text.lower()))
    if plain in _FRACTIONS:
        return HitDice(0, die(_FRACTIONS[plain]))
    if points := _POINTS.fullmatch(plain):
        return HitDice(0, parse_dice(points[1]))
    if whole := _WHOLE.fullmatch(plain):
        count, sides, bonus = int(whole[1]), int(whole[2] or 8), int(whole[3] or 0)
        is_range = -bonus > max(count, 2) and not whole[2]
        if sides and not is_range:
            under_one = count == 1 and (bonus < 0 or sides < 8)
            return HitDice(0 if under_one else count + (bonus >= 3), die(sides, count).plus(bonus))
    raise BadInput(f'"{text}" is not Hit Dice; write one value, like 3, 4+1, 1-1, 1/2 or 1 hp')
