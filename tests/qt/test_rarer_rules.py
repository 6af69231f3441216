"""The rules that come up less often, reached through the main window with real dice."""

from PySide6.QtTest import QTest

from battleboard.core.commands.creatures import AdjustHealth, SetCondition
from battleboard.core.creature import Condition
from battleboard.qt.panels.turn_order import TurnOrderPanel
from tests.qt.board.driver import BARE, LEFT
from tests.qt.test_action_budgets import HERO, melee
from tests.qt.test_rule_sets import EVERYONE, PARTY, answer
from tests.rules.scripted_battle import Bout, foe, hero


def test_d4_the_unconscious_roll_to_wake_every_ten_rounds(gm):
    gm.open(Bout("dragon-warriors", hero(hp=5), **PARTY).do(AdjustHealth((1,), -6)))
    for face, health in (("2", -1), ("1", 1)):
        gm.command("pass time 1 minute")
        answer(gm, face)
        assert gm.health("Mira") == health
    assert not gm["Mira"].has("unconscious")


def test_d9_a_spell_costs_magic_points_and_must_overcome_magical_defence(gm):
    bolt = {"name": "Bolt", "damage": "d6", "range": 20, "cost": 1}
    sorcerer = hero(magical_attack=15, magic_points=4, effects=[bolt])
    gm.open(Bout("dragon-warriors", sorcerer, foe(at=(8, 2), hp=9, magical_defence=3), **PARTY)).click("Mira")
    gm.push("Bolt")
    gm.click("Goblin")
    assert "needs 12 or less" in gm.bar.headline.text()
    answer(gm, "6 6", "4")
    assert (gm.health("Goblin"), gm["Mira"].sheet.magic_points.now) == (5, 3)


def test_t4_haste_and_setting_against_a_charge_act_sooner(gm):
    gm.open(melee("thac0", **EVERYONE).do(SetCondition((1,), Condition("hasted")))).click("Ada")
    gm.choose("Declare", "set against")
    gm.press("Space")
    answer(gm, "9", "1")
    assert "9 rolled −2 hasted −2 set against a charge = 5" in gm.log


def test_t11_a_held_foe_is_hit_with_no_roll(gm):
    bout = melee("thac0", **PARTY).end_turn(rolls=[1, 9])
    gm.open(bout).pick("Goblin 1", "Condition", "Held")
    gm.click("Ada")
    gm.click("Goblin 1")
    answer(gm, "4")
    assert gm.health("Goblin 1") == 26


def test_t14_a_rogue_behind_a_foe_backstabs(gm):
    rogue = hero(level=5, **HERO["thac0"], **{"class": "rogue"})
    gm.open(Bout("thac0", rogue, foe(hp=30, ac=6), **PARTY).start().end_turn(rolls=[1, 9])).click("Goblin")
    gm.push("behind", gm.bar.chips)
    assert "needs 6 or more" in gm.bar.headline.text()
    answer(gm, "6", "4")
    assert gm.health("Goblin") == 18


def test_t14_a_warriors_second_attack_comes_after_everyones_first(gm):
    warrior = hero(level=13, **HERO["thac0"], **{"class": "warrior"})
    gm.open(Bout("thac0", warrior, foe(hp=30), **PARTY).start().end_turn(rolls=[1, 9])).click("Goblin")
    answer(gm, "18", "4")
    assert gm.acting == ["Goblin"]
    gm.press("Space")
    gm.click("Goblin")
    answer(gm, "18", "5")
    assert (gm.health("Goblin"), gm.map_state.fight.round) == (21, 2)


def test_h1_seats_are_dragged_into_order(gm):
    gm.open(Bout("delver", hero(), hero("Pip", (1, 2)), foe()))
    rows = gm.main.findChild(TurnOrderPanel).list

    def place(name):
        index = next(n for n, row in enumerate(rows.order.rows) if row.ids == (gm[name].id,))
        return rows.viewport().mapTo(gm.main, rows.visualRect(rows.order.index(index)).center())

    QTest.mousePress(gm.window, LEFT, BARE, place("Pip"))
    QTest.mouseMove(gm.window, place("Mira"))
    QTest.mouseRelease(gm.window, LEFT, BARE, place("Mira"))
    gm.press("Space")
    assert gm.acting == ["Pip", "Mira"]


def test_h18_fleeing_under_pursuit_takes_a_dex_roll(gm):
    gm.open(Bout("delver", hero(dex=12), hero("Pip", (1, 2), dex=12), foe(), **PARTY)).press("Space")
    for face in ("13", "12"):
        gm.choose("Rolls", "Flee from pursuit")
        answer(gm, face)
    assert "Mira cannot shake off the pursuit" in gm.log
    assert (gm["Pip"].has("routed"), gm.acting) == (True, ["Goblin"])
