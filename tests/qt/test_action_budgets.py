"""How many actions each common job takes, counted from the input events that reach the whole main window."""

from contextlib import contextmanager

import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from battleboard.qt.controller import RulesController
from battleboard.qt.panels.add_creatures.creature_preview import CreaturePreview
from battleboard.rules import RULE_SETS, rule_set
from battleboard.storage.library import Library
from tests.formats.test_reading import CASES
from tests.qt.gm_driver import Actions, Gm
from tests.rules.scripted_battle import Bout, foe, hero

HEROES = ("Ada", "Bran", "Cass", "Dov")
# Neither side can fall in one round, and the heroes go first.
HERO = {
    "thac0": {"hp": 90, "thac0": 16, "attacks": [{"name": "sword", "damage": "1d8", "speed": 0}]},
    "dragon-warriors": {"hp": 90, "attack": 14, "attacks": [{"name": "sword", "bypass": "d8", "damage": 4}]},
    "delver": {"hp": 90, "attacks": [{"name": "sword", "damage": "d8"}]},
}
GOBLIN = {
    "thac0": {"hp": 30, "ac": 6, "attacks": [{"name": "pike", "damage": "1d6", "speed": 13}]},
    "dragon-warriors": {"hp": 30, "defence": 5, "armour": 2, "reflexes": 3},
    "delver": {"hp": 30},
}
HIT = {"thac0": ("18", "4"), "dragon-warriors": ("2", "7"), "delver": ("4",)}
MISS = {"thac0": "2", "dragon-warriors": "19"}
STAT_BLOCK = {
    "thac0": "Mire Hound: AC 6, HD 2, #AT 1, Dmg 1-6, THAC0 19",
    "dragon-warriors": "Mire Hound\nATTACK 14, Bite (d6, 4)\nDEFENCE 3\nArmour Factor 1\nHealth Points 9",
    "delver": "Mire Hound\n4 HP, 1 Armour, 12 STR, 13 DEX, 8 WIL, bite (d8)",
}

every_rule_set = pytest.mark.parametrize("key", RULE_SETS)


@contextmanager
def at_most(budget):
    with Actions() as actions:
        yield
    assert 0 < len(actions) <= budget


def melee(key, heroes=1, goblins=1, **settings):
    """Each hero has the goblin of the same number at hand."""
    party = [
        hero(name, (4, 2 + row), **HERO[key], **({"reflexes": 18 - row} if key == "dragon-warriors" else {}))
        for row, name in enumerate(HEROES[:heroes])
    ]
    places = [(5, 2), (5, 3), (5, 4), (5, 5), (3, 3), (3, 4)]
    band = [foe(f"Goblin {number + 1}", places[number], **GOBLIN[key]) for number in range(goblins)]
    return Bout(key, *party, *band, **settings).start()


def at_adas_turn(gm, key, **how):
    bout = melee(key, **how)
    if bout.map_state.slot.pause:
        bout.end_turn(rolls=[1, 9])
    return gm.open(bout)


def test_the_counter_counts_clicks_drags_keys_and_typed_lines(gm):
    at_adas_turn(gm, "thac0")
    with Actions() as actions:
        gm.drag("Ada", (4, 3))
        gm.press("D")
        gm.ctrl("Z")
        gm.click((9, 9))
        gm.type("6 goblins")
    assert len(actions) == 5


@every_rule_set
def test_from_launch_to_fighting_in_a_sample(gm, key):
    with at_most(2):
        gm.push(f"Sample fight: {rule_set(key).title}")
        gm.press("Space")
    assert gm.map_state.fight.round == 1
    assert gm.acting


def test_a_dropped_map_is_playable(gm, tmp_path):
    path = tmp_path / "cellar.dd2vtt"
    path.write_text(
        '{"format": 0.3, "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 8},'
        ' "pixels_per_grid": 50}, "line_of_sight": [[{"x": 6, "y": 0}, {"x": 6, "y": 8}]], "portals": []}',
        encoding="utf-8",
    )
    with at_most(1):
        gm.drop(path)
    assert (gm.terrain.size, gm.controller.ui_state.tool) == ((12, 8), "select")
    assert "1 wall" in gm.news


def test_a_bare_picture_is_playable(gm, tmp_path):
    picture = QImage(960, 640, QImage.Format.Format_RGB32)
    picture.fill(QColor("tan"))
    with QPainter(picture) as painter:
        for at in range(0, 960, 40):
            painter.fillRect(at, 0, 2, 640, QColor("black"))
            painter.fillRect(0, at, 960, 2, QColor("black"))
    picture.save(str(tmp_path / "cellar.png"))
    with at_most(4):
        gm.drop(tmp_path / "cellar.png")
        gm.press("V")
    assert (gm.terrain.size, gm.controller.ui_state.tool) == ((24, 16), "select")


@every_rule_set
def test_six_goblins_numbered_rolled_and_hidden(gm, key):
    gm.open(Bout(key, hero()))
    with at_most(2):
        gm.type("6 goblins")
        gm.click((10, 6))
    goblins = gm.map_state.side("foes")
    assert [each.name for each in goblins] == [f"Goblin {number}" for number in range(1, 7)]
    assert all(each.hidden and gm.health(each.name) > 0 for each in goblins)


@every_rule_set
def test_a_pasted_stat_block_on_the_board(gm, key):
    gm.open(Bout(key, hero()))
    with at_most(3):
        gm.paste(STAT_BLOCK[key])
        gm.activate(gm.main.findChild(CreaturePreview))
        gm.press("Return")
        gm.activate(gm.main)
        gm.click((10, 6))
    assert gm["Mire Hound"].at == (10, 6)


def test_from_five_pasted_character_sheets_to_a_kept_party_on_the_board(gm):
    gm.open(Bout("thac0", foe()))
    with at_most(4):
        gm.paste((CASES / "party-sheets.txt").read_text(encoding="utf-8"))
        gm.activate(gm.main.findChild(CreaturePreview))
        gm.press("Return")
        gm.activate(gm.main)
        gm.click((10, 6))
    names = ["Brannoc", "Sister Ysolde", "Malachar", "Pip", "Lirael"]
    assert [each.name for each in gm.map_state.side("party") if not each.hidden] == names
    assert [each["name"] for each in Library(gm.map_state.rules).own_party().records] == names


@every_rule_set
def test_an_attack_with_the_programs_dice(gm, key):
    at_adas_turn(gm, key)
    with at_most(1):
        gm.click("Goblin 1")
    assert any(f"Ada {did} Goblin 1" in gm.log for did in ("hits", "misses", "wounds"))
    assert gm.acting == ["Goblin 1"]


@every_rule_set
def test_a_hit_with_real_dice(gm, key):
    at_adas_turn(gm, key, real_dice=("party",))
    with at_most(3):
        gm.click("Goblin 1")
        for roll in HIT[key]:
            gm.type(roll)
    assert (gm.health("Goblin 1"), gm.acting, gm.question) == (26, ["Goblin 1"], None)


@pytest.mark.parametrize("key", MISS)
def test_a_miss_with_real_dice(gm, key):
    at_adas_turn(gm, key, real_dice=("party",))
    with at_most(2):
        gm.click("Goblin 1")
        gm.type(MISS[key])
    assert (gm.health("Goblin 1"), gm.acting, gm.question) == (30, ["Goblin 1"], None)


def test_a_pool_of_three_typed_dice_while_a_fourth_stands_by(gm):
    at_adas_turn(gm, "delver", heroes=4, real_dice=("party",))
    with at_most(5):
        for _ in range(3):
            gm.click("Goblin 1")
        gm.press("Space")
        gm.type("3 7 5")
    assert (gm.health("Goblin 1"), gm.acting) == (23, ["Goblin 1"])


@every_rule_set
def test_accepting_the_suggestion_for_a_whole_group(gm, key):
    gm.open(melee(key, heroes=4, goblins=6).until("Goblin 1"))
    with at_most(1):
        gm.press("G")
    assert (gm.map_state.fight.round, gm.question) == (2, None)
    assert all(f"Goblin {number}" in gm.log for number in range(1, 7))


def test_a_fireball_on_six_with_saves_and_halves(gm):
    wizard = hero("Ada", (1, 6), level=6, effects=["fireball"], **{"class": "wizard"})
    bout = Bout("thac0", wizard, foe(at=(14, 6), count=6, **GOBLIN["thac0"]), real_dice=("party",), seed=3)
    gm.open(bout.start().until("Ada"))
    with at_most(4):
        gm.push("Fireball")
        gm.click((14, 6))
        gm.type("21")
    assert {gm.health(f"Goblin {number}") for number in range(1, 7)} == {30 - 21, 30 - 10}
    assert gm.log.count("save against spell") == 6


@every_rule_set
def test_a_gms_plus_two_on_the_programs_dice(gm, key):
    at_adas_turn(gm, key)
    gm.point_at("Goblin 1")
    with at_most(2):
        gm.click_on(gm.bar.modifier.box)
        gm.type("+2")
    gm.click("Goblin 1")
    assert "+2 GM" in gm.log


@every_rule_set
def test_a_gms_plus_two_on_real_dice(gm, key):
    at_adas_turn(gm, key, real_dice=("party",)).click("Goblin 1")
    with at_most(2):
        gm.type("+2")
    for roll in HIT[key]:
        gm.type(roll)
    assert gm.log.count("+2 GM") == 1


@every_rule_set
def test_a_hit_point_correction_and_its_undo(gm, key):
    at_adas_turn(gm, key)
    with at_most(2):
        gm.point_at("Goblin 1")
        gm.type("-6")
    assert gm.health("Goblin 1") == 24
    with at_most(1):
        gm.ctrl("Z")
    assert gm.health("Goblin 1") == 30


@every_rule_set
def test_four_heroes_typing_their_dice_all_hit_in_a_round_against_six_goblins(gm, key):
    gm.open(melee(key, heroes=4, goblins=6, real_dice=("party",)))
    with at_most(18):
        if gm.map_state.slot.pause:
            gm.press("Space")
            gm.type("1")
        for number in range(1, 5):
            gm.click(f"Goblin {number}")
            for roll in HIT[key]:
                if gm.question:
                    gm.type(roll)
        while gm.question:
            gm.type("4")
        gm.press("G")
    assert (gm.map_state.fight.round, gm.question) == (2, None)
    assert [gm.health(f"Goblin {number}") for number in range(1, 7)] == [26, 26, 26, 26, 30, 30]


@every_rule_set
def test_stopping_in_mid_roll_and_resuming_at_that_roll(gm, qtbot, key):
    at_adas_turn(gm, key, real_dice=("party",)).click("Goblin 1")
    *before, last = HIT[key]
    for roll in before:
        gm.type(roll)
    asked = gm.question

    # The power goes, so none of the window's own closing runs.
    gm.controller.game.close()
    gm.controller.game = None
    again = Gm(qtbot, RulesController())
    with at_most(2):
        again.push("Continue")
    assert again.question == asked
    again.type(last)
    assert again.health("Goblin 1") == 26
    again.controller.open(None)
