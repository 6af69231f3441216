import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from unittest.mock import Mock

import pytest

from battleboard.game import Game
from battleboard.storage import backups
from battleboard.storage.backups import Backup
from battleboard.storage.battle_file import BattleFile, last_good_backup
from tests.storage.scripted_game import log_of, small_game, write_notes


def test_a_year_of_nightly_play_thins_to_the_latest_then_days_then_weeks():
    now = datetime(2030, 6, 30, 22, tzinfo=UTC)
    times = [now - timedelta(days=day, minutes=minute) for day in range(365) for minute in range(0, 60, 5)]
    kept = [backup.made for backup in backups.worth_keeping([Backup(Path(), made) for made in times])]
    assert kept[:5] == times[:5]
    assert [(now - made).days for made in kept[5:]] == [1, 2, 3, 4, 5, 6, 7, 14, 21]


def test_backups_rotate_on_disk_and_a_damaged_one_is_passed_over():
    with closing(small_game()) as game:
        path = game.file.path
        for number in range(8):
            write_notes(game, str(number))
            backups.make(path)
    made = backups.listed(path)
    assert len(made) == backups.LATEST_KEPT
    assert not backups.is_due(path)
    made[0].path.write_bytes(b"rubbish")
    assert last_good_backup(path) == made[1]


def played(path, *notes):
    """Add these notes to the battle at this path, or to a new one, with a backup after each."""
    with closing(Game.open(path) if path.exists() else small_game()) as game:
        game.save_as(path)
        for note in notes:
            write_notes(game, note)
            backups.make(path)
    return path


def last_notes(path):
    backups.inherit(path)
    notes = []
    for backup in backups.listed(path):
        with BattleFile.open(backup.path, read_only=True) as file:
            notes.append(log_of(file)[-1])
    return notes


@pytest.mark.parametrize("links", [True, False])
def test_backups_follow_a_battle_that_is_moved_and_renamed(tmp_path, monkeypatch, links):
    if not links:
        monkeypatch.setattr(Path, "hardlink_to", Mock(side_effect=OSError))
    played(tmp_path / "unrelated.battle", "other")
    moved = played(tmp_path / "a.battle", "one", "two").rename(tmp_path / "b.battle")
    assert last_notes(moved) == ["two", "one"]
    moved.write_bytes(b"")
    assert last_good_backup(moved) == backups.listed(moved)[0]


def test_copies_share_their_past_and_neither_gets_nor_thins_the_others_later_backups(tmp_path):
    original = played(tmp_path / "a.battle", "shared")
    copy = shutil.copy(original, tmp_path / "copy.battle")
    played(original, "original")
    assert last_notes(copy) == ["shared"]
    played(copy, *"abcdef")
    assert (last_notes(original), last_notes(copy)) == (["original", "shared"], [*"fedcb"])


def test_a_backup_that_the_release_filed_by_path_is_found_before_and_after_a_move(tmp_path, home):
    path = shutil.copy(
        Path(__file__).parents[1] / "files/battles/format-1-thac0.battle", tmp_path / "a.battle"
    )
    folder = home / "backups" / f"a-{sha256(bytes(path.resolve())).hexdigest()[:10]}"
    folder.mkdir(parents=True)
    old = shutil.copy(path, folder / "20260102-030405-000006.battle")
    assert last_good_backup(path).path == old
    Game.open(moved := path.rename(tmp_path / "b.battle")).close()
    assert last_good_backup(moved).path.read_bytes() == old.read_bytes()


def test_a_battle_destroyed_in_a_move_is_offered_the_backups_of_its_name(tmp_path):
    played(tmp_path / "a[1] b.battle", "another name")
    path = played(tmp_path / "a[1].battle", "one")
    (tmp_path / "stick").mkdir()
    (moved := tmp_path / "stick" / path.name).write_bytes(b"rubbish")
    assert backups.of_same_name(moved) == backups.listed(path) == [last_good_backup(moved)]
