import pytest

from tests.qt.board.driver import Driver


@pytest.fixture
def play(qtbot, controller):
    return lambda bout, pictures=None: Driver(qtbot, controller, bout.battle, pictures)
