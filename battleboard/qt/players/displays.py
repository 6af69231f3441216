"""Telling displays apart, and how large their pictures are."""

import math

from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from battleboard.qt.players.preferences import LEAST_DIAGONAL, MOST_DIAGONAL, Preferences

_MILLIMETRES_TO_AN_INCH = 25.4
_USUAL_DIAGONAL = 40.0


def key(display: QScreen) -> str:
    """The same after it is plugged in again; with a serial number, even into another socket."""
    parts = (display.manufacturer(), display.model(), display.serialNumber() or display.name())
    return " ".join(part for part in parts if part)


def named(name: str | None) -> QScreen | None:
    """Keep a display's name, never the object: PySide voids that with any widget that was asked for it."""
    return next((each for each in QGuiApplication.screens() if each.name() == name), None)


def title(display: QScreen) -> str:
    size = display.size() * display.devicePixelRatio()
    name = " ".join(dict.fromkeys(part for part in (display.model(), display.name()) if part))
    return f"{name or 'Display'} ({size.width()} × {size.height()})"


def others(main_window: QWidget) -> list[QScreen]:
    """Those that the GM's window is not on. One that shows the same part of the desktop is a mirror."""
    own = main_window.screen().geometry()
    return [each for each in QGuiApplication.screens() if each.geometry().topLeft() != own.topLeft()]


def diagonal(display: QScreen, preferences: Preferences) -> float:
    """In inches. Until it is measured, what the display says of itself, which is often wrong."""
    size = display.physicalSize()
    claimed = math.hypot(size.width(), size.height()) / _MILLIMETRES_TO_AN_INCH
    guess = claimed if LEAST_DIAGONAL <= claimed <= MOST_DIAGONAL else _USUAL_DIAGONAL
    return preferences.diagonals.get(key(display), guess)


def inch(display: QScreen, preferences: Preferences) -> float:
    """In logical pixels."""
    return math.hypot(display.size().width(), display.size().height()) / diagonal(display, preferences)
