"""In solo play, no path, warning or tactic depends on ground that the party has not explored."""

import pytest

from battleboard.analysis.act_preview import preview
from battleboard.analysis.tactics import TakeTurns
from battleboard.core.actions import Act
from battleboard.core.commands.moves import Move
from battleboard.errors import BadInput
from battleboard.rules import RULE_SETS
from battleboard.space.fog import is_square_explored
from battleboard.space.terrain import Door, Light, Terrain, Walls
from tests.rules.scripted_battle import Bout, foe, hero

WINDOW = Door((6, 2, 6, 3), "window")


def through_a_window(key, way_round, solo=True):
    """Mira sees a goblin through a window. Far off in the dark, the wall may have a gap."""
    walls = Walls(((6, 0, 6, 2), (6, 3, 6, 18 if way_round else 20)))
    terrain = Terrain((12, 20), True, walls, (WINDOW,), (Light((4.5, 2.5), 3), Light((7.5, 2.5), 3)))
    return at_miras_turn(Bout(key, hero(at=(4, 2)), foe(at=(7, 2)), terrain=terrain, solo=solo))


def at_miras_turn(bout):
    assert bout.map_state.party_sees(bout["Goblin"])
    bout.start()
    while bout.map_state.slot.pause or "Mira" not in bout.acting:
        bout.end_turn()
    return bout


def attack(bout):
    return Act("attack", bout.ids("Mira"), bout.ids("Goblin"))


def outcome(bout, command):
    try:
        bout.do(command(bout))
    except BadInput as refusal:
        return str(refusal)
    return bout.cautions, bout["Mira"].at, bout.player_text


@pytest.mark.parametrize("key", RULE_SETS)
@pytest.mark.parametrize(
    "command",
    [attack, lambda bout: Move(((bout["Mira"].id, (8, 2)),)), lambda bout: TakeTurns(bout.ids("Mira"))],
)
def test_an_unexplored_way_round_changes_no_warning_and_no_tactic(key, command):
    assert outcome(through_a_window(key, True), command) == outcome(through_a_window(key, False), command)
    with_a_gm = [outcome(through_a_window(key, way, solo=False), command) for way in (True, False)]
    assert with_a_gm[0] != with_a_gm[1], "a way round that nothing would use proves nothing"


@pytest.mark.parametrize("key", RULE_SETS)
def test_pointing_at_the_foe_shows_no_route(key):
    bout = through_a_window(key, True)
    assert not preview(bout.rules, bout.battle, attack(bout)).routes


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_tactics_go_as_far_as_the_explored_ground_toward_a_foe_across_the_dark(key):
    terrain = Terrain((30, 5), True, lights=(Light((2.5, 2.5), 3), Light((25.5, 2.5), 2)))
    bout = at_miras_turn(Bout(key, hero(at=(2, 2)), foe(at=(25, 2)), terrain=terrain, solo=True))
    explored = bout.map_state.fog
    bout.do(TakeTurns(bout.ids("Mira")))
    assert bout["Mira"].at[0] > 2
    assert is_square_explored(explored, bout["Mira"].at)
