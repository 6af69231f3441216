"""Reading and showing lengths. Sheets keep them in the rule set's unit, so squares can be any size."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from battleboard.errors import BadInput

_FEET = {
    **dict.fromkeys(("ft", "feet", "foot", "'", "’", "′"), 1.0),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 3.0),
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 1 / 0.3048),
}
_SQUARES = ("", "sq", "square", "squares")
_LENGTH = re.compile(r"(\d{1,3}(?:,\d{3})+|\d*[.,]?\d+)\s*([^\d\s.]*)\.?", re.ASCII)
_LONGEST = 100_000


@lru_cache(maxsize=256)
def _in_squares(length: float, square: float) -> float:
    # Rounded, because a radius includes its edge (C6) and 0.3 / 0.1 falls short of 3.
    return round(length / square, 6)


class MapScale(NamedTuple):
    unit: Literal["ft", "m"]
    square: float
    """This is the length of one square's side, in `unit`."""

    def squares(self, length: float) -> float:
        return _in_squares(length, self.square)

    def show(self, length: float) -> str:
        return f"{round(length, 2):g} {self.unit}"

    def show_squares(self, squares: int) -> str:
        return self.show(squares * self.square)

    def read(self, raw: object, bare_is_squares: bool = True) -> float:
        """Read a length from a number or from text such as `60 ft`, and return it in `unit`."""
        found = _LENGTH.fullmatch(" ".join(str(raw).lower().split()))
        if found is None or (found[2] not in _FEET and found[2] not in _SQUARES):
            raise BadInput(f'"{raw}" is not a length; write it like "60 ft", "15 m" or "6 squares"')
        thousands = re.fullmatch(r"\d{1,3}(,\d{3})+", found[1])
        number = float(found[1].replace(",", "" if thousands else "."))
        if number > _LONGEST:
            raise BadInput(f'"{raw}" is too long; the most is {_LONGEST:,}')
        if found[2] in _FEET:
            return round(number * _FEET[found[2]] / _FEET[self.unit], 6)
        return round(number * self.square, 6) if found[2] or bare_is_squares else number
