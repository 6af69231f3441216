"""H9: the hour of an untended delver, on the window's own clock."""

import pytest

from battleboard.core.commands.creatures import SetCondition
from battleboard.core.creature import Condition
from battleboard.qt.panels.turn_order.countdowns import ConditionCountdowns
from tests.qt.test_rule_sets import felled


@pytest.fixture
def dying(gm):
    """Only the test moves the clock on."""
    gm.controller.timers._clock.setInterval(10**9)
    felled(gm, "5", "9")
    return gm


def tick(gm, seconds):
    """As the clock would: not while it is stopped."""
    timers = gm.controller.timers
    for _ in range(seconds):
        if timers._clock.isActive():
            timers.tick()
    gm.settle()


def shown(gm):
    countdowns = gm.main.findChild(ConditionCountdowns)
    return countdowns.lines[0].text() if countdowns.isVisible() else ""


def reopen(gm):
    gm.ctrl("W")
    tick(gm, 30)
    gm.push("Continue")


def run_out(gm):
    """Three seconds stand in for the hour."""
    gm.controller.submit(SetCondition((gm["Mira"].id,), Condition("dying"), on=False))
    gm.controller.submit(SetCondition((gm["Mira"].id,), Condition("dying", timer=3)))
    tick(gm, 4)


def test_it_counts_and_can_be_paused(dying):
    tick(dying, 3)
    dying.push("Pause the timers")
    tick(dying, 5)
    assert shown(dying) == "59:57  Mira, dying"
    dying.push("Restart the timers")
    tick(dying, 2)
    assert shown(dying) == "59:55  Mira, dying"


@pytest.mark.parametrize("paused", [False, True])
def test_it_is_saved_and_stands_still_while_the_battle_is_closed(dying, paused):
    tick(dying, 3)
    if paused:
        dying.push("Pause the timers")
    reopen(dying)
    tick(dying, 1)
    assert shown(dying).startswith("59:57" if paused else "59:56")


def test_a_crash_costs_it_less_than_ten_seconds(dying):
    tick(dying, 12)
    _, elapsed = dying.controller.game.file.recall("timers", tuple[bool, dict[str, int]])
    assert list(elapsed.values()) == [10]


def test_tending_stops_it_and_an_undo_takes_it_up_where_it_was(dying):
    tick(dying, 5)
    dying.push("Tend")
    dying.click("Mira")
    assert shown(dying) == ""
    tick(dying, 5)
    dying.ctrl("Z")
    assert shown(dying).startswith("59:55")


def test_a_second_fall_has_a_whole_hour(dying):
    tick(dying, 5)
    dying.ctrl("Z")
    dying.click("Mira")
    dying.type("6")
    dying.type("19")
    assert shown(dying).startswith("60:00")


def test_when_it_runs_out_the_gm_confirms_the_death(dying):
    run_out(dying)
    assert "Mira" in dying.question.prompt
    assert not dying["Mira"].has("dead")
    dying.press("1")
    assert dying["Mira"].has("dead")
    assert shown(dying) == ""


def test_a_gm_who_cancels_the_death_is_given_a_little_time(dying):
    run_out(dying)
    dying.press("Escape")
    tick(dying, 1)
    assert dying.question is None
    tick(dying, 3)
    assert dying.question is not None
