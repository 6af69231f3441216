import pytest

from battleboard.game import Game
from battleboard.space.terrain import Door, Light, Terrain, Walls
from tests.rules.scripted_battle import Bout, foe, hero

DOOR = 6.0, 2.0, 6.0, 3.0


@pytest.fixture
def bout():
    lights = tuple(Light((7.5 + n % 10 / 4, 1.5 + n // 10 / 2), 2) for n in range(60))
    walls = Walls(((6, 0, 6, 2), (6, 3, 6, 6)))
    return Bout("thac0", hero(), foe(at=(8, 2)), terrain=Terrain((12, 6), True, walls, (Door(DOOR),), lights))


@pytest.fixture
def saved(bout):
    started = Game.start(bout.battle)
    started.close()
    return started.file.path


def test_a_big_battle_is_readied_before_it_is_shown(gm, bout, saved):
    notices = []
    gm.controller.notice_posted.connect(notices.append)
    gm.main.opener.open_path(saved)
    assert gm.controller.game is None and notices[-1].busy
    gm.settle()
    assert gm.controller.game.battle == bout.battle


def test_cancelling_that_leaves_the_battle_free_to_open(gm, bout, saved):
    gm.main.opener.open_path(saved)
    gm.button("Cancel", gm.main.notices).click()
    gm.settle()
    assert gm.controller.game is None
    gm.controller.open(Game.open(saved))
    assert gm.controller.game.battle == bout.battle


def test_a_battle_chosen_meanwhile_is_not_replaced_by_the_big_one(gm, saved):
    gm.main.opener.open_path(saved)
    gm.button("New battle: Delver").click()
    gm.settle()
    assert gm.map_state.rules.key == "delver"
