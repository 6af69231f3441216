"""Which rooms hear a fight, a forced door or an alarm, and become alert (X12)."""

from collections.abc import Sequence
from heapq import heappop, heappush

from msgspec.structs import replace

from battleboard.core.battle import Noise
from battleboard.core.creature import BEATEN, HELPLESS, NEUTRAL, PARTY, Creature, kinds_text
from battleboard.core.map_state import MapState
from battleboard.core.room import Room
from battleboard.core.scene import Scene
from battleboard.space.caches import cache_put
from battleboard.space.grid import Square
from battleboard.space.walkable_map import walkable_map
from battleboard.space.wall_index import terrain_cache

_REMEMBERED_SECONDS = 600
"""Those who heard a noise can be brought to it for this long."""
_DEAF = BEATEN | HELPLESS


def rooms_in_earshot(map_state: MapState, at: Square) -> frozenset[int]:
    """Return the ids of the rooms near enough to a square, by walking, to hear a noise there."""
    index, shut, options = map_state.room_index, terrain_cache(map_state.terrain).opaque, map_state.options
    key = at, shut, options.earshot, options.door_muffling
    if (found := index.in_earshot.get(key)) is not None:
        return found
    ground = walkable_map(map_state.terrain, 1, False)
    best, waiting = {at: 0}, [(0, at, 0)]
    while waiting:
        cost, square, passed = heappop(waiting)
        if cost > best[square]:
            continue
        for to, length, _, doors in ground.steps[square] if cost else ground.exits(square):
            # A door that runs through a square is met on the way in and out, and counts once.
            total = cost + length + (options.door_muffling if doors & shut & ~passed else 0)
            if total <= options.earshot and total < best.get(to, total + 1):
                best[to] = total
                heappush(waiting, (total, to, doors))
    found = frozenset(index.owners[square] for square in best if square in index.owners)
    cache_put(index.in_earshot, key, found, 5000)
    return found


def listeners(map_state: MapState, room: int) -> list[Creature]:
    """Return a room's creatures who are not in the fight, and are in a state to answer a noise."""
    fight = map_state.fight
    staying = {*fight.members, *fight.excused} if fight else ()
    waiting = map_state.reserve.by_room.get(room, ()) if map_state.reserve else ()
    own = [each for each in map_state.creatures.values() if each.room == room] or waiting
    return [each for each in own if each.id not in staying and each.side != PARTY and not each.has_any(_DEAF)]


def _recent_noise(map_state: MapState) -> Noise | None:
    noise = map_state.battle.maps[map_state.index].noise
    return noise if noise and map_state.battle.clock - noise.clock <= _REMEMBERED_SECONDS else None


def make_noise(scene: Scene, squares: Sequence[Square], what: str) -> None:
    """Alert the rooms that hear a noise on these squares, and tell the GM. `what` is like "The fight"."""
    if not (scene.rooms and squares):
        return
    near = frozenset().union(*(rooms_in_earshot(scene, at) for at in squares))
    heard = list(recent.rooms if (recent := _recent_noise(scene)) else ())
    for number in sorted(near.difference(heard)):
        if creatures := listeners(scene, number):
            heard.append(number)
            room = alert_room(scene, scene.room(number))
            if scene.logged:
                scene.note(
                    "{what} is heard in {room}: {who}",
                    "note",
                    what=what,
                    room=room.name,
                    who=kinds_text(creatures),
                )
    if heard:
        maps = list(scene.battle.maps)
        maps[scene.index] = replace(maps[scene.index], noise=Noise(scene.battle.clock, tuple(heard)))
        scene.battle = replace(scene.battle, maps=tuple(maps))


def alert_room(scene: Scene, room: Room) -> Room:
    return room if room.awareness == "alert" else scene.update_room(room, awareness="alert")


def those_who_heard(map_state: MapState) -> dict[int, list[Creature]]:
    """Map the id of each room that heard a recent noise to its monsters who have yet to come."""
    noise = _recent_noise(map_state)
    hostile = {
        room: [each for each in listeners(map_state, room) if each.side != NEUTRAL]
        for room in (noise.rooms if noise else ())
    }
    return {room: creatures for room, creatures in hostile.items() if creatures}
