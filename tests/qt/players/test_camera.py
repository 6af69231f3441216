import math

import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QTransform

from battleboard.core.commands.creatures import EditCreature
from battleboard.core.commands.fight import EndTurn
from battleboard.core.commands.moves import Move
from battleboard.qt.controller import RulesController
from battleboard.qt.players.preferences import ScreenPreferences
from tests.qt.players.driver import GamingTable, skirmish
from tests.rules.scripted_battle import Bout, foe, hero


def choose(table, box, text):
    assert box.findText(text) >= 0
    while box.currentText() != text:
        table.qtbot.keyClick(
            box, Qt.Key.Key_Down if box.findText(text) > box.currentIndex() else Qt.Key.Key_Up
        )


def enter(table, box, text):
    box.setFocus()
    box.selectAll()
    table.qtbot.keyClicks(box, text)
    table.qtbot.keyClick(box, Qt.Key.Key_Return)


def test_it_fits_what_is_known_and_not_the_whole_map(table):
    table.play(skirmish(size=(60, 40), walls=[(10, 0, 10, 12), (0, 12, 10, 12)]))
    choose(table, table.panel.camera, "Fit what is known")
    assert table.screen_state.outline().contains(QRectF(0, 0, 10, 12))
    assert table.screen_state.outline().height() < 16


def test_in_a_fight_too_wide_to_hold_it_glides_to_whoever_acts(table):
    table.controller.motion.set_speed("normal")
    table.play(Bout("dragon-warriors", hero(), foe(at=(50, 30)), size=(60, 40)).start())
    choose(table, table.panel.camera, "Follow the action")
    for _ in range(2):
        table.settle()
        was = table.screen_state.camera.viewpoint
        table.controller.submit(EndTurn())
        assert table.screen_state.camera.viewpoint == was
        table.settle()
        shown = table.screen_state.camera.viewpoint.squares(table.screen_state.canvas)
        for creature in table.controller.map_state.creatures.values():
            acting = creature in table.controller.map_state.acting()
            assert shown.contains(QPointF(*creature.centre)) == acting


def test_where_it_rests_tells_nothing_of_what_was_behind_the_curtain(table):
    bout = table.play(Bout("thac0", hero(), foe(at=(12, 8), hidden=True), size=(40, 30)))
    innocent = table.screen_state.camera.target
    table.press(Qt.Key.Key_B)
    table.controller.submit(EditCreature(bout.ids("Goblin"), "hidden", False))
    assert table.screen_state.camera.target != innocent
    table.controller.submit(EditCreature(bout.ids("Goblin"), "hidden", True))
    table.press(Qt.Key.Key_B)
    assert table.screen_state.camera.target == innocent


def test_a_stored_choice_of_camera_is_kept(controller, qtbot):
    controller.settings.set("players_screen", {"camera": "fit"})
    assert GamingTable(qtbot, controller).projection.preferences.camera == "fit" != ScreenPreferences().camera


def test_it_follows_the_gm_from_where_the_board_already_is(table):
    gm_view_moved = QRectF(2, 3, 6, 4)
    table.controller.ui_state.gm_view_moved.emit(gm_view_moved)
    table.play(skirmish())
    choose(table, table.panel.camera, "Follow the GM")
    assert table.screen_state.outline().contains(gm_view_moved)
    assert table.screen_state.outline().height() < 7
    table.controller.ui_state.gm_view_moved.emit(gm_view_moved.translated(0, 5))
    assert table.screen_state.outline().contains(gm_view_moved.translated(0, 5))


@pytest.mark.parametrize(("typed", "inches"), [("43", 43), ("27.5", 27.5), ("27,5", 27.5)])
def test_true_scale_comes_from_the_diagonal(table, typed, inches):
    table.play(skirmish())
    choose(table, table.panel.camera, "True scale")
    enter(table, table.panel.scale.diagonal, typed)
    inch = math.hypot(*table.window.screen().size().toTuple()) / inches
    assert table.screen_state.camera.viewpoint.scale == pytest.approx(inch)
    assert not table.panel.scale.diagonal.hasFocus()
    enter(table, table.panel.scale.square, "1.5")
    assert table.screen_state.camera.viewpoint.scale == pytest.approx(1.5 * inch)


def test_the_ruler_is_matched_even_over_the_curtain(table):
    table.projection.displays.toggle()
    curtain = table.seen()
    choose(table, table.panel.camera, "True scale")
    table.click(table.panel.scale.ruler)
    assert table.seen() != curtain
    inch = table.screen_state.inch
    table.click(table.panel.scale.longer)
    assert inch < table.screen_state.inch < inch * 1.005
    table.click(table.panel.scale.shorter)
    assert table.screen_state.inch == pytest.approx(inch)
    table.click(table.panel.scale.ruler)
    assert table.seen() == curtain


def test_true_scale_moves_only_when_panned_and_by_whole_squares(table):
    bout = table.play(skirmish())
    choose(table, table.panel.camera, "True scale")
    before = table.screen_state.outline()
    table.controller.submit(Move(((bout["Mira"].id, (8, 9)), (bout["Aldric"].id, (8, 10))), True))
    table.press(Qt.Key.Key_F5)
    table.press(Qt.Key.Key_F5)
    table.press(Qt.Key.Key_B)
    assert table.screen_state.outline() == before
    table.click(table.panel.scale.pans["right"])
    table.press(Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    assert table.screen_state.outline() == before.translated(1, 1)
    table.click(table.panel.scale.centre)
    assert table.screen_state.outline().center() == QPointF(8, 10)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_turning_turns_every_pixel(table, turns):
    table.play(skirmish())
    table.window.resize(400, 400)
    table.projection.prefer(camera="scale", square_inches=0.5)
    upright = table.seen()
    choose(table, table.panel.turns, table.panel.turns.itemText(turns))
    assert table.seen() == upright.transformed(QTransform().rotate(90 * turns))


def test_each_control_changes_the_picture_and_is_remembered(table, qtbot):
    table.play(skirmish())
    for box in table.panel.switches.values():
        before = table.seen()
        qtbot.keyClick(box, Qt.Key.Key_Space)
        assert table.seen() != before, box.text()
    before = table.seen()
    qtbot.keyClick(table.panel.lift, Qt.Key.Key_PageUp)
    assert table.seen() != before
    choose(table, table.panel.camera, "Fit what is known")
    next_week = GamingTable(qtbot, RulesController())
    wanted = ScreenPreferences("fit", party_tokens=False, cards=False, grid=False, labels=True, lift=0.2)
    assert next_week.projection.preferences == wanted


def test_damaged_preferences_give_the_usual_ones(controller, qtbot):
    controller.settings.set("players_screen", {"square_inches": 0, "diagonals": {"TV": 0}})
    assert GamingTable(qtbot, controller).projection.preferences == ScreenPreferences()
