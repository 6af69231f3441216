import pytest

from battleboard.storage.settings import Settings


@pytest.mark.parametrize(
    "damage", [b"", b"{", b"[1]", b"\xff\xfe\0", b"[" * 100_000, b'{"recent": 3, "a": "x"}']
)
def test_damaged_settings_give_the_defaults_and_can_be_written_again(home, damage):
    home.mkdir()
    (home / "settings.json").write_bytes(damage)
    settings = Settings()
    assert (settings.get("a", int, 5), settings.recent()) == (5, [])
    settings.set("a", 6)
    assert Settings().get("a", int, 5) == 6


def test_a_home_that_cannot_be_written_keeps_the_settings_for_this_run(home):
    home.write_text("a file, not a folder")
    settings = Settings()
    settings.set("a", 6)
    assert settings.get("a", int, 5) == 6


def test_recent_battles_are_newest_first_without_those_that_are_away(tmp_path):
    settings = Settings()
    for name in ("a", "b", "gone", "a"):
        (tmp_path / name).touch()
        settings.note_recent(tmp_path / name, name, "delver")
    (tmp_path / "gone").unlink()
    assert [recent.title for recent in Settings().recent()] == ["a", "b"]
