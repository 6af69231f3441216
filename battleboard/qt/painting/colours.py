"""Defines the colours of things on the board."""

from zlib import crc32

from PySide6.QtGui import QColor

OFF_MAP = QColor("#12100f")
INK = QColor("#17120f")
PARCHMENT = QColor("#f6ecd8")
TURN = QColor("#ffcf4d")
SECRET = QColor("#c79bff")
MAGIC = QColor("#d2a6ff")
BLOOD = QColor("#c8372d")

_SIDES = {"party": "#4fb0f0", "foes": "#e8503f", "neutral": "#b9c2a8"}
_OTHER_SIDES = ("#f09a3a", "#b880f0", "#45c9a5", "#ee72b0", "#b5cf45")
_HEROES = (
    *(_SIDES["party"], "#3fc24a", "#a266ff", "#ff63c3", "#b98048"),
    *("#10d6c4", "#c3dc28", "#3f55f0", "#e9e9ee", "#5f7080"),
)
"""None of these is near the foes' red or the gold of the turn."""


def hero_colour(number: int) -> QColor:
    return QColor(_HEROES[number % len(_HEROES)])


def side_colour(side: str) -> QColor:
    return QColor(_SIDES.get(side) or _OTHER_SIDES[crc32(side.encode(errors="replace")) % len(_OTHER_SIDES)])


def health_colour(share: float) -> QColor:
    return QColor("#6fd672" if share > 0.5 else "#f2bf3c" if share > 0.25 else "#ff5a48")


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(colour: QColor, other: QColor, share: float) -> QColor:
    """Return the colour that lies `share` of the way from one colour to the other."""
    channels = zip(_channels(colour), _channels(other), strict=True)
    red, green, blue = (round(a + (b - a) * share) for a, b in channels)
    return QColor(red, green, blue)


def _channels(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()
