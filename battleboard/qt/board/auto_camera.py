"""Moves the GM's camera automatically, to fit a new map, return to an old one and show whose turn it is."""

from typing import Annotated, NamedTuple

from msgspec import Meta
from PySide6.QtCore import QObject, QPointF, QRectF, Signal

from battleboard.core.creature import FOES, PARTY
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.camera import BoardCamera
from battleboard.qt.saved_cameras import SavedCameras
from battleboard.views.board_view import BoardView, TokenView

_EXPLORED_MARGIN = 3
_LEAST_SOLO_VIEW = 22, 17
_AHEAD_OF_THE_PARTY = 18, 14
"""This many squares across and down are kept in view around the leader, if the board is large enough."""


_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _SavedView(NamedTuple):
    x: _Number
    y: _Number
    scale: _Number
    map_size: tuple[int, int]
    """A view is not restored once its map has been resized."""


class AutoCamera(QObject):
    map_changed = Signal()

    def __init__(self, controller: RulesController, camera: BoardCamera) -> None:
        super().__init__(camera)
        self._controller, self._camera = controller, camera
        self._map: object = None
        self._followed: object = None
        self._remembering: tuple[int, tuple[int, int]] | None = None
        """These are the id and size of the map that the camera is on, if its place is to be kept."""
        self._saved: SavedCameras[_SavedView] = SavedCameras(controller, "gm_cameras", _SavedView, self)
        camera.moved.connect(self._remember)
        controller.closing.connect(self._forget)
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
        map_id = map_state.battle.map.id
        here = map_id, board.size, picture and picture.digest
        follows_party = self._controller.policy.runs_dungeon
        here += (follows_party and map_state.battle.map.name,)
        token = self._leading(board)
        phase = map_state.battle.phase
        followed = token and (token.name, token.at, map_state.fight and map_state.fight.round, phase)
        if here != self._map:
            self._map = here
            self.map_changed.emit()
            # An earlier step may be on another map, which has its own place.
            keeps = not follows_party and board.size == map_state.terrain.size
            self._remembering = (map_id, board.size) if keeps else None
            if keeps and (saved := self._saved.get(map_id)) and saved.map_size == board.size:
                self._camera.restore(QPointF(saved.x, saved.y), saved.scale, board.size)
            elif follows_party and token:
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
        self._map = self._remembering = None

    def _remember(self) -> None:
        if self._remembering and not self._camera.is_restored:
            (map_id, size), middle = self._remembering, self._camera.view.center()
            view = _SavedView(middle.x(), middle.y(), self._camera.scale, size)
            self._saved.set(map_id, None if self._camera.is_fitted else view)

    def _seek(self, at: QPointF) -> None:
        self._camera.bring(QRectF(at.x() - 0.5, at.y() - 0.5, 1, 1))


def _centred_box(middle: QPointF, width: float, height: float) -> QRectF:
    return QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)
