"""Describe a room as the party enters it, with hints about what is near by."""

from collections.abc import Iterator

from msgspec.structs import replace

from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.core.solo_run import DungeonRoom
from battleboard.solo import tables
from battleboard.solo.known_map import known_features, middle_of, secret_doors
from battleboard.solo.party import add_to_tally, leader, lit_flames, run_of, update_run
from battleboard.solo.seeded_random import SeededRandom
from battleboard.space.fog import explore
from battleboard.space.grid import Point, Square, centre, distance, square_at
from battleboard.space.lighting import Eye

_EARSHOT = 15
_MOST_HINTS = 3


def room_at(map_state: MapState, at: Square) -> int | None:
    rooms = run_of(map_state).rooms
    holding = [index for index, room in enumerate(rooms) if room.holds(at)]
    return min(holding, key=lambda index: distance(rooms[index].heart, at), default=None)


def enter_room(scene: Scene, index: int) -> None:
    """Mark a room as entered, and describe it. The caller advances the clock (X1)."""
    rooms = run_of(scene).rooms
    room = rooms[index]
    update_run(scene, rooms=(*rooms[:index], replace(room, entered=True), *rooms[index + 1 :]))
    add_to_tally(scene, rooms=1)
    if not lit_flames(scene) and not scene.lighting.level(leader(scene).at):
        scene.tell("The walls fall away into a room, but it is too dark to make anything of it.", "note")
        return
    # Explore the whole room, since ten minutes is long enough to carry a light round it.
    left, top, right, bottom = room.box
    eye = Eye(centre(room.heart), distance((left, top), (right, bottom)) / 2 + 0.5)
    scene.fog = explore(scene.fog, scene.lighting, [eye])
    hints = list(_hints(scene, index, room))[:_MOST_HINTS]
    scene.tell("{name}. {text}", "note", name=room.name, text=" ".join([room.text, *hints]))


def compass_direction(start: Point, end: Point) -> str:
    across, down = end[0] - start[0], end[1] - start[1]
    if abs(across) > abs(down):
        return "east" if across > 0 else "west"
    return "south" if down > 0 else "north"


def _hints(map_state: MapState, index: int, room: DungeonRoom) -> Iterator[str]:
    """Yield true hints about nearby traps, secrets, monsters and stairs, with the most pressing first."""
    run, terrain = run_of(map_state), map_state.terrain
    rng, heart = SeededRandom(run.seed, run.depth, index), centre(room.heart)

    def sign(of: str, at: Point) -> str:
        return rng.pick(tables.hint_sentences(of)).format(way=compass_direction(heart, at))

    hidden = [feature for feature in terrain.features if feature.secret]
    yield from [sign("trap", centre(f.at)) for f in hidden if f.kind == "trap" and room.holds(f.at, 2)][:1]
    secrets = (middle_of(door.line) for door in secret_doors(map_state))
    yield from [sign("secret", at) for at in secrets if room.holds(square_at(at), 1)][:1]
    yield from [sign("cache", heart) for f in hidden if f.kind == "treasure" and room.holds(f.at)][:1]
    lairs = [
        (distance(heart, lair := centre(run.rooms[band.room].heart)), lair, band.sign)
        for band in run.bands
        if band.room not in (None, index) and band.room is not None and band.mood is None
    ]
    yield from [
        text.format(way=compass_direction(heart, at)) for far, at, text in sorted(lairs) if far <= _EARSHOT
    ][:1]
    seen = known_features(map_state, "stairs-down", "goal")
    for feature in terrain.features:
        near = feature.kind in ("stairs-down", "goal") and distance(heart, feature.at) <= _EARSHOT
        if near and feature not in seen:
            yield sign("goal" if feature.kind == "goal" else "stairs", centre(feature.at))
