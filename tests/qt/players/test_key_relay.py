"""Where the players' window has the keyboard, as on Wayland, the GM's keys still work."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.qt.board.driver import CTRL
from tests.rules.scripted_battle import Bout, foe, hero


@pytest.fixture
def typing_there(gm, qtbot, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    gm.open(Bout("thac0", hero(), foe(hp=9))).click("Goblin")
    gm.press("F5")
    players = gm.main.projection.placement.window
    qtbot.waitUntil(lambda: players.windowHandle().isExposed() and gm.main.isActiveWindow())
    gm.activate(players)
    assert players.isActiveWindow()
    return gm


def test_shortcuts_and_typing_reach_the_gms_window(typing_there):
    gm, screen_state = typing_there, typing_there.main.projection.screen_state
    gm.press("B")
    assert not screen_state.curtain
    gm.type("-6")
    assert gm["Goblin"].sheet.hp.now == 3
    gm.ctrl("Z")
    assert gm["Goblin"].sheet.hp.now == 9
    gm.press("F5")
    assert not gm.main.projection.placement.is_open


def test_a_letter_typed_into_one_of_the_gms_boxes_is_no_shortcut(typing_there):
    gm = typing_there
    gm.ctrl("J")
    gm.type("bribe")
    assert "bribe" in gm.log
    assert gm.main.projection.screen_state.curtain


def test_no_key_opens_a_window_from_there(typing_there):
    gm = typing_there
    before = {each for each in QApplication.topLevelWidgets() if each.isVisible()}
    gm.press("F1", "F2", "Menu")
    gm.press("K", "Comma", "Slash", held=CTRL)
    assert {each for each in QApplication.topLevelWidgets() if each.isVisible()} == before
    shared = {action.text() for action in gm.main.projection.placement.window.actions()}
    assert "Curtain" in shared
    assert not any(text.startswith(("Save", "Open or import", "Quit", "Paste")) for text in shared)
