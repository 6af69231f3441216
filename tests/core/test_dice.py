from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleboard.core.dice import Dice, parse_dice, roll_faces, ways_by_highest, ways_by_total
from battleboard.errors import BadInput


def some_dice(most, sides):
    groups = st.lists(st.tuples(st.integers(1, most), st.integers(1, sides)), max_size=2)
    return st.builds(Dice, groups.map(tuple), st.integers(-5, 5))


def every_total(dice):
    return [sum(faces) + dice.bonus for faces in product(*(range(1, sides + 1) for sides in dice.sides))]


def as_icepool(dice):
    return sum((count @ icepool.d(sides) for count, sides in dice.groups), icepool.Die([dice.bonus]))


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("d8", "1d8"),
        (" 2 D 6 + 1 ", "2d6+1"),
        ("1d4–1", "1d4-1"),
        ("d%", "1d100"),
        ("d6+d6", "1d6+1d6"),
        ("4", "4"),
        ("1-8", "1d8"),
        ("2-12", "2d6"),
        ("2-7", "1d6+1"),
        ("3-12", "3d4"),
        ("2-8", "2d4"),
        ("3-8", "1d6+2"),
        ("0-3", "1d4-1"),
    ],
)
def test_dice_are_read_as_people_write_them(text, means):
    assert str(parse_dice(text)) == means


@pytest.mark.parametrize(
    "text", ["", "d", "sword", "0d6", "1d0", "1d6+", "6-1", "1d6-1d4", "1001d6", "d1001", "1d6 2"]
)
def test_what_is_not_dice_is_refused_by_name(text):
    with pytest.raises(BadInput) as refusal:
        parse_dice(text)
    assert f'"{text}"' in str(refusal.value)


@given(st.integers(0, 60), st.integers(0, 200))
def test_a_range_becomes_dice_with_exactly_that_range(low, more):
    dice = parse_dice(f"{low}-{low + more}")
    assert (dice.low, dice.high) == (low, low + more)


@given(some_dice(9, 100))
def test_dice_read_back_from_their_text(dice):
    assert parse_dice(str(dice)) == dice


@given(st.lists(some_dice(2, 3), min_size=1, max_size=2))
def test_ways_agree_with_brute_force(pool):
    assert ways_by_total(pool[0]) == Counter(every_total(pool[0]))
    assert ways_by_highest(pool) == Counter(map(max, product(*map(every_total, pool))))


@given(st.lists(some_dice(5, 12), min_size=1, max_size=4))
def test_ways_agree_with_icepool(pool):
    spread, expected = ways_by_highest(pool), icepool.highest([as_icepool(dice) for dice in pool])
    out_of = sum(spread.values())
    assert {total: Fraction(count, out_of) for total, count in spread.items()} == {
        total: expected.probability(total) for total in expected if expected.probability(total)
    }


def test_a_seed_gives_the_same_faces_everywhere():
    assert roll_faces(parse_dice("3d6+d20"), Random(1).random) == [1, 6, 5, 6]


def test_the_ends_of_random_give_the_ends_of_the_die():
    assert roll_faces(parse_dice("2d20"), iter([0.0, 1 - 2**-53]).__next__) == [1, 20]
