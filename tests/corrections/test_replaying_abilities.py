"""A fight full of special abilities is stored, and replays to the same battle."""

from contextlib import closing

import pytest

from battleboard.analysis.tactics import TakeTurns
from battleboard.core.commands.fight import EndTurn, StartFight
from battleboard.core.map_state import MapState
from battleboard.game import Game
from battleboard.rules import RULE_SETS
from tests.corrections.playing import correct, play
from tests.rules.scripted_battle import Bout, foe, hero

CLAW = [{"name": "claw", "damage": "1d6"}]


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_correction_that_changes_nothing_replays_every_ability(key):
    heroes = [
        hero(name, (2, row), hp=40, attacks=["torch", "silver dagger"]) for row, name in enumerate("AB", 2)
    ]
    troll = foe("Troll", hp=40, attacks=CLAW, abilities=["Regeneration", "Stench", "Caustic blood"])
    leech = foe(
        "Leech", (3, 3), hp=40, attacks=CLAW, abilities=["Blood drain", "Hurt only by silver or magic"]
    )
    with closing(Game.start(Bout(key, *heroes, troll, leech, seed=1).battle)) as game:
        play(game, StartFight())
        for _ in range(24):
            here = MapState(game.rules, game.battle)
            if here.fight:
                play(game, EndTurn() if here.slot.pause else TakeTurns((here.acting()[0].id,)))
        told = " ".join(entry.line.text for entry in game.file.entries())
        assert "keeps its hold" in told
        assert "Stench" in told
        before = game.battle
        assert game.file.battle_at(game.file.cursor) == before
        assert correct(game, 1) == ["Nothing else changes"]
        assert game.battle == before
