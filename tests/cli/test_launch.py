import sys
from pathlib import Path

import pytest

from battleboard import cli


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """What the quick way to the window was given."""
    files = []
    monkeypatch.setattr(cli, "open_window", files.append)
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.chdir(tmp_path)
    return files


@pytest.mark.parametrize(("words", "file"), [([], None), (["crypt.toml"], Path("crypt.toml"))])
def test_a_launch_from_the_desktop_goes_straight_to_the_window(opened, monkeypatch, words, file):
    Path("crypt.toml").touch()
    monkeypatch.setattr(sys, "argv", ["battleboard", *words])
    cli.run()
    assert opened == [file]


@pytest.mark.parametrize(("word", "message"), [("odds", "Missing argument"), ("gone.toml", "no such file")])
def test_a_command_or_a_missing_file_does_not(opened, monkeypatch, capsys, word, message):
    Path("odds").touch()
    monkeypatch.setattr(sys, "argv", ["battleboard", word])
    with pytest.raises(SystemExit, match="2"):
        cli.run()
    assert opened == []
    assert message in capsys.readouterr().err
