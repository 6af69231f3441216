"""The keys of an encounter file's `[map]`. Each kind of value is read and written in one place."""

import re
from dataclasses import dataclass
from typing import Any, get_args

from battleboard import limits
from battleboard.core.fields import (
    Field,
    Flag,
    Number,
    OneOf,
    Record,
    Text,
    listed,
    read_record,
    whole_number,
)
from battleboard.core.lengths import Scale
from battleboard.errors import BadInput, located, unknown
from battleboard.formats.encounter.text import keyed
from battleboard.space.grid import Point, Polygon
from battleboard.space.terrain import TORCHLIGHT, DoorKind, FeatureKind

_FARTHEST = 10 * limits.MAP_SIDE
_COLOURS = {
    "torch": TORCHLIGHT,
    "white": "#ffffff",
    "red": "#ff5a4d",
    "orange": "#ff9a3d",
    "yellow": "#ffe066",
    "green": "#6fe08a",
    "blue": "#6fa8ff",
    "purple": "#b784ff",
}


@dataclass(frozen=True)
class Real(Field):
    low: float = -_FARTHEST
    high: float = _FARTHEST

    def read(self, raw: Any, scale: Scale) -> float:
        try:
            number = float(str(raw))
        except ValueError:
            raise BadInput(f'"{raw}" is not a number') from None
        if not self.low <= number <= self.high:
            raise BadInput(f"{raw} is not between {self.low:,} and {self.high:,}")
        return number


_COORDINATE = Real("", "")


@dataclass(frozen=True)
class Numbers(Field):
    """A fixed few, such as a point. The label shows their shape: `[x, y]`."""

    item: Field = _COORDINATE

    def read(self, raw: Any, scale: Scale) -> tuple[Any, ...]:
        items = _flat(raw)
        if len(items) != self.label.count(",") + 1:
            raise BadInput(f"write this as {self.label}")
        return tuple(self.item.read(item, scale) for item in items)


@dataclass(frozen=True)
class Points(Field):
    """`[x, y, x, y, ...]`, or `[[x, y], [x, y], ...]`."""

    fewest: int = 2

    def read(self, raw: Any, scale: Scale) -> Polygon:
        numbers = [_COORDINATE.read(item, scale) for item in _flat(raw)]
        if len(numbers) % 2 or len(numbers) < 2 * self.fewest:
            raise BadInput(f"this takes an x and a y for each of {self.fewest} points or more")
        return tuple(zip(numbers[::2], numbers[1::2], strict=True))

    def write(self, value: Polygon, scale: Scale) -> list[float]:
        return [number for point in value for number in point]


class _Radius(Field):
    """Kept in squares, as everything on a map is."""

    def read(self, raw: Any, scale: Scale) -> float:
        squares = raw if isinstance(raw, float) else scale.squares(scale.read(raw))
        if not 0 < squares <= 2 * limits.MAP_SIDE:
            raise BadInput(f"this must be more than 0 and at most {2 * limits.MAP_SIDE:,} squares")
        return squares


class _Colour(Field):
    def read(self, raw: Any, scale: Scale) -> str:
        text = str(raw).strip().lower()
        if found := re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", text):
            return "#" + (found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1]))
        if text not in _COLOURS:
            raise BadInput(f'{unknown("colour", str(raw), _COLOURS)} (or write it like "{TORCHLIGHT}")')
        return _COLOURS[text]


class _PixelsASquare(Field):
    def read(self, raw: Any, scale: Scale) -> Point:
        pair = raw if isinstance(raw, list) else [raw, raw]
        across, down = Numbers("", "[across, down]", Real("", "", 0.001, 1_000_000)).read(pair, scale)
        return across, down


@dataclass(frozen=True)
class Form(Field):
    """A small table, whose first few keys must be given. A bare list stands for the first."""

    fields: tuple[Field, ...] = ()
    required: int = 1

    def read(self, raw: Any, scale: Scale) -> Record:
        table = raw if isinstance(raw, dict) else {self.fields[0].key: raw}
        values = read_record(self.fields, keyed(table, [field.key for field in self.fields]), scale)
        for field in self.fields[: self.required]:
            if field.name not in values:
                raise BadInput(f"`{field.key}` is missing")
        return values


@dataclass(frozen=True)
class Each(Field):
    item: Field = _COORDINATE
    most: int = limits.WALL_SEGMENTS

    def read(self, raw: Any, scale: Scale) -> list[Any]:
        items = raw if isinstance(raw, list) else [raw]
        if items and all(isinstance(item, int | float) for item in items):
            items = [items]
        if len(items) > self.most:
            raise BadInput(f"there are {len(items):,}, and the limit is {self.most:,}")
        values = []
        for number, item in enumerate(items, start=1):
            with located(f"number {number}"):
                values.append(self.item.read(item, scale))
        return values


def _flat(raw: object) -> list[Any]:
    items = listed(raw.strip(" []()") if isinstance(raw, str) else raw, ",;x× ")
    return [inner for item in items for inner in (item if isinstance(item, list | tuple) else [item])]


class _Whole(Field):
    def read(self, raw: Any, scale: Scale) -> int:
        if re.fullmatch(r"\d+\.\d*[1-9]", str(raw)):
            raise BadInput(f"{raw} is not a whole number; this is a square, not a point")
        return whole_number(raw, -_FARTHEST, _FARTHEST)


SQUARE = Numbers("at", "[column, row]", _Whole("", ""))
FACING = Numbers("facing", "[across, down]", Number("", "", -1, 1))
_AT = Numbers("at", "[x, y]")
_RADIUS = _Radius("radius", "")
_COLOUR = _Colour("colour", "")
_SECONDS = Number("seconds", "", 1, 10**9, attribute="until")
_SECRET = Flag("secret", "")

LINE = Points("", "")
OUTLINE = Points("", "", 3)
DOOR = (
    Numbers("line", "[x1, y1, x2, y2]"),
    OneOf("kind", "", get_args(DoorKind)),
    Flag("open", ""),
    Flag("in_wall", ""),
)
LIGHT = (_AT, _RADIUS, _COLOUR, Real("intensity", "", 0, 1_000_000), Text("kind", ""), _SECONDS)
GLOOM = (_AT, _RADIUS, _SECONDS)
FEATURE = (OneOf("kind", "", get_args(FeatureKind)), SQUARE, FACING, _SECRET)
NOTE = (_AT, Text("text", ""), Text("label", ""))
MARK = (Points("points", "", 1), _COLOUR)
GRID = (
    _PixelsASquare("square", ""),
    Numbers("offset", "[x, y]", Real("", "", -1_000_000, 1_000_000)),
    Flag("baked_light", ""),
)

MAP = (
    Text("name", ""),
    Text("square", ""),
    Text("file", ""),
    Numbers("size", "[columns, rows]", Number("", "", 1, 10**9)),
    Form("grid", "", GRID),
    Each("rooms", "", Numbers("", "[x, y, width, height]")),
    Each("floors", "", OUTLINE),
    Each("walls", "", LINE),
    Each("objects", "", OUTLINE),
    Each("doors", "", Form("", "", (*DOOR, _SECRET))),
    Each("lights", "", Form("", "", LIGHT, 2), limits.LIGHTS),
    Each("glooms", "", Form("", "", GLOOM, 2), limits.LIGHTS),
    Each("difficult", "", SQUARE, limits.MAP_SIDE**2),
    Each("features", "", Form("", "", FEATURE, 2)),
    Each("notes", "", Form("", "", NOTE)),
    Each("marks", "", Form("", "", MARK)),
)
