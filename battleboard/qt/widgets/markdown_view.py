"""Shows a user's Markdown for reading. No link, picture or HTML in it is ever fetched or run."""

from math import ceil

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextFormat, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QTextEdit

_FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_INDENT = 18
_MOST_LINES = 2_000
"""A longer text is shown as it was typed, because Qt takes seconds over a list of many more lines."""
_WRAPPED_FROM = 40
_SENTENCE_ENDS = tuple(".!?:…")


def fill_with_markdown(document: QTextDocument, text: str) -> None:
    """Fill a document. A link is only its words, and a picture is only its caption."""
    if text.count("\n") >= _MOST_LINES:
        document.setPlainText(text)
        return
    # Qt loads a picture when it lays a document out, so that must wait until the pictures are gone.
    document.setLayoutEnabled(False)
    document.setIndentWidth(_INDENT)
    # The first line is blank, or Qt would take a rule at the top for front matter, and hide what follows.
    document.setMarkdown("\n" + "\n".join(map(_with_break, text.splitlines())), _FEATURES)
    cursor = QTextCursor(document)
    cursor.beginEditBlock()
    for start, end, style in reversed(_links_and_pictures(document)):
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        if style.isImageFormat():
            caption = style.stringProperty(QTextFormat.Property.ImageAltText)
            cursor.insertText(f"[{caption or 'picture'}]", QTextCharFormat())
        else:
            cursor.setCharFormat(QTextCharFormat())
    cursor.endEditBlock()
    document.setLayoutEnabled(True)


def _with_break(line: str) -> str:
    """Keep the break after a line, unless it is long and stops in mid-sentence, as wrapped text does."""
    wrapped = len(line) >= _WRAPPED_FROM and not line.rstrip(" *_\"'”’)").endswith(_SENTENCE_ENDS)
    return line if wrapped else f"{line}  "


def _links_and_pictures(document: QTextDocument) -> list[tuple[int, int, QTextCharFormat]]:
    found, block = [], document.begin()
    while block.isValid():
        for run in block.textFormats():
            if (style := QTextCharFormat(run.format)).isImageFormat() or style.isAnchor():
                found.append((block.position() + run.start, block.position() + run.start + run.length, style))
        block = block.next()
    return found


class MarkdownView(QTextEdit):
    """Is as tall as its text, so that several can share one scroll area."""

    def __init__(self, name: str, role: str = "reading") -> None:
        super().__init__(readOnly=True)
        self.source = ""
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setProperty("role", role)
        self.document().setDocumentMargin(0)
        self.document().setUndoRedoEnabled(False)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_markdown(self, text: str) -> None:
        if text != self.source:
            self.source = text
            fill_with_markdown(self.document(), text)
            self._fit(self.document().size())

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Leave the wheel to the scroll area around it."""
        event.ignore()

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(ceil(size.height()) + 2)
