"""Correcting a die 200 steps back in a sample's fight, up to the preview that the GM reads."""

from contextlib import closing
from time import process_time

from msgspec.structs import replace

from battleboard.analysis.tactics import TakeTurns
from battleboard.core.commands.creatures import EditCreature
from battleboard.core.commands.fight import EndTurn, StartFight
from battleboard.core.map_state import MapState
from battleboard.core.step import Step
from battleboard.corrections.correct import Correct
from battleboard.formats.encounter.reader import read_encounter
from battleboard.game import Game
from battleboard.paths import resource

STEPS = 200


def _play(game, command):
    result = game.submit(command)
    while not isinstance(result, Step):
        result = game.answer(None)


def corrections(key):
    """Everyone has 300 hit points, so that the fight lasts. Each step is one creature's whole turn."""
    battle = read_encounter(resource("encounters", f"{key}.toml").read_text(encoding="utf-8"), None).battle
    with closing(Game.start(replace(battle, real_dice=()))) as game:
        _play(game, EditCreature(tuple(each.id for each in battle.map.creatures), "hp", 300))
        _play(game, StartFight())
        first = None
        while first is None or game.file.cursor < first + STEPS:
            here = MapState(game.rules, game.battle)
            _play(game, EndTurn() if here.slot.pause else TakeTurns((here.acting()[0].id,)))
            if first is None and game.file.step_input(game.file.cursor).record.rolls:
                first = game.file.cursor
        while True:
            began = process_time()
            game.submit(Correct(first, 0, modifier=1))
            yield (process_time() - began) * 1000
            game.cancel()
            game.submit(Correct(first, struck_out=True))  # This pushes the last result out of the cache.
            game.cancel()
