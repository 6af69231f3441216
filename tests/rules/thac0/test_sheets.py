from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleboard.core.creature_records import describe
from battleboard.errors import BadInput
from battleboard.rules.thac0 import RULES
from tests.rules.thac0.small_fights import duel

STRENGTHS = {3: (-3, -1), 5: (-2, -1), 7: (-1, 0), 15: (0, 0), 16: (0, 1), 18: (1, 2), 25: (7, 14)}
STRENGTHS |= {"18/50": (1, 3), "18/51": (2, 3), "18/76": (2, 4), "18/99": (2, 5), "18/00": (3, 6)}
TAGS = {"behind": 2, "charging": 2, "high-ground": 1, "light-cover": -2, "called-shot": -4, "moving": -2}


def described(**keys):
    return describe(RULES, {"name": "X", **keys}, RULES.scale)


@pytest.mark.parametrize(
    ("keys", "thac0", "death"),
    [
        ({}, 20, 16),
        ({"class": "warrior", "level": 5}, 16, 11),
        ({"class": "Cleric", "level": 7}, 16, 7),
        ({"class": "thief", "level": 4}, 19, 13),
        ({"class": "magic-user", "level": 21}, 14, 8),
        ({"hd": "1-1"}, 20, 16),
        ({"hd": "2+2"}, 19, 14),
        ({"hd": "2+3"}, 17, 13),
        ({"hd": 30}, 5, 3),
        ({"hd": 9, "thac0": 18, "saves": "2 3 4 5 6"}, 18, 2),
    ],
)
def test_c2_tables_fill_only_what_is_blank(keys, thac0, death):
    record = described(**keys)
    assert (record["thac0"], record["saves"][0]) == (thac0, death)


@pytest.mark.parametrize(("hd", "hp"), [("1-1", "1d8-1"), ("½", "1d4"), ("1hp", 1), ("3+1**", "3d8+1")])
def test_hit_points_go_by_hit_dice(hd, hp):
    assert described(hd=hd)["hp"] == hp


def test_c2_armour_fills_a_blank_ac():
    assert [described(armour="chain mail", shield=True, ac=ac)["ac"] for ac in ("", 9)] == [4, 9]


@pytest.mark.parametrize(
    "keys", [{"str": "17/50"}, {"str": 26}, {"hd": "4-7"}, {"hd": "many"}, {"saves": [1]}]
)
def test_nonsense_is_refused_by_its_key(keys):
    with pytest.raises(BadInput, match=f"^{next(iter(keys))}: "):
        described(**keys)


@given(
    thac0=st.integers(1, 20),
    ac=st.integers(-10, 10),
    strength=st.sampled_from(list(STRENGTHS)),
    magic=st.integers(-1, 3),
    specialist=st.booleans(),
    dice=st.tuples(st.integers(1, 3), st.sampled_from([3, 6, 8]), st.integers(-2, 2)),
    hp=st.integers(1, 15),
    tags=st.sets(st.sampled_from(list(TAGS))),
)
def test_an_attacks_odds_equal_icepools(thac0, ac, strength, magic, specialist, dice, hp, tags):
    attack = {"name": "x", "damage": "{}d{}{:+d}".format(*dice), "magic": magic, "specialist": specialist}
    bout = duel({"thac0": thac0, "str": strength, "attacks": [attack]}, {"ac": ac, "hp": hp})
    bonus = STRENGTHS[strength][0] + magic + specialist + sum(TAGS[tag] for tag in tags)
    hit = icepool.d20.map(lambda face: face == 20 or (face > 1 and face + bonus >= thac0 - ac))
    rolled = dice[0] @ icepool.d(dice[1]) + dice[2] + STRENGTHS[strength][1] + magic + 2 * specialist
    damage = hit.if_else(rolled.map(lambda amount: max(1, amount)), 0)
    odds = bout.odds("attack", "Mira", "Orc", tags=tags)
    assert odds.damage == {amount: Fraction(ways, damage.denominator()) for amount, ways in damage.items()}
    assert odds.outcomes == {"hit": hit.probability(True), "down": damage.probability(">=", hp)}


@given(level=st.integers(1, 12), save=st.integers(2, 20))
def test_a_fireballs_odds_equal_icepools(level, save):
    bout = duel({"level": level, "effects": ["fireball"]}, {"saves": [save] * 5})
    blast = min(level, 10) @ icepool.d6
    damage = (icepool.d20 >= save).if_else(blast // 2, blast)
    expected = {amount: Fraction(ways, damage.denominator()) for amount, ways in damage.items()}
    assert bout.odds("effect", "Mira", "Orc").damage == expected
