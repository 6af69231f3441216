import os
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from battleboard.core.log import LogLine
from battleboard.errors import BadInput
from battleboard.formats import file_writing
from battleboard.formats.encounter.writer import write_encounter
from battleboard.formats.file_writing import save_bytes
from battleboard.formats.log_export import write_log
from battleboard.storage.library import Library
from battleboard.storage.settings import Settings
from tests.formats.encounter_files import png
from tests.rules.scripted_battle import Bout, hero
from tests.storage.scripted_game import small_game


@pytest.mark.parametrize("refusal", [None, OSError()])
def test_macos_is_asked_for_a_full_sync_and_else_a_plain_one(tmp_path, monkeypatch, refusal):
    full, plain = Mock(side_effect=refusal), Mock()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", Mock(fcntl=full, F_FULLFSYNC=51))
        patch.setattr(os, "fsync", plain)
        save_bytes(tmp_path / "log.md", b"kept")
    assert (full.call_args.args[1], plain.called) == (51, refusal is not None)
    assert (tmp_path / "log.md").read_bytes() == b"kept"


def hold_each_new_file(monkeypatch, tries):
    """As a virus scanner does on Windows: the first tries to rename or delete a draft are refused."""
    monkeypatch.setattr(file_writing, "_WINDOWS", True)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    refused = []

    def refusing(real):
        def operation(path, *given, **named):
            if path.suffix == ".part" and refused.count(path) < tries:
                refused.append(path)
                raise PermissionError(13, "The file is being used by another process")
            return real(path, *given, **named)

        return operation

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    return refused


def test_every_kind_of_write_waits_for_a_scanner(tmp_path, monkeypatch):
    refused = hold_each_new_file(monkeypatch, tries=5)
    with closing(small_game()) as game:
        assert game.file.path.exists() and not game.save_problem
    Settings().set("folder", "maps")
    Library(game.rules).save("Ada", game.battle.map.creatures[:1], game.picture)
    write_log(tmp_path / "log.md", "Log", [])
    assert Settings().get("folder", str, "") == "maps"
    assert Library(game.rules).entries()[0].name == "Ada"
    assert len(set(refused)) == 4 and not list(tmp_path.rglob("*.part*"))


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    (path := tmp_path / "log.md").write_bytes(b"old")
    hold_each_new_file(monkeypatch, tries=12)
    with pytest.raises(BadInput, match="another process"):
        save_bytes(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_only_drafts_that_a_crash_left_are_cleared_away(tmp_path):
    abandoned, in_use, download = (
        tmp_path / f"{name}.part" for name in ("." + "a" * 16, "." + "b" * 16, "map")
    )
    for path in (abandoned, in_use, download):
        path.touch()
        os.utime(path, None if path == in_use else (0, 0))
    save_bytes(tmp_path / "log.md", b"new")
    assert set(tmp_path.glob("*.part")) == {in_use, download}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, and links need a privilege")
def test_a_replaced_file_keeps_its_link_and_its_privacy(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    save_bytes(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


@pytest.mark.parametrize("name", ["out.toml", "out.md", "out.html"])
def test_an_export_replaces_an_earlier_one_and_nothing_else(tmp_path, name):
    path = tmp_path / name

    def export():
        if path.suffix == ".toml":
            write_encounter(path, Bout("thac0", hero(notes="Says ``` a lot")).battle, {}.get)
        else:
            write_log(path, "Log", [LogLine("Round 1", tone="heading"), LogLine("A hit", ("d20 15",))])

    with closing(small_game()) as game:
        battle = game.file.path.read_bytes()
    notes = b'# The crypt\n\nMy plot.\n\n```toml\nrules = "thac0"\n```\n'
    for other in (battle, png(4, 4), notes, b'[project]\nname = "x"\n', b"<!doctype html><p>My page"):
        path.write_bytes(other)
        with pytest.raises(BadInput, match="already exists and is not"):
            export()
        assert path.read_bytes() == other
    path.unlink()
    export()
    path.write_bytes((first := path.read_bytes()) + b"\n")
    export()
    assert path.read_bytes() == first
