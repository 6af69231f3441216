"""Animates the party along the last stretch of its walk, after the step has been made."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, QVariantAnimation, Signal

from battleboard.core.creature import PARTY
from battleboard.qt.controller import RulesController
from battleboard.space.grid import Square
from battleboard.views.board_view import BoardView, TokenView

_MOST_SQUARES = 9
"""This is about as far as can be seen behind the leader."""
_MILLISECONDS_A_SQUARE = 50


class WalkAnimation(QObject):
    moved = Signal()

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._trail: Sequence[Square] = ()
        self._stepped = False
        self._behind = QVariantAnimation(self, endValue=0)
        self._behind.valueChanged.connect(self.moved)
        controller.stepped.connect(self._arm)
        controller.changed.connect(self._follow)

    @property
    def behind(self) -> int:
        """Return how many squares of the animation are left."""
        walking = self._behind.state() == QVariantAnimation.State.Running
        return int(self._behind.currentValue()) if walking else 0

    def board_to_paint(self, board: BoardView) -> BoardView:
        if not (behind := self.behind):
            return board
        return replace(board, tokens=tuple(self._set_back(token, behind) for token in board.tokens))

    def _set_back(self, token: TokenView, behind: int) -> TokenView:
        places = [index for index, at in enumerate(self._trail) if at == token.at and token.side == PARTY]
        return replace(token, at=self._trail[max(0, places[-1] - behind)]) if places else token

    def _arm(self) -> None:
        self._stepped = True

    def _follow(self) -> None:
        """Animate only a new walk. After an undo or on opening a file, the party appears in place."""
        game, stepped, self._stepped = self._controller.game, self._stepped, False
        trail = game.battle.run.trail if game and game.battle.run else ()
        if trail == self._trail:
            return
        self._trail = trail
        self._behind.stop()
        if stepped and len(trail) > 2:
            squares = min(_MOST_SQUARES, len(trail) - 1)
            self._behind.setStartValue(squares)
            self._behind.setDuration(squares * _MILLISECONDS_A_SQUARE)
            self._behind.start()
