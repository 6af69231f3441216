"""Run by test_displays.py, on an X server whose monitors it adds and removes."""

import subprocess

import pytest
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from battleboard.core.commands.creatures import AdjustHealth
from battleboard.qt.players.window import PlayersWindow
from battleboard.qt.window.help_window import HelpWindow
from tests.qt.players.driver import skirmish


def xrandr(*arguments):
    subprocess.run(["xrandr", *arguments], check=True, capture_output=True)


def names():
    return {display.name() for display in QGuiApplication.screens()}


def plug(qtbot, name="TV", shape="1280/930x720/520+1366+0"):
    xrandr("--setmonitor", name, shape, "none")
    qtbot.waitUntil(lambda: name in names())


def unplug(qtbot, name="TV"):
    xrandr("--delmonitor", name)
    qtbot.waitUntil(lambda: name not in names())


class Sightings(QObject):
    """Every display that a players' window is shown, moved or painted on."""

    def __init__(self):
        super().__init__()
        self.displays = set()

    def eventFilter(self, watched, event):
        kinds = QEvent.Type.Show, QEvent.Type.Move, QEvent.Type.Paint
        if event.type() in kinds and isinstance(watched, PlayersWindow) and watched.isVisible():
            self.displays.add(watched.screen().name() if watched.x() >= 1366 else "Laptop")
        return False


@pytest.fixture
def sightings(table, qtbot):
    if "Laptop" not in names():
        xrandr("--setmonitor", "*Laptop", "1366/300x768/170+0+0", "screen")
        qtbot.waitUntil(lambda: names() == {"Laptop"})
    plug(qtbot)
    watcher = Sightings()
    QApplication.instance().installEventFilter(watcher)
    yield watcher
    QApplication.instance().removeEventFilter(watcher)
    for name in names() - {"Laptop"}:
        unplug(qtbot, name)


def test_it_hides_with_its_display_and_comes_back_as_it_was(table, qtbot, sightings):
    bout = table.play(skirmish())
    table.press(Qt.Key.Key_Z)
    before = table.seen()
    unplug(qtbot)
    assert table.window is None
    assert "Waiting" in table.panel.state.text()
    table.controller.submit(AdjustHealth(bout.ids("Mira"), -1))
    plug(qtbot)
    qtbot.waitUntil(lambda: table.window is not None)
    assert table.seen() == before
    table.press(Qt.Key.Key_Z)
    assert table.seen() != before
    assert table.main.isActiveWindow()
    assert sightings.displays == {"TV"}


def test_what_is_done_while_it_is_unplugged_is_not_announced(table, qtbot, sightings):
    bout = table.play(skirmish())
    table.controller.submit(AdjustHealth(bout.ids("Mira"), -1))
    unplug(qtbot)
    table.controller.submit(AdjustHealth(bout.ids("Goblin"), -2))
    plug(qtbot)
    qtbot.waitUntil(lambda: table.window is not None)
    assert table.screen_state.view.last.text == "Mira takes 1"


def test_a_window_that_was_never_placed_does_not_go_to_a_primary_tv(table, qtbot, sightings):
    unplug(qtbot)
    xrandr("--setmonitor", "*TV", "1280/930x720/520+1366+0", "none")
    qtbot.waitUntil(lambda: QGuiApplication.primaryScreen().name() == "TV")
    table.play(skirmish())
    manual = HelpWindow([], table.main)
    manual.turn_to("keys")
    # Otherwise a window manager would choose its place.
    assert manual.testAttribute(Qt.WidgetAttribute.WA_Moved)
    assert manual.geometry().right() < 1366
    manual.close()


def test_it_waits_for_its_own_display_and_not_for_a_mirror(table, qtbot, sightings):
    table.play(skirmish())
    unplug(qtbot)
    assert "display has gone" in table.news
    plug(qtbot, "Stranger")
    plug(qtbot, "TV", "1280/930x720/520+0+0")
    # It looks for its display again once the displays have settled.
    settling = table.projection.placement.findChild(QTimer)
    assert settling.isActive()
    qtbot.waitUntil(lambda: not settling.isActive())
    assert table.window is None
    assert "Laptop" not in sightings.displays


def test_it_fills_a_display_that_comes_back_at_another_resolution(table, qtbot, sightings):
    table.play(skirmish())
    unplug(qtbot)
    plug(qtbot, "TV", "1024/930x576/520+1366+0")
    qtbot.waitUntil(lambda: table.window is not None)
    assert table.window.geometry().getRect() == (1366, 0, 1024, 576)
    assert not table.screen_state.curtain
