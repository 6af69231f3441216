import pytest

from battleboard.core.clock import duration_text
from battleboard.core.commands.fight import PassTime, TimerRunsOut
from battleboard.core.commands.lights import DropLight
from tests.rules.dragon_warriors.small_fights import bout
from tests.rules.scripted_battle import foe, hero


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0, "no time"), (6, "6 seconds"), (60, "1 minute"), (5400, "90 minutes"), (86_400, "1 day")],
)
def test_durations_read_plainly(seconds, text):
    assert duration_text(seconds) == text


def test_time_in_small_pieces_comes_to_the_same_as_in_one():
    def start():
        return bout(hero(light="torch", conditions=[{"name": "blessed", "rounds": 5}]))

    pieces = start()
    for _ in range(5):
        pieces.do(PassTime(4))
    assert pieces.battle == start().do(PassTime(20)).battle
    assert pieces["Mira"].condition("blessed").rounds == 2


def test_passing_time_ends_a_fight_after_a_warning():
    fight = bout(hero(), foe()).start().do(PassTime(600))
    assert (len(fight.cautions), fight.map_state.fight) == (1, None)


def test_a_dropped_torch_goes_out_on_time():
    fight = bout(hero(light="torch")).do(PassTime(600))
    fight.do(DropLight(fight["Mira"].id))
    assert "burning low" in fight.do(PassTime(2999)).text
    assert not fight.do(PassTime(1)).map_state.terrain.lights


def test_a_timer_ends_its_condition_once():
    fight = bout(hero(conditions=[{"name": "stunned", "timer": 30}]))
    ending = TimerRunsOut(fight["Mira"].id, "stunned")
    assert fight.do(ending).text == "Mira is no longer stunned"
    assert not fight.do(ending).lines


def test_the_clock_reads_as_days_and_hours():
    fight = bout(hero()).do(PassTime(86_400 + 3900))
    assert fight.rules.clock_text(fight.map_state) == "Day 2, 1:05"
