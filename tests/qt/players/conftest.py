import pytest

from tests.qt.players.driver import GamingTable


@pytest.fixture
def table(qtbot, controller, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    return GamingTable(qtbot, controller).show()
