"""Plays timelines for one board. It is the only part of motion that has a clock."""

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from battleboard.player_events import PlayerEvent
from battleboard.views.board_view import BoardView
from battleboard.views.motion.frame import Frame

if TYPE_CHECKING:
    from battleboard.views.motion.timeline import Timeline


class MotionPlayer(QObject):
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._board: BoardView | None = None
        self._timeline: Timeline | None = None
        self._shown: Sequence[PlayerEvent] = ()
        """These events of the waiting command have been played already."""
        self._pace = 1.0
        self.clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.clock.valueChanged.connect(self.moved)

    @property
    def playing(self) -> bool:
        return self.clock.state() != QVariantAnimation.State.Stopped

    @property
    def seconds_of_acts_left(self) -> float:
        return max(0.0, self._timeline.acts_end - self._time) / self._pace if self._timeline else 0.0

    @property
    def leaving(self) -> BoardView | None:
        """Return the board that the acts now being shown began from, if any are."""
        return self._timeline.before if self._timeline and self.seconds_of_acts_left else None

    @property
    def _time(self) -> float:
        if self.playing:
            return self.clock.currentTime() / 1000 * self._pace
        return self._timeline.seconds if self._timeline else 0.0

    def frame(self, board: BoardView) -> Frame:
        """Return what to paint for this board now. Any board but the one being played to is shown still."""
        if self._timeline is None or board is not self._board:
            return Frame(board)
        return self._timeline.frame(self._time)

    def play(
        self, board: BoardView, made: Sequence[PlayerEvent], waiting: Sequence[PlayerEvent], pace: float
    ) -> None:
        """Move on to a board, by the events of the steps just made and of the command that is waiting."""
        # Importing these late keeps the launch quick.
        from battleboard.views.motion.timeline import NO_LEFTOVERS, Timeline
        from battleboard.views.motion.unshown import unshown

        before, events = self._board, unshown([*made, *waiting], self._shown)
        if before is None or not pace or (unshown(self._shown, [*made, *waiting]) and not events):
            self.cut(board, waiting)
            return
        self._board, self._shown = board, waiting
        if self._timeline and self.playing and not events and _same_scene(before, board):
            # Passing the turn, or asking for the next die, need not cut short what is being shown.
            self._timeline.after = board
            return
        leftovers = self._timeline.leftovers(self._time) if self._timeline else NO_LEFTOVERS
        self.clock.stop()
        self._timeline, self._pace = Timeline(before, board, events, leftovers), pace
        if self._timeline.seconds:
            self.clock.setDuration(ceil(self._timeline.seconds / pace * 1000))
            self.clock.start()
        self.moved.emit()

    def cut(self, board: BoardView | None, waiting: Sequence[PlayerEvent] = ()) -> None:
        """Go straight to a board, leaving no motion and no marks."""
        had_any = self._timeline is not None
        self.clock.stop()
        self._board, self._timeline, self._shown = board, None, waiting
        if had_any:
            self.moved.emit()

    def finish_acts(self) -> None:
        """Put every token where it truly is. Numbers go on floating."""
        if self._timeline and self.seconds_of_acts_left:
            self.clock.setCurrentTime(ceil(self._timeline.acts_end / self._pace * 1000))


def _same_scene(before: BoardView, after: BoardView) -> bool:
    """Return whether two views differ in nothing that a timeline draws from, but for whose turn it is."""
    was, now = ({(t.name, t.at, t.health, t.conditions) for t in each.tokens} for each in (before, after))
    return was == now and (before.lighting, before.ground) == (after.lighting, after.ground)
