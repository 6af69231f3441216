"""The GM's window and the players', each filling a display of 1920x1080, worked by real input events."""

import json
import time
from contextlib import chdir, contextmanager
from functools import cache

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QPointF, QRectF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from battleboard import paths
from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.garbage_collection import GarbageCollector
from battleboard.qt.main_window import MainWindow
from battleboard.qt.painting.board_painter import BoardPainter

WIDTH, HEIGHT = 1920, 1080
BARE = Qt.KeyboardModifier.NoModifier
_PATIENCE_SECONDS = 120


@cache
def application():
    """Offscreen, so that every machine has the same two displays."""
    displays = [
        {"name": name, "x": index * WIDTH, "y": 0, "width": WIDTH, "height": HEIGHT, "logicalDpi": 96}
        for index, name in enumerate(("Laptop", "Projector"))
    ]
    folder = paths.home()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "displays.json").write_text(json.dumps({"screens": displays}), encoding="utf-8")
    with chdir(folder):  # The colon after a Windows drive would end the option.
        made = QApplication(["benchmarks", "-platform", "offscreen:configfile=displays.json"])
    theme.apply(made)
    GarbageCollector(QApplication.instance())
    return made


def idle(milliseconds):
    loop, timer = QEventLoop(), QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(round(milliseconds))
    loop.exec()


class Windows(QObject):
    def __init__(self):
        application()
        super().__init__()
        self.controller = RulesController()
        self.controller.motion.set_speed("off")
        self.main = MainWindow(self.controller)
        self.grid, self.projection = self.main.workspace.grid, self.main.projection
        self._unpainted = set()
        self._held = None
        self.main.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        self.main.setWindowState(Qt.WindowState.WindowNoState)
        self.main.setGeometry(0, 0, WIDTH, HEIGHT)
        self.main.show()
        self.handle = self.main.windowHandle()
        self.grid.installEventFilter(self)

    @property
    def players(self):
        return self.projection.placement.window

    def project(self):
        self.projection.displays.toggle()
        self.projection.secrecy.toggle_curtain()
        self.players.installEventFilter(self)
        self.settle()
        for window in (self.main, self.players):
            assert window.size().toTuple() == (WIDTH, HEIGHT)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self._unpainted.discard(watched)
        return False

    def until_painted(self, widgets, work, *arguments):
        """From the start of the work until each widget shows all of its result."""
        painters = [painter for widget in widgets for painter in widget.findChildren(BoardPainter)]
        self._unpainted = set(widgets)
        began = time.perf_counter()
        work(*arguments)
        while self._unpainted or any(painter.unfinished for painter in painters):
            assert time.perf_counter() - began < _PATIENCE_SECONDS, "a window was never repainted"
            QApplication.processEvents()
        return (time.perf_counter() - began) * 1000

    def settle(self):
        """Until nothing is being read, decoded or painted, and no curtain or camera is moving."""
        screen_state, began = self.projection.screen_state, time.perf_counter()
        while time.perf_counter() - began < _PATIENCE_SECONDS:
            idle(20)
            widgets = filter(None, (self.grid, self.players))
            if not (
                self.main.opener.reader.busy
                or self.controller.pictures.decoding
                or 0 < screen_state.parted < 1
                or screen_state.camera.viewpoint != screen_state.camera.target
                or any(painter.busy for widget in widgets for painter in widget.findChildren(BoardPainter))
            ):
                return
        raise AssertionError("the windows never came to rest")

    def look_at(self, point, scale):
        """With no scale, at the whole map."""
        if scale:
            box = QRectF(QPointF(), self.grid.camera.size / scale)
            box.moveCenter(QPointF(*point))
            self.grid.camera.zoom(scale / self.grid.camera.scale)
            self.grid.camera.pan((self.grid.camera.view.center() - box.center()) * scale)
        self.settle()

    def pixel(self, point):
        return self.grid.mapTo(self.main, self.grid.camera.pixel(point).toPoint())

    def point(self, pixel):
        QTest.mouseMove(self.handle, pixel)

    def press(self, pixel, button=Qt.MouseButton.LeftButton):
        self.point(pixel)
        QTest.mousePress(self.handle, button, BARE, pixel)
        self._held = pixel, button

    def release(self, pixel, button=Qt.MouseButton.LeftButton):
        self._held = None
        QTest.mouseRelease(self.handle, button, BARE, pixel)

    def scroll(self, pixel, notches):
        QTest.wheelEvent(self.handle, QPointF(pixel), QPoint(0, 120 * notches))

    def close(self):
        if self._held:  # Qt would send the next window no mouse events.
            self.release(*self._held)
        self.main.close()
        self.main.deleteLater()
        idle(20)


@contextmanager
def showing(game):
    """`game` makes the game to open."""
    windows = Windows()
    try:
        windows.controller.open(game())
        windows.project()
        yield windows
    finally:
        windows.close()
