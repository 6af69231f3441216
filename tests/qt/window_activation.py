"""What every driver of a window needs, with no window manager to help."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication


def activate(qtbot, window):
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()


def wait_for_due_timers(qtbot):
    """Return once every timer that was started with no delay has fired. Qt fires them in order."""
    last = QTimer(singleShot=True)
    with qtbot.waitSignal(last.timeout):
        last.start(0)


def settle():
    for _ in range(3):
        QApplication.processEvents()
