"""The Key tool and the Key tab, through the whole window."""

import multiprocessing
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from battleboard import limits
from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.commands.fight import StartFight
from battleboard.core.commands.moves import Move
from battleboard.dungeon.rooms import EditRoom
from battleboard.formats.encounter.reader import read_encounter
from battleboard.game import Game
from battleboard.qt.panels.add_creatures.creature_preview import CreaturePreview
from battleboard.qt.widgets.markdown_view import MarkdownView
from battleboard.qt.widgets.typing_in_progress import commit_typing
from battleboard.rules import RULE_SETS
from tests.formats.encounter_files import FILES

KEYED = (FILES / "keyed_rooms.toml").read_text(encoding="utf-8")
UNKEYED = KEYED[: KEYED.index("[[room]]")] + '[[creature]]\nname = "Orc"\nat = [12, 2]\n'
LAYOUT_WITH_NO_KEY = (
    "AAAA/wAAAAD9AAAAAgAAAAAAAADmAAACY/wCAAAAAfsAAAAUAFQAdQByAG4AIABvAHIAZABlAHIBAAAAAAAAAmMAAACrAP///gAA"
    "AAEAAAFUAAACY/wCAAAAAvsAAAAKAFMAaABlAGUAdAEAAAAAAAABMAAAAHkA///+/AAAATQAAAEvAAAAlgEAABj6AAAAAAIAAAAE"
    "+wAAAAYATABvAGcBAAAAAP////8AAAB8AP///vsAAAAQAEYAbwByAGUAYwBhAHMAdAEAAAAA//////////8A///++wAAABAAQgBl"
    "AHMAdABpAGEAcgB5AQAAAAD//////////wD///77AAAADgBQAGwAYQB5AGUAcgBzAQAAAAD//////////wD///4AAAMUAAACYwAA"
    "AAQAAAAEAAAACAAAAAj8AAAAAA=="
)


def opened(gm, text=KEYED, rules="thac0"):
    gm.controller.open(Game.start(read_encounter(text.replace('"thac0"', f'"{rules}"'), FILES).battle))
    gm.settle()
    return gm.main.workspace.key.panel


def in_front(gm, title):
    return not gm.main.workspace.docks[title].visibleRegion().isEmpty()


def listed(key):
    rooms = key.list.rooms
    items = map(rooms.topLevelItem, range(rooms.topLevelItemCount()))
    return [tuple(item.text(column) for column in range(3)) for item in items]


def keys(gm, text):
    for character in text:
        QTest.keyClick(gm.window, character)


def click_pin(gm, label):
    pin = next(pin for pin in gm.controller.board().pins if pin.label == label)
    QTest.mouseClick(
        gm.window,
        Qt.MouseButton.LeftButton,
        pos=gm.grid.mapTo(gm.main, gm.grid.camera.pixel(pin.at).toPoint()),
    )
    gm.settle()


def push(gm, key, name):
    key.page.scroller.ensureWidgetVisible(gm.button(name, key))
    gm.push(name, key)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_one_click_numbers_a_room_and_its_entry_is_ready_for_typing(gm, rules):
    key = opened(gm, UNKEYED, rules)
    assert gm.main.workspace.docks["Key"].isHidden()
    gm.press("Y")
    gm.click((3, 3))
    gm.click((13, 4))
    keys(gm, "Guard post")
    gm.press("Tab")
    gm.type("Cold **ashes**.")
    assert commit_typing() == []
    keys(gm, "Dice.")
    gm.push("Done", key)
    hall, post = gm.map_state.rooms
    assert (hall.label, post.label, post.title, post.read) == (
        "1",
        "2",
        "Guard post",
        "Cold **ashes**.\nDice.",
    )
    assert [pin.label for pin in gm.controller.board().pins] == ["1", "2"]
    assert (
        key.page.reading.read.toPlainText() == "Cold ashes.\nDice." and key.page.creatures.who.text() == "Orc"
    )
    gm.click((10, 6))
    assert len(gm.map_state.rooms) == 2 and key.page.entry == post.id


def test_an_outline_makes_a_room_where_there_are_no_walls_and_a_second_reshapes_it(gm):
    opened(gm, 'rules = "thac0"\n[map]\nsize = [20, 12]')
    gm.press("Y")
    gm.drag((2, 2), (4, 3), (5, 4))
    (room,) = gm.map_state.rooms
    assert gm.map_state.room_squares(room) == {(x, y) for x in range(2, 6) for y in range(2, 5)}
    gm.drag((1, 1), (4, 3), (6, 6))
    assert [len(gm.map_state.room_squares(each)) for each in gm.map_state.rooms] == [36]


def test_the_list_is_searched_by_number_words_and_creatures(gm):
    key = opened(gm)
    gm.ctrl("G")
    assert listed(key) == [("1", "Hall", ""), ("2", "Guard post", "Orc ×4"), ("3", "Den", "Rat")]
    for words, labels in (("dagger SILVER", ["2"]), ("rat", ["3"]), ("1", ["1", "2"]), ("zzz", [])):
        gm.ctrl("A")
        keys(gm, words)
        assert [row[0] for row in listed(key)] == labels
    gm.ctrl("A")
    gm.type("3")
    assert key.page.title.text() == "3. Den" and key.page.creatures.awareness["asleep"].isChecked()
    push(gm, key, "Alert")
    gm.push("Visited", key)
    assert (gm.map_state.rooms[2].awareness, gm.map_state.rooms[2].visited) == ("alert", True)


def test_opening_a_door_or_entering_opens_the_entry_and_leaves_the_keyboard_alone(gm):
    key = opened(gm)
    mira = gm["Mira"].id
    assert in_front(gm, "Key") and key.page.title.text() == "1. Hall" and gm.grid.hasFocus()
    gm.main.workspace.bring_up("Log")
    gm.click((7.999, 3.5))
    assert gm.terrain.doors[0].open and not in_front(
        gm, "Key"
    )  # Nobody is near, so the GM is only preparing.
    gm.ctrl("Z")
    gm.drag((3, 3), (7, 4))
    gm.click((7.999, 3.5))
    assert in_front(gm, "Key") and key.page.title.text() == "2. Guard post" and gm.grid.hasFocus()
    assert key.page.reading.read.isVisible() and not key.page.editing
    gm.controller.submit(Move(((mira, (18, 1)),), place=True))
    gm.settle()
    assert key.page.title.text() == "3. Den" and gm.grid.hasFocus()
    gm.controller.submit(StartFight())
    gm.settle()
    assert in_front(gm, "Log")


def test_entering_a_room_does_not_turn_the_page_under_typing(gm):
    key = opened(gm)
    click_pin(gm, "3")
    gm.push("Edit or read this entry", key)
    keys(gm, "Rat ")
    gm.controller.submit(Move(((gm["Mira"].id, (10, 1)),), place=True))
    keys(gm, "king's ")
    assert commit_typing() == [] and gm.map_state.rooms[2].title.replace("Den", "").strip() == "Rat king's"


def test_refused_typing_stays_in_its_box_until_it_is_mended_or_discarded(gm):
    key = opened(gm)
    click_pin(gm, "2")
    gm.push("Edit or read this entry", key)
    form = key.page.editor.form
    form.editors["text"].page.insertPlainText("x" * limits.ROOM_TEXT)
    click_pin(gm, "3")
    assert key.page.title.text() == "2. Guard post" and "50,000" in form.reasons["text"].text()
    assert commit_typing() == [form.editors["text"]]
    gm.push("Discard", key)
    assert form.editors["text"].page.toPlainText() == "The key is in the barrel."


def test_typing_outlives_an_undo_of_its_room(gm):
    key = opened(gm, UNKEYED)
    gm.press("Y")
    gm.click((3, 3))
    keys(gm, "Hall")
    gm.push("Undo")
    assert gm.map_state.rooms == () and key.page.isVisible()
    gm.push("Redo")
    assert commit_typing() == [] and gm.map_state.rooms[0].title == "Hall"


def test_an_old_note_is_edited_in_the_key_and_can_become_a_room(gm):
    key = opened(gm, UNKEYED.replace("[map]", '[map]\nnotes = [{ at = [12.5, 5.5], text = "A pit" }]'))
    gm.click((12, 5))
    assert key.page.note.toPlainText() == "A pit"
    gm.push("Edit or read this entry", key)
    gm.press("End")
    keys(gm, ", deep")
    gm.push("Done", key)
    assert [note.text for note in gm.terrain.notes] == ["A pit, deep"]
    gm.push("Edit or read this entry", key)
    push(gm, key, "Make it a room")
    (room,) = gm.map_state.rooms
    assert (room.label, room.text, gm.terrain.notes, gm["Orc"].room) == ("1", "A pit, deep", (), room.id)
    push(gm, key, "Remove from the key")
    assert gm.map_state.rooms == () and key.list.isVisible()


def test_a_dropped_dungeon_comes_with_its_key_and_keeps_it_in_another_game(gm):
    gm.drop(str(FILES / "maps" / "well_house.json"))
    gm.push("Play ")
    gm.ctrl("G")
    room, story = listed(gm.main.workspace.key.panel)
    assert room == ("1", "A purse under a flagstone.", "") and story[0] == ""
    assert gm.map_state.rooms[0].id < gm.map_state.battle.next_id


def drop_text(gm, text, square):
    data = QMimeData()
    data.setText(text)
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(gm.main, QDragEnterEvent(QPointF(gm.pixel(square)), *how))
    QApplication.sendEvent(gm.main, QDropEvent(QPointF(gm.pixel(square)), *how))
    gm.settle()


def test_creatures_placed_typed_or_dropped_in_a_room_belong_to_it(gm):
    key = opened(gm)
    gm.type("2 goblins")
    gm.click((21, 1))
    click_pin(gm, "3")
    gm.push("Edit or read this entry", key)
    key.page.creatures.add.box.setFocus()
    gm.type("3 skeletons")
    drop_text(gm, "4 orcs", (18, 6))
    drop_text(gm, "Tomb Hound: AC 6, HD 2+1, #AT 1, Dmg 1-8, THAC0 17", (18, 6))
    gm.push("Place", gm.main.findChild(CreaturePreview))
    assert key.page.creatures.who.text() == "Rat, Goblin ×2, Skeleton ×3, Orc ×4, Tomb Hound"
    drop_text(gm, "some words that are no creature", (18, 6))
    assert len(gm.map_state.creatures_of(gm.map_state.rooms[2])) == 11


def test_read_aloud_words_reach_the_players_in_one_action_and_nothing_else_does(gm):
    key = opened(gm)
    before = gm.controller.player_view()
    post = gm.map_state.rooms[1]
    gm.controller.submit(EditRoom(gm.map_state.rooms[0].id, "1b", "Secret", "Unread", "Trap", "Gold"))
    click_pin(gm, "2")
    assert gm.controller.player_view() == before and before.board.pins == ()
    push(gm, key, "Show the players")
    shown = repr(gm.controller.player_view())
    assert [handout.text for handout in gm.map_state.battle.handouts] == [post.read]
    assert not any(text in shown for text in (post.title, post.text, post.treasure))


def test_markdown_is_rendered_but_nothing_in_it_is_fetched_or_run(qtbot, themed, tmp_path):
    picture = QImage(400, 400, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(path := str(tmp_path / "red.png"))
    qtbot.addWidget(view := MarkdownView("Text"))
    view.show()
    view.show_markdown(f"---\nkept: yes\n---\n**Bold** ![a map]({path}) [door]({path}) <img src='{path}'>")
    text, html = view.toPlainText(), view.toHtml()
    assert "kept: yes" in text and f"Bold [a map] door <img src='{path}'>" in text
    assert "font-weight:700" in html and "<img" not in html and "href" not in html and view.height() < 400
    view.show_markdown("This long line was wrapped by an editor, and so it\nruns on.\nA ring\nA key")
    assert view.toPlainText().splitlines()[0].endswith("it runs on.") and view.toPlainText().count("\n") == 2
    view.show_markdown("- **a**\n" * 2000)
    assert view.toPlainText().startswith("- **a**")


def test_a_rooms_treasure_is_taken_once(gm):
    key = opened(gm)
    click_pin(gm, "2")
    push(gm, key, "Take the treasure")
    assert "The party takes 120 gp" in gm.log and not gm.button("Take the treasure", key).isEnabled()


def test_rooms_are_rated_in_the_background_until_stopped_and_go_stale_with_the_party(gm, qtbot, monkeypatch):
    monkeypatch.setattr("battleboard.qt.panels.key.ratings.RATING_FIGHTS", 12)
    key = opened(gm, KEYED.replace("count = 4", "count = 4\nhp = 60\nthac0 = 5"))
    gm.ctrl("G")
    gm.push("Rate the rooms", key)
    assert key.list.rate.text() == "Stop (2 left)"
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=120_000)
    gm.push("Rate the rooms", key)
    assert not key.ratings.waiting and not multiprocessing.active_children()
    gm.push("Rate the rooms", key)
    qtbot.waitUntil(lambda: not key.ratings.waiting, timeout=120_000)
    assert [row[2] for row in listed(key)] == ["", "Deadly, 0%", "Easy, 100%"] and gm.steps == 0
    gm.drag((3, 3), (5, 5))
    assert listed(key)[2][2] == "Easy, 100%" and key.list.rate.isHidden()
    gm.controller.submit(AdjustHealth((gm["Mira"].id,), -5))
    assert listed(key)[2][2] == "was easy, 100%" and not key.list.rate.isHidden()
    click_pin(gm, "3")
    assert (
        "of 12 fights" in key.page.creatures.rating.text() and "changed" in key.page.creatures.rating.text()
    )


def test_one_room_is_forecast_from_its_entry(gm, qtbot):
    key = opened(gm, KEYED.replace("count = 4", "count = 4\nhp = 60\nthac0 = 5"))
    click_pin(gm, "3")
    push(gm, key, "Forecast this room against the party")
    forecast = gm.main.workspace.docks["Forecast"].widget().panel
    assert in_front(gm, "Forecast") and forecast.subject.currentText() == "The party against room 3 (Den)"
    qtbot.waitUntil(lambda: "wins 100%" in forecast.headline.text(), timeout=120_000)
    gm.controller.submit(AdjustHealth((gm["Orc 1"].id,), -5))
    assert forecast.changed.isHidden()
    gm.controller.submit(AdjustHealth((gm["Mira"].id,), -5))
    assert not forecast.changed.isHidden()


def test_solo_shows_nothing_of_the_key(gm):
    key = opened(gm)
    click_pin(gm, "2")
    gm.controller.open(Game.start(replace(gm.map_state.battle, solo=True)))
    gm.press("Y")
    gm.ctrl("G")
    gm.controller.submit(Move(((gm["Mira"].id, (10, 1)),), place=True))
    gm.settle()
    assert gm.main.workspace.docks["Key"].isHidden() and gm.controller.board().pins == ()
    assert listed(key) == [] and key.page.entry is None and key.page.reading.text.toPlainText() == ""


def test_a_released_battles_note_is_still_there_and_can_be_rewritten(gm, tmp_path):
    path = Path(shutil.copy(FILES / "battles" / "format-1-delver.battle", tmp_path))
    gm.drop(str(path))
    before = gm.terrain.notes
    gm.ctrl("G")
    gm.type(" ".join(before[0].text.split()[:4]))
    key = gm.main.workspace.key.panel
    assert key.page.note.source == before[0].text
    gm.push("Edit or read this entry", key)
    keys(gm, "Mind! ")
    gm.ctrl("W")
    gm.drop(str(path))
    assert gm.terrain.notes == (replace(before[0], text=f"Mind! {before[0].text}"), *before[1:])


def test_a_layout_saved_before_there_was_a_key_gets_its_tab_beside_the_log(gm):
    gm.controller.settings.set("panels", LAYOUT_WITH_NO_KEY)
    opened(gm)
    docks = gm.main.workspace.docks
    assert in_front(gm, "Key") and docks["Key"] in docks["Log"].parent().tabifiedDockWidgets(docks["Log"])


def test_the_key_borrows_the_sheets_height_and_gives_it_back(gm):
    opened(gm)
    sheet = gm.main.workspace.docks["Sheet"]
    gm.qtbot.waitUntil(lambda: sheet.height() < 200)
    gm.main.workspace.bring_up("Log")
    gm.qtbot.waitUntil(lambda: sheet.height() > 250)
