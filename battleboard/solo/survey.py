"""Finding the rooms, the way in and the far end of a map that somebody else drew."""

from collections.abc import Iterator

from msgspec.structs import replace

from battleboard.errors import BadInput
from battleboard.formats.maps.imported_map import ImportedMap
from battleboard.solo.known import middle_of
from battleboard.solo.level import Chamber, Level, unlocked, walking_costs
from battleboard.space.grid import Square, square_at
from battleboard.space.ground import ground
from battleboard.space.movement import Walker, can_stand, doors_on, route
from battleboard.space.terrain import Terrain

_LARGEST_ROOM = 12
_ROOMY = 60
_FEWEST_ROOMS = 2


def survey(imported: ImportedMap) -> Level:
    terrain = imported.terrain
    if not terrain.walls.segments:
        raise BadInput("this map has no walls to explore. Use a Watabou, donjon or Universal VTT file")
    # Its own stairs lead nowhere that we have a map of, and its notes are for a GM.
    features = tuple(replace(f, kind="steps") if "stairs" in f.kind else f for f in terrain.features)
    terrain = replace(terrain, darkness=True, features=features, notes=())
    start = imported.start if imported.start and can_stand(terrain, imported.start) else _way_in(terrain)
    costs = walking_costs(terrain, start, secrets=True)
    chambers = sorted(
        _chambers(terrain, set(costs)), key=lambda each: min(map(costs.__getitem__, each.squares))
    )
    if len(chambers) < _FEWEST_ROOMS:
        raise BadInput("this map is too small for a solo run: it needs two rooms that are joined")
    terrain = _with_a_way(terrain, start, chambers[-1].heart)
    plain = walking_costs(terrain, start, secrets=False)
    return Level(terrain, start, tuple(each._replace(vault=each.heart not in plain) for each in chambers))


def _way_in(terrain: Terrain) -> Square:
    """The southern end of the space with most doors, since solid rock has none; or else of the largest."""
    passable = unlocked(terrain, secrets=True)
    land, (columns, rows) = ground(passable, 1, True), terrain.size
    regions: dict[int, list[Square]] = {}
    for at in ((x, y) for y in range(rows) for x in range(columns)):
        if can_stand(passable, at):
            regions.setdefault(land.region(at), []).append(at)
    if not regions:
        raise BadInput("this map has no floor to stand on")

    doorways = {square_at(middle_of(door.line)) for door in passable.doors if door.kind != "window"}

    def worth(squares: list[Square]) -> tuple[int, bool, int]:
        indoors = all(0 < x < columns - 1 and 0 < y < rows - 1 for x, y in squares)
        roomy = len(squares) >= _ROOMY
        return roomy * len(doorways.intersection(squares)), roomy and indoors, len(squares)

    return max(regions.values(), key=worth)[-1]


def _chambers(terrain: Terrain, floor: set[Square]) -> Iterator[Chamber]:
    """A room is a patch of squares that are clear all round, with its rim. A vast one counts as several."""
    land = ground(terrain, 1, False)
    around = {at: [to for to, _, _, doors in land.exits(at) if not doors and to in floor] for at in floor}
    clear = {at for at, beside in around.items() if len(beside) >= 8}
    for first in sorted(clear):
        if first not in clear:
            continue
        clear.remove(first)
        patch = [first]
        for at in patch:
            near = [to for to in around[at] if max(to[0] - first[0], abs(to[1] - first[1])) < _LARGEST_ROOM]
            patch += [to for to in near if to in clear]
            clear.difference_update(near)
        yield Chamber(tuple(sorted({to for at in patch for to in (at, *around[at])})))


def _with_a_way(terrain: Terrain, start: Square, end: Square) -> Terrain:
    """A secret door is never the only way on."""
    if end in walking_costs(terrain, start, secrets=False):
        return terrain
    passable = unlocked(terrain, secrets=True)
    way = route(passable, Walker(start, opens_doors=True), end)
    assert way is not None
    crossed = {door.line for _, door in doors_on(passable, way.squares, 1)}
    doors = (
        replace(d, kind="door") if d.kind == "secret" and d.line in crossed else d for d in terrain.doors
    )
    return replace(terrain, doors=tuple(doors))
