"""Explored places stay as they were last seen, whatever the GM does to them meanwhile."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleboard.core.commands.fight import PassTime
from battleboard.core.commands.lights import SetDarkness
from battleboard.core.commands.maps import AddMap, BringParty, EditTerrain, PaintFog
from battleboard.core.commands.moves import ToggleDoor
from battleboard.core.step import Step
from battleboard.space import terrain_editing
from battleboard.space.fog import is_explored
from battleboard.space.map_pieces import Pillar, Wall
from battleboard.space.terrain import Door, FloorFeature, FreehandLine, Terrain
from battleboard.storage.battle_file import BattleFile
from battleboard.views.player_view_builder import player_view
from tests.rules.scripted_battle import Bout, foe, hero
from tests.views.dungeon import DOOR, rooms

VAULT, HALL = (12, 5), (3, 4)
MARK = FreehandLine(((10, 4), (14, 6)))
EDITS = {
    "a wall": lambda t: terrain_editing.add_wall(t, [(14, 3), (14, 6)]),
    "a wall behind one in sight": lambda t: terrain_editing.add_wall(t, [(8, 7), (9, 7)]),
    "a wall taken away": lambda t: terrain_editing.remove(
        t, [Wall(w) for w in t.walls.segments if w[::2] == (18, 18)]
    ),
    "a pillar": lambda t: terrain_editing.add(t, Pillar(terrain_editing.rectangle((16, 4), (17, 5)))),
    "a door in a wall": lambda t: terrain_editing.add(t, Door((12, 8, 13, 8))),
    "a door in the open": lambda t: terrain_editing.add(t, Door((10, 4, 10, 5))),
    "a mark": lambda t: terrain_editing.add(t, FreehandLine(((10, 7), (15, 7)))),
    "a mark rubbed out": lambda t: terrain_editing.remove(t, [MARK]),
    "treasure": lambda t: terrain_editing.add(t, FloorFeature("treasure", (11, 6))),
    "difficult ground": lambda t: terrain_editing.paint_difficult(t, [(13, 4)]),
    "a passage": lambda t: terrain_editing.add_floor(t, terrain_editing.rectangle((15, 8), (16, 12))),
    "a cave-in": lambda t: terrain_editing.remove_floor(t, terrain_editing.rectangle((16, 6), (18, 8))),
}


def ground(bout):
    return player_view(bout.rules, bout.battle).board.ground


def edit(bout, change):
    return bout.do(EditTerrain("Edit", change(bout.map_state.terrain)))


def back_from_the_vault():
    bout = Bout("thac0", hero(at=VAULT), terrain=terrain_editing.add(rooms(darkness=False), MARK))
    return bout.move("Mira", HALL, place=True)


@pytest.mark.parametrize("what", EDITS)
def test_an_edit_out_of_sight_is_not_shown_until_the_party_comes_back(what):
    bout = back_from_the_vault()
    before = ground(bout)
    assert ground(edit(bout, EDITS[what])) == before
    bout.move("Mira", VAULT, place=True)
    assert ground(bout) != before
    far_side_unseen = what in ("a pillar", "a cave-in")
    assert (bout.map_state.fog.recalled is not None) == far_side_unseen


@pytest.mark.parametrize("what", EDITS)
def test_an_edit_in_sight_is_shown_at_once(what):
    bout = back_from_the_vault().move("Mira", VAULT, place=True)
    before = ground(bout)
    assert ground(edit(bout, EDITS[what])) != before


@settings(max_examples=15)
@given(st.lists(st.sampled_from(sorted(EDITS)), min_size=2, max_size=5, unique=True))
def test_edits_out_of_sight_do_not_hold_up_what_happens_in_sight(edits):
    edited, plain = back_from_the_vault(), back_from_the_vault()
    for what in edits:
        edit(edited, EDITS[what])
    for bout in (edited, plain):
        edit(bout, lambda t: terrain_editing.add_wall(t, [(2, 6), (4, 6)]))
        edit(bout, lambda t: terrain_editing.add(t, Door((1, 3, 1, 4), "secret")))
    assert ground(edited) == ground(plain)
    for bout in (edited, plain):
        bout.do(ToggleDoor((1, 3, 1, 4)))
    assert ground(edited) == ground(plain)
    assert {door.line for door in ground(edited).doors} == {DOOR, (1, 3, 1, 4)}


def test_the_brush_shows_an_edit_and_a_saved_battle_keeps_the_rest_unknown():
    bout = edit(edit(back_from_the_vault(), EDITS["treasure"]), EDITS["difficult ground"])
    bout.do(PaintFog((terrain_editing.rectangle((11, 6), (12, 7)),), covered=False))
    assert (ground(bout).features, ground(bout).difficult) == (
        (FloorFeature("treasure", (11, 6)),),
        frozenset(),
    )
    with BattleFile.in_memory(Step("Begin", bout.battle)) as file:
        assert file.battle_at(0) == bout.battle


def test_with_no_tokens_an_edit_to_what_is_uncovered_is_shown_at_once():
    bout = Bout("thac0", terrain=rooms(darkness=False))
    bout.do(PaintFog((terrain_editing.rectangle((0, 0), (20, 14)),), covered=False))
    assert ground(edit(bout, EDITS["treasure"])).features


def test_darkness_forgets_a_map_just_come_to_but_not_one_where_time_has_passed():
    bout = Bout("thac0", hero(light=10)).do(PassTime(600)).do(AddMap("Moor", Terrain((40, 9))))
    bout.do(BringParty((1, 1)))
    arrived = bout.battle
    assert not is_explored(bout.do(SetDarkness(True)).map_state.fog, (30, 4))
    bout.battle = arrived
    assert is_explored(bout.do(PassTime(60)).do(SetDarkness(True)).map_state.fog, (30, 4))


def names(bout):
    return [other.token.name for other in player_view(bout.rules, bout.battle).others]


def test_monsters_set_out_in_the_light_leave_no_gap_in_the_numbers_once_it_is_dark():
    bout = Bout("thac0", hero(light=10), foe(at=(15, 5), count=3), foe(at=(3, 2)), foe(at=(2, 3)))
    assert names(bout) == [f"Goblin {number}" for number in range(1, 6)]
    assert names(bout.do(SetDarkness(True))) == ["Goblin 1", "Goblin 2"]
    assert names(bout.edit("Goblin 4", hidden=True)) == ["Goblin"]


def test_the_first_of_a_kind_gets_its_number_when_a_second_is_met():
    bout = Bout("thac0", hero(), foe("Goblin 7", hidden=True), foe("Goblin 9", (5, 5))).start()
    assert names(bout) == ["Goblin"]
    bout.edit("Goblin 7", hidden=False)
    assert (bout["Goblin 9"].known_as, bout["Goblin 7"].known_as) == ("Goblin 1", "Goblin 2")
