import pytest

from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from tests.qt.gm import Gm


@pytest.fixture(scope="session")
def themed(qapp):
    theme.apply(qapp)
    return qapp


@pytest.fixture
def controller(themed, home):
    controller = RulesController()
    yield controller
    controller.pictures.wait()
    controller.open(None)


@pytest.fixture
def gm(qtbot, controller):
    return Gm(qtbot, controller)
