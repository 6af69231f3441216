"""Keeps where a camera was on each map, in the battle's file and outside its undo history."""

from contextlib import suppress
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from battleboard.errors import BadInput
from battleboard.qt.controller import RulesController

Place = TypeVar("Place")

_SETTLE_MILLISECONDS = 1500


class SavedCameras(QObject, Generic[Place]):
    """Holds a place for each map's id. It writes once the camera has come to rest, not at every pixel."""

    def __init__(self, controller: RulesController, key: str, place_type: Any, parent: QObject) -> None:
        super().__init__(parent)
        self._controller, self._key, self._place_type = controller, key, place_type
        self._places: dict[int, Place] | None = None
        self._unsaved = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._unsaved.timeout.connect(self._save)
        controller.closing.connect(self._close)

    def get(self, map_id: int) -> Place | None:
        return self._loaded().get(map_id)

    def set(self, map_id: int, place: Place | None) -> None:
        """Remember a map's place, or with None forget it."""
        if self._controller.game is None or place == self.get(map_id):
            return
        if place is None:
            del self._loaded()[map_id]
        else:
            self._loaded()[map_id] = place
        self._unsaved.start()

    def _loaded(self) -> dict[int, Place]:
        if (game := self._controller.game) is None:
            return {}
        if self._places is None:
            self._places = {}
            # A damaged camera is no reason to keep a battle from opening.
            with suppress(BadInput):
                kind: Any = dict
                self._places = game.file.recall(self._key, kind[int, self._place_type]) or {}
        return self._places

    def _save(self) -> None:
        if (game := self._controller.game) is not None:
            game.remember(self._key, self._loaded())

    def _close(self) -> None:
        if self._unsaved.isActive():
            self._unsaved.stop()
            self._save()
        self._places = None
