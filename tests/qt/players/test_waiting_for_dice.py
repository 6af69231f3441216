"""What the players' screen shows while a command waits for real dice."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleboard.analysis.tactics import TakeTurns
from battleboard.core.commands.fight import EndTurn, RollDice, StartFight
from battleboard.core.dice import D20
from battleboard.core.map_state import MapState
from battleboard.core.pending_command import PendingCommand, run_command
from battleboard.core.rolls import Roll
from battleboard.rules import RULE_SETS
from battleboard.views.waiting_view import waiting_view
from tests.rules.scripted_battle import Bout, foe, hero

EVERYONE = {"real_dice": ("party", "foes")}


def goblins_turn(table, *goblins, **settings):
    bout = Bout("thac0", hero(hp=30, ac=9), *goblins, **EVERYONE, **settings)
    table.play(bout.start().end_turn(rolls=[9, 1]))
    before = table.seen()
    table.controller.submit(TakeTurns())
    return before


def test_each_move_and_blow_is_shown_with_whose_die_is_awaited(table):
    before = goblins_turn(table, foe("Goblin 1", (5, 2)), foe("Goblin 2", (5, 3)))
    view = table.screen_state.view
    assert view.awaited == "Waiting for Goblin 1's roll against Mira"
    assert view.turn.token.at[0] == 3
    table.controller.answer_typed("19")
    table.controller.answer_typed("2")
    view = table.screen_state.view
    assert view.last.text.startswith("Goblin 1 hits Mira for 2")
    assert (view.heroes[0].hit_points, view.awaited) == (28, "Waiting for Goblin 2's roll against Mira")
    table.controller.cancel()
    assert table.seen() == before


def test_nothing_new_is_shown_while_a_cancel_is_still_free(table):
    before = goblins_turn(table, foe(at=(5, 2), hidden=True))
    assert table.controller.pending.question.purpose == "attack"
    assert table.seen() == before
    table.controller.answer_typed("19")
    assert table.screen_state.view.awaited == "Waiting for Goblin's roll against Mira"


def test_a_secret_roll_is_not_announced(table):
    bout = table.play(Bout("thac0", hero(), foe(), **EVERYONE).start())
    before = table.seen()
    table.controller.submit(RollDice(D20, bout["Mira"].id))
    assert table.controller.pending
    assert table.seen() == before
    table.controller.cancel()
    table.controller.submit(EndTurn())
    assert table.screen_state.view.awaited == "Waiting for the party's d10"
    table.controller.answer_typed("4")
    assert table.controller.pending.question.context.side == "foes"
    assert table.screen_state.view.awaited == ""


def test_a_death_by_fright_is_not_shown_while_the_next_die_is_awaited(table):
    party = hero(reflexes=9), hero("Pip", (2, 3), reflexes=8)
    table.play(Bout("dragon-warriors", *party, foe("Ghost", (5, 2), fright="d12", reflexes=3), **EVERYONE))
    before = table.seen()
    table.controller.submit(StartFight())
    for text in ("12", "1 1", "1"):
        assert table.controller.answer_typed(text)
        assert table.seen() == before
    assert table.projection.secrecy.held is not None


def test_a_frozen_screen_does_not_follow_the_dice(table):
    goblins_turn(table, foe("Goblin 1", (5, 2)), foe("Goblin 2", (5, 3)))
    table.projection.secrecy.toggle_freeze()
    assert table.controller.answer_typed("19 2 2")
    assert (table.screen_state.view.heroes[0].hit_points, table.screen_state.view.awaited) == (30, "")


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=8)
@given(seed=st.integers(0, 999), light=st.sampled_from([0, 2]))
def test_no_question_in_a_fight_names_or_shows_the_unseen(rules, seed, light):
    sling = {"attacks": [{"name": "sling", "damage": "1d4", "ranges": [40, 80, 160]}], "dark_vision": 200}
    torch = {"light": light * 5} if light else {}
    party = hero(hp=40, **torch), hero("Pip", (2, 3), hp=40)
    foes = foe(at=(4, 2), dark_vision=200), foe("Lurker", (14, 3), **sling)
    bout = Bout(rules, *party, *foes, darkness=True, seed=seed, **EVERYONE).start()
    battle, asked = bout.battle, 0
    for _ in range(8):
        state = MapState(bout.rules, battle)
        if state.fight is None:
            break
        command = EndTurn() if state.slot.pause else TakeTurns(tuple(each.id for each in state.acting()))
        result = run_command(bout.rules, battle, command)
        while isinstance(result, PendingCommand):
            view, asked = waiting_view(bout.rules, battle, result), asked + 1
            now = MapState(bout.rules, result.progress.battle if result.progress else battle)
            lurker = now.named("Lurker")
            if not (lurker.known_as or now.party_sees(lurker)):
                assert "Lurker" not in repr(view)
                context = result.question.context if isinstance(result.question, Roll) else None
                if context and lurker.id in (*context.rollers, context.attacker):
                    assert view.awaited == ""
            result = result.answered(bout.rules, battle, None)
        battle = result.battle
    assert asked
