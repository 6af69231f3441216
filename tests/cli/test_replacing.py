import pytest

from tests.cli.test_commands import run
from tests.formats.encounter_files import png
from tests.storage.scripted_game import small_game

ENCOUNTER = (
    'rules = "thac0"\n[map]\nfile = "Cave_4x4.PNG"\n[[creature]]\nname = "Ada"\nportrait = "ada.png"\n'
)


@pytest.fixture
def folder(qapp, tmp_path, monkeypatch):
    (tmp_path / "maps").mkdir()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cave.toml").write_text(ENCOUNTER, encoding="utf-8")
    for name in ("cave_4x4.png", "ada.png", "old.png"):
        (tmp_path / name).write_bytes(png(200, 200))
    (tmp_path / "link.png").hardlink_to(tmp_path / "cave_4x4.png")
    (game := small_game()).save_as(tmp_path / "night.battle")
    game.close()
    (tmp_path / "battle.png").write_bytes(game.file.path.read_bytes())
    return tmp_path


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        *((out, "being read") for out in ("cave.toml", "maps/../cave_4x4.png", "link.png", "ada.png")),
        *((out, "not a PNG picture") for out in ("night.battle", "battle.png")),
    ],
)
def test_render_replaces_neither_its_input_nor_another_kind_of_file(folder, out, cause):
    before = (folder / out).read_bytes()
    result = run("render", "cave.toml", "--view", "gm", "--square", 5, "-o", out)
    assert (result.exit_code, (folder / out).read_bytes()) == (2, before)
    assert cause in result.stderr


def test_render_replaces_an_unrelated_picture(folder):
    assert run("render", "cave.toml", "--view", "gm", "--square", 5, "-o", "old.png").exit_code == 0
    assert (folder / "old.png").read_bytes() != png(200, 200)
