"""Moves the GM's camera automatically, to fit a new map and to show whose turn it is."""

from PySide6.QtCore import QObject, QPointF, QRectF, Signal

from battleboard.core.creature import FOES, PARTY
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.camera import BoardCamera
from battleboard.views.board_view import BoardView, TokenView

_EXPLORED_MARGIN = 3
_LEAST_SOLO_VIEW = 22, 17
_AHEAD_OF_THE_PARTY = 18, 14
"""This many squares across and down are kept in view around the leader, if the board is large enough."""


class AutoCamera(QObject):
    map_changed = Signal()

    def __init__(self, controller: RulesController, camera: BoardCamera) -> None:
        super().__init__(camera)
        self._controller, self._camera = controller, camera
        self._map: object = None
        self._followed: object = None
        controller.opened.connect(self._forget)
        controller.board_changed.connect(self.follow)
        controller.ui_state.show_requested.connect(self._seek)

    def fit(self) -> None:
        if (board := self._controller.board()) is None:
            return
        box = QRectF(0, 0, *board.size)
        if self._controller.policy.hides_secrets and board.known:
            room = _EXPLORED_MARGIN
            box = QRectF(QPointF(*board.known[:2]), QPointF(*board.known[2:])).adjusted(
                -room, -room, room, room
            )
            box = box.united(_centred_box(box.center(), *_LEAST_SOLO_VIEW))
        self._camera.fit(box, board.size)

    def follow(self) -> None:
        board, map_state = self._controller.board(), self._controller.map_state
        if board is None or map_state is None:
            return
        picture = board.ground.picture
        here: tuple[object, ...]
        here = map_state.index, len(map_state.battle.maps), board.size, picture and picture.digest
        follows_party = self._controller.policy.runs_dungeon
        here += (follows_party and map_state.battle.map.name,)
        token = self._leading(board)
        phase = map_state.battle.phase
        followed = token and (token.name, token.at, map_state.fight and map_state.fight.round, phase)
        if here != self._map:
            self._map = here
            self.map_changed.emit()
            if follows_party and token:
                self._camera.fit(_centred_box(QPointF(*token.centre), *_LEAST_SOLO_VIEW), board.size)
            else:
                self.fit()
        elif token and followed != self._followed and follows_party and not map_state.fight:
            view, (across, down) = self._camera.view, _AHEAD_OF_THE_PARTY
            ahead = _centred_box(
                QPointF(*token.centre), min(across, view.width() - 1), min(down, view.height() - 1)
            )
            self._camera.bring(ahead)
            self._show_met_foes(board, token)
        elif token and followed != self._followed:
            self._camera.bring(QRectF(*token.at, token.size, token.size))
        self._followed = followed

    def _show_met_foes(self, board: BoardView, leader: TokenView) -> None:
        """Scroll to show as many of the foes that a solo party has met as fit in view with its leader."""
        box, view = QRectF(*leader.at, 1, 1), self._camera.view
        for token in (each for each in board.tokens if each.side == FOES):
            both = box.united(QRectF(*token.at, token.size, token.size))
            box = both if both.width() < view.width() and both.height() < view.height() else box
        self._camera.bring(box)

    def _leading(self, board: BoardView) -> TokenView | None:
        """Return the token whose turn it is or, during solo exploration, the party's leader."""
        active = [token for token in board.tokens if token.active]
        party = [token for token in board.tokens if token.side == PARTY and not token.fallen]
        return next(iter(active or (party if self._controller.policy.runs_dungeon else ())), None)

    def _forget(self) -> None:
        self._map = None

    def _seek(self, at: QPointF) -> None:
        self._camera.bring(QRectF(at.x() - 0.5, at.y() - 0.5, 1, 1))


def _centred_box(middle: QPointF, width: float, height: float) -> QRectF:
    return QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)
