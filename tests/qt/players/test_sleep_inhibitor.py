import logging
import threading
from contextlib import contextmanager

import wakepy

from tests.qt.players.driver import skirmish


def test_the_display_is_kept_awake_from_another_thread_while_it_shows(table, qtbot, monkeypatch):
    holders = []

    @contextmanager
    def presenting(on_fail):
        holders.append(threading.current_thread())
        yield
        holders.clear()

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    table.projection.displays.toggle()
    qtbot.waitUntil(lambda: bool(holders))
    assert holders != [threading.main_thread()]
    table.projection.displays.toggle()
    qtbot.waitUntil(lambda: not holders)


def test_failing_to_keep_it_awake_does_no_harm(table, qtbot, monkeypatch, caplog):
    def presenting(on_fail):
        raise OSError("no desktop")

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    with caplog.at_level(logging.INFO):
        table.play(skirmish())
        qtbot.waitUntil(lambda: "no desktop" in caplog.text)
    assert not table.screen_state.curtain
