"""The forecast's fight in the corner of a dungeon, with and without 60 rooms and 300 waiting monsters."""

import time
from contextlib import closing
from functools import cache, partial
from itertools import count, cycle, product
from pathlib import Path
from tempfile import mkdtemp

from msgspec.structs import replace

from battleboard import paths
from battleboard.analysis.forecast import ForecastSetup, tally_of
from battleboard.core.commands.creatures import AddCreatures, AdjustHealth
from battleboard.core.commands.fight import StartFight
from battleboard.core.commands.maps import EditTerrain
from battleboard.core.commands.moves import Move
from battleboard.core.step import Step
from battleboard.dungeon.rooms import AddRoom
from battleboard.formats.encounter.reader import read_encounter
from battleboard.game import Game
from battleboard.space.terrain import Door, Walls
from battleboard.storage.battle_file import BattleFile
from tests.benchmarks.forecast import ENCOUNTER
from tests.benchmarks.windows import Windows
from tests.rules.scripted_battle import Bout, foe

_CORNERS = [(x, y) for y, x in product(range(20, 68, 8), range(0, 80, 8))]


@cache
def dungeon(stocked):
    """Both have the same walls. The fight's room has no door, so that the same fight is timed in both."""
    bout = Bout("thac0", foe())
    bout.battle = read_encounter(ENCOUNTER, Path()).battle
    old = bout.map_state.terrain
    walls = [
        wall
        for x, y in _CORNERS
        for wall in ((x, y, x + 3, y), (x + 4, y, x + 8, y), (x, y, x, y + 3), (x, y + 4, x, y + 8))
    ]
    doors = [Door(line) for x, y in _CORNERS for line in ((x + 3, y, x + 4, y), (x, y + 3, x, y + 4))]
    bout.do(
        EditTerrain(
            "Dig", replace(old, size=(80, 68), walls=Walls((*old.walls.segments, *walls)), doors=tuple(doors))
        )
    )
    for x, y in _CORNERS if stocked else ():
        bout.do(AddRoom((x + 4, y + 4), title="Guard post", read="Cold ashes. " * 20, text="A key. " * 60))
        bout.do(AddCreatures((foe("Orc", (x + 4, y + 4), count=5),)))
    return bout.battle


def _processor_time(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1000


def fights(stocked, batch=50):
    setup = ForecastSetup(dungeon(stocked))
    for first in count(0, batch):
        yield _processor_time(tally_of, setup, range(first, first + batch)) / batch


def steps(stocked, close=True):
    """In a fight, a hero is hurt, steps aside, is healed and steps back. Each is saved, and painted."""
    battle, path = dungeon(stocked), Path(mkdtemp(dir=paths.home()), "dungeon.battle")
    with BattleFile.in_memory(Step("Begin", battle)) as file:
        file.copy(path).close()
    hero = battle.map.creatures[0]
    commands = [
        command
        for amount, square in ((-1, (1, 1)), (1, hero.at))
        for command in (AdjustHealth((hero.id,), amount), Move(((hero.id, square),), place=True))
    ]
    with closing(Windows()) as windows:
        windows.main.switcher.switch_to(partial(Game.open, path))
        windows.controller.submit(StartFight())
        if close:
            windows.settle()
            windows.look_at((14, 14), 32)  # The fight, and the nearest of the rooms.
        for command in cycle(commands):
            windows.settle()
            yield _processor_time(windows.until_painted, (windows.grid,), windows.controller.submit, command)
