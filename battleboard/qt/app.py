"""Starts the program and reports unexpected errors."""

import logging
import os
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QThread, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QWidget

from battleboard import paths
from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.garbage_collection import GarbageCollector
from battleboard.qt.keyboard_layouts import LatinKeys
from battleboard.qt.main_window import MainWindow
from battleboard.qt.notice import Notice
from battleboard.version import __version__
from battleboard.worker import stop_jobs


class Application(QApplication):
    file_opened = Signal(object)
    """macOS delivers a double-clicked file as an event, not as an argument."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def run(path: Path | None) -> int:
    application = make_application()
    controller = RulesController()
    report_errors(controller)
    window = MainWindow(controller)
    application.file_opened.connect(window.opener.open_path)
    if picture := os.environ.get("BATTLEBOARD_FIRST_PAINT"):
        _FirstPaint(window.workspace.grid, picture)
    if path is not None:
        window.opener.open_path(path)
    window.show()
    if path is None:
        QTimer.singleShot(0, window.opener.resume)
    GarbageCollector(application)
    try:
        return application.exec()
    finally:
        stop_jobs()  # No job may still be running when Qt and Python shut down.


def make_application() -> Application:
    # macOS sends each argument again as a file to open, unless Qt finds it among its own.
    # PySide crashes on an argument that is not valid Unicode, as a file's name on Linux may be.
    application = Application([argument.encode(errors="replace").decode() for argument in sys.argv])
    application.setApplicationName("Battleboard")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("battleboard")
    application.setWindowIcon(QIcon(str(paths.resource("icon.svg"))))
    theme.apply(application)
    LatinKeys(application)
    return application


def report_errors(controller: RulesController) -> None:
    """Log and show unexpected errors, and carry on. A step is atomic, so the battle is unchanged."""
    log = paths.home() / "errors.log"
    # On a full disk the log itself fails, and that is not worth reporting.
    logging.raiseExceptions = False
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
        handler.setFormatter(logging.Formatter(f"%(asctime)s {__version__} %(name)s %(message)s"))
        logging.getLogger("battleboard").addHandler(handler)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if issubclass(kind, KeyboardInterrupt):
            QApplication.quit()
            return
        logging.getLogger(__name__).error("Unexpected error", exc_info=(kind, error, trace))
        # The error stopped the launch, so no window will show it.
        if not QThread.currentThread().loopLevel():
            sys.__excepthook__(kind, error, trace)
        text = (
            f"Something went wrong ({kind.__name__}: {error}). The battle is safe. The details are in {log}"
        )
        controller.notice_posted.emit(Notice(text, alarm=True))

    sys.excepthook = report


class _FirstPaint(QObject):
    """Saves a picture of the first painted board and quits, for the build's smoke test and the launch
    benchmark.
    """

    def __init__(self, board: QWidget, picture: str) -> None:
        super().__init__(board)
        self._board, self._picture = board, picture
        board.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self._board.removeEventFilter(self)
            QTimer.singleShot(0, self._finish)
        return False

    def _finish(self) -> None:
        saved = self._board.grab().save(self._picture)
        self._board.window().close()
        QApplication.exit(0 if saved else 1)
