"""Finds the creature, door, pin or note under the pointer. Only what the board shows is found, so solo play
reveals nothing.
"""

from cmath import rect
from math import radians

import numpy as np

from battleboard.core.creature import PARTY, Creature
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.doors import LONGEST_LEAF
from battleboard.qt.painting.markers import pin_radius
from battleboard.qt.tools.tool import PointerState
from battleboard.space import fog
from battleboard.space.grid import Point, Segment, Square, distance
from battleboard.space.segments import squared_gaps
from battleboard.space.terrain import Door, MapNote
from battleboard.views.board_view import RoomPin, TokenView
from battleboard.views.tokens import public_token

_NOTE_RADIUS = 0.4
_DOOR_REACH = 0.25
_DISC = 0.44
_SWING, _DOUBLE_FROM = 68, 1.6


class HitTester:
    def __init__(self, controller: RulesController) -> None:
        board, map_state = controller.board(), controller.map_state
        assert board is not None and map_state is not None
        self._board, self._map_state, self._hides_secrets = board, map_state, controller.policy.hides_secrets

    def tokens(self) -> dict[int, TokenView]:
        """Return the visible tokens by creature id, in drawing order."""
        if not self._hides_secrets:
            here = self._map_state.creatures
            return {t.id: t for t in self._board.tokens if t.id is not None and t.id in here}
        pairs = ((self._creature(token), token) for token in self._board.tokens)
        return {creature.id: token for creature, token in pairs if creature}

    def creature_at(self, square: Square) -> Creature | None:
        token = self._board.token_at(square)
        return self._creature(token) if token else None

    def door_at(self, pointer: PointerState) -> Door | None:
        """Return the door under the pointer. On a token's square, only the part outside its disc counts."""
        token = self._board.token_at(pointer.square)
        if token is not None and distance(token.centre, pointer.at) < _DISC * token.size:
            return None
        parts = [(door, line) for door in self._board.ground.doors for line in (door.line, *_leaves(door))]
        if not parts:
            return None
        gaps = squared_gaps(*pointer.at, np.array([line for _, line in parts], dtype=np.float64))
        return parts[gaps.argmin()][0] if gaps.min() <= max(_DOOR_REACH, pointer.near) ** 2 else None

    def note_at(self, point: Point) -> MapNote | None:
        note = min(self._board.notes, key=lambda note: distance(note.at, point), default=None)
        return note if note and distance(note.at, point) <= _NOTE_RADIUS else None

    def pin_at(self, pointer: PointerState) -> RoomPin | None:
        """Return the room's pin under the pointer, unless a token's disc is drawn over it there."""
        token = self._board.token_at(pointer.square)
        if token is not None and distance(token.centre, pointer.at) < _DISC * token.size:
            return None
        pin = min(self._board.pins, key=lambda pin: distance(pin.at, pointer.at), default=None)
        return (
            pin if pin and distance(pin.at, pointer.at) * pointer.scale <= pin_radius(pointer.scale) else None
        )

    def knows(self, square: Square) -> bool:
        return not self._hides_secrets or fog.is_square_explored(self._map_state.fog, square)

    def _creature(self, token: TokenView) -> Creature | None:
        if token.id is not None:
            return self._map_state.creatures.get(token.id)
        map_state = self._map_state
        here = [each for each in map_state.creatures.values() if token.at in each.squares and not each.hidden]
        if token.heard:
            return next(
                (c for c in here if any(map_state.hears(hero, c) for hero in map_state.side(PARTY))), None
            )
        return next(
            (
                each
                for each in here
                if each.at == token.at and public_token(map_state, each).name == token.name
            ),
            None,
        )


def _leaves(door: Door) -> list[Segment]:
    """Return the lines along which an open door's leaves are drawn, because users click there to shut it."""
    if not door.open or door.kind in ("window", "portcullis"):
        return []
    start, end = complex(*door.line[:2]), complex(*door.line[2:])
    length, swing = abs(end - start), rect(1, radians(_SWING))
    leaf = (end - start) / length * min(length, LONGEST_LEAF) * 0.85
    swung = [(start, start + leaf * swing), (end, end - leaf / swing)][: 2 if length > _DOUBLE_FROM else 1]
    return [(hinge.real, hinge.imag, tip.real, tip.imag) for hinge, tip in swung]
