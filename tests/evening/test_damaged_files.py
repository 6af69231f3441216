"""Damaged and vanishing files, met in the main window. An exception or a Qt warning fails any of these."""

import logging
import os
from collections import defaultdict
from random import Random

import pytest

from battleboard.game import Game
from battleboard.qt.controller import RulesController
from battleboard.qt.window.start_page import sample_path
from battleboard.storage import backups
from battleboard.storage.battle_file import BattleFile, last_good_backup
from battleboard.storage.settings import Settings
from battleboard.worker import stop_jobs
from tests.evening import input_events
from tests.evening.damaged_files import flipped, played_battle
from tests.qt.gm_driver import Gm
from tests.storage.scripted_game import log_of, small_game, wound, write_notes

_FLIPPED_COPIES = int(os.environ.get("FLIPPED_COPIES", "10"))
not_on_windows = pytest.mark.skipif(os.name == "nt", reason="Windows does not delete an open file")


def meddle(path, statement):
    with BattleFile.open(path) as file:
        file._database.execute(statement)


def browse(gm):
    """Undo, read the log from its top, search it, and make a step."""
    log = gm.main.workspace.log
    input_events.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    input_events.wheel(log.list.viewport(), log.list.viewport().rect().center(), 50)
    input_events.click(log.list.viewport())
    input_events.press("Ctrl+F", "A", "Return", "Ctrl+J", "X", "Return")
    assert gm.controller.player_view() is not None
    assert gm.controller.game.file.entries(gm.controller.game.file.line_count() - 1)[0].line.text == "x"


def test_a_battle_with_flipped_bytes_plays_or_says_why_not(gm, tmp_path, caplog):
    whole, opened = played_battle(tmp_path / "whole.battle"), 0
    for seed in range(_FLIPPED_COPIES):
        data = flipped(whole, Random(seed))
        (path := tmp_path / f"{seed}.battle").write_bytes(data)
        gm.controller.open(None)
        gm.drop(path)
        if gm.controller.game is None:
            assert path.name in gm.news and path.read_bytes() == data
        else:
            opened += 1
            browse(gm)
    assert 0 < opened < _FLIPPED_COPIES
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE state SET value = x'c1' WHERE key != 'cursor'",
        "UPDATE steps SET lines = 1 << 40, label = CAST(x'ff' AS TEXT) WHERE number < 8",
        "UPDATE lines SET text = x'00', tone = 'purple', player_sums = x'01' WHERE number > 0",
        "DELETE FROM state",
    ],
)
def test_damage_round_the_step_in_play_does_not_stop_play(gm, tmp_path, damage):
    played_battle(path := tmp_path / "a.battle")
    meddle(path, damage)
    gm.drop(path)
    assert gm.steps >= 8
    browse(gm)


def test_a_backup_is_offered_only_if_it_opens():
    game = small_game()
    game.close()
    good, bad = backups.make(game.file.path), backups.make(game.file.path)
    meddle(bad, "UPDATE steps SET snapshot = x'00'")
    assert last_good_backup(game.file.path).path == good


@not_on_windows
def test_a_file_deleted_after_the_last_step_is_rescued_before_the_window_closes(gm):
    gm.controller.open(game := small_game())
    write_notes(game, "the whole evening")
    game.file.path.unlink()
    gm.ctrl("Q")
    assert gm.main.isVisible() and "deleted" in gm.main.notices.save_problem.text.text()
    gm.ctrl("Q")
    assert not gm.main.isVisible()
    with BattleFile.open(game.file.path) as file:
        assert log_of(file) == ["the whole evening"]


@not_on_windows
def test_a_deleted_file_is_noticed_with_no_step_made(gm):
    gm.controller.open(game := small_game())
    game.file.path.unlink()
    gm.main._backup_scheduler.check()
    assert gm.main.notices.save_problem.isVisible() and game.file.path.exists()


@pytest.mark.parametrize("next_thing", [Game.check, lambda game: game.go_to(0)], ids=["check", "undo"])
def test_a_file_written_over_by_another_battle_never_takes_the_place_of_ours(tmp_path, next_thing):
    other = played_battle(tmp_path / "other.battle")
    game = small_game()
    wound(game, 3)
    ours, path = game.battle, game.file.path
    path.write_bytes(other)
    next_thing(game)
    game.close()
    assert "Earlier steps cannot be read" in game.save_problem and path.read_bytes() == other
    with BattleFile.open(game.file.path) as file:
        assert file.battle_at(file.cursor) == game.battle == ours


def test_the_gm_is_told_once_that_no_backup_can_be_made(gm, home):
    gm.controller.open(small_game())
    (home / "backups").write_text("in the way", encoding="utf-8")
    keeper = gm.main._backup_scheduler
    for expected in ("No backup could be made", ""):
        keeper.back_up()
        stop_jobs()  # It waits for the backup.
        keeper.check()
        assert gm.news[:23] == expected
        gm.main.notices.news.hide()


def test_no_backup_is_due_of_a_battle_that_has_been_saved_elsewhere(tmp_path):
    assert not backups.is_due(tmp_path / "gone.battle")


def test_a_second_copy_leaves_the_first_its_battle_and_its_settings(gm, qtbot):
    gm.controller.open(game := small_game())
    second = Gm(qtbot, RulesController())
    gm.controller.settings.set("board_labels", True)
    second.main.opener.resume()
    assert "open in another Battleboard" in second.news
    second.main.close()
    assert Settings().get("open", str, "") == str(game.file.path.resolve())
    assert Settings().get("board_labels", bool, False)


_ABSURD = {
    "number": -(10**30),
    "surrogate": "\udcff",
    "long": "/" + "AAAA" * 5000,
    "path": "x\0y",
    "names": ["", "\0", "Token"],
    "recent": [
        {"path": path, "title": "W" * 5000, "rules": "W" * 5000}
        for path in ("/" + "a" * 5000, "\0", __file__)
    ],
    "screen": {"camera": "scale", "display": "\0", "diagonals": {"": 5}, "anchor": ["", 10**30, -(10**30)]},
}


@pytest.mark.parametrize("value", _ABSURD.values(), ids=_ABSURD)
def test_every_setting_may_be_absurd(qtbot, themed, monkeypatch, value):
    monkeypatch.setattr(Settings, "_read", lambda self: defaultdict(lambda: value))
    gm = Gm(qtbot, RulesController())
    gm.main.opener.resume()
    assert gm.main.minimumWidth() < 1366
    gm.drop(sample_path("delver"))
    input_events.press("F5", "B", "Alt+Left", "Ctrl+B", "Space")
    while gm.controller.answer():
        pass
    assert gm.map_state.fight is not None and gm.main.menus.available()
    gm.main.close()


def test_damaged_library_entries_are_passed_over(gm, home):
    (folder := home / "library" / "thac0").mkdir(parents=True)
    good = (
        b'name = "Kept"\n[[creature]]\nname = "Kept"\nhp = "2d6"\nattacks = [{name = "axe", damage = "d8"}]\n'
    )
    for seed in range(60):
        data, chance = bytearray(good), Random(seed)
        data[chance.randrange(len(data))] = chance.choice(b'\0\xff"[]=.-9\n{,')
        (folder / f"{seed}.toml").write_bytes(data)
    odd = ["creature = [1]", "creature = [[]]", "name = []\n[[creature]]", "[[creature]]\nname = 1\nhp = inf"]
    for number, text in enumerate([*odd, "a = " + "[" * 5000, good.decode()]):
        (folder / f"odd{number}.toml").write_text(text, encoding="utf-8")
    (folder / "folder.toml").mkdir()
    gm.controller.open(small_game())
    gm.ctrl("B")
    library = gm.controller.library()
    assert len(library.problems) > 30 and "Kept" in [entry.name for entry in library.entries()]
