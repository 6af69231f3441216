"""Making an encounter file's creatures, and finding each a square."""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from battleboard import limits
from battleboard.cancellation import check_cancelled
from battleboard.core.commands.creatures import add_creatures
from battleboard.core.creature import OUT, PARTY, Creature
from battleboard.core.fields import Record, whole_number
from battleboard.core.scene import Scene
from battleboard.errors import BadInput, located
from battleboard.space.grid import Square, footprint
from battleboard.space.movement import can_stand, free_squares
from battleboard.space.terrain import Terrain


class Entry(NamedTuple):
    """One `[[creature]]`."""

    place: str
    record: Record
    token: Record
    """What the creature has beside its record's fields."""


def room_for(entries: Sequence[Entry]) -> tuple[int, int]:
    """The usual blank map, grown to hold everyone."""
    corners = [entry.record["at"] for entry in entries if "at" in entry.record]
    # A large creature may waste as much room again as it takes.
    taken = sum(
        entry.record.get("count", 1) * whole_number(entry.record.get("size", 1)) ** 2 for entry in entries
    )
    least = isqrt(2 * taken) + 1
    sides = Terrain().size
    sides = sides if least**2 <= sides[0] * sides[1] else (max(least, sides[0]), least)
    columns, rows = (
        min(limits.MAP_SIDE, max([side, *(at[axis] + 4 for at in corners)]))
        for axis, side in enumerate(sides)
    )
    return columns, rows


def muster(scene: Scene, entry: Entry) -> list[Creature]:
    """Make an entry's creatures. `place_all` has the last word on where they stand."""
    with located(entry.place):
        name, (columns, rows) = entry.record["name"], scene.terrain.size
        is_new = all(other.name != name for other in scene.creatures.values())
        group = add_creatures(scene, entry.record)
        at, size = entry.record.get("at"), group[0].size
        if at and not scene.terrain.holds(at, size):
            raise BadInput(
                f"at: {list(at)} is off the map, which is {columns}x{rows} squares counted from [0, 0]"
                + (f"; this creature is {size} squares across" if size > 1 else "")
            )
    own_name = {"name": name} if is_new and len(group) == 1 else {}
    return [scene.update(creature, **entry.token, **own_name) for creature in group]


def place_all(
    scene: Scene, entries: Sequence[Entry], groups: Sequence[list[Creature]], entrance: Square | None
) -> list[str]:
    """Those given a square have it, and only then do groups spread round them."""
    terrain, warnings = scene.terrain, []
    taken: set[Square] = set()
    settled: set[int] = set()

    def settle(creature: Creature, at: Square) -> None:
        settled.add(scene.update(creature, at=at).id)
        if not creature.has_any(OUT):
            taken.update(footprint(at, creature.size))

    for entry, group in sorted(zip(entries, groups, strict=True), key=lambda pair: len(pair[1]) > 1):
        first, at = group[0], entry.record.get("at")
        if at is None:
            continue
        if first.has_any(OUT) or taken.isdisjoint(footprint(at, first.size)):
            if not (stands := can_stand(terrain, at, first.size)) and len(group) == 1:
                warnings.append(f"{first.name}: {list(at)} is in a wall or in rock.")
            if stands or len(group) == 1:
                settle(first, at)
        elif len(group) == 1:
            warnings.append(f"{first.name}: {list(at)} is taken, so the nearest free square is used.")
    middle = terrain.size[0] // 2, terrain.size[1] // 2
    for entry, group in zip(entries, groups, strict=True):
        near = entry.record.get("at") or (entrance if group[0].side == PARTY else None) or middle
        free = free_squares(terrain, near, group[0].size, taken)
        for creature in group:
            check_cancelled()
            if creature.id not in settled:
                if (at := next(free, None)) is None:
                    raise BadInput(f"{entry.place}: there is no room left on the map")
                settle(creature, at)
    return warnings
