"""A battle is stored as pieces, so that a step adds only what it changed."""

from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.structs import replace

from battleboard.core.room import Room
from battleboard.core.step import Step
from battleboard.storage import log_table, schema
from battleboard.storage.battle_file import BattleFile
from battleboard.storage.database import connect
from battleboard.storage.errors import NotSaved
from battleboard.storage.pieces import NOTHING_PACKED, PieceReader, PieceWriter
from battleboard.storage.schema import DamagedBattle
from battleboard.storage.stored_types import stored_type
from tests.storage.campaign import bytes_per_wound, campaign, fight_steps, sample


class Pair(Struct, frozen=True, array_like=True):
    text: str
    number: int = 0


class Item(Struct, frozen=True, omit_defaults=True, rename={"text": "t"}):
    text: str = ""
    pair: Pair | None = None


class Sack(Struct, frozen=True, tag=True):
    items: tuple[Item, ...] = ()


class Box(Struct, frozen=True, tag=True):
    by_name: dict[str, Item] = {}


class Everything(Struct, frozen=True):
    """It has each shape of field that a battle might gain."""

    holder: Sack | Box | int | None
    fixed: tuple[Item, Sack]
    listed: Sequence[Item]
    tiles: dict[int, bytes]
    plain: dict[str, Any]
    points: tuple[tuple[int, int], ...]
    squares: frozenset[int]


texts = st.builds(
    lambda word, times: word * times, st.sampled_from(["", "é", "ab"]), st.sampled_from([1, 60])
)
items = st.builds(Item, texts, st.none() | st.builds(Pair, texts, st.integers(0, 2)))
many = st.builds(lambda some, times: some * times, st.lists(items, max_size=3), st.sampled_from([1, 7, 100]))
sacks = st.builds(Sack, many.map(tuple))
counts = st.sampled_from([0, 3, 17, 600]).map(range)
everything = st.builds(
    Everything,
    sacks | st.builds(Box, many.map(lambda all: {str(n): each for n, each in enumerate(all)})) | st.none(),
    st.tuples(items, sacks),
    many,
    counts.map(lambda numbers: {n: bytes(n % 200) for n in numbers}),
    st.dictionaries(
        texts, texts | st.lists(st.dictionaries(texts, texts, max_size=2), max_size=2), max_size=2
    ),
    counts.map(lambda numbers: tuple((n, -n) for n in numbers)),
    counts.map(frozenset),
)


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.lists(everything, min_size=2, max_size=3))
def test_any_value_comes_back_whatever_was_packed_or_read_before_it(values):
    with closing(connect(None)) as database:
        schema.create(database)
        packed = read = NOTHING_PACKED
        for value in values:
            packed = PieceWriter(database).pack(value, packed)
            read = PieceReader(database).unpack(packed.data, stored_type(Everything), read)
            assert read.value == value
            assert packed.data == PieceWriter(database).pack(value).data


def with_long_rooms(battle):
    rooms = tuple(Room(5000 + n, (n, 1), str(n), text=f"{n} is a long story. " * 100) for n in range(30))
    return replace(battle, maps=(replace(battle.map, rooms=rooms), *battle.maps[1:]))


def test_a_wound_costs_about_the_same_in_a_campaign_as_in_one_fight():
    small = bytes_per_wound(campaign(1, 20), 100)
    assert small < 1500
    assert bytes_per_wound(with_long_rooms(campaign(10, 200)), 100) < 1.5 * small


@pytest.fixture
def fought(tmp_path):
    """Return a saved fight's path, and the battle at each of its steps."""
    steps = [Step("Begin", sample()), *islice(fight_steps(sample()), 20)]
    with BattleFile.in_memory(steps[0]) as file:
        for step in steps[1:]:
            file.append(step)
        file.copy(tmp_path / "fight.battle").close()
    return tmp_path / "fight.battle", [step.battle for step in steps]


def unreadable_steps(path, battles):
    lost = []
    with BattleFile.open(path) as file:
        for number, battle in enumerate(battles):
            try:
                assert file.battle_at(number) == battle
            except DamagedBattle:
                lost.append(number)
    return lost


def test_steps_read_in_a_row_share_what_did_not_change(fought):
    with BattleFile.open(fought[0]) as file:
        before, after = file.battle_at(10).map, file.battle_at(11).map
    pairs = list(zip(before.creatures, after.creatures, strict=True))
    assert before.terrain is after.terrain
    assert [a is b for a, b in pairs] == [a == b for a, b in pairs]


def test_damage_to_a_step_costs_no_other(fought):
    with BattleFile.open(fought[0]) as file:
        file._database.execute("UPDATE steps SET snapshot = x'9200' WHERE number = 7")
        file._database.execute("UPDATE facts SET data = x'00'")
    assert unreadable_steps(*fought) == [7]


def test_a_piece_that_holds_something_else_is_refused_and_a_later_step_mends_it(fought):
    path, battles = fought
    with BattleFile.open(path) as file:
        one, other = (int.from_bytes(file._snapshot(number)[-8:], signed=True) for number in (7, 8))
        query = "UPDATE pieces SET data = (SELECT data FROM pieces WHERE hash = ?) WHERE hash = ?"
        file._database.execute(query, (other, one))
    assert unreadable_steps(path, battles) == [7]
    with BattleFile.open(path) as file:
        file.append(Step("As it was", battles[7]))
    assert unreadable_steps(path, battles) == []


def test_a_step_that_failed_to_save_is_whole_when_it_is_saved_again(fought, monkeypatch):
    path, battles = fought
    step = Step("Rooms", with_long_rooms(battles[-1]))

    def full_disk(*_):
        raise OSError("no room")

    with BattleFile.open(path) as file:
        with monkeypatch.context() as patch, pytest.raises(NotSaved):
            patch.setattr(log_table, "replace_from", full_disk)
            file.append(step)
        file.append(step)
    assert unreadable_steps(path, [*battles, step.battle]) == []
