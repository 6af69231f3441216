"""Shows a small picture of a sample encounter's map, as a button on the start page."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from battleboard.errors import BadInput
from battleboard.qt import theme
from battleboard.rules import rule_set

_SQUARE = 22


class SamplePicture(QAbstractButton):
    def __init__(self, path: Path, title: str) -> None:
        super().__init__()
        self._path = path
        self._image = QImage()
        self.setText(title)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(200, 120)

    def sizeHint(self) -> QSize:
        return QSize(340, 230)

    def work(self, key: str) -> Iterator[bool]:
        """Load the rule set, read the sample and draw it, yielding in between so that the window responds."""
        # These are imported late, so that the start page can be shown without them.
        from battleboard.formats.encounter.reader import read_encounter
        from battleboard.qt.render import render_image

        try:
            rule_set(key)
            yield True
            sample = read_encounter(self._path.read_text(encoding="utf-8"), self._path.parent)
        except BadInput:
            return  # A plug-in's sample may be faulty. Opening it says what is wrong.
        yield True
        square = round(_SQUARE * self.devicePixelRatio())
        self._image = render_image(sample.battle, sample.pictures.get, "gm", square)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        frame = QPainterPath()
        frame.addRoundedRect(box, 6, 6)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setClipPath(frame)
            painter.fillRect(box, QColor(theme.WELL))
            if not self._image.isNull():
                size = self._image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
                place = QRectF(0, 0, size.width(), size.height())
                place.moveCenter(box.center())
                painter.drawImage(place, self._image)
            lighting = QLinearGradient(0, box.bottom() - 56, 0, box.bottom())
            lighting.setColorAt(0, QColor(0, 0, 0, 0))
            lighting.setColorAt(1, QColor(0, 0, 0, 220))
            painter.fillRect(box, lighting)
            painter.setPen(QColor(theme.TEXT))
            painter.drawText(box.adjusted(10, 0, -10, -8), Qt.AlignmentFlag.AlignBottom, self.text())
