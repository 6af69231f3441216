"""Tells the GM about the state of the players' screen, in the notice strip at the top of the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from battleboard.qt.notice import Notice
from battleboard.qt.players.handout_items import PUT_AWAY_KEY

if TYPE_CHECKING:
    from battleboard.qt.players.projection import Projection

_NO_NOTICE = Notice("")


class ScreenNotifier(QObject):
    def __init__(self, projection: "Projection") -> None:
        super().__init__(projection)
        self._projection = projection
        self._told = self._showing = _NO_NOTICE
        controller = projection.controller
        controller.notice_posted.connect(self._note_showing)
        controller.changed.connect(self._repeat_freeze)
        controller.changed.connect(self._refresh)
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
        screen_state = projection.screen_state
        if handout := projection.handouts.shown:
            return self._handout_news(handout.title)
        if (
            not screen_state.curtain
            and screen_state.view is not None
            and screen_state.view.board.known is None
        ):
            return Notice("The players see nothing yet. Put the party on their map, or clear some fog.")
        return _NO_NOTICE

    def _handout_news(self, title: str) -> Notice:
        projection = self._projection
        away = ("Put it away", projection.handouts.put_away)
        if not projection.placement.is_open:
            text = f"The handout {title} is ready, but the players' screen is closed."
            return Notice(text, (("Open their screen", projection.displays.toggle), away))
        if projection.screen_state.curtain:
            text = f"The handout {title} is behind the curtain."
            return Notice(text, (("Raise the curtain", projection.secrecy.toggle_curtain), away))
        return Notice(f"The players see the handout {title}. {PUT_AWAY_KEY} puts it away.", (away,))

    def _refresh(self) -> None:
        """Post the current notice. Dismiss only this object's own notice, never a later one from
        elsewhere.
        """
        told, self._told = self._told, self._news()
        if self._told != told and (self._told.text or self._showing == told):
            self._projection.controller.notice_posted.emit(self._told)

    def _repeat_freeze(self) -> None:
        """Repeat the freeze notice after each change, so that the GM does not play on with the screen
        frozen.
        """
        if self._projection.secrecy.frozen:
            self._told = self._news()
            self._projection.controller.notice_posted.emit(self._told)

    def _note_showing(self, notice: Notice) -> None:
        self._showing = notice
