import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from battleboard.errors import BadInput
from battleboard.game import Game
from battleboard.storage import backups
from battleboard.storage.battle_file import BattleFile
from battleboard.storage.lock import InUse
from battleboard.storage.untitled import ORIGIN, later_rescue_copy, untitled_folder
from tests.storage.scripted_game import log_of, small_game, write_notes

not_on_windows = pytest.mark.skipif(os.name == "nt", reason="Windows does not replace an open file")


def saved_log(path):
    with BattleFile.open(path, read_only=True) as file:
        return log_of(file)


@pytest.mark.parametrize("name", ["Finale.battle", "Untitled battle 2030-01-02 03.04.battle", None])
def test_save_as_leaves_a_battle_that_the_user_named_among_the_untitled(tmp_path, name):
    with closing(small_game()) as game:
        named = untitled_folder() / name if name else game.file.path
        game.save_as(named)
        write_notes(game, "kept")
    with closing(Game.open(named)) as game:
        assert not game.untitled
        game.save_as(tmp_path / "other.battle")
    assert saved_log(named) == ["kept"]


@pytest.mark.parametrize("has_origin", [True, False], ids=["today", "release"])
@pytest.mark.parametrize("renamed", ["", "Finale.battle", "Finale 2030-01-02 03.04.battle"])
def test_an_untitled_battle_moves_unless_it_was_renamed_by_hand(tmp_path, has_origin, renamed):
    with closing(small_game()) as game:
        if not has_origin:
            game.remember(ORIGIN, None)
    path = game.file.path.rename(untitled_folder() / renamed) if renamed else game.file.path
    with closing(Game.open(path)) as game:
        game.save_as(tmp_path / "other.battle")
    assert path.exists() == bool(renamed)


def test_save_as_onto_a_link_to_the_open_file_deletes_nothing(tmp_path):
    with closing(small_game()) as game:
        path = game.file.path
        (tmp_path / "link.battle").hardlink_to(path)
        game.save_as(tmp_path / "link.battle")
        write_notes(game, "kept")
    assert saved_log(path) == saved_log(tmp_path / "link.battle") == ["kept"]


def test_save_as_replaces_only_a_battle_and_backs_that_up_first(tmp_path):
    (notes := tmp_path / "notes.battle").write_bytes(b"the plot")
    with closing(small_game()) as old:
        old.save_as(path := tmp_path / "old.battle")
        write_notes(old, "replaced")
    with closing(small_game()) as game:
        with pytest.raises(BadInput, match="is not a battle"):
            game.save_as(notes)
        game.save_as(path)
    assert notes.read_bytes() == b"the plot"
    assert (saved_log(path), saved_log(backups.listed(path)[0].path)) == ([], ["replaced"])


@not_on_windows
def test_a_file_replaced_by_identical_bytes_is_played_on_and_stays_locked(tmp_path):
    with closing(small_game()) as game:
        game.save_as(path := tmp_path / "synced.battle")
        for note in ("one", "two"):
            os.replace(shutil.copy(path, tmp_path / "download"), path)  # noqa: PTH105
            write_notes(game, note)
        assert (game.save_problem, game.file.path) == ("", path)
        with pytest.raises(InUse):
            Game.open(path)
    assert saved_log(path) == ["one", "two"]
    assert not list(untitled_folder().iterdir())


@not_on_windows
@pytest.mark.parametrize("mishap", ["replaced by an older copy", "moved"])
def test_a_rescue_copy_and_its_stale_file_both_say_so_until_save_as(tmp_path, mishap):
    with closing(small_game()) as game:
        game.save_as(path := tmp_path / "named.battle")
        shutil.copy(path, older := tmp_path / "older")
        write_notes(game, "before")
        stale = path.rename(tmp_path / "moved.battle") if mishap == "moved" else older.replace(path)
        write_notes(game, "after")
    assert later_rescue_copy(stale) == game.file.path
    assert later_rescue_copy(game.file.path) is None
    with closing(Game.open(game.file.path)) as game:
        assert "rescue copy" in game.save_problem and "named.battle" in game.save_problem
        game.save_as(stale)
    with closing(Game.open(stale)) as game:
        assert (game.save_problem, log_of(game.file), later_rescue_copy(stale)) == (
            "",
            ["before", "after"],
            None,
        )


def test_the_lock_holds_after_this_process_has_read_the_folder_that_it_is_in(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    script = "import sys, pathlib, battleboard.storage.lock as l; l.BattleLock(pathlib.Path(sys.argv[1]))"
    with closing(small_game()) as game:
        (lock,) = folder.iterdir()
        # Qt's file dialog opens each file that it lists, to learn its type.
        lock.open("rb").close()
        other = subprocess.run(
            [sys.executable, "-c", script, game.file.path], capture_output=True, check=False
        )
    assert b"open in another Battleboard" in other.stderr
