"""The expedition in the GM's window, worked by real input."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from battleboard.core.commands.fight import PassTime
from battleboard.qt.panels.question_bar.message_line import MessageLine
from battleboard.rules import RULE_SETS
from tests.dungeon.test_expedition import cellar, with_wanderers
from tests.qt.gm_driver import Actions
from tests.rules.scripted_battle import foe, hero

SHIFT = Qt.KeyboardModifier.ShiftModifier


def listed(gm):
    rows = gm.main.workspace.expedition.choice_list.rows
    return {name: row.accessibleDescription() for name, row in rows.items() if row.isVisible()}


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_dungeon_turn_with_torches_and_the_check_is_one_action_and_so_is_placing(gm, key):
    gm.open(with_wanderers(cellar(key, options={"wandering_chance": 6, "wandering_turns": 1})))
    burning, card = gm.map_state.named("Mira").light.seconds, gm.main.workspace.expedition.card
    with Actions() as actions:
        gm.press("C")
    assert len(actions) == 1 and gm.map_state.named("Mira").light.seconds == burning - 600
    assert gm.main.workspace.order.list.order.rows[0].label == f"torch {burning // 60 - 10} min"
    assert card.isVisible() and " away, and " in card.how.text()
    with Actions() as actions:
        gm.push("Place", card)
    assert len(actions) == 1 and gm.map_state.side("foes") and not card.isVisible()
    gm.press("C")
    count = len(gm.map_state.creatures)
    gm.push("Dismiss", card)
    assert not card.isVisible() and len(gm.map_state.creatures) == count


@pytest.mark.parametrize(
    ("name", "key", "held", "logged"),
    [
        ("Search", "S", SHIFT, "search: d6"),
        ("Listen", "L", SHIFT, "listen: d6"),
        ("Force the door", "F", SHIFT, "force: d6"),
        ("Pick the lock", "K", SHIFT, "pick the lock: d6"),
        ("Rest", "R", SHIFT, "The party rests"),
        ("Reaction", "M", SHIFT, "reaction: 2d6"),
    ],
)
def test_each_choice_is_one_click_or_one_key(gm, name, key, held, logged):
    gm.open(cellar("thac0", foe(at=(5, 2)), door="locked"))
    gm.push(name, gm.main.workspace.expedition)
    assert logged in gm.log
    gm.ctrl("Z")
    assert gm.controller.game.file.cursor == 0
    gm.press(key, held=held)
    assert logged in gm.log and gm.controller.game.file.cursor == 1


def test_the_rows_hold_still_and_give_way_to_the_turn_order_in_a_fight(gm):
    gm.open(cellar("thac0", foe(at=(1, 1)), at=(2, 2)))
    search, panel = gm.button("Search", gm.main.workspace.expedition), gm.main.workspace.order

    def height():
        return panel.height() - search.mapTo(panel, search.rect().center()).y()

    before = height()
    assert (listed(gm)["search"], listed(gm)["listen"]) == ("2 in 6", "no door")
    gm.drag((2, 2), (7, 2))
    gm.settle()
    assert listed(gm)["listen"] == "2 in 6" and height() == before
    gm.drag((7, 2), (2, 2))
    gm.press("Space")
    assert gm.map_state.fight and listed(gm) == {} and not gm.main.workspace.marching.isVisible()


def test_a_search_takes_a_real_die(gm):
    gm.open(cellar("thac0", secret=True, at=(3, 4), real_dice=("party",)))
    gm.press("S", held=SHIFT)
    assert gm.question.needs_text() == "needs 2 or less on the die (33.3%)"
    gm.type("2")
    message = gm.bar.findChild(MessageLine).text()
    assert "finds a secret door" in message and "d6 2; needs 2 or less" in message


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_gm_types_every_die_of_a_check(gm, key):
    gm.open(with_wanderers(cellar(key, options={"wandering_turns": 1}, real_dice=("foes",))))
    gm.press("C")
    for typed in ("1", "2", "5", "3 4", "6"):
        gm.type(typed)
    if gm.question:  # Delver rolls again, to tell the wary from the friendly.
        gm.type("6")
    card = gm.main.workspace.expedition.card
    assert card.who.text() == "Coming: Goblin ×5" and not gm.refusals
    assert card.how.text().startswith(gm.map_state.scale.show_squares(11))


def test_a_right_click_lets_the_gm_decide(gm):
    gm.open(cellar("thac0", secret=True, at=(3, 4), options={"search_chance": 0}))
    row = gm.button("Search", gm.main.workspace.expedition)
    QApplication.sendEvent(
        row, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, row.rect().center(), row.pos())
    )
    menu = QApplication.activePopupWidget()
    QTest.keyClick(menu, Qt.Key.Key_Down)
    QTest.keyClick(menu, Qt.Key.Key_Return)
    assert "finds a secret door" in gm.log


def test_the_party_follows_its_leader_once_it_moves_as_one(gm):
    def places():
        return [each.at for each in gm.map_state.side("party")]

    gm.open(cellar("thac0", hero("Tam", (1, 2)), hero("Bo", (0, 2)), hero("Far", (10, 2)), at=(2, 2)))
    gm.drag((2, 2), (3, 2))
    assert places() == [(3, 2), (1, 2), (0, 2), (10, 2)]
    gm.push("Move as one")
    with Actions() as actions:
        gm.drag((3, 2), (7, 2))
    assert len(actions) == 1 and places() == [(7, 2), (6, 2), (5, 2), (10, 2)]
    gm.drag((5, 2), (5, 4))
    assert places() == [(7, 2), (6, 2), (5, 4), (10, 2)]
    assert gm.main.workspace.marching.walked.text().startswith(gm.map_state.scale.show_squares(7))


def test_the_table_is_typed_and_a_mistake_loses_nothing(gm):
    gm.open(cellar("thac0"))
    gm.push("Wanderers")
    dialog = QApplication.activeModalWidget()
    QTest.keyClicks(dialog.lines, "1-2: 1d6 goblins")
    QTest.keyClick(dialog.lines, Qt.Key.Key_Return)
    QTest.keyClicks(dialog.lines, "4: an ogre")
    gm.click_on(dialog.keep)
    assert dialog.isVisible() and dialog.reading.text().startswith("Line 2: nothing comes on 3")
    QTest.keyClick(dialog.lines, Qt.Key.Key_Home)
    QTest.keyClicks(dialog.lines, "3-")
    assert dialog.reading.text() == "d4: Goblin, Ogre."
    gm.click_on(dialog.keep)
    assert [row.line for row in gm.map_state.battle.map.wanderers] == ["1-2: 1d6 goblins", "3-4: an ogre"]
    assert gm.main.workspace.expedition.check.accessibleDescription() == "1 in 6, in 2 turns"


def test_a_torch_is_offered_when_the_light_runs_low(gm):
    assert "light" not in listed(gm.open(cellar("thac0")))
    gm.open(cellar("thac0").do(PassTime(1800)))
    gm.push("Light a torch", gm.main.workspace.expedition)
    assert gm.map_state.named("Mira").light.seconds == 1800


def test_turned_off_the_panel_lists_creatures_and_time_can_still_be_passed(gm):
    gm.open(cellar("thac0", foe(at=(5, 2))))
    gm.command("Run the expedition")
    workspace = gm.main.workspace
    assert listed(gm) == {} and not (workspace.marching.isVisible() or workspace.expedition.check.isVisible())
    assert [row.name for row in workspace.order.list.order.rows] == ["Party", "Mira", "Foes", "Goblin"]
    gm.command("10 minutes")
    assert gm.map_state.battle.clock == 600
