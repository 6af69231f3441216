"""What the battle file needs to know about a declared type, to read a value back entry by entry."""

from collections import abc
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from importlib import import_module
from pkgutil import walk_packages
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from msgspec import NODEFAULT, Raw, Struct, msgpack, structs

from battleboard.errors import BadInput

COMMAND_PACKAGES = ("core.commands", "analysis.tactics", "corrections", "dungeon", "solo", "analysis", "core")
"""Their modules are imported only while a tag is not recognised. A plug-in's come with its rule set."""

_MAP_STARTS = frozenset((*range(0x80, 0x90), 0xDE, 0xDF))
_ARRAY_STARTS = frozenset((*range(0x90, 0xA0), 0xDC, 0xDD))
_MAP, _ARRAY = msgpack.Decoder(dict[Any, Raw]), msgpack.Decoder(list[Raw])


class UnknownTag(BadInput):
    """A stored command or event is of a kind that this version of the program does not have."""


class StoredType:
    """One declared type, such as `tuple[Creature[Sheet], ...]`. Get it from `stored_type`."""

    def __init__(self, hint: Any, exact: bool = False) -> None:
        self._hint = hint
        self._exact = exact
        """The stored tag has been read, and names this very class."""
        self._members = list(_union_members(hint))
        self._structs = [each for each in self._members if _is_struct(each)]
        self._by_tag: dict[Any, StoredType] = {}

    @cached_property
    def needs_tags(self) -> bool:
        """Return whether it holds a base class such as Command, which msgspec cannot decode by itself."""
        inside = [field.type for field in structs.fields(self._hint)] if self._exact else [self._hint]
        return any(_holds_base_class(hint, set()) for hint in inside)

    def is_scalar(self, data: bytes) -> bool:
        return data[0] not in _MAP_STARTS and data[0] not in _ARRAY_STARTS

    def decode(self, data: bytes) -> Any:
        return self._decoder.decode(data)

    @cached_property
    def _decoder(self) -> "msgpack.Decoder[Any]":
        return msgpack.Decoder(Any if self.needs_tags else self._hint)

    def narrowed(self, data: bytes) -> "StoredType":
        """Return the class that a stored struct's tag names, or this type where there is no tag."""
        if self._tag_field is None or self.is_scalar(data):
            return self
        entries = split_entries(data)
        tag = msgpack.decode(entries[self._tag_field if data[0] in _MAP_STARTS else 0])
        if tag not in self._by_tag:
            self._by_tag[tag] = StoredType(_class_with_tag(self._structs, tag), exact=True)
        return self._by_tag[tag]

    @cached_property
    def _tag_field(self) -> str | None:
        return _class_of(self._structs[0]).__struct_config__.tag_field if self._structs else None

    def entries(self, data: bytes) -> Iterator[tuple[Any, Raw, "StoredType"]]:
        """Yield each entry's name or place, its stored form and its type. Unknown fields are left out."""
        entries = split_entries(data)
        if self._is_struct(data):
            fields = self._fields
            return ((key, raw, fields[key][1]) for key, raw in entries.items() if key in fields)
        kinds = self._value_types if data[0] in _MAP_STARTS else self._item_types
        return ((key, raw, kinds[key if len(kinds) > 1 else 0]) for key, raw in entries.items())

    def build(self, data: bytes, values: dict[Any, Any]) -> Any:
        """Make the value whose stored form is `data` out of its entries' values."""
        if self._is_struct(data):
            return self._class(**{self._fields[key][0]: value for key, value in values.items()})
        if data[0] in _MAP_STARTS:
            return values
        return tuple(values.values()) if get_origin(self._sequence) is tuple else list(values.values())

    def _is_struct(self, data: bytes) -> bool:
        return bool(self._structs) and self._class.__struct_config__.array_like == (data[0] in _ARRAY_STARTS)

    @cached_property
    def _class(self) -> Any:
        return _class_of(self._structs[0])

    @cached_property
    def _fields(self) -> dict[Any, tuple[str, "StoredType"]]:
        config = self._class.__struct_config__
        return {
            place if config.array_like else field.encode_name: (field.name, stored_type(field.type))
            for place, field in enumerate(structs.fields(self._structs[0]), config.tag is not None)
        }

    @cached_property
    def _sequence(self) -> Any:
        return next((each for each in self._members if get_origin(each) in (tuple, list, abc.Sequence)), None)

    @cached_property
    def _item_types(self) -> list["StoredType"]:
        return [stored_type(each) for each in get_args(self._sequence) or [Any] if each is not ...]

    @cached_property
    def _value_types(self) -> list["StoredType"]:
        mappings = (get_args(each)[1] for each in self._members if get_origin(each) in (dict, abc.Mapping))
        return [stored_type(next(mappings, Any))]


@cache
def stored_type(hint: Any) -> StoredType:
    return StoredType(hint)


def split_entries(data: bytes) -> Mapping[Any, Raw]:
    """Return a stored map's values by key, or an array's by place, still encoded."""
    return _MAP.decode(data) if data[0] in _MAP_STARTS else dict(enumerate(_ARRAY.decode(data)))


def changed_fields(value: Struct) -> dict[str, Any]:
    """Return a struct's tag, and its fields that differ from their defaults, under their stored names."""
    config = value.__struct_config__
    changed = {} if config.tag_field is None else {config.tag_field: config.tag}
    for (name, default), field in zip(_defaults(type(value)), structs.astuple(value), strict=True):
        if type(field) is not type(default) or field != default:
            changed[name] = field
    return changed


@cache
def _defaults(kind: Any) -> list[tuple[str, Any]]:
    names = kind.__struct_encode_fields__
    # msgspec keeps an empty dict or list as a factory. The annotations are not read, as some cannot be.
    defaults = [each.factory() if hasattr(each, "factory") else each for each in kind.__struct_defaults__]
    return list(zip(names, [NODEFAULT] * (len(names) - len(defaults)) + defaults, strict=True))


def _class_with_tag(bases: list[Any], tag: object) -> Any:
    modules = _command_modules()
    while not (found := {each for each in _with_subclasses(bases) if _tag_of(each) == tag}):
        if (module := next(modules, None)) is None:
            raise UnknownTag(f'this version of Battleboard does not know what "{tag}" is')
        import_module(module)
    if len(found) > 1:
        raise UnknownTag(f'two installed packages each have something called "{tag}"')
    return found.pop()


def _command_modules() -> Iterator[str]:
    for name in COMMAND_PACKAGES:
        package = import_module(f"battleboard.{name}")
        yield from (module.name for module in walk_packages(package.__path__, f"{package.__name__}."))


def _with_subclasses(kinds: list[Any]) -> Iterator[Any]:
    for kind in kinds:
        yield kind
        yield from _with_subclasses(_class_of(kind).__subclasses__())


def _holds_base_class(hint: Any, seen: set[Any]) -> bool:
    if not _is_struct(hint):
        return any(_holds_base_class(each, seen) for each in get_args(hint))
    if hint in seen:
        return False
    seen.add(hint)
    if _tag_of(hint) is not None and _class_of(hint).__subclasses__():
        return True
    return any(_holds_base_class(field.type, seen) for field in structs.fields(hint))


def _union_members(hint: Any) -> Iterator[Any]:
    if get_origin(hint) is Annotated:
        yield from _union_members(get_args(hint)[0])
    elif get_origin(hint) in (Union, UnionType):
        for each in get_args(hint):
            yield from _union_members(each)
    else:
        yield hint


def _class_of(hint: Any) -> Any:
    return get_origin(hint) or hint


def _is_struct(hint: Any) -> bool:
    return isinstance(_class_of(hint), type) and issubclass(_class_of(hint), Struct)


def _tag_of(hint: Any) -> Any:
    return _class_of(hint).__struct_config__.tag
