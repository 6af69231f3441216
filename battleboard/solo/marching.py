"""Walking in marching order (X1), and everything that brings the party to a halt."""

from msgspec.structs import replace

from battleboard.core.command import Command
from battleboard.core.creature import PARTY
from battleboard.core.position import Position, heading
from battleboard.core.scene import Scene
from battleboard.core.walking import set_door
from battleboard.errors import BadInput
from battleboard.solo.contact import meet, members, noticed, unbeaten_lairs
from battleboard.solo.hours import TURN, spend
from battleboard.solo.known import Path, Ways, known_features, learn_square
from battleboard.solo.party import able, during, leader, marching_order, run_of, update_run
from battleboard.solo.rooms import compass, enter, room_at
from battleboard.solo.traps import spring_trap
from battleboard.space import fog
from battleboard.space.grid import Segment, Square, centre
from battleboard.space.lighting import Eye
from battleboard.space.terrain import Door

NO_WAY = "the party knows no way there"
_ARMS_LENGTH = 1.5
_LONGEST_WANDER = 120
_WIDE_BERTH = 4
_SIGHTS = {"treasure": "a chest", "stairs-down": "stairs going down"}


def ways(position: Position) -> Ways:
    return Ways(position, leader(position).at)


def set_out(scene: Scene) -> None:
    during(scene, "exploring")
    update_run(scene, trail=(leader(scene).at,))


def march(scene: Scene, path: Path | None) -> bool:
    """Whether the party got to the end with nothing having happened."""
    if path is None:
        raise BadInput(NO_WAY)
    line = [hero.at for hero in marching_order(scene)]
    others = {at for other in scene.creatures.values() if other.side != PARTY for at in other.squares}
    passed: list[Square] = []
    for at in path[1:]:
        # The party files past those who let it, and never stops on them.
        if at not in others:
            line = [at, *(square for square in line if square != at)]
            for hero, square in zip(marching_order(scene), line, strict=False):
                if square != hero.at:
                    scene.update(hero, at=square, facing=heading(hero.at, square))
            update_run(scene, trail=(*run_of(scene).trail, *passed, at))
        passed = [*passed, at] if at in others else []
        if look_round(scene, at):
            return False
    return True


def look_round(scene: Scene, at: Square) -> bool:
    """Take in what can be seen from here. Whether any of it is worth stopping for."""
    before = known_features(scene, "treasure", "stairs-down", "goal")
    _see(scene, at)
    halted = spring_trap(scene, leader(scene), at)
    index = room_at(scene, at)
    new_room = index is not None and not run_of(scene).rooms[index].entered and bool(able(scene))
    if new_room and index is not None:
        enter(scene, index)
    sights = [each for each in known_features(scene, "treasure", "stairs-down", "goal") if each not in before]
    for sight in sights:
        what, way = _SIGHTS.get(sight.kind, run_of(scene).goal), compass(centre(at), centre(sight.at))
        scene.tell("You see {what} to the {way}", what=what, way=way)
    band = noticed(scene)
    if band is None and new_room:
        band = _tenants(scene, index)
    if band is not None and able(scene):
        meet(scene, band)
    if new_room:
        spend(scene, TURN)
    return halted or new_room or band is not None or bool(sights)


def _tenants(scene: Scene, room: int | None) -> int | None:
    bands = enumerate(run_of(scene).bands)
    return next(
        (i for i, band in bands if band.room == room and not band.mood and members(scene, band)), None
    )


def _see(scene: Scene, at: Square) -> None:
    """Even with no light, the ground within arm's length can be felt."""
    sight = scene.scale.squares(leader(scene).dark_vision)
    scene.fog = fog.explore(scene.fog, scene.lighting, [Eye(centre(at), max(sight, _ARMS_LENGTH))])
    if not fog.is_explored(scene.fog, centre(at)):
        learn_square(scene, at)


def try_door(scene: Scene, door: Door) -> bool:
    """Whether it opened on nothing worth stopping for."""
    if door.kind == "locked":
        update_run(scene, tried=tuple(dict.fromkeys((*run_of(scene).tried, door.line))))
        scene.tell("The door is locked", "miss")
        return False
    return swing_open(scene, door)


def swing_open(scene: Scene, door: Door) -> bool:
    kind = "door" if door.kind == "locked" else door.kind
    set_door(scene, door, replace(door, open=True, kind=kind))
    update_run(scene, tried=tuple(line for line in run_of(scene).tried if line != door.line))
    does = "heaves up the portcullis" if kind == "portcullis" else "opens the door"
    scene.tell("{who} {does}", "quiet", who=leader(scene), does=does)
    return not look_round(scene, leader(scene).at)


def seen_door(position: Position, line: Segment) -> Door:
    if any(door.line == line for door in position.fog.doors):
        return next(door for door in position.terrain.doors if door.line == line)
    raise BadInput("the party knows of no door there")


def _onward(position: Position) -> tuple[Path, Door | None] | None:
    """A passage that has been begun is followed to its end. A room that was fled from comes last."""
    at, trail = leader(position).at, run_of(position).trail
    feared = {square for room in unbeaten_lairs(position) for square in room.squares(_WIDE_BERTH)}
    behind = set(trail) if room_at(position, at) is None else set()
    shunned = dict.fromkeys(map(frozenset, (feared | behind, feared, ())))
    return next(filter(None, (Ways(position, at, barred).to_the_unknown() for barred in shunned)), None)


class Walk(Command, frozen=True):
    to: Square

    def label(self, position: Position) -> str:
        return "Walk"

    def run(self, scene: Scene) -> None:
        set_out(scene)
        march(scene, ways(scene).to(self.to))


class Explore(Command, frozen=True):
    """Make for the nearest unexplored place, and the next, until there is something to stop for."""

    def label(self, position: Position) -> str:
        return "Explore"

    def run(self, scene: Scene) -> None:
        set_out(scene)
        if ways(scene).to_the_unknown() is None:
            raise BadInput("there is nowhere left to explore without getting past a lock or a secret door")
        while len(run_of(scene).trail) < _LONGEST_WANDER and (found := _onward(scene)):
            path, door = found
            if not march(scene, path):
                return
            if door and not (try_door(scene, door) and march(scene, ways(scene).through(door.line))):
                return
        scene.tell("The way leads nowhere new", "quiet")


class UseDoor(Command, frozen=True):
    """Walk to it, and open or shut it."""

    line: Segment

    def label(self, position: Position) -> str:
        return "Use a door"

    def run(self, scene: Scene) -> None:
        door = seen_door(scene, self.line)
        if door.kind == "window":
            raise BadInput("that is a window, and does not open")
        set_out(scene)
        if not march(scene, ways(scene).to_door(self.line)):
            return
        if not door.open:
            try_door(scene, door)
            return
        set_door(scene, door, replace(door, open=False))
        if any(ways(scene).to(hero.at) is None for hero in scene.side(PARTY)):
            raise BadInput("some of the party are on the other side of it")
        scene.tell(
            "{who} shuts the {kind}", "quiet", who=leader(scene), kind=door.kind.replace("secret", "door")
        )
