"""The players learn what an ability does by meeting it, and never its name, numbers or reminder (C14)."""

import pytest

from battleboard.analysis.tactics import TakeTurns
from battleboard.core.ability_fields import ready_abilities
from battleboard.core.commands.fight import EndTurn
from battleboard.rules import RULE_SETS
from tests.rules.scripted_battle import Bout, foe, hero
from tests.views.dungeon import seen_by_players

CLAW = [{"name": "claw", "damage": "1d4"}]


def fight(key, abilities, **settings):
    bolt = {"name": "Bolt", "damage": "1d8", "range": 9, "uses": 2}
    heroes = hero(hp=60, attacks=CLAW), hero("Bo", (2, 3), hp=60, effects=[bolt])
    return Bout(key, *heroes, foe(hp=25, size=2, attacks=CLAW, abilities=abilities), **settings)


@pytest.mark.parametrize("key", RULE_SETS)
def test_abilities_change_nothing_in_the_players_view(key):
    assert seen_by_players(fight(key, list(ready_abilities()))) == seen_by_players(fight(key, []))


@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("key", RULE_SETS)
def test_no_name_chance_or_reminder_reaches_the_players(key, solo):
    kinds = ("disease", "blood drain", "regeneration", "caustic blood", "stench", "bursts when slain")
    secrets = [
        ready_abilities()[kind] | {"name": f"Secret {n}", "chance": 87, "reminder": "Secret words"}
        for n, kind in enumerate(kinds)
    ]
    bout = fight(key, [*secrets, {"name": "Secret ward", "magic_resistance": 87}], solo=solo, seed=4).start()
    told, shown = bout.text, bout.player_text
    for _ in range(20):
        if bout.map_state.fight is None:
            break
        bout.do(EndTurn() if bout.map_state.slot.pause else TakeTurns(bout.ids(bout.acting[:1])))
        told += bout.text
        shown += bout.player_text + repr(bout.step.player_events)
    assert "Secret words" in told
    assert "87" in told
    assert not [secret for secret in ("Secret", "87", "resistance") if secret in shown]
