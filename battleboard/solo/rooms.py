"""Coming into a room: what it looks like, and what it gives away about its neighbours."""

from collections.abc import Iterator

from msgspec.structs import replace

from battleboard.core.position import Position
from battleboard.core.run import Room
from battleboard.core.scene import Scene
from battleboard.solo import tables
from battleboard.solo.known import known_features, middle_of, secret_doors
from battleboard.solo.luck import Luck
from battleboard.solo.party import burning, count, leader, run_of, update_run
from battleboard.space.fog import explore
from battleboard.space.grid import Point, Square, centre, distance, square_at
from battleboard.space.lighting import Eye

_EARSHOT = 15
_MOST_HINTS = 3


def room_at(position: Position, at: Square) -> int | None:
    rooms = run_of(position).rooms
    holding = [index for index, room in enumerate(rooms) if room.holds(at)]
    return min(holding, key=lambda index: distance(rooms[index].heart, at), default=None)


def enter(scene: Scene, index: int) -> None:
    """The caller moves the clock (X1)."""
    rooms = run_of(scene).rooms
    room = rooms[index]
    update_run(scene, rooms=(*rooms[:index], replace(room, entered=True), *rooms[index + 1 :]))
    count(scene, rooms=1)
    if not burning(scene) and not scene.lighting.level(leader(scene).at):
        scene.tell("The walls fall away into a room, but it is too dark to make anything of it.", "note")
        return
    # Ten minutes is long enough to carry a light round it.
    left, top, right, bottom = room.box
    eye = Eye(centre(room.heart), distance((left, top), (right, bottom)) / 2 + 0.5)
    scene.fog = explore(scene.fog, scene.lighting, [eye])
    hints = list(_hints(scene, index, room))[:_MOST_HINTS]
    scene.tell("{name}. {text}", "note", name=room.name, text=" ".join([room.text, *hints]))


def compass(start: Point, end: Point) -> str:
    across, down = end[0] - start[0], end[1] - start[1]
    if abs(across) > abs(down):
        return "east" if across > 0 else "west"
    return "south" if down > 0 else "north"


def _hints(position: Position, index: int, room: Room) -> Iterator[str]:
    """Every hint is true, and the most pressing come first."""
    run, terrain = run_of(position), position.terrain
    luck, heart = Luck(run.seed, run.depth, index), centre(room.heart)

    def sign(of: str, at: Point) -> str:
        return luck.pick(tables.signs(of)).format(way=compass(heart, at))

    hidden = [feature for feature in terrain.features if feature.secret]
    yield from [sign("trap", centre(f.at)) for f in hidden if f.kind == "trap" and room.holds(f.at, 2)][:1]
    secrets = (middle_of(door.line) for door in secret_doors(position))
    yield from [sign("secret", at) for at in secrets if room.holds(square_at(at), 1)][:1]
    yield from [sign("cache", heart) for f in hidden if f.kind == "treasure" and room.holds(f.at)][:1]
    lairs = [
        (distance(heart, lair := centre(run.rooms[band.room].heart)), lair, band.sign)
        for band in run.bands
        if band.room not in (None, index) and band.room is not None and band.mood is None
    ]
    yield from [text.format(way=compass(heart, at)) for far, at, text in sorted(lairs) if far <= _EARSHOT][:1]
    seen = known_features(position, "stairs-down", "goal")
    for feature in terrain.features:
        near = feature.kind in ("stairs-down", "goal") and distance(heart, feature.at) <= _EARSHOT
        if near and feature not in seen:
            yield sign("goal" if feature.kind == "goal" else "stairs", centre(feature.at))
