import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

import battleboard
from battleboard.cli.commands import battleboard as command
from battleboard.paths import resource
from battleboard.storage.battle_file import BattleFile

DUEL = """rules = "thac0"
[[creature]]
name = "Mira"
side = "party"
at = [1, 1]
[[creature]]
name = "Goblin"
at = [2, 1]
hp = "1d100"
"""


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL, encoding="utf-8")
    return path


def run(*words):
    return CliRunner().invoke(command, [str(word) for word in words])


def test_play_prints_each_step_that_it_saves_and_never_overwrites(duel):
    out = duel.with_name("out.battle")
    *steps, ending = map(
        json.loads, run("play", duel, "--seed", 3, "--save", out, "--json").stdout.splitlines()
    )
    assert [step["step"] for step in steps] == list(range(1, len(steps) + 1))
    with BattleFile.open(out, read_only=True) as file:
        outcome = file.battle_at(len(steps)).map.outcome
    assert ending == {"winner": outcome.winner, "rounds": outcome.rounds}
    kept, again = out.read_bytes(), run("play", duel, "--save", out)
    assert (again.exit_code, again.stdout, out.read_bytes()) == (2, "", kept)
    assert "never overwritten" in again.stderr


def test_each_step_is_on_disk_before_it_is_told(duel):
    out = duel.with_name("out.battle")
    saved = []
    played = battleboard.play(duel, save=out, on_step=lambda *_: saved.append(battleboard.load(out).steps))
    assert saved == list(range(1, len(played.steps) + 1))


def test_the_output_is_the_same_with_any_hash_seed_and_imports_no_qt():
    script = (
        "import sys, battleboard\n"
        "for path in sys.argv[1:]: print(ascii(battleboard.play(path, 5)))\n"
        "assert 'PySide6' not in sys.modules"
    )
    line = [sys.executable, "-c", script, *map(str, sorted(resource("encounters").glob("*.toml")))]
    first, second = (
        subprocess.check_output(line, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second
    assert first.count(b"PlayedFight(") == 3


def test_forecast_counts_every_fight_and_rolls_hit_points_afresh(duel):
    result = run("forecast", duel, "--fights", 150, "--jobs", 1, "--json")
    found = json.loads(result.stdout)
    assert result.stderr == ""
    assert sum(found["wins"].values()) + found["stalemates"] == found["fights"] == 150
    assert 0 < found["wins"]["party"] < 15
    assert found["falls"]["Mira"] == 150 - found["wins"]["party"]
    assert "Mira" in run("forecast", duel, "--fights", 5, "--jobs", 1).stdout


@pytest.mark.parametrize("name", ["play", "forecast"])
def test_one_side_alone_is_an_answer_and_no_error(duel, name):
    duel.write_text(DUEL.replace('side = "party"', ""), encoding="utf-8")
    result = run(name, duel)
    assert (result.exit_code, result.stdout.strip()) == (
        0,
        'Nobody wins: only one side, "foes", is able to fight',
    )


def test_no_fights_is_refused(duel):
    assert run("forecast", duel, "--fights", 0).exit_code == 2
    with pytest.raises(battleboard.BadInput, match="fights must be from 1"):
        battleboard.forecast(duel, fights=0)
