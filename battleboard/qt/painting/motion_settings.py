"""Holds how fast motion plays and whether flames flicker. Both are saved between sessions."""

from PySide6.QtCore import QObject, Signal

from battleboard.storage.settings import Settings

SPEEDS = {"normal": 1.0, "fast": 2.0, "off": 0.0}
DEFAULT_SPEED = "normal"
_SPEED, _FLICKER = "motion", "flicker"


class MotionSettings(QObject):
    changed = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings

    @property
    def speed(self) -> str:
        chosen = self._settings.get(_SPEED, str, DEFAULT_SPEED)
        return chosen if chosen in SPEEDS else DEFAULT_SPEED

    @property
    def pace(self) -> float:
        """Return how many times faster than normal motion plays, or 0 if it is off."""
        return SPEEDS[self.speed]

    @property
    def flicker(self) -> bool:
        return bool(self.pace) and self._settings.get(_FLICKER, bool, True)

    def set_speed(self, speed: str) -> None:
        self._settings.set(_SPEED, speed)
        self.changed.emit()

    def toggle_flicker(self) -> None:
        self._settings.set(_FLICKER, not self.flicker)
        self.changed.emit()
