"""When the camera moves by itself: to fit another map, and to show whose turn has come."""

from PySide6.QtCore import QObject, QPointF, QRectF, Signal

from battleboard.core.creature import FOES, PARTY
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.camera import Camera
from battleboard.views.board import BoardView, TokenView

_ROUND_THE_KNOWN = 3
_LEAST_SOLO_VIEW = 22, 17
_AHEAD_OF_THE_PARTY = 18, 14
"""Squares across and down that are kept in view round the leader, where the board is large enough."""


class Framing(QObject):
    map_changed = Signal()

    def __init__(self, controller: RulesController, camera: Camera) -> None:
        super().__init__(camera)
        self._controller, self._camera = controller, camera
        self._map: object = None
        self._followed: object = None
        controller.opened.connect(self._forget)
        controller.board_changed.connect(self.follow)
        controller.focus.sought.connect(self._seek)

    def fit(self) -> None:
        if (board := self._controller.board()) is None:
            return
        box = QRectF(0, 0, *board.size)
        if self._controller.solo and board.known:
            room = _ROUND_THE_KNOWN
            box = QRectF(QPointF(*board.known[:2]), QPointF(*board.known[2:])).adjusted(
                -room, -room, room, room
            )
            box = box.united(_about(box.center(), *_LEAST_SOLO_VIEW))
        self._camera.fit(box, board.size)

    def follow(self) -> None:
        board, position = self._controller.board(), self._controller.position
        if board is None or position is None:
            return
        picture = board.ground.picture
        here: tuple[object, ...]
        here = position.index, len(position.battle.maps), board.size, picture and picture.digest
        here += (position.battle.run and position.battle.run.depth,)
        token = self._leading(board)
        phase = position.battle.run and position.battle.run.phase
        followed = token and (token.name, token.at, position.fight and position.fight.round, phase)
        if here != self._map:
            self._map = here
            self.map_changed.emit()
            if position.battle.run and token:
                self._camera.fit(_about(QPointF(*token.centre), *_LEAST_SOLO_VIEW), board.size)
            else:
                self.fit()
        elif token and followed != self._followed and position.battle.run and not position.fight:
            view, (across, down) = self._camera.view, _AHEAD_OF_THE_PARTY
            ahead = _about(
                QPointF(*token.centre), min(across, view.width() - 1), min(down, view.height() - 1)
            )
            self._camera.bring(ahead)
            self._show_strangers(board, token)
        elif token and followed != self._followed:
            self._camera.bring(QRectF(*token.at, token.size, token.size))
        self._followed = followed

    def _show_strangers(self, board: BoardView, leader: TokenView) -> None:
        """Those that a solo party has just met, as many as fit in view with its leader."""
        box, view = QRectF(*leader.at, 1, 1), self._camera.view
        for token in (each for each in board.tokens if each.side == FOES):
            both = box.united(QRectF(*token.at, token.size, token.size))
            box = both if both.width() < view.width() and both.height() < view.height() else box
        self._camera.bring(box)

    def _leading(self, board: BoardView) -> TokenView | None:
        """Whose turn it is; or, while exploring alone, the first of the party."""
        active = [token for token in board.tokens if token.active]
        party = [token for token in board.tokens if token.side == PARTY and not token.fallen]
        return next(iter(active or (party if self._controller.solo else ())), None)

    def _forget(self) -> None:
        self._map = None

    def _seek(self, at: QPointF) -> None:
        self._camera.bring(QRectF(at.x() - 0.5, at.y() - 0.5, 1, 1))


def _about(middle: QPointF, width: float, height: float) -> QRectF:
    return QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)
