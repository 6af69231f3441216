"""A rule set from another package, in the main window."""

import pytest
from PySide6.QtWidgets import QLabel

import battleboard
from battleboard.rules import data_file
from tests.qt.gm_driver import Gm
from tests.qt.test_whole_fights import fight_to_the_end
from tests.rules.plug_in.installing import change, installed


@pytest.fixture
def site(tmp_path):
    with installed(tmp_path / "site") as folder:
        yield folder


def shown(gm):
    return "\n".join(label.text() for label in gm.main.findChildren(QLabel) if label.isVisible())


def test_its_sample_is_fought_to_the_end(site, gm):
    gm.push("Sample fight: Coin Toss")
    gm.push("Start fight")
    assert fight_to_the_end(gm).winner in ("party", "foes")
    assert "Penny wins the toss against Imp" in gm.log


def test_a_new_battle_takes_creatures_from_its_bestiary(site, gm):
    gm.push("New battle: Coin Toss")
    gm.press("A")
    gm.type("2 imps")
    gm.click((3, 3))
    assert [creature.name for creature in gm.map_state.side("foes")] == ["Imp 1", "Imp 2"]


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("__init__.py", "from pathlib", "from nowhere", "cannot be loaded: ModuleNotFoundError"),
        ("encounters/coin-toss.toml", "title =", "name =", "`title` is missing"),
    ],
)
def test_the_start_page_names_a_broken_one_and_offers_the_rest(
    site, qtbot, controller, file, old, new, words
):
    change(site / "coin_toss" / file, old, new)
    gm = Gm(qtbot, controller)
    assert words in shown(gm)
    gm.push("Sample fight: THAC0")
    assert gm.map_state.rules.key == "thac0"


def test_a_battle_whose_rule_set_is_not_installed_says_so(tmp_path, qtbot, controller):
    battle = tmp_path / "toss.battle"
    with installed(tmp_path / "site"):
        battleboard.play(data_file("encounters", "coin-toss"), save=battle)
    gm = Gm(qtbot, controller)
    gm.drop(battle)
    assert controller.game is None
    assert "no package with that rule set is installed" in shown(gm)
