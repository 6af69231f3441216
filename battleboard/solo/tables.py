"""The themes, descriptions and monster lists under resources/solo."""

import tomllib
from functools import cache
from typing import Any

from msgspec import Struct, convert

from battleboard.paths import resource

LEVELS = 3


class Theme(Struct, frozen=True):
    key: str
    places: tuple[str, ...]
    owners: tuple[str, ...]
    goals: tuple[str, ...]
    opening: str
    folk: tuple[str, ...]
    caves: float
    water: float
    lit: float
    light: str
    lamp: str
    rooms: tuple[tuple[str, str], ...]


class Family(Struct, frozen=True):
    speaks: bool
    sign: str
    names: tuple[str, ...]


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads(resource("solo", f"{name}.toml").read_text(encoding="utf-8"))


@cache
def themes() -> dict[str, Theme]:
    return {each["key"]: convert(each, Theme) for each in _file("themes")["theme"]}


def signs(of: str) -> list[str]:
    """Sentences that hint at something. `{way}` is where it lies."""
    return list(_file("themes")["signs"][of])


def traps() -> list[str]:
    return list(_file("themes")["traps"]["sprung"])


@cache
def families(rules: str) -> dict[str, Family]:
    file = _file("monsters")
    return {
        key: Family(names=tuple(file["rules"][rules][key]), **about) for key, about in file["family"].items()
    }


def strength(rules: str, depth: int) -> float:
    return float(_file("monsters")["rules"][rules]["strength"][depth - 1])
