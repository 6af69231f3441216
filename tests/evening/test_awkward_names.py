"""Whatever something is called, the name stays text and breaks no layout."""

import json
import os
import subprocess
import sys
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path

import pytest
from msgspec import msgpack
from msgspec.structs import replace
from openpyxl import Workbook
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from battleboard.core.commands.creatures import AddCreatures, SetCondition
from battleboard.core.commands.fight import ActNow, StartFight, WriteNote
from battleboard.core.commands.maps import AddMap, EditMap, OpenMap
from battleboard.core.commands.settings import SetRealDice, SetTitle
from battleboard.core.creature import Condition
from battleboard.core.sheet_fields import TextField
from battleboard.errors import BadInput
from battleboard.formats.encounter.writer import write_encounter
from battleboard.formats.log_export import html, markdown
from battleboard.formats.reader import read_file
from battleboard.game import Game, blank_battle
from battleboard.rules import RULE_SETS, rule_set
from battleboard.space.terrain import Terrain
from battleboard.storage.settings import Settings
from tests.evening import input_events
from tests.evening.awkward_names import AWKWARD, MARKUP
from tests.evening.markup_checks import markup_faults
from tests.qt.board.driver import RIGHT

_WEAPONS = {
    "dragon-warriors": lambda name: {"attacks": [{"name": name, "bypass": "d8", "damage": 4}]},
    "thac0": lambda name: {"attacks": [{"name": name, "damage": "d8"}]},
    "delver": lambda name: {"attacks": [{"name": name, "damage": "d8"}]},
}
_ALL_AT_ONCE = f"a & b {MARKUP} two\nlines {' '.join(AWKWARD)} a & b"


def as_read(name):
    return TextField("", "").read(name, None)


def named_game(rules, names):
    """A hero and a foe for each name, with everything about them called by it."""
    game = Game.start(replace(blank_battle(rules), seed=1))
    for row, name in enumerate(map(as_read, names)):
        effects = [{"name": name, "damage": "d6", "condition": name}]
        sheet = {"name": name, "hp": 30, "notes": name, "effects": effects, **_WEAPONS[rules](name)}
        game.submit(AddCreatures((sheet | {"side": "party", "at": (3, row + 1)},)))
        game.submit(AddCreatures((sheet | {"side": name, "at": (4, row + 1)},)))
        game.submit(SetCondition((2 * row + 1, 2 * row + 2), Condition(" ".join(name.lower().split()))))
        game.submit(WriteNote(name, True))
        game.submit(SetTitle(name))
    game.submit(EditMap(game.battle.title, game.battle.map.square))
    return game


def test_the_proofreader_sees_a_careless_label_and_button(qtbot):
    for widget in (QLabel(MARKUP), QPushButton("a & b"), QPushButton("W" * 400)):
        qtbot.addWidget(widget)
        widget.setMinimumSize(widget.sizeHint())
        widget.show()
        assert len(markup_faults()) == 1
        widget.hide()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_in_the_windows(gm, rules):
    controller, name, found = gm.controller, _ALL_AT_ONCE, set()
    controller.open(Game.start(blank_battle(rules)))
    gm.settle()
    board = gm.grid.width()

    def look():
        input_events.settle()
        found.update(markup_faults())
        if gm.grid.width() != board or gm.grid.height() < 400:
            found.add(f"the board is squeezed to {gm.grid.size()}")
        while QApplication.activePopupWidget():
            input_events.press("Esc")

    controller.open(named_game(rules, [name]))
    for command in (AddMap(as_read(name), Terrain()), OpenMap(0), StartFight(), SetRealDice(True, "party")):
        controller.submit(command)
        while controller.answer():
            pass
    controller.submit(ActNow(1))
    input_events.press("F5", "B")
    input_events.activate(gm.main)
    hero, foe = (gm.grid.camera.pixel(controller.map_state[n].centre).toPoint() for n in (1, 2))
    input_events.hover(gm.grid, foe)
    look()
    assert MARKUP not in input_events.ask_for_tooltip(gm.grid, foe)
    input_events.click(gm.grid, foe)
    look()
    while controller.answer():
        look()
    input_events.click(gm.grid, hero, RIGHT)
    look()
    bar = gm.main.menuBar()
    for title in bar.actions():
        if title.text() in ("File", "Creature", "Fight"):
            input_events.click(bar, bar.actionGeometry(title).center())
            look()
    gm.command("keep in my bestiary")
    look()
    for key in ("Ctrl+K", "Ctrl+Z", "Ctrl+B", "Ctrl+,"):
        input_events.press(key)
        look()
    controller.open(None)
    input_events.settle()
    assert sorted({*found, *markup_faults()}) == []


@pytest.mark.parametrize("rules", RULE_SETS)
def test_in_the_battle_file_and_the_encounter_writer(rules, tmp_path):
    game = named_game(rules, AWKWARD)
    game.close()
    again = Game.open(game.file.path)
    again.close()
    assert again.battle == game.battle
    write_encounter(tmp_path / "out.toml", game.battle, game.picture)
    back = read_file(tmp_path / "out.toml", None, 1).battle
    assert back.title == game.battle.title
    for ours, theirs in zip(game.battle.map.creatures, back.map.creatures, strict=True):
        for part in ("kind", "side", "sheet", "notes", "conditions"):
            assert getattr(theirs, part) == getattr(ours, part)


def test_in_the_exported_log():
    game = named_game("thac0", AWKWARD)
    lines = [entry.line for entry in game.file.entries()]
    game.close()
    tags, words, page = set(), [], HTMLParser()
    page.handle_starttag, page.handle_data = lambda tag, _: tags.add(tag), words.append
    page.feed(html(MARKUP, lines))
    assert not tags & {"b", "img"}
    # Only the invisible characters that set a direction may differ.
    shown = "".join(words).replace("\N{LEFT-TO-RIGHT MARK}", "")
    assert all(as_read(name).replace("\N{RIGHT-TO-LEFT OVERRIDE}", "") in shown for name in AWKWARD)
    assert MARKUP not in markdown(MARKUP, lines)


def run(*arguments, **environment):
    command = [sys.executable, "-m", "battleboard", *map(str, arguments)]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | environment, timeout=120, check=False
    )
    assert b"Traceback" not in done.stderr
    return done


def test_on_the_command_line_even_in_an_ascii_console(tmp_path):
    game = named_game("thac0", AWKWARD)
    game.save_as(path := tmp_path / "=1+1 & {0} %s 🐉 תנין #'.battle")
    game.close()
    creatures = json.loads(run("inspect", path, "--json").stdout)["creatures"]
    assert [each["name"] for each in creatures] == [each.name for each in game.battle.map.creatures]
    table = run("inspect", path, PYTHONIOENCODING="ascii")
    assert table.returncode == 0 and MARKUP.encode() in table.stdout and b"\x07" not in table.stdout
    assert run("render", path, "--view", "gm", "-o", tmp_path / "out.png").returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has names that are not text")
def test_a_file_whose_name_is_not_utf_8_opens_and_is_remembered(gm, tmp_path):
    source = tmp_path / os.fsdecode(b"caf\xe9.dd2vtt")
    source.write_bytes((Path(__file__).parents[1] / "files" / "maps" / "cropped_cellar.dd2vtt").read_bytes())
    gm.main.opener.open_path(source)
    gm.settle()
    assert gm.controller.game.battle.title == "Caf\ufffd"
    assert gm.controller.save_as(kept := source.with_suffix(".battle"))
    assert Settings().recent()[0].path == Settings().get("open", str, "") == str(kept.resolve())
    assert run("inspect", source).returncode == run("inspect", kept, "--json").returncode == 0


def _workbook():
    sheet = (book := Workbook()).active
    sheet.append(["Name", "HP", "Side", "Conditions"])
    sheet.append(["half _xD83D_ a pair", 5, "_xD83D_", "_xD83D_"])
    book.save(data := BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "Name,HP,Side\nhalf \ud83d a pair,5,\ud83d\n".encode("utf-16", "surrogatepass"),
        "Name,HP,Side\nhalf \ud83d a pair,5,\ud83d\n".encode("utf-8", "surrogatepass"),
        b'rules = "thac0"\ntitle = "half \\ud83d"\n',
        rb'{"title": "half \ud83d", "rects": [{"x": 0, "y": 0, "w": 3, "h": 3}], "doors": []}',
        _workbook(),
    ],
    ids=["utf-16", "utf-8", "toml", "json", "xlsx"],
)
def test_half_a_surrogate_pair_in_a_file_is_refused_or_can_be_stored(tmp_path, data):
    (path := tmp_path / "given").write_bytes(data)
    try:
        found = read_file(path, rule_set("thac0"), 1)
    except BadInput as error:
        assert "given" in str(error)
    else:
        assert msgpack.encode([block.record for block in found.blocks])
