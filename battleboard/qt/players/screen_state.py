"""Holds everything that the players' window is drawn from. The GM's side writes it, and it cannot reach the
battle.
"""

from collections.abc import Mapping

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QSizeF, QVariantAnimation, Signal

from battleboard.qt.painting.motion_player import MotionPlayer
from battleboard.qt.painting.viewpoint import GlidingCamera, Viewpoint
from battleboard.qt.players import camera
from battleboard.qt.players.card_layout import CardLayout, unit
from battleboard.qt.players.preferences import ScreenPreferences
from battleboard.views.action_framing import ActionFraming
from battleboard.views.plan_view import PlanView
from battleboard.views.player_view import PlayerView

TimerSeconds = Mapping[tuple[str, str], int]
"""This maps a hero's name and a condition's name to the seconds left."""

_PARTING_MILLISECONDS, _PING_MILLISECONDS = 550, 2400
_CLOSEST_SQUARE = 96
_BORDER_SQUARES = 0.4


class PlayersScreenState(QObject):
    changed = Signal()
    """Fires when the screen needs repainting."""
    aimed = Signal()
    """Fires when `outline()` may have changed."""
    failed = Signal()
    """Fires when the screen could not be painted, and the curtain has fallen."""

    def __init__(self, preferences: ScreenPreferences, parent: QObject) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.view: PlayerView | None = None
        self.plan: PlanView | None = None
        self.clocks: TimerSeconds = {}
        self.size = QSizeF(1280, 720)
        self.inch = 96.0
        """This is the length of an inch, in logical pixels."""
        self.curtain = True
        self.ruler = False
        self.anchor = (0, 0)
        self.gm_squares = QRectF()
        self.camera = GlidingCamera(self)
        self._framing = ActionFraming()
        self._framed: Viewpoint | None = None
        """This is where the camera last went to follow the action."""
        self.camera.moved.connect(self.changed)
        self.motion = MotionPlayer(self)
        self.flicker = False
        self._pinged = QPointF()
        self._parting = self._animation(_PARTING_MILLISECONDS, QEasingCurve.Type.InOutCubic)
        self._ping = self._animation(_PING_MILLISECONDS, QEasingCurve.Type.Linear)

    @property
    def canvas(self) -> QSizeF:
        """Return the screen's size after rotation."""
        return self.size.transposed() if self.preferences.quarter_turns % 2 else self.size

    @property
    def parted(self) -> float:
        """Return how far the curtain is open, from 0 to 1."""
        if self.curtain or self.view is None:
            return 0.0
        return float(self._parting.currentValue()) if _running(self._parting) else 1.0

    @property
    def ping(self) -> tuple[QPointF, float] | None:
        """Return the running ping's place, and its progress from 0 to 1."""
        return (self._pinged, float(self._ping.currentValue())) if _running(self._ping) else None

    def outline(self) -> QRectF:
        return QRectF() if self.curtain or self.view is None else self.camera.target.squares(self.canvas)

    def set_curtain(self, down: bool) -> None:
        """Open the curtain slowly, or close it at once."""
        if down != self.curtain:
            self.curtain = down
            self._parting.stop()
            self._ping.stop()
            if not down:
                self._parting.start()
            self.changed.emit()
            self.aimed.emit()

    def fail(self) -> None:
        self.view = None
        self.set_curtain(True)
        self.failed.emit()

    def start_ping(self, point: QPointF) -> None:
        self._pinged = QPointF(point)
        self._ping.stop()
        self._ping.start()

    def aim(self, *, cut: bool = False) -> None:
        """Point the camera and repaint. Call this after changing any of the state."""
        if self.view is not None:
            # Behind the curtain it starts afresh, so that where it rests tells nothing of what was there.
            cut = cut or self.curtain
            (self.camera.cut if cut else self.camera.glide)(self._viewpoint(self.view, afresh=cut))
        self.changed.emit()
        self.aimed.emit()

    def party_centre(self) -> QPointF:
        if self.view is None:
            return QPointF()
        board = self.view.board
        points = [QPointF(*token.centre) for token in board.tokens if token.side == "party"]
        if not points:
            return _known(self.view).center()
        mean = sum(points, QPointF()) / len(points)
        # The middle of a split party may be solid rock.
        return min(points, key=lambda point: (point - mean).manhattanLength())

    def _viewpoint(self, view: PlayerView, afresh: bool) -> Viewpoint:
        mode, canvas, now = self.preferences.camera, self.canvas, None if afresh else self._framed
        self._framed = None
        if mode == "scale":
            return Viewpoint(*self.anchor, self.inch * self.preferences.square_inches)
        if mode == "turn":
            self._framing.follow(view)
            room = camera.free_area(view, canvas, self.preferences.cards)
            self._framed = camera.following(self._framing, room, canvas, now, self.plan)
            return self._framed
        rooms = CardLayout(view, canvas).rooms if self.preferences.cards else [QRectF(QPointF(), canvas)]
        if mode == "gm" and self.gm_squares.isValid():
            return camera.fitting(self.gm_squares, rooms, canvas, 4 * _CLOSEST_SQUARE * unit(canvas))
        return camera.fitting(_known(view), rooms, canvas, _CLOSEST_SQUARE * unit(canvas))

    def _animation(self, milliseconds: int, curve: QEasingCurve.Type) -> QVariantAnimation:
        animation = QVariantAnimation(self)
        animation.setStartValue(0.0)
        animation.setEndValue(1.0)
        animation.setDuration(milliseconds)
        animation.setEasingCurve(curve)
        animation.valueChanged.connect(self.changed)
        return animation


def _running(animation: QVariantAnimation) -> bool:
    return animation.state() == QVariantAnimation.State.Running


def _known(view: PlayerView) -> QRectF:
    left, top, right, bottom = view.board.known or (0, 0, *view.board.size)
    border = _BORDER_SQUARES
    return QRectF(QPointF(left - border, top - border), QPointF(right + border, bottom + border))
