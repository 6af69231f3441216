"""Shows a progress sign while a large picture is decoded. Meanwhile the board shows plain floor."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from battleboard.qt import plain_text
from battleboard.qt.painting.picture_cache import PictureCache
from battleboard.qt.widgets import layouts

_PATIENCE_MILLISECONDS = 300


class PictureProgress(QFrame):
    def __init__(self, pictures: PictureCache, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.setProperty("role", "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        words, bar = plain_text.label("Unpacking the picture…"), QProgressBar(maximum=0, textVisible=False)
        layouts.column(words, bar, on=self, margins=None)
        self._delay = QTimer(self, interval=_PATIENCE_MILLISECONDS, singleShot=True)
        self._delay.timeout.connect(self._appear)
        pictures.busy.connect(self._follow)
        self.hide()

    def _follow(self, busy: bool) -> None:
        if busy:
            self._delay.start()
        else:
            self._delay.stop()
            self.hide()

    def _appear(self) -> None:
        self.adjustSize()
        self.move(self._window.rect().center() - self.rect().center())
        self.show()
        self.raise_()
