import pytest

from battleboard.space.terrain import Door, Terrain, Walls
from tests.qt.board.driver import SHIFT
from tests.rules.scripted_battle import Bout, foe, hero
from tests.solo.test_unexplored_ground import at_miras_turn


def cave(*creatures, **keys):
    """Mira's torch lights a few squares of a large, dark place."""
    mira = hero(at=(10, 10), light="torch")
    return Bout("thac0", mira, *creatures, terrain=Terrain((40, 24), darkness=True, **keys), solo=True)


def test_a_hero_is_dragged_over_known_ground_only(play):
    board = play(cave())
    for _ in range(4):
        board.run("Zoom out")
    board.hold("Mira", (27, 10))
    tool = board.grid.tool_manager.tool
    near, far = tool.move_plan.reach()
    assert tool.move_plan.route is None and all(map(tool.shown.knows, near | far)) and len(near) > 9
    board.release((27, 10), SHIFT)
    assert board.steps == 0 and board.controller.pending is None
    board.drag("Mira", (12, 11))
    assert board["Mira"].at == (12, 11)


def test_what_the_party_cannot_see_changes_no_pixel(play):
    pictures = []
    for lurkers in ([], [foe(at=(12, 10), hidden=True), foe("Orc", (25, 10))]):
        board = play(cave(*lurkers))
        board.click("Mira")
        board.move((12, 10))
        pictures.append([board.picture(), board.entries((12, 10))])
        board.hold("Mira", (12, 10), (13, 10))
        pictures[-1].append(board.picture())
        board.press("Escape")
        board.release((13, 10))
    assert pictures[0] == pictures[1]


def test_a_walk_stops_short_of_something_unseen(play):
    board = play(cave(foe(at=(12, 10), hidden=True)))
    board.drag("Mira", (13, 10))
    assert board["Mira"].at == (11, 10) and board.controller.pending is None


def test_monsters_are_struck_but_never_selected_moved_or_edited(play):
    board = play(cave(foe(at=(11, 10), hp=50)))
    board.click("Goblin")
    board.drag("Goblin", (12, 12))
    board.move("Goblin")
    board.type("-9")
    board.press("R")
    board.drag((7, 7), (13, 13))
    board.press("Delete")
    assert board.steps == 0 and board.selected == ["Mira"]
    assert all(entry.startswith("Mira: ") for entry in board.entries("Goblin"))
    board = play(at_miras_turn(cave(foe(at=(11, 10), hp=50))))
    board.click("Goblin")
    assert board.label.startswith("Mira: ")


@pytest.mark.parametrize(
    ("x", "kind", "opens", "told"),
    [
        (11, "door", True, []),
        (11, "locked", False, ["That door is locked"]),
        (11, "secret", False, []),
        (13, "door", False, ["Nobody is near enough to that door"]),
    ],
)
def test_doors_open_only_as_a_hero_could_open_them(play, x, kind, opens, told):
    board = play(cave(walls=Walls(((x, 0, x, 10), (x, 11, x, 24))), doors=(Door((x, 10, x, 11), kind),)))
    board.click((x + 0.02, 10.5))
    assert (board.terrain.doors[0].open, board.refusals, board.controller.pending) == (opens, told, None)
