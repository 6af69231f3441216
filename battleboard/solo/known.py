"""The ground that the party knows, and the ways across it. No way crosses what is unexplored."""

from collections.abc import Callable, Container, Iterator
from heapq import heappop, heappush

import numpy as np
from msgspec.structs import replace

from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.core.walking import set_door
from battleboard.solo.party import run_of
from battleboard.space import fog
from battleboard.space.editing import rectangle
from battleboard.space.grid import Point, Segment, Square, centre, distance, footprint, square_at
from battleboard.space.ground import ground
from battleboard.space.sight import clear_line
from battleboard.space.terrain import Door, Feature, FeatureKind

_STRAIGHT, _DIAGONAL = 10, 4
_AT_A_DOOR = 1.3

Path = tuple[Square, ...]


def known_squares(position: Position) -> set[Square]:
    rows, columns = np.nonzero(fog.explored_squares(position.fog, position.terrain))
    return set(zip(columns.tolist(), rows.tolist(), strict=True))


def known_features(position: Position, *kinds: FeatureKind) -> list[Feature]:
    return [
        feature
        for feature in position.terrain.features
        if feature.kind in kinds and not feature.secret and fog.is_square_explored(position.fog, feature.at)
    ]


def learn_square(scene: Scene, at: Square) -> None:
    """Its middle only, so that no wall or door at its edge is given away."""
    patch = rectangle((at[0] + 0.2, at[1] + 0.2), (at[0] + 0.8, at[1] + 0.8))
    scene.fog = fog.paint(scene.fog, scene.terrain, patch, covered=False)


def reveal(scene: Scene, feature: Feature) -> None:
    features = (replace(each, secret=False) if each == feature else each for each in scene.terrain.features)
    scene.update_terrain(features=tuple(features))


def shut_doors(position: Position) -> list[Door]:
    """Those that the party has seen, and that are made to open."""
    seen = {door.line for door in position.fog.doors}
    return [
        door
        for door in position.terrain.doors
        if door.line in seen and not door.open and door.kind not in ("secret", "window")
    ]


def secret_doors(position: Position) -> list[Door]:
    """Those that have yet to be found."""
    return [door for door in position.terrain.doors if door.kind == "secret" and not door.open]


def unmask(scene: Scene, face: Point, *, opened: bool) -> None:
    """One doorway may be disguised on both its faces, a square apart."""
    for door in secret_doors(scene):
        if distance(face, middle_of(door.line)) <= 1:
            set_door(scene, door, Door(door.line, open=opened))


def middle_of(line: Segment) -> Point:
    return (line[0] + line[2]) / 2, (line[1] + line[3]) / 2


def _round(at: Square) -> tuple[Square, ...]:
    return footprint((at[0] - 1, at[1] - 1), 3)


class Ways:
    """Walks from one square over known ground, through no shut door."""

    def __init__(self, position: Position, start: Square, barred: Container[Square] = ()) -> None:
        self._position, self._start, self._barred = position, start, barred
        self._land = ground(position.terrain, 1, False)
        self.known = known_squares(position) | {start}
        self._came_from: dict[Square, Square] = {}

    def outward(self) -> Iterator[Square]:
        """Nearest first."""
        best, waiting = {self._start: 0}, [(0, self._start)]
        while waiting:
            cost, at = heappop(waiting)
            if cost > best[at]:
                continue
            yield at
            for to, length, diagonal, doors in self._land.exits(at):
                total = cost + length * _STRAIGHT + diagonal * _DIAGONAL
                is_open = not doors & self._land.shut and to in self.known and to not in self._barred
                if is_open and total < best.get(to, total + 1):
                    best[to], self._came_from[to] = total, at
                    heappush(waiting, (total, to))

    def path(self, end: Square) -> Path:
        """To a square that `outward` has given."""
        squares = [end]
        while squares[-1] != self._start:
            squares.append(self._came_from[squares[-1]])
        return tuple(squares[::-1])

    def to_first(self, wanted: Callable[[Square], bool]) -> Path | None:
        end = next(filter(wanted, self.outward()), None)
        return None if end is None else self.path(end)

    def to(self, goal: Square) -> Path | None:
        return self.to_first(goal.__eq__) if goal in self.known else None

    def to_door(self, line: Segment) -> Path | None:
        return self.to_first(self._posts(line).__contains__)

    def through(self, line: Segment) -> Path:
        """To the far side of an open doorway, where that can be reached."""
        return self.to_first((self._posts(line) - {self._start}).__contains__) or (self._start,)

    def to_the_unknown(self) -> tuple[Path, Door | None] | None:
        """One step past the nearest edge of what is known; or to a door that has not been tried."""
        tried = run_of(self._position).tried
        untried = (door for door in shut_doors(self._position) if door.line not in tried)
        posts = {at: door for door in untried for at in self._posts(door.line)}
        dim = self._beside_unseen_doors()
        for at in self.outward():
            if at in dim:
                return self.path(at), None
            for to, _, _, doors in self._land.exits(at):
                if to not in self.known and not doors & self._land.shut:
                    return (*self.path(at), to), None
            if at in posts:
                return self.path(at), posts[at]
        return None

    def _beside_unseen_doors(self) -> set[Square]:
        """The light may have reached the middle of a square, and stopped short of the door at its edge."""
        position, seen = self._position, {door.line for door in self._position.fog.doors}
        unseen = (
            d for d in position.terrain.doors if d.line not in seen and d.kind not in ("secret", "window")
        )
        near = (door for door in unseen if not self.known.isdisjoint(_round(square_at(middle_of(door.line)))))
        posts = {at for door in near for at in self._posts(door.line)} - {self._start}
        return {at for at in posts if not position.lighting.in_gloom(centre(at))}

    def _posts(self, line: Segment) -> set[Square]:
        """The squares from which a door can be worked: the nearest on each side of it."""
        x, y = middle = middle_of(line)
        sides: dict[bool, tuple[float, Square]] = {}
        for at in _round(square_at(middle)):
            u, v = here = centre(at)
            gap, short = distance(here, middle), (x + (u - x) * 1e-3, y + (v - y) * 1e-3)
            if gap <= _AT_A_DOOR and self._land.holds(at) and clear_line(self._position.terrain, here, short):
                side = (line[2] - line[0]) * (v - y) > (line[3] - line[1]) * (u - x)
                sides[side] = min(sides.get(side, (gap, at)), (gap, at))
        return {at for _, at in sides.values()}
