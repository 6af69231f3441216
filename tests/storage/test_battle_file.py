import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from battleboard.core.commands.moves import Move
from battleboard.errors import BadInput
from battleboard.game import Game
from battleboard.storage import backups, schema
from battleboard.storage.battle_file import BattleFile, last_good_backup
from battleboard.storage.schema import DamagedBattle
from tests.storage.scripted_game import log_of, small_game, wound, write_notes

ROOT = Path(__file__).parents[2]


@pytest.fixture
def saved():
    game = small_game()
    wound(game, 7)
    write_notes(game, "one", "Robert'); DROP TABLE lines;--", "100% _Ünder_ the bridge")
    game.close()
    return game.file.path


def pragma(path, statement):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(f"PRAGMA {statement}").fetchone()


def test_the_file_says_what_it_is_and_has_no_side_files(saved):
    assert pragma(saved, "application_id") == (0x42746C42,)
    assert pragma(saved, "user_version") == (2,)
    assert pragma(saved, "journal_mode") == ("delete",)
    assert list(saved.parent.iterdir()) == [saved]


def test_a_commit_is_asked_to_reach_the_disk_itself(saved):
    with BattleFile.open(saved) as file:
        assert file._database.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert file._database.execute("PRAGMA synchronous").fetchone() == (3,)


def test_the_log_keeps_users_text_and_finds_it_in_any_case(saved):
    with BattleFile.open(saved) as file:
        assert log_of(file)[-2:] == ["Robert'); DROP TABLE lines;--", "100% _Ünder_ the bridge"]
        assert file.find("BRIDGE ünder") == file.find("%") == [3]
        assert file.find("bridge", players=True) == []


def test_terrain_and_fog_are_stored_once_however_many_steps_share_them():
    with closing(small_game()) as game:
        game.submit(Move(((1, (2, 3)),)))

        def parts():
            with closing(sqlite3.connect(game.file.path)) as database:
                return database.execute("SELECT count(*) FROM pieces").fetchone()[0]

        before = parts()
        write_notes(game, *"abcdef")
        assert parts() == before > 0
        assert game.file.battle_at(7) == game.battle
        assert game.file.battle_at(7).map.terrain.walls is game.file.battle_at(2).map.terrain.walls


def test_a_battle_that_is_open_is_refused_to_a_second_writer_but_can_be_read(saved):
    before = saved.read_bytes()
    with BattleFile.open(saved):
        with pytest.raises(BadInput, match="open in another Battleboard"):
            BattleFile.open(saved)
        with BattleFile.open(saved, read_only=True) as reader:
            assert reader.last == 4
    with BattleFile.open(saved) as again:
        assert again.last == 4
    assert saved.read_bytes() == before


def test_save_as_does_not_replace_a_battle_that_is_open_elsewhere(saved):
    with BattleFile.open(saved), closing(small_game()) as game:
        before = saved.read_bytes()
        with pytest.raises(BadInput, match="open in another Battleboard"):
            game.save_as(saved)
        assert saved.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("user_version = 3", "newer Battleboard, in format 3"),
        ("application_id = 7", "other program's database"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_and_not_touched(saved, change, message):
    pragma(saved, change)
    before = saved.read_bytes()
    with pytest.raises(BadInput, match=message) as refusal:
        Game.open(saved)
    assert not isinstance(refusal.value, DamagedBattle)
    assert saved.read_bytes() == before


@pytest.mark.parametrize("kept", [0, 50, 4096, 20_000])
def test_a_truncated_battle_is_left_alone_and_its_backup_plays_on(saved, kept):
    assert backups.make(saved)
    saved.write_bytes(before := saved.read_bytes()[:kept])
    with pytest.raises(DamagedBattle, match="damaged"):
        Game.open(saved)
    assert backups.make(saved) is None
    with closing(Game.restore(last_good_backup(saved).path)) as game:
        assert game.battle.map.creatures[0].sheet.hp.now == 7
        assert game.file.path != saved
    assert saved.read_bytes() == before


def test_damage_in_an_old_step_is_reported_when_it_is_reached(saved):
    with closing(sqlite3.connect(saved)) as database, database:
        database.execute("UPDATE steps SET snapshot = x'00ff' WHERE number = 1")
    with closing(Game.open(saved)) as game:
        with pytest.raises(DamagedBattle, match="the one in play is sound"):
            game.go_to(1)
        assert game.file.cursor == 4


def test_an_upgrade_follows_a_backup_and_reading_upgrades_only_a_copy(saved, monkeypatch):
    def shout(database):
        database.execute("UPDATE lines SET text = upper(text)")

    monkeypatch.setattr(schema, "FORMAT", 3)
    monkeypatch.setitem(schema.UPGRADES, 2, shout)
    before = saved.read_bytes()
    with BattleFile.open(saved, read_only=True) as file:
        assert "ONE" in log_of(file)
    assert saved.read_bytes() == before
    with BattleFile.open(saved) as file:
        assert "ONE" in log_of(file)
    assert pragma(saved, "user_version") == (3,)
    assert pragma(backups.folder_of(saved) / "format-2.battle", "user_version") == (2,)


def test_a_name_with_marks_that_mean_something_in_an_address(saved, tmp_path):
    path = shutil.copy(saved, tmp_path / "crypt #2 at 100% é.battle")
    with BattleFile.open(path) as file:
        assert file.last == 4


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_killed_at_200_random_moments_no_step_that_was_shown_is_lost(tmp_path):
    command = [sys.executable, "-m", "tests.storage.killed_writer", str(tmp_path), "200"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    assert "200 kills" in result.stdout
