"""A solo run saved in format 1 keeps its clock, its wounds and its dangers."""

import pytest

from battleboard.storage.format_1 import upgraded_battle
from tests.storage.test_released_solo_runs import PHASES, opened


@pytest.mark.parametrize("phase", PHASES)
def test_its_clock_wounds_and_finds_are_in_the_expedition(phase, tmp_path):
    run, level = opened(phase, tmp_path)
    now = level.battle.expedition
    assert (now.checked, now.new_wounds) == (run["watched"], run["undressed"])
    assert (now.secrets_found, level.options.trap_die) == (run["tally"]["secrets"], 2 + 2 * run["depth"])


def test_a_run_with_the_prize_keeps_its_greater_danger_and_its_unsprung_trap():
    run = {"depth": 3, "has_goal": True, "trodden": [[1, [4, 5]]], "tally": {"secrets": 2}}
    level = {"creatures": [{"id": 1, "side": "party", "sheet": {}}]}
    raw = upgraded_battle({"rules": "delver", "run": run, "options": {"facing": True}, "maps": [level]})
    assert raw["options"] == {"facing": True, "trap_die": 8, "wandering_chance": 2}
    assert (raw["expedition"]["crossed_traps"], raw["expedition"]["secrets_found"]) == ([[1, [4, 5]]], 2)
