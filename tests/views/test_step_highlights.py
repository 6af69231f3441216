"""The banner and the message line choose their lines by events, whatever the lines say or look like."""

import pytest
from msgspec.structs import replace

from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.log import LogLine
from battleboard.rules import RULE_SETS
from battleboard.views.step_highlights import banner_lines, buried_setbacks, caption_lines
from tests.rules.scripted_battle import Bout, foe, hero


def toneless(step):
    return replace(step, lines=tuple(replace(line, tone="plain") for line in step.lines))


def banner(bout, *steps):
    seen = [(toneless(step).lines, step.player_events) for step in steps]
    return [line.player_text for line in banner_lines(seen, bout.battle)]


def three_goblins():
    return Bout("thac0", hero(), foe(count=3, hp=2), foe("Lurker", (9, 9), hp=2, hidden=True))


def test_all_the_falls_of_a_step_are_told_together():
    bout = three_goblins().do(AdjustHealth((5, 2, 3), -9))
    assert banner(bout, bout.step) == ["Two goblins take 9 and die"]


def test_the_winners_are_told_with_the_last_fall():
    bout = Bout("thac0", hero(), foe(hp=2)).start().do(AdjustHealth((2,), -9))
    assert banner(bout, bout.step) == ["Goblin takes 9 and dies. The party wins"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_new_fight_replaces_an_old_result_but_a_new_round_does_not(rules):
    bout = Bout(rules, hero(), foe(hp=9))
    told = banner(bout, bout.do(AdjustHealth((2,), -1)).step, bout.start().step)
    assert told[:2] == ["Goblin takes 1", "The fight begins"]
    assert "Round 1" in bout.player_text
    assert "Round 1" not in told
    assert caption_lines(toneless(bout.step)) == []


def test_a_step_from_format_1_has_no_events_and_still_shows_its_result():
    lines = [LogLine("", (), "hit", "Mira hits"), LogLine("", (), "heading", "Next")]
    bout = Bout("thac0", hero(), foe())
    assert banner_lines([(lines, ())], bout.battle) == lines
    assert banner_lines([(lines, ())], bout.start().battle) == lines[:1]


def test_falls_that_have_scrolled_away_are_repeated_to_whoever_may_know_of_them():
    step = toneless(three_goblins().do(AdjustHealth((5, 2, 3, 4), -9)).step)
    goblins = [f"Goblin {number} dies" for number in (1, 2, 3)]
    assert buried_setbacks(step, 3, for_players=False) == ["Lurker dies", *goblins]
    assert buried_setbacks(step, 3, for_players=True) == goblins
    assert buried_setbacks(step, 8, for_players=False) == []
