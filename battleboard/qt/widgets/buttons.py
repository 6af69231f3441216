"""Makes buttons that do not take the keyboard focus when they are clicked."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QToolButton

from battleboard.qt import plain_text, theme


def button(
    text: str, run: Callable[[], object], role: str = "", tip: str = "", *, name: str = "", icon: str = ""
) -> QPushButton:
    """Return a button. `name` is for screen readers, where the text does not say enough."""
    widget = plain_text.button(text, role, tip=tip or name)
    widget.setAccessibleName(name)
    if icon:
        widget.setIcon(theme.icon(icon))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: run())
    return widget


def icon_button(icon: str, name: str, run: Callable[[], object]) -> QToolButton:
    widget = QToolButton()
    widget.setIcon(theme.icon(icon, theme.MUTED))
    widget.setAccessibleName(name)
    widget.setToolTip(plain_text.tooltip(name))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.clicked.connect(lambda: run())
    return widget
