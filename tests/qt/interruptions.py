"""Opens a map of 95,000 walls in real processes, cancels and quits at random moments, and counts the crashes.

    python -m tests.qt.interruptions [PROCESSES [WALLS [SEED]]]

Each process opens the map, cancels up to twice and opens it again, and then quits. Half begin with the same
map open and being played, so that the window works out sight while the worker does. The windows are
offscreen unless QT_QPA_PLATFORM says otherwise.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from random import Random

ROOT = Path(__file__).parents[2]


def write_files(folder, walls):
    """Write the map, and an encounter and a battle on it. Return their paths, each with its reading time."""
    from battleboard.formats.reader import read_file
    from battleboard.game import Game
    from battleboard.views.cache_warming import warm_battle
    from battleboard.worker import Job
    from tests.benchmarks.big_map import WALLS, big_map, divided
    from tests.formats.map_files import points, uvtt

    terrain = big_map(1, min(4, walls / WALLS))
    lines = [(line[:2], line[2:]) for line in divided(list(terrain.walls.segments), walls)]
    doors = [{"bounds": points(door.line[:2], door.line[2:])} for door in terrain.doors]
    lights = [{"position": points(light.at)[0], "range": light.radius} for light in terrain.lights]
    bare, encounter = folder / "caves.dd2vtt", folder / "caves.toml"
    bare.write_text(json.dumps(uvtt(*lines, size=terrain.size, portals=doors, lights=lights)), "utf-8")
    encounter.write_text(
        'rules = "thac0"\ndarkness = true\n[map]\nfile = "caves.dd2vtt"\n'
        '[[creature]]\nname = "Mira"\nside = "party"\nat = [8, 7]\nlight = "torch"\nhp = 9\n',
        "utf-8",
    )
    began = time.perf_counter()
    battle = Job(lambda: read_file(encounter)).result().battle
    read = time.perf_counter()
    Job(lambda: warm_battle(battle)).wait()
    ready = time.perf_counter()
    game = Game.start(battle)
    game.close()
    saved = Path(shutil.copy(game.file.path, folder / "caves.battle"))
    return {bare: read - began, encounter: ready - began, saved: ready - read}


def trial(folder, processes, walls, seed=1):
    """Yield each process's report. It has a `fault` if the process crashed, hung or logged an error."""
    seconds, chance = write_files(folder, walls), Random(seed)
    for number in range(processes):
        home = folder / f"home {number}"
        opened = chance.choices(list(seconds), k=chance.randint(1, 3))
        plan = {
            "playing": str(folder / "caves.battle") if number % 2 else None,
            "steps": [(str(path), chance.random() * seconds[path]) for path in opened],
            "ending": chance.choice(["close", "quit", "exit"]),
        }
        command = [sys.executable, "-X", "faulthandler", "-m", "tests.qt.interruptions", json.dumps(plan)]
        settings = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "BATTLEBOARD_HOME": str(home)}
        try:
            done = subprocess.run(
                command, cwd=ROOT, env=settings, capture_output=True, text=True, timeout=600
            )
        except subprocess.TimeoutExpired:
            yield {"fault": "it hung", "plan": plan}
            continue
        log = home / "errors.log"
        if done.returncode or log.exists():
            errors = log.read_text("utf-8") if log.exists() else ""
            yield {"fault": f"exit code {done.returncode}\n{done.stderr}{errors}", "plan": plan}
        else:
            yield json.loads(done.stdout)


def _be_the_program(plan):
    """Run the real program, with timers in place of a user. Print what was interrupted."""
    from battleboard.__main__ import tune_libraries

    tune_libraries()
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QAbstractButton, QApplication

    from battleboard import paths, worker
    from battleboard.core.commands.moves import Move
    from battleboard.game import Game
    from battleboard.qt import app

    report = {"cancels": 0, "quit_while_busy": False}
    steps = plan["steps"]

    def begin(window):
        if plan["playing"]:
            paths.home().mkdir(parents=True, exist_ok=True)
            window.controller.open(Game.open(Path(shutil.copy(plan["playing"], paths.home() / "own.battle"))))
            QTimer(window, interval=100, timeout=lambda: pace(window.controller)).start()
        open_next(window)

    def pace(controller):
        for hero in controller.game.battle.map.creatures if controller.game else ():
            controller.submit(Move(((hero.id, (15 - hero.at[0], 7)),), place=True))
            controller.player_view()

    def open_next(window):
        path, seconds = steps.pop(0)
        window.opener.open_path(Path(path))
        QTimer.singleShot(round(seconds * 1000), window, lambda: (cancel if steps else leave)(window))

    def cancel(window):
        for button in window.notices.findChildren(QAbstractButton):
            if button.isVisible() and button.text() == "Cancel":
                report["cancels"] += bool(worker._unfinished)
                QTest.mouseClick(button, Qt.MouseButton.LeftButton)
                assert not window.opener.reader.busy
                break
        open_next(window)

    def leave(window):
        report["quit_while_busy"], report["left_at"] = bool(worker._unfinished), time.perf_counter()
        {"close": window.close, "quit": QApplication.quit, "exit": QApplication.exit}[plan["ending"]]()

    class Window(app.MainWindow):
        def __init__(self):
            super().__init__()
            QTimer.singleShot(0, self, lambda: begin(self.complete()))

    app.MainWindow = Window
    code = app.run(None)
    assert all(job.done for job in worker._unfinished.copy()), "a job outlived the window"
    assert sum(thread.name.startswith("worker") for thread in threading.enumerate()) <= 1
    report["seconds_to_quit"] = time.perf_counter() - report.pop("left_at")
    print(json.dumps(report))
    return code


def main(processes=100, walls=95_000, seed=1):
    reports = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BATTLEBOARD_HOME"] = folder
        for report in trial(Path(folder), processes, walls, seed):
            reports.append(report)
            print(len(reports), report, flush=True)
    sound = [report for report in reports if "fault" not in report]
    cancels, quits = (sum(report[key] for report in sound) for key in ("cancels", "quit_while_busy"))
    print(f"{len(reports) - len(sound)} of {len(reports)} processes failed.")
    print(f"{cancels} cancels and {quits} quits came while a job was running.")
    return int(len(sound) < len(reports))


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1].startswith("{"):
        sys.exit(_be_the_program(json.loads(sys.argv[1])))
    sys.exit(main(*map(int, sys.argv[1:])))
