"""Opens and closes the players' screen, on the display that the GM chooses."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QWidget

from battleboard.qt.players import displays
from battleboard.qt.players.key_relay import KeyRelay
from battleboard.qt.players.menu_items import CURTAIN_KEYS, SCREEN_KEY
from battleboard.qt.players.screen_state import PlayersScreenState
from battleboard.qt.players.secrecy import Secrecy
from battleboard.qt.players.window import WindowMode
from battleboard.qt.players.window_placement import WindowPlacement


class DisplayControl(QObject):
    changed = Signal()

    def __init__(
        self,
        screen_state: PlayersScreenState,
        placement: WindowPlacement,
        secrecy: Secrecy,
        prefer: Callable[..., None],
        main_window: QWidget,
    ) -> None:
        super().__init__(main_window)
        self._screen_state, self._placement, self._secrecy = screen_state, placement, secrecy
        self._prefer, self._main_window = prefer, main_window
        self.maybe_mirrored = False
        """It has just opened with only one display. The warning is not repeated after other news."""
        self.keys = KeyRelay(main_window)
        placement.changed.connect(self._placed)
        placement.made.connect(self._give_keys)
        placement.dismissed.connect(self.close)
        secrecy.changed.connect(self._drop_warning_for_other_news)

    def others(self) -> list[QScreen]:
        """Return the displays that the GM's window is not on."""
        return displays.other_displays(self._main_window)

    def usual(self) -> QScreen | None:
        """Return the display that F5 would fill, or None if it would open a window."""
        chosen = self._screen_state.preferences
        others = [] if chosen.windowed else self.others()
        return min(others, key=lambda each: displays.key(each) != chosen.display, default=None)

    def toggle(self) -> None:
        if self._placement.is_open:
            self.close()
        elif display := self.usual():
            self._open("full", display)
        else:
            self._open("window", self._main_window.screen(), warn=not self.others())

    def open_on(self, display: QScreen) -> None:
        self._prefer(display=displays.key(display), windowed=False)
        self._open("full", display)

    def open_as_window(self) -> None:
        self._prefer(windowed=True)
        self._open("window", self._main_window.screen())

    def open_here(self) -> None:
        self._open("here", self._main_window.screen())

    def close(self) -> None:
        was_here = self._placement.window_mode == "here"
        self._screen_state.ruler = self.maybe_mirrored = False
        self._secrecy.clear()
        self._placement.close()
        if was_here:
            self._main_window.activateWindow()

    def _open(self, window_mode: WindowMode, display: QScreen, *, warn: bool = False) -> None:
        self.maybe_mirrored = warn
        self._screen_state.set_curtain(True)
        self._placement.open(window_mode, display)
        self._secrecy.send_view()

    def _give_keys(self, window: QWidget) -> None:
        """Over the GM's window only these keys work, since the GM could not see what any other did."""
        if self._placement.window_mode != "here":
            self.keys.attach(window)
            return
        for keys, run in ((f"Esc|{SCREEN_KEY}", self.close), (CURTAIN_KEYS, self._secrecy.toggle_curtain)):
            for key in keys.split("|"):
                QShortcut(QKeySequence(key), window, autoRepeat=False).activated.connect(run)

    def _placed(self) -> None:
        if self.others():
            self.maybe_mirrored = False
        self.changed.emit()

    def _drop_warning_for_other_news(self) -> None:
        if self._secrecy.frozen or self._secrecy.broken or self._secrecy.dropped_for:
            self.maybe_mirrored = False
