import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QApplication

from battleboard.core.command import Command
from battleboard.core.commands.creatures import AdjustHealth, SetCondition
from battleboard.core.commands.fight import StartFight
from battleboard.core.commands.lights import SetDarkness
from battleboard.core.commands.maps import (
    AddMap,
    BringParty,
    EditMap,
    EditTerrain,
    OpenMap,
    PaintFog,
    RemoveMap,
)
from battleboard.core.commands.moves import Move
from battleboard.core.creature import Condition
from battleboard.formats.maps.imported_map import ImportedMap
from battleboard.game import Game
from battleboard.qt import controller as controller_module
from battleboard.qt.files.map_import import add_map
from battleboard.qt.notice import Notice
from battleboard.qt.painting.board_painter import BoardPainter
from battleboard.space import terrain_editing
from battleboard.space.terrain import Terrain
from tests.qt.players.driver import skirmish
from tests.rules.scripted_battle import Bout, foe, hero
from tests.views.dungeon import rooms

Key = Qt.Key


def wound(table, bout, name="Mira"):
    assert table.controller.submit(AdjustHealth(bout.ids(name), -1))


def curtain_of(table):
    table.projection.displays.toggle()
    return table.seen()


def broken(*arguments):
    raise RuntimeError("broken")


def test_f5_opens_it_behind_the_curtain_and_closes_it(table):
    empty = curtain_of(table)
    table.press(Key.Key_F5)
    assert table.window is None
    table.controller.open(Game.start(skirmish(title="The lich waits").battle))
    table.press(Key.Key_F5)
    assert table.window.isVisible()
    assert table.seen() == empty
    assert "lich" not in table.window.windowTitle()
    assert table.window.cursor().shape() == Qt.CursorShape.BlankCursor
    refuses_focus = table.window.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    assert not refuses_focus, "Windows would give it no taskbar button"
    table.press(Key.Key_B)
    assert table.seen() != empty
    table.press(Key.Key_B)
    assert table.window.grab().toImage() == empty, "it falls at once"


def test_nothing_is_built_while_it_is_closed(table, monkeypatch):
    built = []
    monkeypatch.setattr(controller_module, "player_view", lambda *arguments: built.append(arguments))
    bout = skirmish()
    table.controller.open(Game.start(bout.battle))
    wound(table, bout)
    table.projection.prefer(camera="scale")
    assert not built


def test_one_display_brings_a_warning_and_an_offer(table, qtbot):
    table.controller.open(Game.start(skirmish().battle))
    table.press(Key.Key_F5)
    assert "mirroring" in table.news
    assert QApplication.activeModalWidget() is None
    assert not table.window.isFullScreen()
    table.reply("Turn this display into the player view")
    assert table.window.isFullScreen()
    assert table.screen_state.curtain
    qtbot.waitUntil(table.window.isActiveWindow)
    qtbot.keyClick(table.window, Key.Key_B)
    assert not table.screen_state.curtain


@pytest.mark.parametrize("key", [Key.Key_Escape, Key.Key_F5])
def test_the_gm_comes_back_from_the_player_view(table, qtbot, key):
    table.projection.displays.open_here()
    qtbot.waitUntil(table.window.isActiveWindow)
    qtbot.keyClick(table.window, key)
    assert table.window is None
    qtbot.waitUntil(table.main.isActiveWindow)


def test_closing_the_window_itself_closes_the_screen(table):
    table.play(skirmish())
    table.window.close()
    assert not table.projection.placement.is_open
    assert table.panel.state.text().startswith("Closed")


def test_a_full_screen_window_is_closed_and_not_only_hidden(table):
    """On macOS a hidden one leaves a black Space."""
    table.projection.displays.open_here()
    window, closed = table.window, []
    window.closeEvent = closed.append
    table.projection.displays.close()
    assert closed


def test_another_battle_drops_the_curtain_and_ends_a_freeze(table):
    curtain = curtain_of(table)
    table.play(skirmish())
    table.press(Key.Key_Z)
    table.controller.open(Game.start(skirmish("delver").battle))
    assert table.seen() == curtain
    assert not table.projection.secrecy.frozen


@pytest.mark.parametrize("fault", [(controller_module, "player_view"), (BoardPainter, "paint")])
def test_any_error_drops_the_curtain_and_the_gm_is_told(table, qtbot, monkeypatch, fault):
    curtain = curtain_of(table)
    bout = table.play(skirmish())
    with monkeypatch.context() as patch:
        patch.setattr(*fault, broken)
        wound(table, bout)
        assert table.seen() == curtain
        qtbot.waitUntil(lambda: "curtain has fallen" in table.news)
    wound(table, bout)
    assert table.seen() == curtain, "it stays down until the GM raises it"
    table.press(Key.Key_B)
    assert table.seen() != curtain
    assert not table.news


def test_a_freeze_holds_every_pixel_until_it_ends(table):
    bout = skirmish()
    table.play(bout.do(SetCondition(bout.ids("Aldric"), Condition("dying", timer=3600))))
    table.projection.prefer(camera="gm")
    table.click(table.panel.freeze)
    before = table.seen()
    wound(table, bout)
    table.controller.timers.tick()
    table.controller.ui_state.gm_view_moved.emit(QRectF(1, 1, 4, 4))
    assert table.seen() == before
    assert "frozen" in table.news
    table.press(Key.Key_Z)
    assert table.seen() != before
    assert not table.news


def test_ending_a_freeze_leaves_other_news_alone(table):
    table.play(skirmish())
    table.press(Key.Key_Z)
    table.controller.notice_posted.emit(Notice("A picture cannot be shown"))
    table.press(Key.Key_Z)
    assert table.news == "A picture cannot be shown"


class DieOfFright(Command, frozen=True):
    who: int

    def label(self, map_state):
        return "Fright"

    def run(self, scene):
        SetCondition((self.who,), Condition("dead")).run(scene)
        scene.freezes = True


@pytest.mark.parametrize("reply", ["Let it stand", "Undo it"])
def test_a_death_by_fright_waits_for_the_gm(table, reply):
    bout = table.play(skirmish("dragon-warriors"))
    before = table.seen()
    table.controller.submit(DieOfFright(bout["Mira"].id))
    wound(table, bout, "Aldric")
    assert table.seen() == before
    assert "have not seen that" in table.news
    table.reply(reply)
    stands = reply == "Let it stand"
    assert not table.projection.secrecy.frozen
    assert table.controller.map_state.named("Mira").has("dead") == stands
    assert (table.seen() != before) == stands


def test_undo_ends_that_freeze_but_not_the_gms_own(table):
    bout = table.play(skirmish("dragon-warriors"))
    for by_hand in (False, True):
        if by_hand:
            table.press(Key.Key_Z)
        table.controller.submit(DieOfFright(bout["Mira"].id))
        table.controller.undo()
        assert table.projection.secrecy.held is None
        assert table.projection.secrecy.frozen == by_hand


def test_letting_it_stand_leaves_the_gms_own_freeze(table):
    bout = table.play(skirmish("dragon-warriors"))
    table.press(Key.Key_Z)
    table.controller.submit(DieOfFright(bout["Mira"].id))
    table.reply("Let it stand")
    assert table.news == "The players' screen is frozen."


def haunted(table):
    """Nobody resists a fright on these dice."""
    return table.play(Bout("dragon-warriors", hero(), foe("Spectre", (8, 2), fright="d2+30")))


def test_a_real_fright_freezes_it_again_on_redo_until_it_has_been_let_stand(table):
    haunted(table)
    controller, before = table.controller, table.seen()
    controller.submit(StartFight())
    assert controller.map_state.named("Mira").has("dead")
    assert table.seen() == before
    table.reply("Undo it")
    assert not table.projection.secrecy.frozen
    controller.redo()
    assert table.seen() == before
    table.reply("Let it stand")
    after = table.seen()
    controller.undo()
    controller.redo()
    assert table.seen() == after != before
    assert not table.projection.secrecy.frozen


def test_another_step_in_place_of_an_undone_fright_does_not_freeze_it(table):
    bout = haunted(table)
    table.controller.submit(StartFight())
    table.controller.undo()
    wound(table, bout, "Mira")
    assert not table.projection.secrecy.frozen


def test_a_fright_while_it_is_closed_does_not_freeze_it_later(table):
    haunted(table)
    table.projection.displays.close()
    table.controller.submit(StartFight())
    table.projection.displays.toggle()
    assert not table.projection.secrecy.frozen


@pytest.mark.parametrize("how", [BringParty((3, 4)), OpenMap(1, show=True)])
def test_another_map_comes_behind_the_curtain(table, how):
    table.play(skirmish())
    before = table.seen()
    table.controller.submit(AddMap("The lair", rooms(darkness=False)))
    assert table.seen() == before
    table.controller.submit(how)
    assert table.screen_state.curtain
    table.reply("Raise the curtain")
    assert not table.screen_state.curtain
    assert "curtain" not in table.news


@pytest.mark.parametrize("darkness", [False, True])
def test_a_map_dropped_under_the_party_comes_behind_the_curtain_and_unexplored(table, darkness):
    table.play(Bout("thac0", hero(at=(3, 4), dark_vision=90), size=(30, 20), darkness=darkness))
    add_map(table.controller, ImportedMap(rooms(darkness=False)), "The lair")
    assert table.screen_state.curtain
    assert table.screen_state.view.board.lighting.darkness == darkness
    assert table.screen_state.view.board.known[2] < 8.5


def test_the_curtain_stays_up_while_the_same_map_is_edited_renamed_and_moved_up_the_list(table):
    table.play(skirmish())
    controller = table.controller
    controller.submit(AddMap("The lair", rooms()))
    controller.submit(BringParty((3, 4)))
    table.projection.secrecy.toggle_curtain()
    larger = terrain_editing.resize(rooms(), (25, 25))
    for command in (EditTerrain("Resize", larger), EditMap("The den", 5), OpenMap(0), RemoveMap()):
        assert controller.submit(command)
        assert not table.screen_state.curtain
    assert len(controller.game.battle.maps) == 1


def test_undo_back_to_what_they_have_seen_leaves_the_curtain_up(table):
    table.play(skirmish())
    for on in (True, False, True):
        table.controller.submit(SetDarkness(on))
    for _ in range(3):
        table.controller.undo()
        assert not table.screen_state.curtain


def test_the_gm_is_told_why_it_is_black(table):
    table.play(Bout("thac0", foe()))
    table.projection.secrecy.toggle_freeze()
    table.reply("Unfreeze")
    assert "see nothing yet" in table.news
    table.controller.submit(PaintFog((terrain_editing.rectangle((1, 1), (5, 5)),), covered=False))
    assert table.news == ""


def test_a_heros_timer_counts_down_and_a_monsters_is_not_passed_on(table):
    bout = skirmish()
    table.play(bout.do(SetCondition(bout.ids(["Mira", "Ogre"]), Condition("dying", timer=3600))))
    table.controller.timers.pause(True)
    before = table.seen()
    table.controller.timers.tick()
    assert table.screen_state.clocks == {("Mira", "dying"): 3599}
    assert table.seen() != before


def test_a_ping_shows_and_fades(table):
    table.play(skirmish())
    before = table.seen()
    table.controller.ui_state.pinged.emit(QPointF(5.5, 5.5))
    assert table.window.grab().toImage() != before
    assert table.seen() == before


def test_pings_and_looks_on_another_map_stay_there(table):
    outlines = []
    table.controller.ui_state.players_view_moved.connect(outlines.append)
    table.play(skirmish())
    table.projection.prefer(camera="gm")
    before = table.seen()
    assert outlines[-1].contains(QRectF(0, 0, 10, 12))
    table.controller.submit(AddMap("Cellar", Terrain((8, 8))))
    table.controller.submit(OpenMap(1))
    table.controller.ui_state.gm_view_moved.emit(QRectF(1, 1, 4, 4))
    table.controller.ui_state.pinged.emit(QPointF(2, 2))
    assert table.screen_state.ping is None
    assert table.seen() == before
    assert outlines[-1].isNull()
    assert "another map" in table.panel.state.text()


def test_the_outline_goes_with_the_curtain_and_the_window(table):
    outlines = []
    table.controller.ui_state.players_view_moved.connect(outlines.append)
    table.play(skirmish())
    for key in (Key.Key_B, Key.Key_B, Key.Key_F5):
        table.press(key)
    assert [outline.isNull() for outline in outlines] == [False, True, False, True]


def test_a_hero_stays_on_the_screen_in_the_dark(table):
    bout = table.play(skirmish("thac0", foe("Bat", (6, 6)), darkness=True))
    table.projection.prefer(camera="scale", cards=False)
    before = table.seen()
    assert table.controller.submit(Move(((bout["Mira"].id, (2, 3)),), True))
    assert table.seen() != before
