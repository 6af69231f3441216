"""Nothing of the key reaches the players, in their view, their log or a pixel of their screen."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleboard.core.commands.moves import Move
from battleboard.dungeon.map_notes import EditNote, MakeNoteARoom
from battleboard.dungeon.rooms import AddRoom, AssignRoom, EditRoom, RemoveRoom
from battleboard.formats.log_export import markdown
from battleboard.rules import RULE_SETS
from battleboard.views.player_view_builder import player_view
from tests.qt.players.test_secrets import crypt

SECRET = "Zzyzx"
WORDS = st.text(max_size=6).map(lambda text: SECRET + text)
SQUARES = st.tuples(st.integers(0, 19), st.integers(0, 11))
OUTLINES = st.sampled_from([(), ((1, 1), (9, 1), (9, 9), (1, 9))])
ROOMS = st.builds(AddRoom, SQUARES, OUTLINES, title=WORDS, read=WORDS, text=WORDS, treasure=WORDS)


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=10)
@given(rooms=st.lists(ROOMS, min_size=1, max_size=3), darkness=st.booleans(), to=SQUARES)
def test_a_key_changes_nothing_in_the_players_view(rules, rooms, darkness, to):
    plain, keyed = crypt(rules, darkness), crypt(rules, darkness)
    for room in rooms:
        keyed.apply(room.run)
    for bout in (plain, keyed):
        bout.do(Move(((bout["Aldric"].id, to),), True))
    assert player_view(keyed.rules, keyed.battle) == player_view(plain.rules, plain.battle)
    assert SECRET not in markdown("Log", keyed.lines, players=True)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_writing_the_key_changes_no_pixel_and_no_line_of_the_players_log(table, rules):
    table.play(crypt(rules, False, note=(15, 5)))
    controller, innocent = table.controller, table.seen()
    room, monster = controller.map_state.battle.next_id, list(controller.map_state.creatures)[-1]
    for command in (
        AddRoom((4, 4), (), SECRET, SECRET, SECRET, SECRET, SECRET),
        EditRoom(room, awareness="alert", visited=True),
        AssignRoom((monster,), room),
        EditNote(0, text=SECRET),
        MakeNoteARoom(0),
        RemoveRoom(room),
    ):
        assert controller.submit(command)
        assert controller.board().pins and table.seen() == innocent
    lines = [entry.line for entry in controller.game.file.entries()]
    assert SECRET in markdown("Log", lines) and SECRET not in markdown("Log", lines, players=True)
