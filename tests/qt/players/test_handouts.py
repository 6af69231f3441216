"""Handouts reach the players' screen whole, and nothing else of the key comes with them."""

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, QSizeF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from battleboard import limits
from battleboard.core.commands.handouts import AddHandout, RenameHandout, ShowReadAloud
from battleboard.dungeon.rooms import AddRoom, EditRoom
from battleboard.game import Game
from battleboard.qt.players.handout_painter import fitted_text
from battleboard.rules import RULE_SETS
from battleboard.storage.battle_file import pictures_in
from battleboard.views.player_view import HandoutView
from tests.qt.board.driver import BARE, LEFT
from tests.qt.gm_driver import Actions
from tests.qt.players.driver import skirmish
from tests.qt.test_stairs import awake, show_players  # noqa: F401

READ = "Cold ashes, and *dice* on a barrel."


@pytest.fixture
def seal(tmp_path):
    Image.new("RGB", (400, 300), "#c02020").save(path := tmp_path / "the lich's true face.png")
    return path


def keyed(**room):
    return skirmish().do(AddRoom((4, 4), read=READ, **room))


def show_room(table):
    assert table.controller.submit(ShowReadAloud(table.controller.map_state.rooms[0].id))


def handouts_window(gm):
    gm.push("Handouts")
    gm.activate(window := gm.main.projection.handouts.window)
    return window


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_kept_handout_is_shown_in_two_actions_and_put_away_with_one_key(gm, key):
    screen = show_players(gm.open(skirmish(key).do(AddHandout("Letter", "Come alone."))))
    before = screen.view
    with Actions() as showing:
        gm.push("Show Letter", handouts_window(gm))
    assert (len(showing), screen.view.handout, screen.curtain) == (2, HandoutView("Come alone."), False)
    gm.activate(gm.main)
    with Actions() as leaving:
        gm.press("J")
    assert (len(leaving), screen.view) == (1, before)


def test_a_dropped_picture_is_shown_as_a_handout_in_two_actions_and_kept_in_the_file(gm, seal):
    screen = show_players(gm.open(skirmish()))
    with Actions() as actions:
        gm.drop(seal)
        gm.push("Show as a handout")
    assert (len(actions), len(gm.map_state.battle.maps), screen.curtain) == (2, 1, False)
    window = gm.main.projection.placement.window
    gm.qtbot.waitUntil(
        lambda: window.grab().toImage().pixelColor(window.rect().center()) == QColor("#c02020")
    )
    path = gm.controller.game.file.path
    gm.controller.open(None)
    gm.controller.open(game := Game.open(path))
    assert list(pictures_in(game.battle, game.picture).values()) == [seal.read_bytes()]


def test_handouts_are_written_dropped_renamed_and_removed_in_their_window(gm, seal, tmp_path):
    def titles():
        return [each.title for each in gm.map_state.battle.handouts]

    def drop(path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        how = Qt.DropAction.CopyAction, data, LEFT, BARE
        QApplication.sendEvent(window, QDragEnterEvent(QPointF(20, 20), *how))
        QApplication.sendEvent(window, QDropEvent(QPointF(20, 20), *how))

    window = handouts_window(gm.open(skirmish()))
    gm.click_on(window.text)
    gm.type("Speak, and enter.")
    gm.push("Add the text", window)
    drop(seal)
    (notes := tmp_path / "notes.png").write_text("not a picture")
    drop(notes)
    assert titles() == ["Speak, and enter.", "the lich's true face"] and "notes.png" in window.problem.text()
    first, second = window.rows.values()
    gm.click_on(first.name)
    gm.ctrl("A")
    gm.type("Riddle")
    gm.push("Remove the handout", second)
    assert titles() == ["Riddle"] and gm.map_state.battle.handout is None


def test_only_the_read_aloud_text_of_a_room_reaches_the_screen(table):
    seen = []
    for secrets in ({}, {"number": "13b", "title": "Lich's lair", "text": "A trap.", "treasure": "9 gp"}):
        table.play(keyed(**secrets))
        before = table.seen()
        show_room(table)
        seen.append((before, table.seen(), table.screen_state.view))
        assert not any(entry.line.player_text for entry in table.controller.game.file.entries())
    assert seen[0] == seen[1] and seen[0][0] != seen[0][1]
    assert table.screen_state.view.handout == HandoutView(READ)


def test_a_handouts_name_and_those_not_shown_never_reach_the_screen(table):
    table.play(skirmish())
    before = table.screen_state.view
    table.controller.submit(AddHandout("Villain", "It was the abbot."))
    assert table.screen_state.view == before
    table.controller.submit(AddHandout("Forgery", "All is well.", show=True))
    showing = table.screen_state.view, table.seen()
    table.controller.submit(RenameHandout(table.controller.game.battle.shown_handout, "The abbot's lie"))
    assert (table.screen_state.view, table.seen()) == showing


def test_an_edit_to_a_room_waits_until_it_is_shown_again_and_makes_no_second_handout(table):
    table.play(keyed())
    show_room(table)
    table.controller.submit(EditRoom(table.controller.map_state.rooms[0].id, read="Warm ashes."))
    assert table.screen_state.view.handout.text == READ
    show_room(table)
    assert [each.text for each in table.controller.game.battle.handouts] == ["Warm ashes."]


@pytest.mark.parametrize(
    ("hide", "news"), [("toggle_curtain", "behind the curtain"), ("toggle_freeze", "frozen")]
)
def test_the_curtain_and_the_freeze_hold_a_handout_back(table, hide, news):
    table.projection.displays.open_as_window()
    table.play(keyed())
    getattr(table.projection.secrecy, hide)()
    before = table.seen()
    show_room(table)
    assert table.seen() == before and news in table.news


def test_undo_cannot_bring_back_a_handout_that_the_players_never_saw(table):
    table.play(keyed())
    table.projection.secrecy.toggle_curtain()
    show_room(table)
    table.projection.handouts.put_away()
    table.projection.secrecy.toggle_curtain()
    table.controller.undo()
    assert table.screen_state.curtain


def test_markup_in_a_handout_stays_text_and_loads_no_file(themed, seal):
    text = fitted_text(
        f'<b>Hi</b> <img src="x"> ![a seal](<{seal}>)', QSizeF(900, 500)
    ).document.toPlainText()
    assert text.strip() == '<b>Hi</b> <img src="x"> [a seal]'


@pytest.mark.parametrize("room", [QSizeF(1112, 552), QSizeF(552, 1112)], ids=["wide", "tall"])
def test_text_of_any_allowed_length_fits_and_short_text_is_large(themed, room):
    paragraph = "The stair winds down into a cold that smells of old rain. " * 6 + "\n\n"
    texts = (
        "Turn back.",
        paragraph,
        paragraph * 8,
        (paragraph * 60)[: limits.HANDOUT_TEXT],
        "x" * 3000,
        "a\n" * 300,
    )
    pages = [fitted_text(text, room) for text in texts]
    assert all(each.fits and each.document.idealWidth() <= room.width() + 1 for each in pages)
    assert pages[0].size == 54 and pages[1].size >= 31 and pages[2].size >= 14
