"""Monsters that a forecast keeps off the map until they matter, so that a big dungeon costs it little."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from battleboard.core.creature import Creature
from battleboard.core.dice import Dice
from battleboard.core.sheet_fields import Gauge
from battleboard.space.grid import Square
from battleboard.space.sight_filter import sight_filter, sight_points
from battleboard.space.terrain import Terrain
from battleboard.space.wall_index import terrain_cache

if TYPE_CHECKING:
    from battleboard.core.scene import Scene


class Reserve:
    """The monsters waiting in their rooms. It never changes, so all of a forecast's fights share one."""

    def __init__(
        self, terrain: Terrain, creatures: Sequence[Creature], unrolled: Iterable[tuple[int, str, Dice]]
    ) -> None:
        self.by_room: dict[int | None, list[Creature]] = {}
        for creature in creatures:
            self.by_room.setdefault(creature.room, []).append(creature)
        self._rooms = {each.id: each.room for each in creatures}
        self._unrolled: dict[int, list[tuple[str, Dice]]] = {}
        for who, gauge, dice in unrolled:
            self._unrolled.setdefault(who, []).append((gauge, dice))
        places = tuple([(each.id, each.at, each.size) for each in creatures])
        self._filter = sight_filter(terrain_cache(terrain).wall_index, places)

    def place_room(self, scene: "Scene", room: int | None) -> None:
        """Put a room's monsters on the map, unless they are there already."""
        for creature in self.by_room.get(room, ()):
            if creature.id not in scene.creatures:
                scene.put(creature)
                for gauge, dice in self._unrolled.get(creature.id, ()):
                    full = max(1, scene.roll(dice, by=None, why=gauge))
                    scene.update_sheet(creature, **{gauge: Gauge(full, full)})

    def place_those_in_line(self, scene: "Scene", places: Iterable[Square], size: int) -> None:
        """Place the rooms that have a line of sight to a creature of this size in any of these places."""
        opaque, in_line = terrain_cache(scene.terrain).opaque, self._filter.in_line
        for at in places:
            for point in sight_points(at, size):
                for who in in_line(point, opaque):
                    if who not in scene.creatures:
                        self.place_room(scene, self._rooms[who])
