"""A title that says how many there are: `4 Raiders`, `Raiders (4)`, `Wolf x4`, `Three Bandits`."""

import re
from typing import NamedTuple

from battleboard import limits
from battleboard.plurals import NUMBER_WORDS, singular

_AMOUNT = r"[0-9]{0,3}d[0-9]{1,3}(?:[+-][0-9]{1,3})?|[0-9]{1,4}(?:-[0-9]{1,4})?"
HOW_MANY = rf"{_AMOUNT}|{'|'.join(NUMBER_WORDS)}"
_BEFORE = re.compile(rf"({HOW_MANY})(?: ?x)? ([^\W\d].*)", re.IGNORECASE)
_AFTER = re.compile(rf"(.+?) ?(?:\(x?({_AMOUNT})\)|\bx ?({_AMOUNT}))", re.IGNORECASE)


class Band(NamedTuple):
    name: str
    """In the singular, where there is a number of them."""
    number: int | None = None
    dice: str = ""
    """How many there are, where that is for the GM to roll."""

    @property
    def warnings(self) -> list[str]:
        return [f"There are {self.dice} of them: roll for how many"] if self.dice else []


def read_band(title: str) -> Band:
    if title.isupper():
        title = title.title().replace("'S", "'s")
    if found := _AFTER.fullmatch(title):
        name, many = found[1], (found[2] or found[3]).lower()
    elif found := _BEFORE.fullmatch(title):
        name, many = found[2], found[1].lower()
    else:
        return Band(title)
    if many in NUMBER_WORDS:
        # A Two Headed Troll is one creature, and so is One Eye.
        if singular(name) == name and not name.endswith(("folk", "fish")):
            return Band(title)
        many = str(NUMBER_WORDS[many])
    if not many.isdecimal() or not 0 < int(many) <= limits.CREATURES:
        return Band(name, dice=many)
    return Band(singular(name) if int(many) > 1 else name, int(many))
