"""What every driver of a window needs, with no window manager to help."""

from PySide6.QtWidgets import QApplication


def activate(qtbot, window):
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()


def settle():
    for _ in range(3):
        QApplication.processEvents()
