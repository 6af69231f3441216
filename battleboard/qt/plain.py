"""Users' text stays text. Qt would read `<b>` in a label or a tooltip, and `&` on a button, as marks."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton, QToolButton, QWidget

from battleboard.text_direction import in_reading_order

WIDEST_IN_A_PANEL = 250
_WIDEST_CAPTION = 480


class Label(QLabel):
    """A label whose text is never read as markup, nor reordered by a right-to-left name."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)

    def setText(self, text: str) -> None:
        super().setText(in_reading_order(text))


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = Label()
    widget.setText(text)
    widget.setWordWrap(wrap)
    if wrap:
        # Or one endless word would push the window wider than the screen.
        widget.setMinimumWidth(1)
    widget.setProperty("role", role)
    return widget


def button(text: str, role: str = "", *, tip: str = "") -> QPushButton:
    widget = QPushButton(caption(text))
    widget.setProperty("role", role)
    widget.setToolTip(tooltip(tip))
    widget.setAutoDefault(False)
    return widget


def make_clearable(box: QLineEdit) -> None:
    box.setClearButtonEnabled(True)
    for cross in box.findChildren(QToolButton):
        cross.setAccessibleName("Clear")


def caption(text: str) -> str:
    """For a button, a tab or a menu entry."""
    return shortened(text, _WIDEST_CAPTION).replace("&", "&&")


def title(text: str) -> str:
    """For a window. Qt takes [*] for a placeholder, unless it is doubled."""
    return in_reading_order(text).replace("[*]", "[*][*]")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals of names alone."""
    return text[:1].upper() + text[1:]


def shortened(text: str, pixels: int) -> str:
    """On one line, without its middle if it would be wider than this."""
    line = in_reading_order(" ".join(text.replace("\t", " ").splitlines()))
    return QFontMetrics(QApplication.font()).elidedText(line, Qt.TextElideMode.ElideMiddle, pixels)


def tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{escape(in_reading_order(text))}</p>" if text else ""


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the theme picks a look by."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
