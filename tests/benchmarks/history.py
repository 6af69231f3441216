"""Opening a long battle in the main window, and taking one more step in it."""

from contextlib import closing
from functools import cache, partial
from itertools import cycle

from battleboard import paths
from battleboard.core.command import run_unattended
from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.commands.moves import Move
from battleboard.core.map_state import MapState
from battleboard.core.step import Step
from battleboard.formats.encounter.reader import read_encounter
from battleboard.game import Game
from battleboard.rules import rule_set
from battleboard.storage.battle_file import BattleFile
from tests.benchmarks.launch import sample_path
from tests.benchmarks.windows import Windows

LONG, SHORT = 10_000, 10


def _commands(battle):
    """A hero is hurt, steps aside, is healed and steps back, for ever."""
    hero = MapState(rule_set(battle.rules), battle).side("party")[0]
    aside = hero.at[0] + 1, hero.at[1]
    return cycle(
        command
        for amount, square in ((-1, aside), (1, hero.at))
        for command in (AdjustHealth((hero.id,), amount), Move(((hero.id, square),), place=True))
    )


@cache
def _played(steps, **times):
    """Played in memory, to save ten thousand waits for the disk."""
    source = sample_path(**times)
    battle = read_encounter(source.read_text(encoding="utf-8"), source.parent).battle
    path, rules = paths.home() / f"{steps} steps {' '.join(times)}.battle", rule_set(battle.rules)
    with BattleFile.in_memory(Step("Begin", battle)) as file:
        for _, command in zip(range(steps), _commands(battle), strict=False):
            file.append(step := run_unattended(rules, battle, command))
            battle = step.battle
        file.copy(path).close()
    return path


def openings(steps=LONG, **times):
    path = _played(steps, **times)
    with closing(Windows()) as windows:
        while True:
            windows.controller.open(None)
            windows.settle()
            taken = windows.until_painted((windows.grid,), windows.main.opener.open_path, path)
            assert windows.controller.game.file.cursor >= steps
            yield taken


def further_steps(steps=LONG, **times):
    with closing(Windows()) as windows:
        windows.main.switcher.switch_to(partial(Game.open, _played(steps, **times)))
        for command in _commands(windows.controller.game.battle):
            windows.settle()
            yield windows.until_painted((windows.grid,), windows.controller.submit, command)
