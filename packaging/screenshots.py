"""Make the pictures in docs/images/ from the real windows: `.venv/bin/python packaging/screenshots.py`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from battleboard import paths
from battleboard.analysis.tactics import TakeTurns
from battleboard.core.commands.fight import EndTurn, StartFight
from battleboard.core.creature import PARTY
from battleboard.core.map_state import MapState
from battleboard.formats.encounter.reader import read_encounter
from battleboard.qt.app import make_application
from battleboard.qt.controller import RulesController
from battleboard.qt.main_window import MainWindow
from battleboard.rules import rule_set
from battleboard.solo.run_start import new_run
from tests.solo.autopilot import next_command

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = 1366, 768
FIGHT_SEED, RUN_SEED = 5, 5


def map_state_of(window: MainWindow) -> MapState:
    assert window.controller.map_state is not None
    return window.controller.map_state


def save(widget: QWidget, name: str) -> None:
    for _ in range(40):  # Wait until the camera and the curtain have come to rest.
        QTest.qWait(50)
    widget.grab().save(str(IMAGES / f"{name}.png"))


def fight(window: MainWindow) -> None:
    """Capture the second round of a sample fight, with a hero pointing at the nearest foe."""
    controller, path = window.controller, paths.resource("encounters", "thac0.toml")
    window.switcher.start(read_encounter(path.read_text(encoding="utf-8"), path.parent, FIGHT_SEED).battle)
    controller.submit(StartFight())
    while (map_state := map_state_of(window)).slot:
        if map_state.slot.pause:
            controller.submit(EndTurn())
        elif map_state.running_fight.round < 2 or map_state.acting()[0].side != PARTY:
            controller.submit(TakeTurns((map_state.acting()[0].id,)))
        else:
            break
    hero, grid = map_state.acting()[0], window.workspace.grid
    awake = [foe for foe in map_state.foes_of(hero) if map_state.rules.can_act(map_state, foe)]
    foe = min(awake, key=lambda foe: map_state.distance(hero, foe))
    QTest.qWait(300)
    QTest.mouseMove(window.windowHandle(), grid.mapTo(window, grid.camera.pixel(foe.centre).toPoint()))
    save(window, "gm")

    window.projection.displays.open_as_window()
    window.projection.secrecy.toggle_curtain()
    players = window.projection.placement.window
    assert players is not None
    players.resize(*SIZE)
    save(players, "players")
    window.projection.displays.close()


def solo(window: MainWindow) -> None:
    """Capture a solo run some way into its first level, between fights."""
    window.switcher.start(new_run(rule_set("delver"), RUN_SEED))
    for steps in range(400):
        map_state = map_state_of(window)
        if steps > 25 and map_state.fight is None:
            break
        window.controller.submit(next_command(map_state))
        while window.controller.pending:
            window.controller.answer()
    save(window, "solo")


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["BATTLEBOARD_HOME"] = home
        application = make_application()
        window = MainWindow(RulesController(parent=application))
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(*SIZE)
        window.show()
        fight(window)
        solo(window)
        window.close()


if __name__ == "__main__":
    main()
