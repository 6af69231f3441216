import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from battleboard.qt.panels.house_rules import HouseRulesPanel
from tests.qt.panels.driver import RULE_SETS, Key, click, host, play, press, retype
from tests.qt.window_activation import settle
from tests.rules.scripted_battle import hero


@pytest.fixture
def panel(qtbot, controller):
    play(controller, "delver", hero(hp=4))
    return host(qtbot, HouseRulesPanel(controller), 560, 620)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_option_is_explained_where_it_is_set(panel, controller, rules):
    play(controller, rules, hero(hp=4))
    settle()
    shown = {label.text() for label in panel.findChildren(QLabel) if label.isVisible()}
    assert {field.help for field in controller.map_state.rules.options} <= shown


def test_options_are_steps_that_can_be_undone(panel, controller):
    editors = panel.options.editors
    click(editors["facing"].check, QPoint(8, 8))
    editors["diagonals"].setFocus()
    press(Key.Key_Down)
    assert controller.game.battle.options == {"facing": True, "diagonals": "alternating"}
    controller.go_to(0)
    assert (editors["facing"].check.isChecked(), editors["diagonals"].combo.currentText()) == (False, "equal")


def test_the_scars_table_is_edited(panel, controller):
    first, second, *rest = controller.map_state.options.scars
    click(panel.options.editors["scars"].items[1].up)
    assert controller.map_state.options.scars == (second, first, *rest)


def test_the_title_and_the_maps_name_and_square(panel, controller):
    title, name, square = (editor.box for editor in panel.battle.editors.values())
    retype(title, "", Key.Key_Return)
    assert panel.battle.reasons["title"].text() == "A battle needs a title"
    retype(title, "Night raid", Key.Key_Return)
    retype(name, "Cellar", Key.Key_Return)
    retype(square, "10", Key.Key_Return)
    battle = controller.game.battle
    assert (battle.title, battle.map.name, battle.map.square, square.text()) == (
        "Night raid",
        "Cellar",
        10,
        "10 ft",
    )
