"""Identifies displays, and works out their physical sizes."""

import math

from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from battleboard.qt.players.preferences import LEAST_DIAGONAL, MOST_DIAGONAL, ScreenPreferences

_MILLIMETRES_TO_AN_INCH = 25.4
_USUAL_DIAGONAL = 40.0


def key(display: QScreen) -> str:
    """Return a key that survives plugging the display in again. With a serial number, it survives changing
    socket too.
    """
    parts = (display.manufacturer(), display.model(), display.serialNumber() or display.name())
    return " ".join(part for part in parts if part)


def display_named(name: str | None) -> QScreen | None:
    """Find a display by name. Store the name and never the QScreen, which PySide invalidates along with any
    widget that returned it.
    """
    return next((each for each in QGuiApplication.screens() if each.name() == name), None)


def title(display: QScreen) -> str:
    size = display.size() * display.devicePixelRatio()
    name = " ".join(dict.fromkeys(part for part in (display.model(), display.name()) if part))
    return f"{name or 'Display'} ({size.width()} × {size.height()})"


def other_displays(main_window: QWidget) -> list[QScreen]:
    """Return the displays that the GM's window is not on. A display that mirrors the GM's is left out."""
    own = main_window.screen().geometry()
    return [each for each in QGuiApplication.screens() if each.geometry().topLeft() != own.topLeft()]


def diagonal(display: QScreen, preferences: ScreenPreferences) -> float:
    """Return a display's diagonal in inches. Until the user measures it, this is its reported size, which is
    often wrong.
    """
    size = display.physicalSize()
    claimed = math.hypot(size.width(), size.height()) / _MILLIMETRES_TO_AN_INCH
    guess = claimed if LEAST_DIAGONAL <= claimed <= MOST_DIAGONAL else _USUAL_DIAGONAL
    return preferences.diagonals.get(key(display), guess)


def inch(display: QScreen, preferences: ScreenPreferences) -> float:
    """Return the length of an inch on a display, in logical pixels."""
    return math.hypot(display.size().width(), display.size().height()) / diagonal(display, preferences)
