import pytest
from PySide6.QtCore import QEvent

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
    # Left to the collector, these could be destroyed on another thread, where a running timer crashes Qt.
    controller.deleteLater()
    themed.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def gm(qtbot, controller):
    return Gm(qtbot, controller)
