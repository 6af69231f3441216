"""Games played with scripted dice, to be corrected afterwards."""

from battleboard.core.rolls import Roll
from battleboard.core.step import Step
from battleboard.core.table import Choice
from battleboard.corrections.correct import ACCEPT, Correct


def play(game, command, *typed):
    """Submit a command, type these dice, and take every default. Return the step's number."""
    typed, result = list(typed), game.submit(command)
    while not isinstance(result, Step):
        result = game.answer(result.read(str(typed.pop(0))) if typed and isinstance(result, Roll) else None)
    assert not typed
    return game.file.cursor


def correct(game, *fields, new_dice=(), **named):
    """Make a correction and accept it. Return the sentences that the GM read first."""
    new_dice, result = list(new_dice), game.submit(Correct(*fields, **named))
    while not (isinstance(result, Choice) and result.options == (ACCEPT,)):
        result = game.answer(result.read(str(new_dice.pop(0))) if isinstance(result, Roll) else None)
    assert not new_dice
    sentences = list(game.pending.story[1:])
    game.answer(0)
    return sentences
