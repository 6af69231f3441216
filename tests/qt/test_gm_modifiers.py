"""C1 on the rolls that come up by themselves, and what the table is shown of them."""

import pytest
from PySide6.QtWidgets import QLabel

from battleboard.core.commands.creatures import AddCreatures
from battleboard.core.commands.moves import Move
from battleboard.qt.fields.editor import FieldEditor
from battleboard.qt.fields.row_dialog import RowDialog
from tests.qt.test_action_budgets import at_adas_turn, every_rule_set, melee
from tests.qt.test_rule_sets import EVERYONE, PARTY, answer, warriors
from tests.rules.scripted_battle import Bout, foe, hero


def test_c1_stopping_at_every_roll_lets_the_programs_damage_take_a_modifier(gm):
    at_adas_turn(gm, "thac0").ctrl("R")
    gm.click("Goblin 1")
    answer(gm, "+30", "", "+3", "")
    assert "+30 GM" in gm.log
    assert "+3 GM = " in gm.log
    gm.ctrl("R")
    gm.click("Ada")
    assert gm.question is None


def test_c1_a_plus_on_initiative_acts_sooner(gm):
    gm.open(melee("thac0")).ctrl("R")
    gm.press("Space")
    answer(gm, "+2", "5", "")
    assert "d10 5 −2 GM = 3" in gm.log


def test_c1_a_modifier_on_the_second_of_two_rolls_leaves_the_first_alone(gm):
    gm.open(Bout("delver", hero(), hero("Pip", (3, 2)), **PARTY)).drag((1, 1), (5, 4))
    gm.choose("Rolls", "DEX Danger")
    answer(gm, "9", "+2", "")
    assert gm.log.count("+2 GM") == 1


def test_c1_a_plus_makes_a_gaze_less_likely(gm):
    warriors(gm, foe(reflexes=3, gaze="held"), **PARTY).press("Space", "Space")
    gm.type("+10")
    assert "needs 30 or less" in gm.bar.headline.text()
    answer(gm, "31")
    assert "Mira avoids the gaze" in gm.log


def test_c1_a_plus_helps_each_who_evades(gm):
    pair = hero(evasion=4), hero("Pip", (3, 2), evasion=4)
    gm.open(Bout("dragon-warriors", *pair, **PARTY)).drag((1, 1), (5, 4))
    gm.choose("Rolls", "Evade Speed 14")
    answer(gm, "20", "+2", "9")
    assert "Pip leaps clear" in gm.log


def test_t3_a_declared_attacks_chips_are_switched_at_its_die(gm):
    gm.open(melee("thac0", **PARTY)).click("Goblin 1")
    gm.press("Space")
    gm.type("1")
    gm.type("+1")
    for chip in ("heavy cover", "light cover"):
        gm.push(chip, gm.bar.chips)
    assert not gm.button("heavy cover", gm.bar.chips).isChecked()
    assert "needs 11 or more" in gm.bar.headline.text()
    gm.type("11")
    assert not gm.bar.chips.isVisible()
    answer(gm, "4")
    assert "d20 11 −2 light cover +1 GM = 10" in gm.log


def test_t3_a_heros_declared_template_is_on_both_boards_until_it_is_cast(gm):
    wizard = hero(hp=9, level=5, effects=["fireball"], **{"class": "wizard"})
    gm.open(Bout("thac0", wizard, foe("Orc", (14, 8), hp=90), **PARTY)).press("Space")
    spot = gm.grid.camera.pixel((12.5, 7.5)).toPoint()
    bare = gm.picture().pixel(spot)
    gm.push("Fireball")
    gm.click("Orc")
    gm.point_at((1, 10))
    assert gm.picture().pixel(spot) != bare
    assert gm.controller.player_view().board.templates == gm.controller.board().templates
    gm.press("Space")
    gm.type("1")
    for _ in range(3):
        if gm.health("Orc") == 90:
            gm.press("Return" if gm.question else "Space")
    assert gm.health("Orc") < 90
    assert gm.controller.board().templates == ()


def effect_form(gm, key, ready):
    gm.open(Bout(key, hero(effects=[ready]))).click("Mira")
    gm.main.workspace.sheet.scroller.ensureWidgetVisible(gm.button("Effects"))
    gm.push("Effects")
    editor = next(e for e in gm.main.workspace.sheet.findChildren(FieldEditor) if e.field.key == "effects")
    draft = editor.field.write(editor.values[0], gm.map_state.scale)[0]
    return RowDialog(editor, editor.field, editor.edit_target, draft, lambda _: "")


@every_rule_set
def test_t16_the_effect_form_is_in_groups_and_fits_a_laptop(gm, key):
    form = effect_form(gm, key, {"name": "Hail", "damage": "2d6"})
    headings = [each.text() for each in form.findChildren(QLabel) if each.property("role") == "accent"]
    assert headings[:4] == ["What it is", "Whom it reaches", "Damage or healing", "Resisting it"]
    assert form.height() < 700
    assert form.form.editors["on_save"].combo.placeholderText() == "half"


@pytest.fixture(autouse=True)
def no_real_wake_lock(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")


def show_the_players(gm):
    gm.press("F5")
    gm.activate(gm.main)
    gm.press("B")
    return gm


@pytest.mark.parametrize("hideous", [False, True])
def test_d16_the_players_go_on_reading_of_a_death_by_fright(gm, hideous):
    horror = foe(reflexes=3, fright="d12", hideous=hideous, attack=30)
    warriors(gm, hero("Pip", (1, 5), reflexes=9), horror, **EVERYONE)
    show_the_players(gm).press("Space")
    answer(gm, "12", "5 6", "3", "0 0", *["20"] * hideous)
    gm.push("Let it stand")
    for step in range(8):
        gm.controller.submit(Move(((gm["Pip"].id, (1, 6 + step % 2)),), True))
    told = "Mira is scared to death" + ". Pip flees from Goblin" * hideous
    assert gm.controller.player_view().last.text == told


def test_a_result_outlasts_any_number_of_moves(gm):
    show_the_players(at_adas_turn(gm, "thac0", **PARTY)).click("Goblin 1")
    answer(gm, "18", "4")
    gm.command("end the fight")
    last = gm.controller.player_view().last
    gm.click("Ada")
    gm.press(*["Left", "Right"] * 4)
    assert gm.controller.player_view().last == last is not None


def test_a_group_is_added_in_one_line_with_its_rolls_beneath():
    (line,) = Bout("thac0", hero()).do(AddCreatures((foe(count=6, hp="1d8"),))).lines
    assert (line.text, len(line.sums)) == ("Goblin 1 to Goblin 6 are added", 6)
