"""A battle that has really been played, and copies of it with bytes flipped."""

from contextlib import closing

from battleboard.analysis.tactics import TakeTurns
from battleboard.core.commands.fight import StartFight
from battleboard.core.commands.settings import SetRealDice
from battleboard.core.map_state import MapState
from battleboard.formats.reader import read_file
from battleboard.game import Game
from battleboard.qt.window.start_page import sample_path

_PAGE = 4096


def played_battle(path):
    """It is left at a question, with timers."""
    encounter = read_file(sample_path("dragon-warriors"), None, 1)
    with closing(Game.start(encounter.battle, encounter.pictures)) as game:
        game.submit(SetRealDice(True, "party"))
        game.submit(StartFight())
        while game.file.cursor < 8 or not game.pending:
            if game.pending:
                game.answer(None)
            else:
                acting = MapState(game.rules, game.battle).acting()
                game.submit(TakeTurns(tuple(each.id for each in acting)))
        game.remember("timers", (False, {"1 dying": 5}))
        game.save_as(path)
    return path.read_bytes()


def flipped(whole, chance):
    """Half of the flips fall on the heads of pages, where SQLite keeps its own structure."""
    data = bytearray(whole)
    for _ in range(chance.choice((1, 1, 2, 5, 20))):
        at = chance.randrange(len(data))
        while not any(whole[at - 2 : at + 2]):
            at = chance.randrange(len(data))
        if chance.random() < 0.5:
            at = at // _PAGE * _PAGE + chance.randrange(120 if at < _PAGE else 24)
        data[at] ^= chance.choice((1 << chance.randrange(8), chance.randrange(1, 256)))
    return bytes(data)
