"""Makes the letter keys work on a keyboard layout that has no Latin letters."""

import sys
import unicodedata

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication

_LINUX_KEYS = {
    first + offset: letter
    for first, row in ((24, "QWERTYUIOP"), (38, "ASDFGHJKL"), (52, "ZXCVBNM,./"))
    for offset, letter in enumerate(row)
}
"""What a US keyboard has at each key code of X11 and Wayland."""
_MAC_KEYS = dict(enumerate("ASDFHGZXCV BQWERYT")) | dict(enumerate("OU IP LJ K  ,/NM.", start=31))
_WINDOWS_KEYS = {code: chr(code) for code in range(ord("A"), ord("Z") + 1)} | {188: ",", 190: ".", 191: "/"}
_PUNCTUATION_ON_LETTER_KEYS = {("Q", "/"), ("W", "'"), ("Q", ";")}
"""Hebrew has punctuation on Q and W, and Greek on Q."""


class LatinKeys(QObject):
    """Presses a key of another script again as the US key in its place, with its own text kept for typing.

    Latin layouts such as Dvorak and AZERTY are left alone, so their keys follow the letters.
    """

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._typing_latin = False
        application.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        # A filter on the application would run Python for every event in the program.
        if window is not None:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        # The second press has no key code of the system's, so it passes through.
        if not (event.nativeScanCode() or event.nativeVirtualKey() or event.spontaneous()):
            return False
        if not (letter := self._stand_in(event)):
            return False
        again = QKeyEvent(event.type(), ord(letter), event.modifiers(), event.text(), event.isAutoRepeat())
        QApplication.sendEvent(watched, again)
        return True

    def _stand_in(self, event: QKeyEvent) -> str:
        """Return the US key that this press stands for, or nothing if it stands for itself."""
        if event.key() > sys.maxunicode:  # Qt numbers Enter, the arrows and the like past Unicode.
            return ""
        typed, letter = chr(event.key()), _us_key(event)
        if unicodedata.category(typed)[0] in "LM":
            self._typing_latin = event.key() < 256 or unicodedata.name(typed, "").startswith("LATIN")
        elif (letter, typed) not in _PUNCTUATION_ON_LETTER_KEYS:
            return ""
        return "" if self._typing_latin else letter


def _us_key(event: QKeyEvent) -> str:
    keys, code = {
        "win32": (_WINDOWS_KEYS, event.nativeVirtualKey()),
        "darwin": (_MAC_KEYS, event.nativeVirtualKey()),
    }.get(sys.platform, (_LINUX_KEYS, event.nativeScanCode()))
    return keys.get(code, "").strip()
