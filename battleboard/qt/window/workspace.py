"""Arranges the board, the docked panels around it, and the question bar beneath."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from battleboard.qt.board.token_grid import TokenGrid
from battleboard.qt.controller import RulesController
from battleboard.qt.menu_items.menu_item import MenuItem
from battleboard.qt.panels.add_creatures.quick_add import QuickAddBox
from battleboard.qt.panels.expedition.marching_header import MarchingHeader
from battleboard.qt.panels.expedition.panel import ExpeditionPanel
from battleboard.qt.panels.log import LogPanel
from battleboard.qt.panels.question_bar import QuestionBar
from battleboard.qt.panels.question_bar.turn_suggestion import TurnSuggestion
from battleboard.qt.panels.sheet import SheetPanel
from battleboard.qt.panels.turn_order import TurnOrderPanel
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.lazy_panel import LazyPanel
from battleboard.qt.window.key_tab import KeyTab, make_key_panel
from battleboard.qt.window.map_tabs import MapTabs

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_GM_ONLY = ("Key", "Forecast", "Bestiary", "Players")


class Workspace(QWidget):
    def __init__(
        self, controller: RulesController, players_panel: Callable[[], QWidget], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._controller = controller
        self.grid = TokenGrid(controller)
        self.order = TurnOrderPanel(controller)
        self.quick_add = QuickAddBox(controller)
        self.sheet = SheetPanel(controller)
        self.log = LogPanel(controller)
        self.bar = QuestionBar(controller)
        self.suggestion = TurnSuggestion(controller)
        self.bar.add_widget(self.suggestion)
        self.marching, self.expedition = MarchingHeader(controller), ExpeditionPanel(controller)
        self.order.surround_list(self.marching, self.expedition)
        self.order.add_widget(self.quick_add)
        self._dock_area = QMainWindow(self)
        self._dock_area.setWindowFlags(Qt.WindowType.Widget)
        self._dock_area.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self._dock_area.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        board = layouts.column(MapTabs(controller), self.grid, grow=self.grid, gap=0)
        self._dock_area.setCentralWidget(layouts.holder(board))
        self.docks = {
            title: self._dock(title, widget)
            for title, widget in (
                ("Turn order", self.order),
                ("Sheet", self.sheet),
                ("Log", self.log),
                ("Key", LazyPanel(partial(make_key_panel, controller))),
                ("Forecast", LazyPanel(self._forecast)),
                ("Bestiary", LazyPanel(self._bestiary)),
                ("Players", LazyPanel(players_panel)),
            )
        }
        layouts.column(self._dock_area, self.bar, on=self, grow=self._dock_area, gap=0)
        self.key = KeyTab(controller, self._dock_area, self.docks)
        self._movable = True
        self._sized = False
        self._toggle_movable()
        self._arrange()
        self._usual = self._dock_area.saveState()
        controller.ui_state.room_forecast_requested.connect(self._forecast_room)
        controller.opened.connect(self._show_panels_for_battle)

    def menu_items(self) -> list[MenuItem]:
        panels = [
            MenuItem(
                "View/Panels",
                f"Show the {title.lower()} panel",
                partial(self._toggle, title),
                f"Show or hide the {title.lower()} panel",
                when="gm" if title in _GM_ONLY else "battle",
                checked=partial(self._is_shown, title),
            )
            for title in self.docks
        ]
        return [
            *self.key.menu_items(),
            *panels,
            MenuItem(
                "View/Panels",
                "Rearrange",
                self._toggle_movable,
                "Give the panels title bars to drag them by",
                when="battle",
                checked=lambda: self._movable,
                starts_group=True,
            ),
            MenuItem(
                "View/Panels", "Reset", self._reset, "Put the panels back where they began", when="battle"
            ),
            MenuItem(
                "View",
                "Forecast",
                partial(self.bring_up, "Forecast"),
                "Fight this position many times, to see who wins and who falls",
                icon="chart-bar",
            ),
            MenuItem(
                "Creature",
                "Bestiary",
                partial(self.bring_up, "Bestiary"),
                "Browse the creatures, heroes and parties",
                key="Ctrl+B",
                icon="book-open-variant",
            ),
        ]

    def bring_up(self, title: str) -> None:
        self.docks[title].show()
        self.docks[title].raise_()

    def remember(self) -> None:
        if self._sized and not self._controller.policy.hides_secrets:
            self.key.give_back_room()
            self._controller.settings.set("panels", self._dock_area.saveState().toBase64().toStdString())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Treat a digit that nothing else has used as the start of a quick add, such as `6 goblins`."""
        if event.text().isdecimal() and self.quick_add.isVisible() and self._controller.pending is None:
            self.quick_add.box.setFocus()
            self.quick_add.box.setText(event.text())
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._sized:
            self._sized = True
            state = self._controller.settings.get("panels", str, "")
            if not self._dock_area.restoreState(QByteArray.fromBase64(state.encode(errors="ignore"))):
                self._size_docks()
            self._show_panels_for_battle()

    def _forecast(self) -> QWidget:
        from battleboard.qt.panels.forecast.panel import ForecastPanel

        return ForecastPanel(self._controller)

    def _forecast_room(self, room: int) -> None:
        self.bring_up("Forecast")
        holder = self.docks["Forecast"].widget()
        assert isinstance(holder, LazyPanel)
        holder.panel.forecast_room(room)

    def _bestiary(self) -> QWidget:
        from battleboard.qt.panels.add_creatures.bestiary import BestiaryPanel

        return BestiaryPanel(self._controller)

    def _dock(self, title: str, widget: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self._dock_area)
        dock.setObjectName(title)
        # Docks never float, because a loose panel full of secrets could end up on the players' display.
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetMovable)
        dock.setWidget(widget)
        if isinstance(widget, LazyPanel):
            dock.visibilityChanged.connect(widget.reveal)
        return dock

    def _arrange(self) -> None:
        order, sheet, log, *tabs = self.docks.values()
        self._dock_area.addDockWidget(_LEFT, order)
        self._dock_area.addDockWidget(_RIGHT, sheet)
        self._dock_area.addDockWidget(_RIGHT, log)
        for tab in tabs:
            self._dock_area.tabifyDockWidget(log, tab)
        log.raise_()

    def _size_docks(self) -> None:
        order, sheet, log, *_ = self.docks.values()
        self._dock_area.resizeDocks([order, sheet], [230, 340], Qt.Orientation.Horizontal)
        self._dock_area.resizeDocks([sheet, log], [300, 300], Qt.Orientation.Vertical)

    def _reset(self) -> None:
        self._dock_area.restoreState(self._usual)
        for dock in self.docks.values():
            dock.show()
        self._size_docks()
        self._show_panels_for_battle()

    def _is_shown(self, title: str) -> bool:
        return not self.docks[title].isHidden()

    def _toggle(self, title: str) -> None:
        if self._is_shown(title):
            self.docks[title].hide()
        else:
            self.bring_up(title)

    def _toggle_movable(self) -> None:
        self._movable = not self._movable
        for dock in self.docks.values():
            if (old := dock.titleBarWidget()) is not None:
                old.deleteLater()
            dock.setTitleBarWidget(None if self._movable else QWidget(dock))  # type: ignore[arg-type]

    def _show_panels_for_battle(self) -> None:
        for title in _GM_ONLY:
            self.docks[title].setVisible(not self._controller.policy.hides_secrets)
        self.docks["Log"].raise_()
        self.key.show_if_keyed()
