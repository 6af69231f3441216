"""The worked values, and icepool as an independent oracle."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.delver.small_fights import duel, gang, weapon
from tests.rules.scripted_battle import Bout, foe, hero

MEANS = {
    4: "2.5 1.5 0.75 0.25",
    6: "3.5 2.5 5/3 1",
    8: "4.5 3.5 2.625 1.875",
    10: "5.5 4.5 3.6 2.8",
    12: "6.5 5.5 55/12 3.75",
}


@pytest.mark.parametrize("sides", MEANS)
def test_mean_damage_against_each_armour(sides):
    bouts = [duel({"attacks": weapon(f"d{sides}")}, {"armour": armour}) for armour in range(4)]
    means = [bout.odds("attack", "Mira", "Goblin").mean_damage for bout in bouts]
    assert means == [Fraction(mean) for mean in MEANS[sides].split()]


def test_a_d6_and_a_d8_on_one_target():
    assert gang().odds("attack", ["Ann", "Bo"], "Ogre").mean_damage == Fraction(251, 48)


def test_a_d8_against_a_hero():
    odds = duel({"hp": 3, "armour": 1}).odds("attack", "Goblin", "Mira")
    assert odds.outcomes == {"scar": Fraction(1, 8), "critical": Fraction(5, 16)}


def test_a_shenanigan_between_equals():
    assert duel().odds("shenanigan", "Mira", "Goblin").outcomes == {"success": Fraction(19, 40)}


def passes(face, score):
    return face == 1 or (face != 20 and face <= score)


def chance(die, outcome=True):
    return Fraction(die.quantity(outcome), die.denominator())


@given(
    attacks=st.lists(st.lists(st.sampled_from(list(MEANS)), min_size=1, max_size=2), min_size=1, max_size=4),
    hp=st.integers(0, 13),
    armour=st.integers(0, 3),
    strength=st.integers(1, 22),
)
def test_a_pool_has_exactly_icepools_odds(attacks, hp, armour, strength):
    foes = [
        foe(f"Imp {n}", (5, n), attacks=weapon("+".join(f"d{sides}" for sides in dice)))
        for n, dice in enumerate(attacks)
    ]
    bout = Bout("delver", hero(hp=hp, armour=armour, str=strength), *foes)
    odds = bout.odds("attack", [each["name"] for each in foes], "Mira")

    def is_critical(damage, face):
        left = strength - (damage - hp)
        return damage > hp and (left <= 0 or not passes(face, left))

    highest = icepool.Pool([icepool.d(sides) for dice in attacks for sides in dice]).highest(1).sum()
    damage = highest.map(lambda face: max(0, face - armour))
    assert odds.damage == {amount: chance(damage, amount) for amount in damage.outcomes()}
    assert odds.outcomes["scar"] == (chance(damage, hp) if hp else 0)
    assert odds.outcomes["critical"] == chance(icepool.map(is_critical, damage, icepool.d20))


@settings(max_examples=15)
@given(mine=st.integers(1, 22), theirs=st.integers(1, 22))
def test_a_shenanigan_has_exactly_icepools_odds(mine, theirs):
    def wins(a, b):
        if passes(a, mine) != passes(b, theirs):
            return passes(a, mine)
        return a > b if passes(a, mine) else a - mine < b - theirs

    odds = duel({"str": mine}, {"str": theirs}).odds("shenanigan", "Mira", "Goblin")
    assert odds.outcomes["success"] == chance(icepool.map(wins, icepool.d20, icepool.d20))
