"""Walking in marching order (X1), and everything that brings the party to a halt."""

from msgspec.structs import replace

from battleboard.core.command import Command
from battleboard.core.creature import PARTY
from battleboard.core.dice import die
from battleboard.core.position import Position, heading
from battleboard.core.scene import Scene
from battleboard.core.walking import set_door
from battleboard.errors import BadInput
from battleboard.solo import tables
from battleboard.solo.contact import meet, members, noticed
from battleboard.solo.hours import TURN, spend
from battleboard.solo.known import Path, Ways, known_features
from battleboard.solo.luck import Luck
from battleboard.solo.party import able, during, leader, marching_order, run_of, update_run
from battleboard.solo.rooms import enter, room_at
from battleboard.space import fog
from battleboard.space.editing import rectangle
from battleboard.space.grid import Segment, Square, centre
from battleboard.space.lighting import Eye
from battleboard.space.terrain import Door, Feature

NO_WAY = "the party knows no way there"
_ARMS_LENGTH = 1.5
_LONGEST_WANDER = 120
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
    halted = _spring_trap(scene, at)
    index = room_at(scene, at)
    new_room = index is not None and not run_of(scene).rooms[index].entered and bool(able(scene))
    if new_room and index is not None:
        enter(scene, index)
    sights = [each for each in known_features(scene, "treasure", "stairs-down", "goal") if each not in before]
    for sight in sights:
        scene.tell("You see {what}", what=_SIGHTS.get(sight.kind, run_of(scene).goal))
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
        underfoot = rectangle((at[0] + 0.2, at[1] + 0.2), (at[0] + 0.8, at[1] + 0.8))
        scene.fog = fog.paint(scene.fog, scene.terrain, underfoot, covered=False)


def reveal(scene: Scene, feature: Feature) -> None:
    features = (replace(each, secret=False) if each == feature else each for each in scene.terrain.features)
    scene.update_terrain(features=tuple(features))


def _spring_trap(scene: Scene, at: Square) -> bool:
    """X3. One that has been found, or sprung, is stepped over."""
    trap = next((f for f in scene.terrain.features if f.at == at and f.kind == "trap" and f.secret), None)
    if trap is None:
        return False
    run, victim = run_of(scene), leader(scene)
    reveal(scene, trap)
    scene.tell("A trap! {what}", "fall", what=Luck(run.seed, at).pick(tables.traps()))
    if scene.rules.resists_trap(scene, victim):
        scene.tell("{who} leaps clear", "miss", who=victim)
    else:
        damage = scene.roll(die(2 + 2 * run.depth), by=None, why="trap")
        scene.tell("{who} takes {damage}", "hit", who=victim, damage=damage)
        scene.rules.hurt(scene, victim, damage)
        update_run(scene, undressed=True)
    return True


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
    """A passage that has been begun is followed to its end before the party turns back."""
    at, trail = leader(position).at, run_of(position).trail
    ahead = Ways(position, at, set(trail)).to_the_unknown() if room_at(position, at) is None else None
    return ahead or ways(position).to_the_unknown()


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
