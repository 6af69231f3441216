from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox

from battleboard.core.commands.creatures import AdjustHealth
from tests.qt.players.driver import skirmish


def test_the_thumbnail_follows_the_battle_only_while_it_is_looked_at(table, qtbot):
    bout, thumbnail = table.play(skirmish()), table.panel.thumbnail
    qtbot.waitUntil(lambda: not thumbnail.picture.isNull())
    table.panel.hide()
    before = thumbnail.picture
    table.controller.submit(AdjustHealth(bout.ids("Mira"), -3))
    qtbot.waitUntil(lambda: not thumbnail.findChild(QTimer).isActive())
    assert thumbnail.picture is before
    table.panel.show()
    assert thumbnail.picture.toImage() != before.toImage()


def test_its_buttons_work_and_its_words_follow(table):
    table.play(skirmish())
    panel = table.panel
    assert panel.state.text().startswith("Live")
    for button, words in (
        (panel.freeze, "Frozen"),
        (panel.curtain, "The players see the curtain"),
        (panel.open, "Closed"),
    ):
        table.click(button)
        assert panel.state.text().startswith(words)


def test_it_fits_a_narrow_tab_and_leaves_the_keyboard_to_the_board(table, qtbot):
    table.play(skirmish())
    table.projection.camera.toggle_ruler()
    page = table.panel.widget()
    qtbot.wait(1)
    assert page.minimumSizeHint().width() <= 310
    for kind in (QAbstractButton, QComboBox, QAbstractSlider, QAbstractSpinBox):
        for control in page.findChildren(kind):
            if control.window() is table.main:
                assert control.accessibleName() or control.text()
                assert kind is QAbstractSpinBox or control.focusPolicy() == Qt.FocusPolicy.TabFocus
