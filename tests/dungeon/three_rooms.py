"""A porch with the party, and three stocked rooms in a row beyond it, each behind a shut door."""

from battleboard.core.commands.creatures import AddCreatures
from battleboard.core.commands.moves import ToggleDoor
from battleboard.dungeon.rooms import AddRoom, EditRoom
from battleboard.space.terrain import Door, Terrain, Walls
from tests.rules.scripted_battle import Bout, foe, hero

DOORS = (6, 1, 6, 2), (12, 6, 12, 7), (24, 1, 24, 2)
TERRAIN = Terrain(
    (30, 8),
    walls=Walls(tuple(wall for x, top, _, low in DOORS for wall in ((x, 0, x, top), (x, low, x, 8)))),
    doors=tuple(map(Door, DOORS)),
)
GOBLINS, ORCS = ["Goblin 1", "Goblin 2", "Goblin 3"], ["Orc 1", "Orc 2"]


class ThreeRooms(Bout):
    """Goblins are in room 1, and one cannot be seen from the porch. Orcs are in 2, and an ogre in 3."""

    has_gm = True

    def __init__(self, rules="thac0", keyed=True, orc=None, goblin=None, mira=None, **settings):
        super().__init__(rules, hero(at=(5, 1), hp=60, **mira or {}), terrain=TERRAIN, **settings)
        for at in ((8, 4), (18, 4), (27, 4)) if keyed else ():
            self.do(AddRoom(at, read="Cold ashes, and dice on a barrel."))
        places = (9, 1), (10, 1), (6, 6)
        goblins = [foe(name, at, **goblin or {}) for name, at in zip(GOBLINS, places, strict=True)]
        self.do(AddCreatures((*goblins, foe("Orc", (20, 6), count=2, **orc or {}), foe("Ogre", (28, 6)))))

    def opened(self, *doors):
        for door in doors or (0,):
            self.do(ToggleDoor(DOORS[door]))
        return self

    def aware(self, label, awareness):
        return self.do(EditRoom(self.room(label).id, awareness=awareness))

    def room(self, label):
        return self.map_state.rooms[label - 1]

    @property
    def fighting(self):
        return [each.name for each in self.map_state.members()]
