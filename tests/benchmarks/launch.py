"""From starting a process to its first painted frame: the start page, a board, or a bare PySide6 window."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import contextmanager
from pathlib import Path

import tomli_w

from battleboard import paths

_BARE = """
import os, pathlib
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

def finish():
    pathlib.Path(os.environ["BATTLEBOARD_FIRST_PAINT"]).touch()
    application.quit()

class Window(QWidget):
    def paintEvent(self, event):
        QTimer.singleShot(0, finish)

application = QApplication([])
window = Window()
window.show()
application.exec()
"""


@contextmanager
def _display():
    """The desktop's; or else an X server of our own, so that the windows are still real ones."""
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        yield {}
    elif not shutil.which("Xvfb"):
        yield {"QT_QPA_PLATFORM": "offscreen"}
    else:
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                yield {"QT_QPA_PLATFORM": "xcb", "DISPLAY": f":{int(server.stdout.readline())}"}
            finally:
                server.terminate()


def _launches(*arguments):
    """Each is a new user's first. Python keeps its bytecode, as it does in an installed program."""
    with _display() as display:
        environment = os.environ | display
        if environment.pop("PYTHONDONTWRITEBYTECODE", None):
            environment.setdefault("PYTHONPYCACHEPREFIX", str(paths.home() / "bytecode"))
        while True:
            with tempfile.TemporaryDirectory() as home:
                frame = Path(home, "frame.bmp")
                environment |= {"BATTLEBOARD_HOME": home, "BATTLEBOARD_FIRST_PAINT": str(frame)}
                began = time.time()
                subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True)
                yield (frame.stat().st_mtime - began) * 1000


def bare():
    return _launches("-c", _BARE)


def start_page():
    return _launches("-m", "battleboard")


def sample(**times):
    return _launches("-m", "battleboard", sample_path(**times))


def sample_path(walls=1, lights=1, creatures=1):
    path = paths.resource("encounters") / "thac0.toml"
    if (walls, lights, creatures) != (1, 1, 1):
        encounter = tomllib.loads(path.read_text(encoding="utf-8"))
        plan = encounter["map"]
        for key in ("walls", "floors", "objects"):
            plan[key] = [_divided(line, walls) for line in plan[key]]
        plan["lights"] = [
            light | {"at": [light["at"][0] - copy / 20, light["at"][1]]}
            for light in plan["lights"]
            for copy in range(lights)
        ]
        encounter["creature"] = [each | {"count": creatures} for each in encounter["creature"]]
        path = paths.home() / "grown.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(tomli_w.dumps(encounter), encoding="utf-8")
    return path


def _divided(line, times):
    """A run of x, y, x, y with that many times the segments."""
    between = [
        line[at + axis] + (line[at + axis + 2] - line[at + axis]) * step / times
        for at in range(0, len(line) - 2, 2)
        for step in range(times)
        for axis in (0, 1)
    ]
    return between + line[-2:]
