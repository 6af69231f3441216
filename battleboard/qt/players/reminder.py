"""What the GM must know about the players' screen, told in the strip across the top of the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from battleboard.qt.notice import Notice

if TYPE_CHECKING:
    from battleboard.qt.players.projection import Projection

_NOTHING = Notice("")


class Reminder(QObject):
    def __init__(self, projection: "Projection") -> None:
        super().__init__(projection)
        self._projection = projection
        self._told = self._showing = _NOTHING
        controller = projection.controller
        controller.noticed.connect(self._note_showing)
        controller.changed.connect(self._repeat_freeze)
        projection.changed.connect(self._refresh)

    def _news(self) -> Notice:
        projection = self._projection
        if projection.secrecy.held is not None:
            text = "The players have not seen that. Their screen is frozen until you let it stand or undo it."
            offers = (
                ("Let it stand", projection.secrecy.toggle_freeze),
                ("Undo it", projection.secrecy.undo_held),
            )
            return Notice(text, offers, alarm=True)
        if projection.secrecy.frozen:
            return Notice("The players' screen is frozen.", (("Unfreeze", projection.secrecy.toggle_freeze),))
        if projection.secrecy.broken:
            text = "The players' screen could not be drawn, so the curtain has fallen. The battle is safe."
            return Notice(text, (("Try again", projection.secrecy.toggle_curtain),), alarm=True)
        if projection.secrecy.dropped_for:
            return Notice(
                projection.secrecy.dropped_for, (("Raise the curtain", projection.secrecy.toggle_curtain),)
            )
        if projection.displays.maybe_mirrored:
            text = "There is only one display. A projector may be mirroring this window, secrets and all."
            return Notice(
                text, (("Turn this display into the player view", projection.displays.open_here),), True
            )
        if projection.placement.is_open and projection.placement.window is None:
            text = "The players' display has gone. Their screen will come back with it."
            return Notice(text, (("Close their screen", projection.displays.close),), alarm=True)
        stage = projection.stage
        if not stage.curtain and stage.view is not None and stage.view.board.known is None:
            return Notice("The players see nothing yet. Put the party on their map, or clear some fog.")
        return _NOTHING

    def _refresh(self) -> None:
        """It takes back only its own news, and never someone else's that has come since."""
        told, self._told = self._told, self._news()
        if self._told != told and (self._told.text or self._showing == told):
            self._projection.controller.noticed.emit(self._told)

    def _repeat_freeze(self) -> None:
        """A GM who has forgotten it would play on to a still picture."""
        if self._projection.secrecy.frozen:
            self._told = self._news()
            self._projection.controller.noticed.emit(self._told)

    def _note_showing(self, notice: Notice) -> None:
        self._showing = notice
