"""Keys, wheels and arguments, as each system and keyboard layout sends them."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QApplication

from battleboard.qt import key_names, keyboard_layouts
from battleboard.qt.board import gestures
from tests.qt.board.driver import ALT, BARE, CTRL
from tests.rules.scripted_battle import Bout, foe, hero

CODES = {
    "linux": {"D": 40, "Z": 52, "W": 25, ",": 59},
    "win32": {"D": 0x44, "Z": 0x5A, "W": 0x57, ",": 0xBC},
    "darwin": {"D": 0x02, "Z": 0x06, "W": 0x0D, ",": 0x2B},
}
RESERVED = {
    "Windows": "Alt+Space Alt+Tab Alt+F4 Alt+Esc Ctrl+Esc F10 Shift+F10 Ctrl+Shift+0",
    "macOS": "Ctrl+Space Ctrl+Tab Ctrl+H Ctrl+M Ctrl+` Ctrl+? Ctrl+Shift+/ Ctrl+Shift+Q Ctrl+Alt+D"
    " Ctrl+F5 F11 Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5",
    "Linux": "Alt+F1 Alt+F2 Alt+F7 Alt+F8 Alt+` Ctrl+Alt+T Ctrl+Alt+L Ctrl+Alt+Left Ctrl+. Ctrl+;",
}


@pytest.fixture
def pretend(monkeypatch):
    def pretend(module, platform):
        system = type("System", (), {"platform": platform, "maxunicode": sys.maxunicode})
        monkeypatch.setattr(module, "sys", system)

    return pretend


@pytest.fixture(params=CODES)
def strike(request, pretend, qapp, gm):
    """Press the key at a US letter's place, on a layout that puts `typed` there."""
    pretend(keyboard_layouts, request.param)
    latin = keyboard_layouts.LatinKeys(qapp)
    qapp.focusWindowChanged.emit(gm.window)

    def strike(place, typed, held=BARE):
        code = CODES[request.param][place]
        scan, virtual = (code, 0) if request.param == "linux" else (0, code)
        event = QKeyEvent(QEvent.Type.KeyPress, ord(typed.upper()), held, scan, virtual, 0, typed)
        QApplication.sendEvent(gm.window, event)
        gm.settle()

    gm.open(Bout("thac0", hero(), foe()))
    yield strike
    latin.deleteLater()


def test_letter_keys_work_in_other_scripts_and_boxes_still_take_their_letters(gm, strike):
    for dark, undo in ("вя", "δζ", "גז", "يئ"):
        strike("D", dark)
        assert gm.terrain.darkness
        strike("Z", undo, CTRL)
        assert not gm.terrain.darkness
    gm.ctrl("J")
    strike("D", "в")
    strike("W", "'")
    assert QApplication.focusWidget().text() == "в'" and not gm.terrain.darkness
    strike("W", "'", CTRL)
    assert gm.controller.game is None


def test_a_latin_layout_goes_by_its_letters_and_not_by_their_places(gm, strike):
    for typed in "eéğ":
        strike("D", typed)
        assert not gm.terrain.darkness
    strike("W", "'", CTRL)
    strike("Z", "d")
    assert gm.terrain.darkness


def test_no_key_is_one_that_a_system_keeps_and_none_needs_fn_on_a_mac(gm, pretend):
    pretend(key_names, "darwin")
    menu_items = [menu_item for menu_item, _ in gm.main.menus.fixed if menu_item.key]
    reserved = [QKeySequence(key) for keys in RESERVED.values() for key in keys.split()]
    assert [
        menu_item.label for menu_item in menu_items if any(key in reserved for key in menu_item.keys)
    ] == []
    needing_fn = [QKeySequence(key) for key in ("Home", "End", *(f"F{number}" for number in range(1, 13)))]
    assert [menu_item.label for menu_item in menu_items if menu_item.keys[0] in needing_fn] == []


def test_the_players_screen_has_a_second_key(gm):
    gm.open(Bout("thac0", hero())).ctrl("P")
    assert gm.main.projection.placement.is_open


def test_hints_and_the_manual_say_cmd_on_a_mac(gm, pretend):
    pretend(key_names, "darwin")
    hints = []
    gm.controller.ui_state.hint_changed.connect(hints.append)
    gm.open(Bout("thac0", hero(), foe()).start().until("Mira")).point_at("Goblin")
    assert "Cmd-click selects" in hints[-1]
    gm.command("manual")
    page = gm.main.manual.page.toPlainText()
    assert "Cmd+K" in page and "Ctrl" not in page


def test_c_adds_a_corner_while_alt_is_held(gm):
    gm.open(Bout("thac0", hero())).press("M")
    gm.hold((5, 5), (8, 5))
    gm.press("C", held=ALT)
    gm.move((8, 9))
    assert gm.grid.tool_manager.tool.reading()[0].startswith("35 ft")
    gm.release((8, 9))


def zooms(gm, *steps):
    """Scroll by each (across, down, at this millisecond), and return which steps zoomed."""
    result, at = [], QPointF(gm.grid.rect().center())
    for across, down, when in steps:
        how = Qt.MouseButton.NoButton, BARE, Qt.ScrollPhase.NoScrollPhase, False
        event, before = QWheelEvent(at, at, QPoint(), QPoint(across, down), *how), gm.grid.camera.scale
        event.setTimestamp(when)
        QApplication.sendEvent(gm.grid, event)
        result.append(gm.grid.camera.scale != before)
    return result


def test_on_windows_a_fine_wheel_zooms_and_a_whole_trackpad_stroke_pans(gm, pretend):
    pretend(gestures, "win32")
    gm.open(Bout("thac0", hero()))
    assert all(zooms(gm, *((0, down, 1000) for down in (120, 15, -30, 40, 8, -60))))
    assert not any(zooms(gm, (0, 3, 2000), (0, 30, 2300), (0, 120, 2600), (15, 0, 4000), (0, 15, 4010)))
    assert zooms(gm, (0, 15, 5000)) == [True]
    gm.command("scrolling always zooms")
    assert zooms(gm, (0, 7, 6000)) == [True]


@pytest.mark.skipif(os.name == "nt", reason="Qt reads the real command line on Windows")
def test_qt_is_given_the_arguments_even_if_one_is_not_unicode():
    code = "from battleboard.qt.app import make_application; print(*make_application().arguments()[1:])"
    ran = subprocess.run(
        [sys.executable, "-c", code, "crypt.battle", b"caf\xe9"], capture_output=True, check=True
    )
    assert ran.stdout.split() == [b"crypt.battle", b"caf?"]
