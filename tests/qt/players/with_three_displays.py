"""Run by test_displays.py: a TV at 150% as the primary display, a laptop and a projector."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QMenu, QMessageBox, QWidget

from battleboard.qt.controller import RulesController
from tests.qt.players.driver import GamingTable, skirmish


def display(name):
    return next(each for each in QGuiApplication.screens() if each.name() == name)


def seat(table, name):
    table.main.windowHandle().setScreen(display(name))
    table.main.move(display(name).geometry().topLeft() + QPoint(40, 10))
    table.qtbot.waitUntil(lambda: table.main.screen() is display(name))
    return table


@pytest.mark.parametrize("gm", ["Laptop", "TV", "Projector"])
def test_it_fills_the_display_that_the_gm_is_not_on(table, qtbot, gm):
    seat(table, gm).press(Qt.Key.Key_F5)
    qtbot.waitExposed(table.window)
    players = table.window.screen().name()
    assert players != gm
    assert table.window.isFullScreen()
    assert table.window.geometry() == display(players).geometry()
    assert table.window.devicePixelRatioF() == display(players).devicePixelRatio()
    qtbot.waitUntil(table.main.isActiveWindow)
    assert not table.news


def test_the_gm_picks_a_display_and_it_is_remembered(table, qtbot):
    seat(table, "Laptop").press(Qt.Key.Key_F5)
    first = table.window.screen().name()
    qtbot.keyClick(table.panel.place, Qt.Key.Key_Down)
    second = table.window.screen().name()
    assert {first, second} == {"TV", "Projector"}
    assert table.panel.place.currentText() in ("TV (1920 × 1080)", "Projector (1024 × 768)")
    table.press(Qt.Key.Key_F5)
    next_week = seat(GamingTable(qtbot, RulesController()).show(), "Laptop")
    assert next_week.projection.displays.usual().name() == second


def test_a_square_is_an_inch_on_each_display_by_its_own_measure(table):
    seat(table, "Laptop").play(skirmish())
    table.projection.prefer(camera="scale")
    measures = {"TV": (55, 1920 / 47.937), "Projector": (80, 1024 / 64)}
    for name, (diagonal, _) in measures.items():
        table.projection.displays.open_on(display(name))
        table.projection.camera.calibrate(diagonal)
    for name, (_, pixels_to_an_inch) in measures.items():
        table.projection.displays.open_on(display(name))
        table.projection.secrecy.toggle_curtain()
        assert table.seen().width() / table.screen_state.outline().width() == pytest.approx(
            pixels_to_an_inch, 1e-4
        )


def test_choosing_the_same_display_again_keeps_it_working(table, qtbot):
    seat(table, "Laptop").play(skirmish())
    for _ in range(2):
        table.projection.displays.open_on(display("TV"))
        qtbot.wait(20)
    table.projection.camera.calibrate(55)
    assert table.projection.preferences.diagonals == {"TV": 55}


@pytest.mark.parametrize("kind", [QDialog, QMessageBox, QMenu])
@pytest.mark.parametrize("orphan", [True, False])
def test_dialogs_and_popups_open_on_the_gms_display(table, qtbot, kind, orphan):
    seat(table, "Laptop").projection.displays.open_on(display("TV"))
    popup = kind(None if orphan else table.main)
    if kind is QMenu:
        popup.addAction("Reveal the lich")
        popup.popup(QPoint(100, 100))
    else:
        popup.show()
    assert popup.screen() is display("Laptop")
    assert display("Laptop").geometry().contains(popup.geometry())
    popup.close()
    popup.deleteLater()


def test_a_window_that_is_already_on_that_display_is_brought_back(table):
    window = QWidget(seat(table, "Laptop").main, Qt.WindowType.Window)
    window.setGeometry(100, 100, 1200, 900)
    window.show()
    table.projection.displays.open_on(display("TV"))
    assert display("Laptop").geometry().contains(window.geometry())
