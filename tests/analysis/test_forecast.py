import ctypes
import multiprocessing
import os
import subprocess
from contextlib import closing
from functools import cache
from math import sqrt

import pytest

from battleboard.analysis.auto_fight import IDLE_ROUNDS, play
from battleboard.analysis.forecast import ForecastSetup, interval, tally_of
from battleboard.analysis.forecast_workers import forecast_in_process, forecast_in_workers
from battleboard.rules import RULE_SETS
from tests.benchmarks import forecast as benchmark
from tests.rules.scripted_battle import Bout, foe, hero

FIGHTS = 1500


def assert_agrees(bout, exact):
    share = tally_of(ForecastSetup(bout.battle), range(FIGHTS)).wins["party"] / FIGHTS
    assert abs(share - exact) < 3.5 * sqrt(exact * (1 - exact) / FIGHTS)


def test_a_thac0_duel_agrees_with_its_exact_value():
    mine, its = 10 / 20, 5 / 20
    first = sum(a + 5 < b + 3 for a in range(1, 11) for b in range(1, 11)) / 100
    exact = (first * mine + (1 - first) * (1 - its) * mine) / (1 - (1 - mine) * (1 - its))
    sword, knife = ([{"name": "blade", "damage": "1d6", "speed": speed}] for speed in (5, 3))
    assert_agrees(Bout("thac0", hero(hp=1, ac=4, attacks=sword), foe(hp=1, ac=9, attacks=knife)), exact)


def test_a_dragon_warriors_duel_agrees_with_its_exact_value():
    mine, its = 7 / 20, 5 / 48

    def wins(to_deal, to_take):
        if not (to_deal and to_take):
            return float(not to_deal)
        wounding = (
            1
            if to_deal == 1
            else its * wins(to_deal - 1, to_take - 1) + (1 - its) * wins(to_deal - 1, to_take)
        )
        return (mine * wounding + (1 - mine) * its * wins(to_deal, to_take - 1)) / (
            1 - (1 - mine) * (1 - its)
        )

    sword = [{"name": "blade", "bypass": "d8", "damage": 4}]
    knight = hero(hp=4, attack=14, defence=7, armour=5, shield=True, reflexes=15, attacks=sword)
    orc = foe(hp=8, attack=12, defence=5, armour=2, reflexes=5, attacks=sword)
    assert_agrees(Bout("dragon-warriors", knight, orc), wins(2, 1))


def test_a_delver_duel_agrees_with_its_exact_value():
    @cache
    def wins(striker, struck):
        """Each is (HP, STR, its die)."""
        (hp, strength, die), chance = struck, 0
        for damage in range(1, striker[2] + 1):
            left = max(0, strength - max(0, damage - hp))
            stands = 1 if damage <= hp else left / 20
            chance += 1 - (stands and stands * wins((max(0, hp - damage), left, die), striker))
        return chance / striker[2]

    mace, axe = ([{"name": "weapon", "damage": die}] for die in ("d6", "d8"))
    duel = hero(hp=4, str=12, attacks=mace), foe(hp=5, str=10, attacks=axe, fearless=True)
    assert_agrees(Bout("delver", *duel, options={"scarring": False}), wins((4, 12, 6), (5, 10, 8)))


def test_the_counts_do_not_depend_on_who_fights_which_and_no_worker_is_left():
    *_, here = forecast_in_process(benchmark.matchup(), 40)
    *_, apart = forecast_in_workers(benchmark.matchup(), 40, 2)
    assert (apart.fights, apart.wins, apart.falls, apart.lengths) == (40, here.wins, here.falls, here.lengths)
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("key", RULE_SETS)
def test_what_cannot_be_fought_ends_at_once_with_the_reason(key):
    for bout, reason in (
        (Bout(key, hero(), foe(side="neutral")), 'only one side, "party", is able to fight'),
        (Bout(key, hero(), foe(at=(15, 2)), walls=[(10, 0, 10, 12)]), "the sides cannot reach each other"),
        (Bout(key, hero(move=0), foe(at=(15, 2), move=0)), "the sides cannot reach each other"),
    ):
        assert list(play(bout.rules, bout.battle)) == [(None, 0, reason)]


def test_a_fight_in_which_nobody_can_be_hurt_is_a_stalemate():
    bout = Bout("delver", hero(armour=20), foe(armour=20))
    tally = tally_of(ForecastSetup(bout.battle), [0])
    assert tally.stalemates == 1
    assert max(tally.lengths) <= IDLE_ROUNDS + 2


@pytest.mark.parametrize("key", RULE_SETS)
def test_sides_find_each_other_in_the_dark_even_when_hidden(key):
    bout = Bout(key, hero(), foe(at=(18, 10), hidden=True), darkness=True, walls=[(10, 3, 10, 9)])
    assert tally_of(ForecastSetup(bout.battle), range(10)).wins.total() >= 8


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize("low_priority", [True, False])
def test_only_polite_workers_run_at_a_lower_priority(low_priority):
    with closing(forecast_in_workers(benchmark.matchup(), 100_000, 1, low_priority=low_priority)) as tallies:
        next(tally for tally in tallies if tally.fights)
        (worker,) = multiprocessing.active_children()
        if os.name == "nt":
            priority = ctypes.windll.kernel32.GetPriorityClass(ctypes.c_void_p(worker.sentinel))
            assert (priority == subprocess.BELOW_NORMAL_PRIORITY_CLASS) is low_priority
        else:
            ours, its = (os.getpriority(os.PRIO_PROCESS, each) for each in (0, worker.pid))
            assert its >= min(ours + 10, 19) if low_priority else its == ours
