from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from battleboard.storage import backups
from battleboard.storage.backups import Backup
from battleboard.storage.battle_file import last_good_backup
from tests.storage.playing import small_game, write_notes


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
