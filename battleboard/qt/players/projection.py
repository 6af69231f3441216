"""The GM's end of the players' screen. It hands the window the player view, and no more."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QWidget

from battleboard.core.battle import Map
from battleboard.core.creature import PARTY
from battleboard.core.log import Step
from battleboard.qt.controller import RulesController
from battleboard.qt.players import displays, glimpses
from battleboard.qt.players.placement import Placement
from battleboard.qt.players.preferences import LEAST_DIAGONAL, MOST_DIAGONAL, Preferences
from battleboard.qt.players.reminder import Reminder
from battleboard.qt.players.stage import Stage
from battleboard.qt.players.verbs import CURTAIN_KEYS, SCREEN_KEY, projection_verbs
from battleboard.qt.players.window import Manner
from battleboard.qt.verbs.verb import Verb

if TYPE_CHECKING:
    from battleboard.qt.players.panel import Panel

_SETTING = "players_screen"


class Projection(QObject):
    changed = Signal()
    """Its state or its preferences: whatever shows them, menus included, should look again."""

    def __init__(self, controller: RulesController, main_window: QWidget) -> None:
        super().__init__(main_window)
        self.controller, self.main_window = controller, main_window
        self.stage = Stage(controller.settings.get(_SETTING, Preferences, Preferences()), self)
        self.placement = Placement(self.stage, controller.pictures, main_window, self)
        self._unshown: set[int] = set()
        """The steps that freeze the screen until the GM lets them stand, undone ones too (D16)."""
        self._witnessed: set[int] = set()
        """The steps that the players have seen."""
        self.dropped_for = ""
        """What the curtain fell to keep from them."""
        self.broken = False
        """The curtain fell because the view could not be built or drawn."""
        self.maybe_mirrored = False
        """It has just opened with only one display. The warning is not repeated after other news."""
        self._frozen_by_hand = False
        self._map = 0
        self._last_map: Map | None = None
        self._gm_squares = self._outline = QRectF()
        self.changed.connect(controller.verbs_changed)
        self.changed.connect(self._witness)
        controller.opened.connect(self._battle_opened)
        controller.stepped.connect(self._stepped)
        controller.changed.connect(self._battle_changed)
        controller.timers.ticked.connect(self._ticked)
        controller.focus.pinged.connect(self._pinged)
        controller.focus.looked.connect(self._gm_looked)
        self.stage.aimed.connect(self._report_outline)
        self.stage.failed.connect(self._failed, Qt.ConnectionType.QueuedConnection)
        self.placement.changed.connect(self._placed)
        self.placement.made.connect(self._give_keys)
        self.placement.dismissed.connect(self.close)
        Reminder(self)

    @cached_property
    def panel(self) -> "Panel":
        from battleboard.qt.players.panel import Panel

        return Panel(self)

    def verbs(self) -> list[Verb]:
        return projection_verbs(self)

    # Opening and closing

    @property
    def is_open(self) -> bool:
        return self.placement.manner is not None

    def usual_display(self) -> QScreen | None:
        """Where F5 would open it. None is as a window."""
        others = [] if self.preferences.windowed else displays.others(self.main_window)
        return min(others, key=lambda each: displays.key(each) != self.preferences.display, default=None)

    def toggle(self) -> None:
        if self.is_open:
            self.close()
        elif display := self.usual_display():
            self._open("full", display)
        else:
            self._open("window", self.main_window.screen(), warn=not displays.others(self.main_window))

    def open_on(self, display: QScreen) -> None:
        self.prefer(display=displays.key(display), windowed=False)
        self._open("full", display)

    def open_as_window(self) -> None:
        self.prefer(windowed=True)
        self._open("window", self.main_window.screen())

    def open_here(self) -> None:
        self._open("here", self.main_window.screen())

    def close(self) -> None:
        was_here = self.placement.manner == "here"
        self.stage.ruler = self.maybe_mirrored = False
        self._clear()
        self.placement.close()
        if was_here:
            self.main_window.activateWindow()

    def _open(self, manner: Manner, display: QScreen, *, warn: bool = False) -> None:
        self.maybe_mirrored = warn
        self.stage.set_curtain(True)
        self.placement.open(manner, display)
        self._feed()

    def _give_keys(self, window: QWidget) -> None:
        if self.placement.manner == "here":
            for keys, run in ((f"Esc|{SCREEN_KEY}", self.close), (CURTAIN_KEYS, self.toggle_curtain)):
                for key in keys.split("|"):
                    QShortcut(QKeySequence(key), window, autoRepeat=False).activated.connect(run)

    def _placed(self) -> None:
        if displays.others(self.main_window):
            self.maybe_mirrored = False
        self._measure()
        self.stage.aim(cut=True)
        self.changed.emit()

    # Curtain and freeze

    @property
    def held(self) -> int | None:
        """The first step in play that the GM has yet to let stand."""
        game = self.controller.game
        return min((step for step in self._unshown if game and step <= game.file.cursor), default=None)

    @property
    def frozen(self) -> bool:
        return self._frozen_by_hand or self.held is not None

    def toggle_curtain(self) -> None:
        if not self.stage.curtain:
            self.stage.set_curtain(True)
        elif self.is_open:
            self._feed()
            self.broken, self.dropped_for = False, ""
            if self.stage.view is not None:
                self.stage.set_curtain(False)
        self.changed.emit()

    def toggle_freeze(self) -> None:
        """Letting a step stand does not also end a freeze that the GM began before it."""
        if self.held is None:
            self._frozen_by_hand = self.is_open and not self._frozen_by_hand
        self._let_stand()
        self.maybe_mirrored = False
        self._feed()
        self.changed.emit()

    def _let_stand(self) -> None:
        game = self.controller.game
        self._unshown = {step for step in self._unshown if game and step > game.file.cursor}

    def undo_held(self) -> None:
        if self.held is not None:
            self.controller.go_to(self.held - 1)

    # Preferences

    @property
    def preferences(self) -> Preferences:
        return self.stage.preferences

    def prefer(self, **choices: Any) -> None:
        before = self.preferences
        self.stage.preferences = replace(before, **choices)
        self.controller.settings.set(_SETTING, self.preferences)
        self.stage.ruler &= self.preferences.camera == "scale"
        self._measure()
        if self.preferences.camera == "scale" != before.camera:
            self._drop_anchor()
        self.stage.aim(cut=not choices.keys() <= {"camera", "anchor", "cards"})
        self.changed.emit()

    def calibrate(self, diagonal: float) -> None:
        if (display := self.placement.display) is not None:
            measured = {displays.key(display): min(MOST_DIAGONAL, max(LEAST_DIAGONAL, diagonal))}
            self.prefer(diagonals=self.preferences.diagonals | measured)

    def toggle_ruler(self) -> None:
        self.stage.ruler = self.is_open and not self.stage.ruler
        self.prefer(camera="scale")

    def pan(self, across: int, down: int) -> None:
        """By whole squares, so that the grid stays under the miniatures."""
        x, y = self.stage.anchor
        self.centre_on(QPointF(x + across, y + down))

    def centre_on(self, point: QPointF) -> None:
        if self.stage.view is not None:
            across, down = self.stage.view.board.size
            self.stage.anchor = min(across, max(0, round(point.x()))), min(down, max(0, round(point.y())))
            self.prefer(anchor=(self._anchored_map(), *self.stage.anchor))

    def centre_on_party(self) -> None:
        self.centre_on(self.stage.party_centre())

    def _drop_anchor(self) -> None:
        kept, party = self.preferences.anchor, self.stage.party_centre()
        here = kept is not None and kept[0] == self._anchored_map()
        self.stage.anchor = kept[1:] if kept and here else (round(party.x()), round(party.y()))
        if not here and self.preferences.camera == "scale" and self.stage.view is not None:
            self.prefer(anchor=(self._anchored_map(), *self.stage.anchor))

    def _anchored_map(self) -> str:
        game = self.controller.game
        return f"{self._map} {game.file.path if game else ''}"

    def _measure(self) -> None:
        if (display := self.placement.display) is not None:
            self.stage.inch = displays.inch(display, self.preferences)

    # What the window is told

    def _feed(self) -> None:
        game, stage = self.controller.game, self.stage
        if not self.is_open or game is None or self.frozen:
            return
        if (view := self.controller.player_view()) is None:
            stage.fail()
            return
        shown = game.battle.maps[game.battle.shown]
        last, moved = self._last_map, self._map != game.battle.shown
        if another := stage.view is None or last is None or glimpses.is_another_map(last, shown, moved=moved):
            self._drop_curtain(glimpses.NEW_MAP)
        stage.view, self._map, self._last_map = view, game.battle.shown, shown
        if another:
            stage.gm_squares = QRectF()
            self._drop_anchor()
        if self._same_map():
            stage.gm_squares = self._gm_squares
        self._ticked()
        stage.aim(cut=another)

    def _drop_curtain(self, reason: str) -> None:
        game = self.controller.game
        if game is not None and not (self.stage.curtain or game.battle.solo):
            self.dropped_for, self.maybe_mirrored = reason, False
            self.stage.set_curtain(True)

    def _witness(self) -> None:
        if (game := self.controller.game) is not None and not (self.stage.curtain or self.frozen):
            self._witnessed.add(game.file.cursor)

    def _same_map(self) -> bool:
        """The GM's board and the players' screen show the same map, so a place on one is on the other."""
        game = self.controller.game
        return game is not None and self._map == game.battle.current

    def _clear(self) -> None:
        self.stage.view, self.stage.clocks = None, {}
        self.stage.set_curtain(True)
        self._let_stand()
        self._frozen_by_hand, self.broken, self.dropped_for = False, False, ""

    def _battle_opened(self) -> None:
        self._unshown, self._witnessed = set(), set()
        self._clear()
        self.changed.emit()

    def _stepped(self, step: Step) -> None:
        if (game := self.controller.game) is not None:
            self._unshown = {number for number in self._unshown if number < game.file.cursor}
            if step.freezes and not game.battle.solo:
                self._unshown.add(game.file.cursor)
            self._witnessed = {number for number in self._witnessed if number < game.file.cursor}
            self._witness()

    def _battle_changed(self) -> None:
        if self.is_open:
            game, before = self.controller.game, self.stage.view
            self._feed()
            # Undo can run back into the setting up: the lights still on, the monsters not yet hidden.
            unwitnessed = game is not None and game.file.cursor not in self._witnessed
            if unwitnessed and before and self.stage.view and glimpses.shows_more(before, self.stage.view):
                self._drop_curtain(glimpses.NEVER_SHOWN)
            self._report_outline()
            self.changed.emit()
        else:
            self._let_stand()

    def _ticked(self) -> None:
        if self.stage.view is not None and not self.frozen:
            running = self.controller.timers.running()
            clocks = {(who.name, what.name): left for who, what, left in running if who.side == PARTY}
            if clocks != self.stage.clocks:
                self.stage.clocks = clocks
                self.stage.changed.emit()

    def _pinged(self, point: QPointF) -> None:
        if not self.stage.curtain and self._same_map():
            self.stage.start_ping(point)

    def _gm_looked(self, squares: QRectF) -> None:
        if self.controller.revisiting is not None:
            return
        self._gm_squares = QRectF(squares)
        if self.is_open and not self.frozen and self._same_map():
            self.stage.gm_squares = self._gm_squares
            if self.preferences.camera == "gm":
                self.stage.aim()

    def _report_outline(self) -> None:
        outline = self.stage.outline() if self.placement.window and self._same_map() else QRectF()
        if outline != self._outline:
            self._outline = outline
            self.controller.focus.players_looked.emit(outline)

    def _failed(self) -> None:
        self.broken, self.maybe_mirrored = self.is_open, False
        self.changed.emit()
