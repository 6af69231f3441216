"""A waiting roll, and what other commands, Undo and Esc do to the dice already rolled."""

from pathlib import Path

import pytest

from battleboard.core.table import Caution
from battleboard.game import Game

ENCOUNTERS = Path(__file__).parents[1] / "files" / "rules"


@pytest.fixture
def ogres_turn(gm):
    """The heroes are surprised, and the Ogre's d20 is asked for. The Gorgon's turn comes next."""
    gm.drop(ENCOUNTERS / "avert-while-asked.toml")
    gm.push("Roll surprise")
    gm.type("1")
    gm.click("Balin")
    return gm


def avert(gm, percent):
    gm.controller.ui_state.select([gm["Balin"].id])
    gm.settle()
    gm.choose("Avert eyes", f"Avert eyes {percent}%")


# A 10 misses, but would hit if averting had cost Balin 6 Defence before the blow.
@pytest.mark.parametrize("face", ["19", "10"])
def test_averting_while_the_gaze_is_asked_keeps_the_ogres_turn(ogres_turn, face):
    gm = ogres_turn
    gm.type(face)
    assert (gm.question.why, gm.question.needs.target) == ("meet the gaze", 80)
    avert(gm, 30)
    assert (gm.question.why, gm.question.needs.target) == ("meet the gaze", 50)
    path = gm.controller.game.file.path
    gm.controller.open(None)
    gm.controller.open(Game.open(path))
    gm.type("51")
    assert "Ogre misses Balin" in gm.log and f"d20 {face};" in gm.log
    assert gm.acting == ["Gorgon"] and not gm["Balin"].has("petrified")


def test_averting_altogether_lets_the_waiting_turn_finish(ogres_turn):
    gm = ogres_turn
    gm.type("19")
    avert(gm, 80)
    assert (gm.question, gm.acting) == (None, ["Gorgon"])
    assert "Ogre misses Balin" in gm.log


def test_another_command_warns_before_it_throws_dice_away(ogres_turn):
    gm = ogres_turn
    gm.type("19")
    gm.command("End the fight")
    assert gm.question == Caution("This throws away dice already rolled: d20 19 (Ogre, to hit)")
    gm.press("Escape")
    assert gm.question.why == "meet the gaze"
    gm.command("End the fight")
    gm.press("Return")
    assert (gm.question, gm.map_state.fight) == (None, None)


def test_cancelling_says_which_dice_are_set_aside(ogres_turn):
    gm, told = ogres_turn, []
    gm.controller.announced.connect(told.append)
    gm.type("19")
    gm.press("Escape")
    assert told == ["Cancelled, and its dice are set aside: d20 19 (Ogre, to hit)"]


def test_undo_in_the_dice_box_takes_back_a_die_then_the_blow_then_a_step(ogres_turn):
    gm = ogres_turn
    gm.type("19")
    steps = gm.steps
    assert gm.bar.die.hasFocus()
    gm.ctrl("Z")
    assert gm.question.why == "to hit"
    gm.ctrl("Z")
    assert (gm.question, gm.steps) == (None, steps)
    gm.ctrl("Z")
    assert gm.steps == steps - 1


def test_undo_takes_back_typing_first(ogres_turn):
    gm = ogres_turn
    gm.press("7")
    gm.ctrl("Z")
    assert (gm.bar.die.text(), gm.question.why) == ("", "to hit")
