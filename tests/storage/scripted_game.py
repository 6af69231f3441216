"""A small battle in a real file, and commands that are sure to make a step in it."""

from battleboard.core.commands.creatures import EditCreature
from battleboard.core.commands.fight import WriteNote
from battleboard.game import Game
from tests.rules.scripted_battle import Bout, foe, hero


def small_game(rules="thac0", **settings):
    bout = Bout(
        rules, hero(hp=20, light="torch"), foe(hp=20), darkness=True, walls=[(6, 0, 6, 5)], **settings
    )
    return Game.start(bout.battle)


def write_notes(game, *texts):
    for text in texts:
        game.submit(WriteNote(text))


def wound(game, hit_points):
    game.submit(EditCreature((1,), "hp", f"{hit_points}/20"))


def log_of(file):
    return [entry.line.text for entry in file.entries()]
