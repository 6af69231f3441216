"""Which squares each of a map's rooms covers, and which room a square is in (X10)."""

from battleboard.core.room import Room
from battleboard.space.caches import ThreadCache, cache_put, cached
from battleboard.space.grid import Polygon, Square, distance
from battleboard.space.room_shapes import room_finder, squares_within
from battleboard.space.terrain import Terrain
from battleboard.space.wall_index import WallIndex, terrain_cache

RoomPlace = tuple[int, Square, Polygon]
"""These are a room's id, point and outline, which are all that decide its squares."""


class RoomIndex:
    """Shares out a map's floor among its rooms.

    Where rooms overlap, the smallest outline wins, and then the nearest point.
    """

    def __init__(
        self, wall_index: WallIndex, floors: tuple[Polygon, ...], places: tuple[RoomPlace, ...]
    ) -> None:
        best: dict[Square, tuple[bool, float, int]] = {}
        for room, at, outline in places:
            squares = squares_within(outline, wall_index.size) if outline else frozenset()
            for square in squares or room_finder(wall_index, floors).around(at):
                claim = not squares, len(squares) or distance(at, square), room
                best[square] = min(claim, best.get(square, claim))
        self.owners = {square: room for square, (_, _, room) in best.items()}
        """This maps each square that is in a room to that room's id."""
        owned: dict[int, list[Square]] = {room: [] for room, _, _ in places}
        for square, room in self.owners.items():
            owned[room].append(square)
        self.squares = {room: frozenset(squares) for room, squares in owned.items()}
        self.in_earshot: dict[object, frozenset[int]] = {}
        """This is the cache of the rooms that hear a noise on each square."""


_shared_index = cached(4)(RoomIndex)
_by_identity: ThreadCache[tuple[int, int], tuple[Terrain, tuple[Room, ...], RoomIndex]] = ThreadCache()


def room_index(terrain: Terrain, rooms: tuple[Room, ...]) -> RoomIndex:
    """Return the index of these rooms. It is worked out again only when a wall or a room's place changes."""
    found = _by_identity.entries.get(key := (id(terrain), id(rooms)))
    if found is None:
        places = tuple((room.id, room.at, room.outline) for room in rooms)
        found = terrain, rooms, _shared_index(terrain_cache(terrain).wall_index, terrain.floors, places)
        cache_put(_by_identity.entries, key, found, 12)
    return found[2]
