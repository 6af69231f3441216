import os
import shutil
from contextlib import closing

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from battleboard import api
from battleboard.core.commands.maps import AddMap, OpenMap
from battleboard.qt.controller import RulesController
from battleboard.qt.fields.editor import FieldEditor
from battleboard.qt.fields.row_dialog import RowDialog
from battleboard.qt.window.map_tabs import MapTabs
from battleboard.space.terrain import Terrain
from battleboard.storage import backups
from battleboard.storage.battle_file import BattleFile
from tests.formats.encounter_files import FILES
from tests.qt.board.driver import BARE, CTRL, LEFT
from tests.qt.gm_driver import Gm
from tests.storage.scripted_game import log_of, small_game, write_notes

not_on_windows = pytest.mark.skipif(os.name == "nt", reason="Windows does not replace an open file")


@pytest.fixture
def path(gm, tmp_path):
    """A named battle is open, with its hero selected and every group of the sheet unfolded."""
    game = small_game()
    game.save_as(tmp_path / "night.battle")
    gm.controller.open(game)
    gm.settle()
    gm.click(game.battle.map.creatures[0].at)
    for group in gm.main.workspace.sheet.groups:
        if not group.opened:
            gm.button(group.title, group).click()
    gm.settle()
    return game.file.path


def editor(within, key):
    return next(each for each in within.findChildren(FieldEditor) if each.field.key == key)


def start_typing(widget, text):
    widget.setFocus()
    QTest.keyClick(widget.window().windowHandle(), "a", CTRL)
    for character in text:
        QTest.keyClick(widget.window().windowHandle(), character)


def hero_in(path):
    with BattleFile.open(path, read_only=True) as file:
        return file.battle_at(file.cursor).maps[0].creatures[0]


def choose_in_dialog(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 1)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(path)])


def from_menu(gm, label):
    """As a click in the menu bar does it, which leaves the keyboard in the editor."""
    next(menu_item for menu_item in gm.main.menus.available() if menu_item.label.startswith(label)).run()
    gm.settle()


@pytest.mark.parametrize("key", ["S", "W", "Q"])
@pytest.mark.parametrize("field", ["notes", "name"])
def test_text_being_typed_is_kept_on_save_close_and_quit(gm, path, field, key):
    start_typing(editor(gm.main, field), "Owes money")
    gm.ctrl(key)
    assert getattr(hero_in(path), field) == "Owes money"


@pytest.mark.parametrize(
    "menu_item", ["Delver", "Add a blank map", "another map", "another creature", "a drop"]
)
def test_text_being_typed_is_kept_on_turning_to_something_else(gm, path, menu_item):
    gm.controller.submit(AddMap("Cellar", Terrain()))
    gm.controller.submit(OpenMap(0))
    gm.click(hero_in(path).at)
    start_typing(editor(gm.main, "notes"), "Owes money")
    if menu_item == "another map":
        tabs = gm.main.findChild(MapTabs)
        QTest.mouseClick(tabs, LEFT, BARE, tabs.tabRect(1).center())
    elif menu_item == "another creature":
        gm.click(gm.controller.game.battle.map.creatures[1].at)
    elif menu_item == "a drop":
        gm.drop(FILES / "maps" / "well_house.json")
    else:
        from_menu(gm, menu_item)
    gm.settle()
    assert hero_in(path).notes == "Owes money"


@pytest.mark.parametrize(("menu_item", "name"), [("Save as", "b.battle"), ("Encounter file", "b.toml")])
def test_text_being_typed_is_in_the_file_that_is_written(gm, path, monkeypatch, menu_item, name):
    choose_in_dialog(monkeypatch, out := path.with_name(name))
    start_typing(editor(gm.main, "notes"), "Owes money")
    from_menu(gm, menu_item)
    assert api.load(out).creatures[0]["notes"] == "Owes money"


def test_a_row_being_written_in_its_own_window_is_kept_on_closing(gm, path):
    editor(gm.main, "attacks").new.click()
    gm.activate(form := gm.main.findChild(RowDialog))
    start_typing(editor(form, "name"), "Ladle")
    gm.activate(gm.main)
    gm.ctrl("W")
    assert gm.controller.game is None and hero_in(path).sheet.attacks[-1].name == "Ladle"


def test_refused_text_is_neither_called_saved_nor_dropped_without_asking(gm, path):
    start_typing(editor(gm.main, "ac"), "tough")
    gm.ctrl("S")
    assert "is not saved" in gm.refusals[-1]
    gm.ctrl("W")
    assert gm.controller.game is not None and "refused" in gm.news
    gm.push("Go on without it")
    assert gm.controller.game is None


@not_on_windows
def test_the_next_launch_and_the_stale_file_both_offer_the_rescue_copy(gm, qtbot, path):
    shutil.copy(path, older := path.with_name("older"))
    write_notes(gm.controller.game, "before")
    older.replace(path)
    write_notes(gm.controller.game, "after")
    gm.controller.check_file()
    gm.ctrl("Q")
    assert "rescue copy" in api.load(path).warnings[0]
    later = Gm(qtbot, RulesController())
    later.main.opener.resume()
    assert "last played in a rescue copy" in later.news
    later.drop(path)
    assert "night.battle lacks steps" in later.news
    later.push("Open the rescue copy")
    assert later.log.split() == ["before", "after"]
    assert "This is a rescue copy" in later.main.notices.save_problem.text.text()
    later.drop(path)
    later.push("Keep to this file")
    later.ctrl("W")
    later.drop(path)
    assert (later.news, later.controller.game.file.path) == ("", path)


def test_a_moved_battle_has_its_backups_in_the_menu(gm, tmp_path):
    with closing(small_game()) as game:
        backups.make(game.file.path)
    gm.drop(game.file.path.rename(tmp_path / "moved.battle"))
    gm.qtbot.waitUntil(
        lambda: any(menu_item.menu == "File/Backups" for menu_item in gm.main.menus.available())
    )


def test_an_import_names_an_encoding_other_than_utf8(gm, tmp_path):
    (path := tmp_path / "a.toml").write_text(
        'rules = "thac0"\n[[creature]]\nname = "José"', encoding="cp1252"
    )
    gm.drop(path)
    assert gm["José"] and "Windows-1252" in gm.news and "save the file as UTF-8" in gm.news
    (path := tmp_path / "party.csv").write_text("Name,HP,AC\nJosé,4,5\n", encoding="utf-16")
    assert "UTF-16" in api.load(path, "thac0").warnings[0]


@pytest.mark.parametrize(("typed", "logged"), [("The door was ajar", ["The door was ajar"]), ("2d6", [])])
def test_a_note_for_the_log_is_kept_on_closing_but_dice_are_not_rolled(gm, path, typed, logged):
    start_typing(gm.main.workspace.log.note, typed)
    gm.ctrl("W")
    with BattleFile.open(path) as file:
        assert log_of(file) == logged
