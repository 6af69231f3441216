"""Shows the text that a creature was read from, with each value lit where it was found."""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from battleboard.core.stat_block import Span, StatBlock
from battleboard.qt import theme

_TINT_ALPHA = 60


class SourceView(QPlainTextEdit):
    key_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setAccessibleName("The text that it was read from")
        self.setTabChangesFocus(True)
        self._spans: list[Span] = []

    def show_block(self, block: StatBlock, doubtful: Collection[str], current: str) -> None:
        """Light what was read in green, what is in doubt in the accent colour, and `current` in full."""
        if self.toPlainText() != block.source:
            self.setPlainText(block.source)
        self._spans = [
            Span(key, _qt_index(block.source, start), _qt_index(block.source, end))
            for key, start, end in sorted(
                block.spans, key=lambda span: (span.key == current, span.key in doubtful)
            )
        ]
        # Several keys may share a span, which is lit only once.
        by_place = {span[1:]: span for span in self._spans}
        self.setExtraSelections(
            [self._lit(span, span.key in doubtful, span.key == current) for span in by_place.values()]
        )
        if self._spans and self._spans[-1].key == current:
            cursor = self.textCursor()
            cursor.setPosition(self._spans[-1].start)
            self.setTextCursor(cursor)

    def _lit(self, span: Span, is_doubtful: bool, is_current: bool) -> QTextEdit.ExtraSelection:
        lit = QTextEdit.ExtraSelection()
        lit.cursor = QTextCursor(self.document())
        lit.cursor.setPosition(span.start)
        lit.cursor.setPosition(span.end, QTextCursor.MoveMode.KeepAnchor)
        colour = QColor(theme.ACCENT if is_doubtful else theme.GOOD)
        colour.setAlpha(255 if is_current else _TINT_ALPHA)
        lit.format.setBackground(colour)
        lit.format.setForeground(QColor(theme.ON_ACCENT if is_current else theme.TEXT))
        lit.format.setFontUnderline(is_doubtful)
        return lit

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        place = self.cursorForPosition(event.position().toPoint()).position()
        clicked = [span.key for span in self._spans if span.start <= place <= span.end]
        if clicked and not self.textCursor().hasSelection():
            self.key_clicked.emit(clicked[-1])


def _qt_index(text: str, index: int) -> int:
    """Return the index as Qt counts it, with two places for a character such as an emoji."""
    return len(text[:index].encode("utf-16-le", "surrogatepass")) // 2
