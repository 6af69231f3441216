"""What a tool puts in the strip at the top of the board."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class Variant(NamedTuple):
    key: str
    label: str
    icon: str = ""


class Variants(NamedTuple):
    variants: Sequence[Variant]
    chosen: str
    choose: Callable[[str], object]


class Swatches(NamedTuple):
    colours: Mapping[str, str]
    """By name."""
    chosen: str
    choose: Callable[[str], object]


class Entry(NamedTuple):
    label: str
    text: str
    enter: Callable[[str], object]
    letters: int = 6
    focused: bool = False


class Button(NamedTuple):
    label: str
    icon: str
    press: Callable[[], object]


class Words(NamedTuple):
    text: str
    role: str = ""


Control = Variants | Swatches | Entry | Button | Words
