"""The few kinds of value that describe every sheet and house rule.

A field reads what a person typed or wrote in a file, writes it back as plain data, and shows it as text.
The encounter file, rosters, the bestiary and the sheet in the window all go through the same fields.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from msgspec import Struct

from battleboard.core.dice import Dice, parse_dice
from battleboard.core.lengths import Scale
from battleboard.errors import BadInput, located, unknown

Record = dict[str, Any]
"""Plain data under the encounter file's keys."""

_YES = {"true": True, "yes": True, "y": True, "x": True, "on": True, "1": True}
_NO = {"false": False, "no": False, "n": False, "-": False, "off": False, "0": False}
_MANY_SQUARES = 30
_SPELLINGS = {"paralyzed": "paralysed", "blind": "blinded", "sleeping": "asleep"}


class Gauge(Struct, frozen=True, array_like=True):
    now: int
    full: int


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    _: KW_ONLY
    help: str = ""
    group: str = ""
    """The heading that it stands under in the sheet. Those with none come first, always in view."""
    attribute: str = ""
    """Its name on the sheet, where the key is one that Python has taken."""
    aliases: tuple[str, ...] = ()
    """Other headings that it goes by in a roster."""

    @property
    def name(self) -> str:
        return self.attribute or self.key

    def read(self, raw: Any, scale: Scale) -> Any:
        raise NotImplementedError

    def write(self, value: Any, scale: Scale) -> Any:
        return value

    def show(self, value: Any, scale: Scale) -> str:
        """Text that reads back as the same value."""
        return "" if value is None else str(self.write(value, scale))

    def doubt(self, bare: str, scale: Scale) -> tuple[str, str] | None:
        """For a number that may well mean something else: how it is read, and how to write the other."""
        return None


def whole_number(raw: object, low: int = -9999, high: int = 99999) -> int:
    text = re.sub(r"^[−–]", "-", str(raw).strip())
    found = re.fullmatch(r"([+-]?)\s*([0-9]{1,12})(?:[.,]0{1,2})?", text)
    if found is None:
        raise BadInput(f'"{raw}" is not a whole number')
    number = int(found[1] + found[2])
    if not low <= number <= high:
        raise BadInput(f"{number} is not between {low} and {high}")
    return number


def storable(text: str) -> str:
    """Half of a surrogate pair, as in a file's name that is not UTF-8, cannot be written anywhere."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def listed(raw: object, separators: str = ",;") -> list[Any]:
    """The items of a list, or of text that lists them."""
    if isinstance(raw, str):
        return [item.strip() for item in re.split(f"[{separators}]", raw) if item.strip()]
    return list(raw) if isinstance(raw, list | tuple) else [raw]


@dataclass(frozen=True)
class Number(Field):
    low: int = -99
    high: int = 999

    def read(self, raw: Any, scale: Scale) -> int:
        return whole_number(raw, self.low, self.high)


@dataclass(frozen=True)
class GaugeField(Field):
    """Current and maximum: `7/20`, one number for both, or dice to be rolled when the creature is made."""

    low: int = -9999

    def read(self, raw: Any, scale: Scale) -> Gauge | Dice:
        if isinstance(raw, list) and raw:
            # One for each of a `count`. All are checked, and the first stands for them.
            first, *_ = [self.read(each, scale) for each in raw]
            return first
        text = str(raw)
        if "/" in text:
            now, full = text.split("/", 1)
            return Gauge(whole_number(now, self.low), whole_number(full, 0))
        if re.search(r"[dD]\s*[\d%]|\d\s*[-–]\s*\d", text):
            return parse_dice(text)
        number = whole_number(raw, 0)
        return Gauge(number, number)

    def write(self, value: Gauge | Dice, scale: Scale) -> int | str:
        if isinstance(value, Dice):
            return str(value)
        return value.now if value.now == value.full else f"{value.now}/{value.full}"


class DiceField(Field):
    def read(self, raw: Any, scale: Scale) -> Dice:
        return parse_dice(str(raw))

    def write(self, value: Dice, scale: Scale) -> int | str:
        return str(value) if value.groups else value.bonus


class Length(Field):
    def read(self, raw: Any, scale: Scale) -> float:
        return scale.read(raw)

    def write(self, value: float, scale: Scale) -> float:
        squares = scale.squares(value)
        return int(squares) if squares == int(squares) else squares

    def show(self, value: float | None, scale: Scale) -> str:
        return "" if value is None else scale.show(value)

    def doubt(self, bare: str, scale: Scale) -> tuple[str, str] | None:
        many = any(int(number) >= _MANY_SQUARES for number in re.findall(r"(?<![.\d])\d{1,6}", bare))
        return ("squares", f"{bare} {scale.unit}") if many else None


@dataclass(frozen=True)
class OneOf(Field):
    choices: tuple[str, ...] = ()
    synonyms: tuple[tuple[str, str], ...] = ()
    """Each (what people write, the choice that it means)."""

    def read(self, raw: Any, scale: Scale) -> str:
        known = {_plain(choice): choice for choice in self.choices}
        known |= {_plain(word): choice for word, choice in self.synonyms}
        if _plain(str(raw)) not in known:
            raise unknown("choice", str(raw), self.choices)
        return known[_plain(str(raw))]


class Flag(Field):
    def read(self, raw: Any, scale: Scale) -> bool:
        flag = (_YES | _NO).get(str(raw).strip().lower())
        if flag is None:
            raise BadInput(f'"{raw}" is not true or false')
        return flag

    def show(self, value: bool | None, scale: Scale) -> str:
        return "" if value is None else "yes" if value else "no"


@dataclass(frozen=True)
class Text(Field):
    long: bool = False
    suggestions: tuple[str, ...] = ()

    def read(self, raw: Any, scale: Scale) -> Any:
        if isinstance(raw, dict | list | tuple | bool):
            raise BadInput("this must be text")
        return storable(str(raw)).strip()


class Word(Text):
    """A name that the rules compare, so that letter case must not matter."""

    def read(self, raw: Any, scale: Scale) -> str:
        word: str = " ".join(super().read(raw, scale).lower().split())
        return _SPELLINGS.get(word, word)


@dataclass(frozen=True)
class Several(Field):
    """A short list of one kind, typed on one line: five saves, three ranges."""

    item: Field | None = None
    count: int | None = None

    def read(self, raw: Any, scale: Scale) -> tuple[Any, ...]:
        assert self.item is not None
        items = listed(raw, ",;/ " if isinstance(self.item, Number) else ",;/")
        if items and isinstance(self.item, Length) and isinstance(raw, str):
            items = _sharing_unit(items)
        if items and self.count not in (None, len(items)):
            raise BadInput(f"this takes {self.count} values, not {len(items)}")
        return tuple(self.item.read(item, scale) for item in items)

    def write(self, value: Sequence[Any], scale: Scale) -> list[Any]:
        assert self.item is not None
        return [self.item.write(item, scale) for item in value]

    def show(self, value: Sequence[Any] | None, scale: Scale) -> str:
        assert self.item is not None
        return ", ".join(self.item.show(item, scale) for item in value or ())


def _sharing_unit(lengths: list[str]) -> list[str]:
    """In `50/100/150 yd` the unit is everybody's."""
    unit = lengths[-1].lstrip("0123456789. ")
    return [f"{length} {unit}" if length[-1].isdigit() else length for length in lengths]


@dataclass(frozen=True)
class Rows(Field):
    """Attacks, effects, conditions: a list of small forms, each with a `name`."""

    row: type[Struct] = Struct
    fields: tuple[Field, ...] = ()
    presets: Callable[[], Mapping[str, Record]] = dict
    """Ready rows to pick from, by lower-case name."""
    essential: str = ""
    """A row that leaves this key out is filled in from the preset of its name."""

    def read(self, raw: Any, scale: Scale) -> tuple[Struct, ...]:
        rows = []
        for number, item in enumerate(listed(raw), start=1):
            record = {_key(key): value for key, value in item.items()} if isinstance(item, dict) else None
            record = {"name": item} if record is None else record
            with located(record.get("name") or f"number {number}"):
                rows.append(self._row(record, scale))
        return tuple(rows)

    def _row(self, record: Record, scale: Scale) -> Struct:
        if self.essential and self.essential not in record:
            name, presets = str(record.get("name", "")).strip().lower(), self.presets()
            if name not in presets and set(record) <= {"name"}:
                raise BadInput(f"{unknown('name', name, presets)} (or give its `{self.essential}`)")
            record = {**presets.get(name, {}), **record}
        values = read_record(self.fields, record, scale)
        required = self.row.__struct_fields__[: -len(self.row.__struct_defaults__) or None]
        if missing := [field.key for field in self.fields if field.name in set(required) - set(values)]:
            raise BadInput(f"`{missing[0]}` is missing")
        return self.row(**values)

    def stand_ins(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """What each blank means, by key, in a row that has these values."""
        defaults = defaults_of(self.row)
        return {each.key: defaults.get(each.name) or None for each in self.fields}

    def write(self, value: Sequence[Struct], scale: Scale) -> list[Record]:
        return [write_record(self.fields, row, scale, always=("name", self.essential)) for row in value]

    def show(self, value: Sequence[Any] | None, scale: Scale) -> str:
        return ", ".join(row.name for row in value or ())


def _plain(word: str) -> str:
    return re.sub(r"[\s_'’-]+", "", word.casefold())


def _key(key: object) -> str:
    return re.sub(r"[\s-]+", "_", str(key).strip().casefold())


def field_for(fields: Sequence[Field], key: str) -> Field:
    wanted = _key(key)
    for field in fields:
        if field.key == wanted:
            return field
    raise unknown("key", key, [field.key for field in fields])


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip())


def read_record(fields: Sequence[Field], record: Mapping[str, Any], scale: Scale) -> dict[str, Any]:
    """Checked values by attribute name. Blanks are left out, for the defaults and tables to fill (C2)."""
    values = {}
    for key, raw in record.items():
        field = field_for(fields, key)
        if not is_blank(raw):
            with located(field.key):
                values[field.name] = field.read(raw, scale)
    return values


def defaults_of(kind: type[Struct]) -> dict[str, Any]:
    return dict(zip(reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__), strict=False))


def write_record(fields: Sequence[Field], source: Struct, scale: Scale, always: Sequence[str] = ()) -> Record:
    """The record that reads back as `source`, without what is blank or as the default has it."""
    defaults = defaults_of(type(source))
    return {
        field.key: field.write(value, scale)
        for field in fields
        if (value := getattr(source, field.name)) is not None
        and (field.key in always or value != defaults.get(field.name))
    }
