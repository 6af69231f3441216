"""However the GM's secrets are altered, the players' view and every pixel of their screen stay the same."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from battleboard.core.battle import Map
from battleboard.core.creature import Condition
from battleboard.core.handout import Handout
from battleboard.core.log import LogLine
from battleboard.core.stairs import with_stairs_linked
from battleboard.qt.painting.picture_cache import PictureCache
from battleboard.qt.render import board_image
from battleboard.rules import RULE_SETS
from battleboard.space import terrain_editing
from battleboard.space.terrain import (
    Door,
    FloorFeature,
    FreehandLine,
    Light,
    MagicalDarkness,
    MapNote,
    Terrain,
    Walls,
)
from battleboard.views.gm_board import gm_board
from battleboard.views.player_view_builder import player_view
from tests.rules.scripted_battle import Bout, foe, hero
from tests.views.dungeon import DOOR, SOUTH_GAP, change_map, party, rooms, seen_by_players, skirmish

IN_VAULT = st.tuples(st.integers(9, 16), st.integers(3, 6))
IN_HALL = st.tuples(st.integers(1, 6), st.integers(2, 7))
POINT_IN_VAULT = st.tuples(st.floats(8.4, 17.9), st.floats(3.1, 7.9))
SECRET_DOORS = (SOUTH_GAP, (1.0, 4.0, 1.0, 5.0), (6.4, 1.3, 7.2, 1.9), (8.0, 6.0, 8.0, 7.0))

PIECES = st.one_of(
    st.builds(Light, POINT_IN_VAULT, st.floats(1, 30), st.sampled_from(["#ff0000", "#ffb45e"])),
    st.builds(MagicalDarkness, POINT_IN_VAULT, st.floats(1, 9)),
    st.builds(MapNote, st.tuples(st.floats(0, 20), st.floats(0, 14)), st.text(max_size=5)),
    st.builds(FloorFeature, st.sampled_from(["water", "treasure", "stairs-down"]), IN_VAULT),
    st.builds(FloorFeature, st.just("water"), st.just((8, 5))),
    st.builds(FloorFeature, st.just("trap"), IN_HALL, secret=st.just(True)),
    st.builds(FreehandLine, st.tuples(POINT_IN_VAULT, POINT_IN_VAULT)),
    st.builds(Door, st.sampled_from(SECRET_DOORS), st.just("secret")),
    st.builds(Door, IN_VAULT.map(lambda at: (*at, at[0], at[1] + 1)), open=st.booleans()),
)


@st.composite
def secret_terrain(draw, darkness):
    terrain = rooms(darkness)
    if draw(st.booleans()):
        terrain = terrain_editing.change(terrain, terrain.doors[0], replace(terrain.doors[0], kind="locked"))
    if draw(st.booleans()):
        terrain = terrain_editing.add_floor(terrain, terrain_editing.rectangle((3, 8), (4, 13)))
        terrain = terrain_editing.add(terrain, Door(SOUTH_GAP, "secret"))
    for piece in draw(st.lists(PIECES, max_size=5, unique=True)):
        terrain = terrain_editing.add(terrain, piece)
    for a, b in draw(st.lists(st.tuples(POINT_IN_VAULT, POINT_IN_VAULT), max_size=2)):
        if abs(a[0] - b[0]) > 0.1:
            terrain = terrain_editing.add_wall(terrain, [a, b])
    return terrain_editing.paint_difficult(terrain, draw(st.lists(IN_VAULT, max_size=3)))


def unseen_creatures():
    name, light = st.sampled_from(["Goblin", "Goblin 7", "Lich"]), st.sampled_from([{}, {"light": 9}])
    behind_the_door = st.builds(lambda n, at, keys: foe(n, at, **keys), name, IN_VAULT, light)
    corner = st.sampled_from([(1, 2), (2, 7), (7, 7), (6, 4)])
    hidden = st.builds(lambda n, at, keys: foe(n, at, hidden=True, **keys), name, corner, light)
    return st.lists(behind_the_door | hidden, max_size=3)


def staged(rules, terrain, places, before=(), after=(), hit_points=40):
    mira, pip = places
    records = hero("Mira", mira, light=6, hp=8), hero("Pip", pip, dark_vision=3, hp=6)
    return Bout(rules, *before, *records, foe("Goblin 3", (4, 5), hp=hit_points), *after, terrain=terrain)


def picture(view):
    return board_image(view.board, 20, PictureCache(lambda _: None, background=False))


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=25)
@given(data=st.data())
def test_what_the_party_cannot_know_changes_nothing(qapp, rules, data):
    darkness = data.draw(st.booleans())
    places = data.draw(st.sampled_from([((3, 4), (5, 6)), ((7, 3), (3, 7)), ((1, 4), (5, 2))]))
    plain = staged(rules, rooms(darkness), places)
    terrain, before, after = (data.draw(s) for s in (secret_terrain(darkness), *[unseen_creatures()] * 2))
    secret = staged(rules, terrain, places, before, after, data.draw(st.integers(1, 90)))

    def plot(scene):
        goblin = next(creature for creature in scene.creatures.values() if creature.at == (4, 5))
        scene.add_condition(goblin, Condition("a traitor", 3, hit=2))
        scene.update(goblin, notes="Carries the key", side="cultists", fearless=True, leader=True)

    secret.apply(plot)
    lair = Map("The lair", 5, Terrain((9, 9)), secret.battle.map.creatures)
    battle = replace(secret.battle, title="The lich wakes", maps=(secret.battle.map, lair), current=1, seed=9)
    battle = with_stairs_linked(battle, (0, data.draw(IN_VAULT)), (1, (4, 4)))
    battle = replace(
        battle, handouts=(Handout(90, "The lich", "It wakes"), Handout(91, "Its face", picture="0"))
    )

    expected, actual = player_view(plain.rules, plain.battle), player_view(secret.rules, battle)
    assert "Goblin" in [token.name for token in expected.board.tokens]
    assert actual == expected
    assert picture(actual) == picture(expected)


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=10)
@given(lurkers=unseen_creatures().filter(bool), seed=st.integers(0, 99))
def test_the_unseen_leave_no_trace_in_a_fight(rules, lurkers, seed):
    bout = skirmish(rules, *lurkers, seed=seed).start()
    for _ in range(7):
        map_state = bout.map_state
        known = {c.id for c in map_state.creatures.values() if map_state.party_sees(c)}
        slots = [
            replace(s, actors=tuple(a for a in s.actors if a in known), label="")
            for s in map_state.fight.order
        ]
        without = replace(
            bout.battle.map,
            creatures=tuple(c for c in bout.battle.map.creatures if c.id in known),
            fight=replace(map_state.fight, order=tuple(slots), members=tuple(known)),
        )
        view = player_view(bout.rules, bout.battle)
        assert view == player_view(bout.rules, replace(bout.battle, maps=(without,)))
        assert view.turn or map_state.slot.pause
        bout.end_turn()


@settings(max_examples=25)
@given(
    walls=st.lists(
        st.tuples(st.floats(14, 20), st.floats(0, 12), st.floats(14, 20), st.floats(0, 12)), max_size=5
    )
)
def test_walls_in_plain_line_of_sight_but_in_the_dark_are_not_told(walls):
    slant = (2, 1.3, 9, 3.7)
    views = [
        seen_by_players(Bout("thac0", hero(at=(5, 6), light=5, dark_vision=7), darkness=True, walls=each))
        for each in ([slant], [slant, *(wall for wall in walls if wall[:2] != wall[2:])])
    ]
    assert views[0] == views[1]


def test_how_far_a_wall_runs_on_into_the_dark_is_not_told():
    short, long = (
        seen_by_players(
            Bout("thac0", hero(at=(3, 4), light=4), darkness=True, walls=[(0, 1, end, 1 + end / 4)])
        )
        for end in (12, 20)
    )
    assert short.board.ground.walls
    assert short == long


def test_a_door_is_remembered_as_it_was_last_seen():
    bout = party()
    bout.apply(lambda scene: [scene.add_condition(each, "blinded") for each in scene.side("party")])
    before = seen_by_players(bout)
    change_map(bout, terrain=replace(bout.map_state.terrain, doors=(Door(DOOR, open=True),)))
    assert seen_by_players(bout) == before
    assert before.board.ground.doors == (Door(DOOR),)


def test_a_secret_door_shows_once_it_is_open():
    bout = party(terrain=terrain_editing.add(rooms(), Door(SOUTH_GAP, "secret", open=True)))
    assert Door(SOUTH_GAP, open=True) in seen_by_players(bout).board.ground.doors


def test_a_large_monster_does_not_show_through_the_wall_that_it_touches(qapp):
    with_ogre = party("thac0", foe("Ogre", (8, 5), size=2, light=4))
    assert with_ogre["Ogre"].at == (8, 5)
    assert picture(player_view(with_ogre.rules, with_ogre.battle)) == picture(seen_by_players(party()))


def test_lines_for_the_gm_alone_do_not_become_the_last_result():
    bout = party()
    told = LogLine("Mira hits for 6", ("d20 9 + 2 against AC 4",), "hit", "Mira hits", ("d20 9",))
    view = player_view(bout.rules, bout.battle, [told, LogLine("The lich creeps up")])
    assert (view.last.text, view.last.sums) == ("Mira hits", ("d20 9",))


@pytest.mark.parametrize("square", [12, 40, 70])
@pytest.mark.parametrize("darkness", [False, True])
def test_the_face_of_a_wall_shows_and_beyond_a_fifth_of_a_square_all_is_black(qapp, square, darkness):
    terrain = Terrain((12, 6), darkness, Walls(((6, 0, 6, 6),)), lights=(Light((7.5, 3.5), 9),))
    board = seen_by_players(Bout("thac0", hero(at=(3, 2), light=9, dark_vision=9), terrain=terrain)).board
    image = board_image(board, square, PictureCache(lambda _: None, background=False))
    colours = np.frombuffer(image.constBits(), np.uint8).reshape(6 * square, 12 * square, 4)[..., :3]
    assert colours[:, 6 * square].mean() > 40
    assert not colours[:, round(6.2 * square + 0.4) :].any()


def test_the_gm_is_shown_all_that_the_players_are_not():
    terrain = terrain_editing.add(
        terrain_editing.add(rooms(), Door(SOUTH_GAP, "secret")), MapNote((3, 3), "A loose stone")
    )
    board = gm_board(party("thac0", foe("Lich", (12, 5)), terrain=terrain).map_state)
    assert {door.kind for door in board.ground.doors} == {"door", "secret"}
    assert [note.text for note in board.notes] == ["A loose stone"]
    assert board.token_at((12, 5)).name == "Lich"
