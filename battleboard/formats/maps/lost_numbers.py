"""Leaves out the parts of a map's JSON whose numbers were lost, so that the rest of the map can be read.

A map maker that divides by zero writes NaN, Infinity, a vast number or, from JavaScript, null.
"""

from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from battleboard.cancellation import check_cancelled

LARGEST = 1e6
"""No coordinate on a real map is further from zero than this."""
MOST_LOST = 1_000
"""A file that has lost more numbers than this is damaged."""


class Unusable(Exception):
    """A value has lost a number that it cannot do without."""


def without_lost(value: Any, shape: Any, lost: list[str], place: str = "") -> Any:
    """Return the value without its unusable parts, and add the place of each to `lost`.

    A field that has a default falls back to it. Otherwise the point, door or light that holds the field is
    left out of its list. Damage of any other kind stays, for the caller to refuse.
    """
    check_cancelled()
    if _fits(value, shape) or len(lost) > MOST_LOST:
        return value
    if _is_lost(value):
        raise Unusable
    already = len(lost)
    for option in _options(shape):
        if isinstance(value, list) and get_origin(option) is list:
            kept = _list_without_lost(value, get_args(option)[0], lost, place)
            if len(kept) < len(value) and not _fits(kept, shape) and _fits(kept, option):
                del lost[already:]
                raise Unusable  # Too few are left, as of a door's two ends.
            return kept
        if isinstance(value, dict) and (get_origin(option) is dict or _is_struct(option)):
            return _object_without_lost(value, option, lost, place)
    return value


def _list_without_lost(items: list[Any], shape: Any, lost: list[str], place: str) -> list[Any]:
    kept = []
    for index, item in enumerate(items):
        try:
            kept.append(without_lost(item, shape, lost, f"{place}[{index}]"))
        except Unusable:
            lost.append(f"{place}[{index}]")
            # A grid's rows and cells are known by their position, so an empty one takes the place.
            empties: tuple[object, ...] = 0, []
            kept += [empty for empty in empties if _fits(empty, shape)]
    return kept


def _object_without_lost(fields: dict[str, Any], shape: Any, lost: list[str], place: str) -> dict[str, Any]:
    kept, already = {}, len(lost)
    for key, value in fields.items():
        inner, required = (
            _fields(shape).get(key, (Any, False)) if _is_struct(shape) else (get_args(shape)[1], False)
        )
        where = f"{place}.{key}".lstrip(".")
        try:
            kept[key] = without_lost(value, inner, lost, where)
        except Unusable:
            if required:
                del lost[already:]
                raise
            lost.append(where)
    return kept


def _is_lost(value: object) -> bool:
    try:
        return value is None or (isinstance(value, int | float | str) and not abs(float(value)) <= LARGEST)
    except (ValueError, OverflowError):
        return isinstance(value, int)


def _fits(value: object, shape: Any) -> bool:
    try:
        msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError:
        return False
    return True


def _options(shape: Any) -> list[Any]:
    """Return the plain types that a shape allows, without their constraints."""
    if get_origin(shape) is Annotated:
        return _options(get_args(shape)[0])
    if get_origin(shape) in (Union, UnionType):
        return [option for each in get_args(shape) for option in _options(each)]
    return [shape]


def _is_struct(shape: Any) -> bool:
    return get_origin(shape) is None and isinstance(shape, type) and issubclass(shape, Struct)


@cache
def _fields(shape: type[Struct]) -> dict[str, tuple[Any, bool]]:
    """Return each field's type, and whether it is required."""
    return {field.name: (field.type, field.required) for field in msgspec.structs.fields(shape)}
