"""Placing the numbered pins that mark rooms on the GM's board."""

from itertools import product

from battleboard.core.map_state import MapState
from battleboard.space.grid import Point, Square, centre
from battleboard.views.board_view import RoomPin

_CORNERS = sorted(product(range(-2, 4), repeat=2), key=lambda to: (to[0] - 0.5) ** 2 + (to[1] - 0.5) ** 2)
"""These lead from a square to the grid's corners near it, nearest first."""


def room_pins(map_state: MapState) -> tuple[RoomPin, ...]:
    if not map_state.rooms:
        return ()
    squares = map_state.room_index.squares
    taken = {at for each in map_state.creatures.values() if each.room is not None for at in each.squares}
    return tuple(
        RoomPin(room.id, _pin_point(room.at, squares[room.id], taken), room.label, room.visited)
        for room in map_state.rooms
    )


def _pin_point(at: Square, room: frozenset[Square], taken: set[Square]) -> Point:
    """Return the nearest corner of the grid that is inside the room and, if it can be, clear of tokens."""
    crowded = None
    for across, down in _CORNERS:
        x, y = at[0] + across, at[1] + down
        if room.issuperset(around := ((x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y))):
            if taken.isdisjoint(around):
                return x, y
            crowded = crowded or (x, y)
    return crowded or centre(at)
