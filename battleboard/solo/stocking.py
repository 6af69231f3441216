"""Filling a level: the stairs, the monsters, the treasure and the traps."""

from msgspec.structs import replace

from battleboard.core.creature import PARTY
from battleboard.core.run import Band, Chest, Room
from battleboard.core.scene import Scene
from battleboard.formats.maps.floor_plan import WAYS
from battleboard.rules import presets
from battleboard.solo import tables
from battleboard.solo.bands import fair_threat, muster
from battleboard.solo.dungeon import against_a_wall
from battleboard.solo.level import Chamber, Level, walking_costs
from battleboard.solo.luck import Luck
from battleboard.solo.party import gather, marching_order, run_of, update_run
from battleboard.space.fog import Fog
from battleboard.space.grid import Square, square_at
from battleboard.space.terrain import Feature, FeatureKind

_LAIRS = 3
"""Beside the one that guards the way on. A map of many rooms has up to twice as many."""
_GUARDIAN = 1.3
_ROOMY = 30


def stock(scene: Scene, level: Level, luck: Luck) -> None:
    """Make it the battle's one map, with the party at the foot of its stairs."""
    run = run_of(scene)
    scene.update_map(
        name=f"Level {run.depth}",
        terrain=level.terrain,
        creatures=tuple(scene.side(PARTY)),
        outcome=None,
        fog=Fog(),
    )
    gather(scene, marching_order(scene), level.start, avoid=[level.start])
    stocker = _Stocker(scene, level, luck)
    stocker.place_stairs()
    bands = stocker.settle_monsters()
    chests = stocker.hide_treasure({band.room for band in bands})
    stocker.lay_traps()
    scene.update_terrain(features=tuple(stocker.features))
    update_run(
        scene,
        rooms=stocker.describe(),
        bands=tuple(bands),
        chests=tuple(chests),
        tried=(),
        trail=(),
        phase="arriving",
        watched=scene.battle.clock,
    )


class _Stocker:
    def __init__(self, scene: Scene, level: Level, luck: Luck) -> None:
        self.scene, self.level, self.luck = scene, level, luck
        self.run = run_of(scene)
        self.features = list(level.terrain.features)
        self.costs = walking_costs(level.terrain, level.start, secrets=True)
        self.floor = set(self.costs)
        self.used = {level.start}
        self.last = len(level.chambers) - 1

    def put(self, kind: FeatureKind, at: Square, secret: bool = False) -> None:
        away = next((w for w in WAYS if (at[0] + w[0], at[1] + w[1]) not in self.floor), WAYS[0])
        if not secret:
            self.features = [feature for feature in self.features if feature.at != at]
        self.features.append(Feature(kind, at, away, secret))
        self.used.add(at)

    def nook(self, chamber: Chamber) -> Square:
        free = [at for at in against_a_wall(chamber, self.floor) if at not in self.used]
        return self.luck.pick(free or [at for at in chamber.squares if at not in self.used])

    def place_stairs(self) -> None:
        self.put("stairs-up", self.level.start)
        kind: FeatureKind = "goal" if self.run.depth == tables.LEVELS else "stairs-down"
        self.put(kind, self.nook(self.level.chambers[-1]))

    def settle_monsters(self) -> list[Band]:
        chambers, threat = self.level.chambers, fair_threat(self.scene)
        rooms = [index for index in range(1, self.last) if not chambers[index].vault]
        lairs = self.luck.shuffled(rooms)[: min(2 * _LAIRS, max(_LAIRS, len(rooms) // 3))]
        bands = []
        for index in (*lairs, self.last):
            chamber, guards = chambers[index], index == self.last
            share = _GUARDIAN if guards else self.luck.between(65, 105) / 100
            left, top, right, bottom = chamber.box
            largest = 1 if len(chamber.squares) < _ROOMY else min(right - left, bottom - top) // 2
            band = muster(self.scene, self.luck, threat * share, chamber.heart, largest, chief=guards)
            # Whatever guards the way on cannot be talked out of it.
            bands.append(replace(band, room=index, speaks=band.speaks and not guards))
        return bands

    def hide_treasure(self, lairs: set[int | None]) -> list[Chest]:
        chests, luck, potions = [], self.luck, presets.potions(self.scene.rules.key)
        for index, chamber in list(enumerate(self.level.chambers))[1:]:
            worth = 3 if chamber.vault else 2 if index in lairs else 1
            if luck.chance((0.5, 0.8, 1)[worth - 1]):
                # The first of a rule set's potions is its plain healing one.
                potion = luck.pick([potions[0], luck.pick(potions)]) if luck.chance(0.25 * worth) else ""
                torches = luck.between(1, 2) if luck.chance(0.3) else 0
                gold = luck.between(10, 25) * worth * self.run.depth
                chests.append(Chest(self.nook(chamber), gold, torches, potion))
                self.put("treasure", chests[-1].at, secret=worth == 1 and luck.chance(0.6))
        return chests

    def lay_traps(self) -> None:
        """In the passages, just outside a room, so that the room can hint at them and a search find them."""
        chambers = self.level.chambers
        indoors = {at for chamber in chambers for at in chamber.squares}
        rooms = [Room(chamber.box, chamber.heart) for chamber in chambers]
        places = [
            at
            for at in sorted(self.floor - indoors - self.used)
            if self.costs[at] > 8 and not any(room.holds(at, 1) for room in rooms)
            if any(room.holds(at, 2) for room in rooms)
        ]
        for at in self.luck.shuffled(places)[: 1 + self.run.depth]:
            self.put("trap", at, secret=True)

    def describe(self) -> tuple[Room, ...]:
        theme, terrain = tables.themes()[self.run.theme], self.scene.terrain
        # Shuffled once for the run and dealt out level by level, so that a room is slow to come round again.
        deck = Luck(self.run.seed, "rooms").shuffled(theme.rooms)
        rooms = []
        for index, chamber in enumerate(self.level.chambers):
            name, text = deck[((self.run.depth - 1) * len(self.level.chambers) + index) % len(deck)]
            room, more = Room(chamber.box, chamber.heart, name), [text]
            if any(f.kind == "water" and room.holds(f.at) for f in terrain.features):
                more.append(self.luck.pick(tables.signs("water")))
            elif terrain.floors and any(room.holds(square_at(each[0])) for each in terrain.walls.objects):
                more.append(self.luck.pick(tables.signs("pillars")))
            elif index and terrain.floors and any(room.holds(square_at(each.at)) for each in terrain.lights):
                more.append(theme.lamp)
            rooms.append(replace(room, text=" ".join(more)))
        return tuple(rooms)
