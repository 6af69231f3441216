"""B/X and turning undead, reached through the window."""

from tests.rules.scripted_battle import Bout, foe, hero


def test_a_new_battle_offers_b_x_and_the_next_one_remembers(gm):
    gm.push("New battle: THAC0")
    assert gm.map_state.options.edition == "second"
    gm.push("Play B/X")
    assert gm.map_state.options.edition == "b/x"
    gm.ctrl("W")
    gm.push("New battle: THAC0")
    assert gm.map_state.options.edition == "b/x"
    gm.push("Do not play B/X")
    assert gm.map_state.options.edition == "second"


def test_a_priest_turns_undead_from_the_sheet(gm):
    priest = hero(**{"class": "cleric"})
    bout = Bout("thac0", priest, foe("Skeleton", (6, 2), hd="1", count=2), real_dice=("party",))
    gm.open(bout.start().end_turn(rolls=[1, 9]))
    gm.push("Turn undead")
    gm.click("Skeleton 1")
    assert gm.question.needs_text() == "needs 10 or more on the die (55%)"
    gm.type("10")
    gm.type("7")
    assert gm["Skeleton 2"].has("fleeing")
