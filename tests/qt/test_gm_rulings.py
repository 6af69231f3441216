"""What a GM does in any rule set, through the main window."""

import pytest
from PySide6.QtWidgets import QLabel

from battleboard.core.commands.fight import PassTime
from battleboard.core.commands.settings import SetOption
from battleboard.core.creature import Condition
from battleboard.core.lengths import MapScale
from battleboard.core.sheet_fields import DiceField, Gauge, NumberField, RowsField
from battleboard.errors import BadInput
from battleboard.qt.controller import RulesController
from battleboard.qt.fields.editor import FieldEditor
from battleboard.qt.fields.row_dialog import RowDialog
from battleboard.qt.panels.house_rules import HouseRulesPanel
from battleboard.qt.panels.turn_order import TurnOrderPanel
from battleboard.qt.tools.previews import odds_text
from tests.qt.gm_driver import Gm
from tests.qt.test_action_budgets import at_adas_turn, every_rule_set, melee
from tests.rules.scripted_battle import Bout, foe, hero

REAL = {"real_dice": ("party",)}


def write(gm, **boxes):
    form = gm.main.findChild(RowDialog)
    gm.activate(form)
    for key, text in boxes.items():
        form.form.editors[key].setFocus()
        gm.type(text)
    gm.push("Save", form)
    gm.activate(gm.main)


def test_c1_a_modifier_at_the_damage_die_is_on_the_damage_and_not_on_the_hit(gm):
    at_adas_turn(gm, "thac0", **REAL).click("Goblin 1")
    for typed in ("10", "+5", "-2", "+3", "4"):
        gm.type(typed)
    assert "attack: d20 10;" in gm.log
    assert "damage: d8 4 +3 GM = 7" in gm.log
    assert gm.health("Goblin 1") == 23


def test_c1_a_roll_that_came_up_by_itself_takes_a_modifier_which_outlasts_a_restart(gm, qtbot):
    knight = hero(reflexes=12, rank=3, str=12, int=10)
    gm.open(Bout("dragon-warriors", knight, foe(attack=18, hideous=True, reflexes=3), **REAL)).press("Space")
    assert "needs 7 or less" in gm.bar.headline.text()
    gm.type("+2")
    gm.controller.open(None)
    gm = Gm(qtbot, RulesController())
    gm.push("Continue")
    assert "needs 9 or less" in gm.bar.headline.text()
    assert gm.bar.modifier.box.text() == "+2"
    gm.type("9")
    assert "−18 Goblin's Attack +2 GM" in gm.log
    assert not gm["Mira"].has("fleeing")
    gm.controller.open(None)


@pytest.mark.parametrize(
    ("key", "roll", "odds"),
    [
        ("thac0", "Save: breath", "needs 18 or more on the die (15%)"),
        ("dragon-warriors", "Resist mild", "cannot fail"),
        ("delver", "DEX Danger", "needs 12 or less on the die (60%)"),
    ],
)
def test_c12_a_called_roll_shows_its_odds_and_takes_a_modifier_before_the_program_rolls(gm, key, roll, odds):
    gm.open(Bout(key, hero(), foe())).click("Mira")
    gm.choose("Rolls", roll)
    gm.click_on(gm.bar.modifier.box)
    gm.type("+2")
    gm.point_at("Goblin")
    assert gm.bar.headline.text().startswith(f"Mira: {roll}")
    assert gm.bar.headline.text().endswith(odds)
    assert gm.steps == 0
    gm.press("Return")
    assert "+2 GM" in gm.log


def test_c12_each_of_several_called_to_roll_has_its_own_odds(gm):
    gm.open(Bout("delver", hero(dex=4), hero("Pip", (3, 2), dex=15))).drag((1, 1), (5, 4))
    gm.choose("Rolls", "DEX Danger")
    assert gm.bar.notices.text() == "Mira passed 20%  ·  Pip passed 75%"


def test_c11_a_condition_with_rounds_and_modifiers_is_written_from_the_top_of_the_sheet(gm):
    at_adas_turn(gm, "thac0").push("+ modifier")
    write(gm, name="inspired", rounds="2", hit="+1")
    assert gm["Ada"].conditions == (Condition("inspired", 2, hit=1),)
    gm.click("Goblin 1")
    assert "+1 inspired" in gm.log


def test_t16_an_effect_written_on_the_sheet_is_cast_from_it(gm):
    gm.open(Bout("thac0", hero(), foe(hp=30), **REAL)).click("Mira")
    gm.push("Effects")
    sheet = gm.main.workspace.sheet
    effects = next(each for each in sheet.findChildren(FieldEditor) if each.field.key == "effects")
    sheet.scroller.ensureWidgetVisible(effects.new)
    gm.click_on(effects.new)
    write(gm, name="Hailstone", damage="2d6", range="60")
    sheet.scroller.ensureVisible(0, 0)
    gm.push("Hailstone")
    gm.click("Goblin")
    gm.type("3 4")
    assert gm.health("Goblin") == 23


def test_an_edit_of_several_with_different_maximums_is_one_step(gm):
    gm.open(Bout("thac0", foe("Orc", hp=8), foe("Ogre", (4, 2), hp=20))).drag((1, 1), (6, 4))
    editor = next(
        each for each in gm.main.workspace.sheet.findChildren(FieldEditor) if each.field.key == "hp"
    )
    editor.setFocus()
    gm.type("3")
    assert [gm[name].sheet.hp for name in ("Orc", "Ogre")] == [Gauge(3, 8), Gauge(3, 20)]
    assert gm.steps == 1


@every_rule_set
def test_c13_when_the_second_of_a_group_goes_first_the_next_click_is_for_the_first(gm, key):
    gm.open(melee(key, goblins=2).until("Goblin 1")).click("Goblin 2")
    gm.click("Ada")
    assert gm.selected == gm.acting == ["Goblin 1"]


def test_c1_after_a_blow_out_of_turn_the_next_click_is_for_whoevers_turn_it_is(gm):
    at_adas_turn(gm, "dragon-warriors").drag("Goblin 1", "Ada")
    assert gm.bar.headline.text() == "It is not Goblin 1's turn"
    gm.press("Return")
    assert gm.selected == ["Ada"]


def test_a_die_typed_once_too_often_does_not_take_the_keyboard(gm):
    at_adas_turn(gm, "thac0").type("14")
    assert gm.bar.notices.text().startswith("No roll is waiting for 14")
    gm.press("Space")
    assert gm.acting == ["Goblin 1"]


def test_old_news_gives_way_to_the_reasons_for_a_roll(gm):
    at_adas_turn(gm, "thac0").press("Space")
    gm.ctrl("Z")
    assert gm.bar.notices.text().startswith("Undone")
    gm.point_at("Goblin 1")
    assert gm.bar.notices.text() == "Attack: d20, for 10 or more (16 THAC0 −6 AC)"


def test_the_suggested_turn_makes_room_for_the_chips_of_an_attack(gm):
    gm.open(melee("thac0", heroes=4, goblins=6).until("Goblin 1"))
    gm.qtbot.waitUntil(lambda: "→" in gm.main.workspace.suggestion.summary.text())
    gm.point_at("Ada")
    assert not gm.bar.chips.more.isVisible()
    assert gm.button("moving target", gm.bar.chips).isEnabled()


def test_the_tag_over_a_foe_leaves_out_what_cannot_happen():
    odds = melee("delver").odds("attack", "Ada", "Goblin 1")
    assert odds_text(odds, ("critical", "scar")) == ("4.5 damage on average", [])


def test_c10_a_sum_of_one_term_is_not_said_twice_and_a_sure_roll_says_so():
    bout = melee("dragon-warriors").act("attack", "Ada", "Goblin 1", rolls=[2, 7])
    assert bout.lines[0].sums[-1] == "damage: 4 sword"
    assert bout.act("poison", "Ada", "Ada", bonus=2).text.endswith("(10 Strength +2 GM), cannot fail")


def test_a_refused_length_shows_how_to_write_one_whatever_a_bare_number_would_mean():
    with pytest.raises(BadInput, match='write it like "60 ft", "15 m" or "6 squares"'):
        MapScale("ft", 5).read("far")


def test_c7_a_torch_is_dropped_burns_on_and_is_picked_up_by_another(gm):
    gm.open(Bout("thac0", hero(light="torch"), hero("Pip", (3, 2)), darkness=True))
    gm.pick("Mira", "Light", "Drop the torch")
    gm.command("10 minutes")
    gm.pick("Pip", "Light", "Pick up")
    assert (gm["Mira"].light, gm["Pip"].light.seconds, gm.terrain.lights) == (None, 1200, ())


@every_rule_set
def test_one_who_arrives_late_has_a_turn_by_the_next_round(gm, key):
    at_adas_turn(gm, key).type("1 orc")
    gm.click((12, 8))
    for _ in range(8):
        gm.press("Space")
        if "Orc" in gm.acting and not gm.map_state.slot.pause:
            break
    assert "Orc" in gm.acting
    assert gm.map_state.fight.round <= 2


def test_t1_the_longest_clock_fits_on_its_line(gm):
    bout = Bout("thac0", hero(attacks=[{"name": "pike", "damage": "d6", "speed": 9}]), foe())
    gm.open(bout.do(PassTime(99 * 86_400 - 60)).start().end_turn(rolls=[1, 10]))
    clock = gm.main.findChild(TurnOrderPanel).clock
    assert clock.text() == "Day 99, turn 144, segment 10"
    assert clock.fontMetrics().horizontalAdvance(clock.text()) <= clock.width()


def test_deaths_that_the_log_has_scrolled_past_are_all_said_in_the_bar(gm):
    gm.open(Bout("thac0", foe(count=3, hp=2))).drag((1, 0), (6, 5))
    gm.type("-5")
    assert gm.bar.notices.text() == "Goblin 1 dies  ·  Goblin 2 dies  ·  Goblin 3 dies"


@every_rule_set
def test_every_house_rule_is_explained_and_changed_where_it_is_listed(gm, key):
    gm.open(Bout(key, hero())).ctrl("Comma")
    panel = gm.main.findChild(HouseRulesPanel)
    gm.activate(panel.window())
    explained = " ".join(label.text() for label in panel.findChildren(QLabel))
    for field in gm.map_state.rules.options:
        assert field.help and field.help in explained
        if not isinstance(field, RowsField):
            before = getattr(gm.map_state.options, field.name)
            # The form is made again when a house rule changes the edition.
            editors = {editor.field.key: editor for editor in panel.options.findChildren(FieldEditor)}
            editors[field.key].setFocus()
            if isinstance(field, NumberField):
                gm.ctrl("A")
                gm.type(str(before + 1 if before < field.high else before - 1))
            elif isinstance(field, DiceField):
                gm.ctrl("A")
                gm.type("3d7")
            else:
                gm.press("Space" if isinstance(before, bool) else "Down")
            assert getattr(gm.map_state.options, field.name) != before


def test_c9_with_facing_on_the_board_finds_a_blow_from_behind(gm):
    bout = Bout("thac0", hero(), hero("Pip", (4, 2)), foe(hp=50))
    gm.open(bout.do(SetOption("facing", True)).act("attack", "Goblin", "Mira", rolls=[1])).click("Pip")
    gm.point_at("Goblin")
    assert gm.button("behind", gm.bar.chips).isChecked()
