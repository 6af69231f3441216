"""What the board shows, matched to the battle behind it. In solo play nothing else may be pointed at."""

from cmath import rect
from math import radians

import numpy as np

from battleboard.core.creature import PARTY, Creature
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.doors import LONGEST_LEAF
from battleboard.qt.tools.tool import Pointer
from battleboard.space import fog
from battleboard.space.grid import Point, Segment, Square, distance
from battleboard.space.segments import squared_gaps
from battleboard.space.terrain import Door, Note
from battleboard.views.board import TokenView
from battleboard.views.tokens import public_token

_NOTE_RADIUS = 0.4
_DOOR_REACH = 0.25
_DISC = 0.44
_SWING, _DOUBLE_FROM = 68, 1.6


class OnShow:
    def __init__(self, controller: RulesController) -> None:
        board, position = controller.board(), controller.position
        assert board is not None and position is not None
        self._board, self._position, self._solo = board, position, controller.solo

    def tokens(self) -> dict[int, TokenView]:
        """By the creature's id, from the bottom up."""
        pairs = ((self._creature(token), token) for token in self._board.tokens)
        return {creature.id: token for creature, token in pairs if creature}

    def creature_at(self, square: Square) -> Creature | None:
        token = self._board.token_at(square)
        return self._creature(token) if token else None

    def door_at(self, pointer: Pointer) -> Door | None:
        """A door wins over a token only in the sliver of the square that the disc leaves free."""
        token = self._board.token_at(pointer.square)
        if token is not None and distance(token.centre, pointer.at) < _DISC * token.size:
            return None
        parts = [(door, line) for door in self._board.ground.doors for line in (door.line, *_leaves(door))]
        if not parts:
            return None
        gaps = squared_gaps(*pointer.at, np.array([line for _, line in parts], dtype=np.float64))
        return parts[gaps.argmin()][0] if gaps.min() <= max(_DOOR_REACH, pointer.near) ** 2 else None

    def note_at(self, point: Point) -> Note | None:
        note = min(self._board.notes, key=lambda note: distance(note.at, point), default=None)
        return note if note and distance(note.at, point) <= _NOTE_RADIUS else None

    def knows(self, square: Square) -> bool:
        return not self._solo or fog.is_square_explored(self._position.fog, square)

    def _creature(self, token: TokenView) -> Creature | None:
        if token.id is not None:
            return self._position.creatures.get(token.id)
        position = self._position
        here = [each for each in position.creatures.values() if token.at in each.squares and not each.hidden]
        if token.heard:
            return next(
                (c for c in here if any(position.hears(hero, c) for hero in position.side(PARTY))), None
            )
        return next(
            (
                each
                for each in here
                if each.at == token.at and public_token(position, each).name == token.name
            ),
            None,
        )


def _leaves(door: Door) -> list[Segment]:
    """Where an open door's leaves are drawn, which is where a hand goes to shut it."""
    if not door.open or door.kind in ("window", "portcullis"):
        return []
    start, end = complex(*door.line[:2]), complex(*door.line[2:])
    length, swing = abs(end - start), rect(1, radians(_SWING))
    leaf = (end - start) / length * min(length, LONGEST_LEAF) * 0.85
    swung = [(start, start + leaf * swing), (end, end - leaf / swing)][: 2 if length > _DOUBLE_FROM else 1]
    return [(hinge.real, hinge.imag, tip.real, tip.imag) for hinge, tip in swung]
