import json
import os
import subprocess
import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner

import battleboard
from battleboard.cli.commands import battleboard as command
from battleboard.core.command import run_unattended
from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.commands.fight import StartFight
from battleboard.core.step import Step
from battleboard.formats.encounter.reader import read_encounter
from battleboard.formats.pictures import read_header
from battleboard.rules import rule_set
from battleboard.storage.battle_file import BattleFile
from battleboard.version import __version__
from tests.formats.encounter_files import CRYPT, FILES, png

EXAMPLE = FILES / "crypt_door.toml"
DUELS = {
    "thac0": (
        'thac0 = 16\nattacks = [{ name = "a", damage = "1d8" }]',
        "ac = 5\nhp = 5\nsaves = [11, 12, 13, 14, 15]",
    ),
    "dragon-warriors": (
        'attack = 14\nhideous = true\nfright = "d12"\ngaze = "petrified"\n'
        'attacks = [{ name = "a", bypass = "d8", damage = 4 }]',
        "defence = 4\narmour = 2\nhp = 4",
    ),
    "delver": ('attacks = [{ name = "a", damage = "d6" }]', "armour = 1\nhp = 3\nstr = 10"),
}


def run(*words):
    return CliRunner().invoke(command, [str(word) for word in words], catch_exceptions=False)


def printed(*words):
    result = run(*words, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def process(*words, stdout=subprocess.PIPE, **environment):
    arguments = [sys.executable, "-m", "battleboard", *map(str, words)]
    return subprocess.run(arguments, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment)


@pytest.fixture
def duel(tmp_path):
    def write(rules):
        attacker, target = DUELS[rules]
        text = f'rules = "{rules}"\n[[creature]]\nname = "A"\ncount = 2\nat = [1, 1]\n{attacker}\n'
        text += f'[[creature]]\nname = "B"\nside = "party"\nat = [4, 1]\n{target}'
        (tmp_path / "duel.toml").write_text(text, encoding="utf-8")
        return tmp_path / "duel.toml"

    return write


@pytest.fixture
def battle_file(tmp_path):
    battle = read_encounter(CRYPT, None).battle
    with BattleFile.in_memory(Step("Begin", battle)) as file:
        for order in (AdjustHealth((1,), -6), StartFight()):
            file.append(step := run_unattended(rule_set("thac0"), battle, order))
            battle = step.battle
        file.copy(tmp_path / "saved.battle").close()
    return tmp_path / "saved.battle"


def test_inspect_an_encounter():
    found = printed("inspect", EXAMPLE)
    wanted = {"kind": "encounter", "warnings": [], "rules": "thac0", "size": [20, 12], "walls": 2, "doors": 1}
    assert found.items() >= wanted.items()
    mira, goblin = found["creatures"][:2]
    assert (
        mira.items()
        >= {"name": "Mira", "at": [8, 5], "hp": 20, "ac": 5, "thac0": 16, "light": "torch"}.items()
    )
    assert goblin.items() >= {"name": "Goblin 1", "side": "foes", "hp": "1d8-1", "dark_vision": 12}.items()
    assert goblin["attacks"][0]["damage"] == "1d6"


def test_inspect_a_map_has_only_the_keys_that_apply():
    found = printed("inspect", FILES / "maps" / "well_house.json")
    assert set(found) == {"kind", "warnings", "title", "size", "walls", "doors", "lights", "rooms"}


def test_inspect_finds_a_bare_pictures_grid(tmp_path):
    (tmp_path / "art.png").write_bytes(png(43 * 14, 43 * 9, square=43))
    assert printed("inspect", tmp_path / "art.png")["size"] == [14, 9]


def test_inspect_for_people_keeps_warnings_apart():
    result = run("inspect", FILES / "party.csv")
    assert "long sword (1d8+1)" in result.stdout
    assert "Player" in result.stderr
    assert "Player" not in result.stdout


def test_a_battle_is_read_and_never_changed(battle_file, tmp_path):
    before = battle_file.read_bytes()
    found = printed("inspect", battle_file)
    assert (found["kind"], found["steps"], found["walls"]) == ("battle", 2, 2)
    assert (found["creatures"][0]["hp"], found["creatures"][0]["max_hp"]) == (14, 20)
    question = ("attack", "--by", "mira", "--on", "Goblin 1")
    assert printed("odds", battle_file, *question) == printed("odds", EXAMPLE, *question)
    assert run("render", battle_file, "--view", "gm", "--square", 4, "-o", battle_file).exit_code == 2
    assert battle_file.read_bytes() == before
    assert list(tmp_path.iterdir()) == [battle_file]


def test_odds_as_json(duel):
    assert printed("odds", duel("thac0"), "attack", "--by", "A 1", "--on", "B") == {
        "exact": True,
        "outcomes": {"hit": "1/2", "down": "1/4"},
        "damage": {"0": "1/2"} | {str(amount): "1/16" for amount in range(1, 9)},
    }


@pytest.mark.parametrize(
    ("rules", "words", "outcomes"),
    [
        ("thac0", ["attack", "--by", "A 1", "--with", "behind"], {"hit": "3/5", "down": "3/10"}),
        ("thac0", ["save", "--with", "breath"], {"saved": "7/20"}),
        ("dragon-warriors", ["attack", "--by", "A 1"], {"hit": "1/2", "wound": "31/80", "down": "31/80"}),
        ("delver", ["attack", "--by", "A 1"], {"scar": "1/6", "critical": "23/120"}),
        ("delver", ["attack", "--by", "A 1", "--by", "A 2"], {"scar": "7/36", "critical": "77/240"}),
        ("delver", ["attack", "--by", "A 1", "--with", "impaired"], {"scar": "1/4", "critical": "0"}),
    ],
)
def test_odds_worked_by_hand(duel, rules, words, outcomes):
    assert printed("odds", duel(rules), *words, "--on", "B")["outcomes"] == outcomes


@pytest.mark.parametrize(
    ("rules", "action", "outcome"),
    [
        ("dragon-warriors", "morale", "flee"),
        ("dragon-warriors", "fright", "dead"),
        ("dragon-warriors", "gaze", "met"),
        ("delver", "shenanigan", "success"),
    ],
)
def test_odds_with_no_damage(duel, rules, action, outcome):
    found = printed("odds", duel(rules), action, "--by", "A 1", "--on", "B")
    assert set(found) == {"exact", "outcomes"}
    assert 0 < Fraction(found["outcomes"][outcome]) < 1


def test_odds_for_people(duel):
    text = run("odds", duel("thac0"), "attack", "--by", "A 1", "--on", "B").stdout
    assert "hit 50% 1/2" in " ".join(text.split())
    assert "Mean damage: 2.25" in text


ATTACK = ("odds", EXAMPLE, "attack", "--by", "Mira", "--on", "Goblin 1")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["inspect", "missing.toml"], "missing.toml: there is no such file"),
        (["missing.toml"], "missing.toml: there is no such file"),
        (["inspect", FILES], "this is a folder"),
        (["inspect", EXAMPLE, "--rules", "dnd"], 'unknown rule set "dnd"'),
        (["inspekt", EXAMPLE], 'did you mean "inspect"?'),
        (["odds", EXAMPLE, "atack"], 'did you mean "attack"?'),
        (["odds", EXAMPLE, "attack", "--on", "Mira"], "attack needs --by"),
        (["odds", EXAMPLE, "attack", "--by", "Mira"], "attack needs --on"),
        (["odds", EXAMPLE, "attack", "--by", "Myra", "--on", "Goblin 1"], 'did you mean "Mira"?'),
        (["odds", EXAMPLE, "save", "--on", "Mira"], "death"),
        (["odds", EXAMPLE, "save", "--on", "Mira", "--with", "wand", "--with", "spell"], "cannot both apply"),
        ([*ATTACK, "--with", "behnd"], 'did you mean "behind"?'),
        ([*ATTACK, "--with", "light-cover", "--with", "heavy-cover"], "cannot both apply"),
        (["odds", FILES / "party.csv", "attack"], "an encounter or a battle is needed"),
        (["render", FILES / "party.csv", "--view", "gm", "-o", "x.png"], "no map to draw"),
    ],
)
def test_bad_input_exits_2_with_one_message(words, message):
    result = run(*words)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


@pytest.mark.parametrize("view", ["gm", "player"])
def test_render_is_exactly_the_maps_size(qapp, tmp_path, view):
    assert run("render", EXAMPLE, "--view", view, "--square", 7, "-o", tmp_path / "out.png").exit_code == 0
    assert read_header((tmp_path / "out.png").read_bytes()).pixels == (140, 84)


def test_version_imports_nothing_heavy():
    result = process("--version", PYTHONPROFILEIMPORTTIME="1")
    assert result.stdout.split() == [b"battleboard", __version__.encode()]
    assert not any(name in result.stderr for name in (b"numpy", b"PySide6", b"msgspec"))


def test_an_ascii_console_and_no_qt():
    result = process("inspect", FILES / "party.csv", PYTHONIOENCODING="cp866", PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0
    # On Windows the program always writes UTF-8.
    assert ("Zoë".encode() if sys.platform == "win32" else b"Zo\\xeb") in result.stdout
    assert b"PySide6" not in result.stderr


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    result = process("inspect", EXAMPLE, stdout=writer)
    os.close(writer)
    assert result.stderr == b""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display():
    result = process(DISPLAY="", WAYLAND_DISPLAY="", QT_QPA_PLATFORM="")
    assert result.returncode == 2
    assert b"there is no display" in result.stderr


def test_the_python_names(duel):
    assert all(callable(getattr(battleboard, name)) for name in battleboard.__all__)
    contents = battleboard.load(str(duel("thac0")))
    assert battleboard.odds(contents, "attack", by="A 1", on="B").outcomes["hit"] == Fraction(1, 2)
    with pytest.raises(battleboard.BadInput):
        battleboard.load("missing.toml")
