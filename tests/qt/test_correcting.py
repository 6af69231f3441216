"""Correcting the past through the log panel, with real input."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from battleboard.qt.panels.log.panel import LogPanel
from tests.corrections.test_correct import REAL, SWORD
from tests.qt.test_action_budgets import at_most
from tests.rules.scripted_battle import Bout, foe, hero


@pytest.fixture
def log(gm):
    """Mira has missed Goblin 1 with a 6, and then each goblin has had its turn."""
    goblins = [foe(f"Goblin {n}", (3, n), hp=4, fearless=True, attacks=SWORD) for n in (1, 2, 3)]
    gm.open(Bout("thac0", hero(hp=14, attacks=SWORD), *goblins, **REAL).start().end_turn(rolls=[1, 9]))
    for target, *dice in [("Goblin 1", "6"), ("Mira", "15", "5"), ("Mira", "2"), ("Mira", "3")]:
        gm.click(target)
        for typed in dice:
            gm.type(typed)
    return gm.main.findChild(LogPanel)


def click_line(gm, log, text):
    row = next(row for row in range(log.model.rowCount()) if log.model.text(row).startswith(text))
    log.list.scrollTo(index := log.model.index(row))
    point = log.list.viewport().mapTo(gm.main, log.list.visualRect(index).center())
    QTest.mouseClick(gm.window, Qt.MouseButton.LeftButton, pos=point)
    gm.settle()


def test_a_die_from_three_turns_ago_is_corrected_in_four_actions(gm, log):
    with at_most(4):
        click_line(gm, log, "Goblin 1 hits Mira")
        gm.push("Correct")
        gm.type("9")
        assert log.correction.preview.text() == "Mira has 14, not 9."
        assert gm.health("Mira") == 9
        gm.press("Return")
    assert gm.health("Mira") == 14 and "Correction: Goblin 1's d20 (attack) is 9, not 15" in gm.log
    assert not log.correction.isVisible()
    gm.ctrl("Z")
    assert gm.health("Mira") == 9


def test_a_modifier_asks_for_the_damage_that_is_newly_needed(gm, log):
    click_line(gm, log, "Mira misses")
    gm.push("Correct")
    gm.type("+4")
    assert (gm.question.who, gm.question.why) == ("Mira", "damage")
    gm.type("8")
    assert "Goblin 1 dies in round 1." in log.correction.preview.text()
    gm.press("Escape")
    assert (gm.health("Goblin 1"), log.correction.isVisible()) == (4, False)


def test_the_last_step_can_be_struck_out_and_a_bad_face_is_refused(gm, log):
    click_line(gm, log, "Goblin 3 misses")
    gm.push("Correct")
    gm.type("21")
    assert gm.refusals == ["d20 shows 1 to 20, not 21"]
    gm.push("Strike out")
    gm.push("Accept")
    assert gm.acting == ["Goblin 3"]
