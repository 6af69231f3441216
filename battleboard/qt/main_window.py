"""Assembles the GM's window from parts that talk only to the controller."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from battleboard.core.battle_change import BattleChange
from battleboard.qt import plain_text
from battleboard.qt.controller import RulesController
from battleboard.qt.files.backup_scheduler import BackupScheduler
from battleboard.qt.files.battle_switcher import BattleSwitcher
from battleboard.qt.files.file_opener import FileOpener
from battleboard.qt.files.menu_items import FileMenuItems
from battleboard.qt.menu_items import creatures, fight, maps
from battleboard.qt.menu_items.menu_item import MenuItem
from battleboard.qt.notice import Notice
from battleboard.qt.panels.spoils.launcher import SpoilsLauncher
from battleboard.qt.players.projection import Projection
from battleboard.qt.solo.solo_mode import SoloMode
from battleboard.qt.widgets import layouts
from battleboard.qt.window.command_palette import CommandPalette
from battleboard.qt.window.hidden_monster_reminder import HiddenMonsterReminder
from battleboard.qt.window.menus import MainMenus
from battleboard.qt.window.notice_strips import NoticeStrips
from battleboard.qt.window.picture_progress import PictureProgress
from battleboard.qt.window.start_page import StartPage
from battleboard.qt.window.workspace import Workspace
from battleboard.version import __version__
from battleboard.worker import stop_jobs

if TYPE_CHECKING:
    from battleboard.qt.window.help_window import HelpWindow

_PREFERRED_SIZE = QSize(1600, 900)
_FRAME = QSize(20, 60)


class MainWindow(QMainWindow):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self.controller = controller
        self.switcher = BattleSwitcher(controller, self)
        self.opener = FileOpener(controller, self.switcher, self)
        self.progress = PictureProgress(controller.pictures, self)
        self.projection = Projection(controller, self)
        # The window is built from the outside in, because Qt restyles a widget's children each time it is
        # given a parent.
        self._pages = QStackedWidget()
        column = layouts.column(self._pages, grow=self._pages, gap=0)
        self.setCentralWidget(layouts.holder(column))
        self.workspace = Workspace(controller, lambda: self.projection.panel, self._pages)
        self._backup_scheduler = BackupScheduler(controller)
        HiddenMonsterReminder(controller)
        self._files = FileMenuItems(controller, self.opener, self)
        self.notices = NoticeStrips(controller, self._files.save_as)
        self.spoils = SpoilsLauncher(controller, self)
        self.solo = SoloMode(controller, self.switcher, self.workspace, self)
        self.start_page = StartPage(controller, self.opener, self._files.choose_file, self.solo.set_up)
        self._pages.addWidget(self.start_page)
        self._pages.addWidget(self.workspace)
        column.insertWidget(0, self.notices)
        self.menus = MainMenus(controller, self, self._fixed_menu_items(), self._changing_menu_items)
        self.projection.displays.keys.share(self.menus.fixed)
        self.setAcceptDrops(True)
        controller.opened.connect(self._show_current_page)
        controller.changed.connect(self._follow_change)
        controller.file_changed.connect(self._retitle)
        controller.pictures.failed.connect(self._picture_failed)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._keep_keyboard)
        self._retitle()
        self._restore_geometry()

    @cached_property
    def manual(self) -> "HelpWindow":
        from battleboard.qt.window.help_window import HelpWindow

        return HelpWindow([menu_item for menu_item, _ in self.menus.fixed], self)

    @cached_property
    def house_rules(self) -> QWidget:
        from battleboard.qt.panels.house_rules import HouseRulesPanel

        panel = HouseRulesPanel(self.controller)
        panel.setParent(self, Qt.WindowType.Dialog)
        panel.setWindowTitle("House rules and settings")
        panel.resize(560, 600)
        self.controller.opened.connect(panel.hide)
        return panel

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if event.source() is None and (data.hasUrls() or data.hasText() or data.hasImage()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        # A drop is always a copy, because a file manager that is told of a move deletes the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        grid = self.workspace.grid
        self.opener.take(event.mimeData(), grid.room_under(grid.mapFrom(self, event.position())))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.switcher.may_leave(self.close):
            event.ignore()
            return
        self.workspace.remember()
        self.controller.settings.set("window", self.saveGeometry().toBase64().toStdString())
        self.opener.reader.cancel()
        self.projection.displays.close()
        self.hide()  # Hiding first avoids building a start page that nobody will see.
        self.controller.open(None)
        stop_jobs()

    def _restore_geometry(self) -> None:
        kept = self.controller.settings.get("window", str, "")
        if not self.restoreGeometry(QByteArray.fromBase64(kept.encode(errors="ignore"))):
            room = self.screen().availableSize() - _FRAME
            self.resize(room.boundedTo(_PREFERRED_SIZE))
            if room.boundedTo(_PREFERRED_SIZE) != _PREFERRED_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _fixed_menu_items(self) -> list[MenuItem]:
        controller, workspace = self.controller, self.workspace
        return [
            *self._files.menu_items(),
            *workspace.log.menu_items(),
            *self._files.leaving_menu_items(),
            *fight.history_menu_items(controller),
            *workspace.grid.menu_items(),
            *maps.map_menu_items(controller),
            *self.projection.menu_items(),
            *workspace.quick_add.menu_items(),
            *workspace.menu_items(),
            *creatures.selection_menu_items(controller),
            *workspace.expedition.menu_items(),
            *fight.fight_menu_items(controller),
            *workspace.suggestion.menu_items(),
            *self.spoils.menu_items(),
            *self.solo.menu_items(),
            *self._own_menu_items(),
        ]

    def _changing_menu_items(self) -> list[MenuItem]:
        controller = self.controller
        return [
            *self._files.changing_menu_items(),
            *creatures.sheet_menu_items(controller),
            *fight.rule_menu_items(controller),
            *self.workspace.expedition.changing_menu_items(),
        ]

    def _own_menu_items(self) -> list[MenuItem]:
        about = Notice(f"Battleboard {__version__}. It never uses the network.")
        return [
            MenuItem(
                "Fight",
                "House rules…",
                lambda: self.house_rules.show(),
                "The battle's title, the size of a square, and every optional rule",
                key="Ctrl+,",
                icon="tune",
                starts_group=True,
            ),
            MenuItem(
                "Help",
                "Find a command…",
                lambda: CommandPalette(self.menus.available(), self).show(),
                "Search everything that can be done now",
                key="Ctrl+K",
                icon="magnify",
                when="always",
            ),
            MenuItem(
                "Help",
                "Keys",
                partial(self._help, "keys"),
                "Every key, on one page",
                key="F1|Ctrl+/",
                when="always",
            ),
            MenuItem(
                "Help", "Rules", self._help_on_rules, "Check a ruling", key="F2|Ctrl+Shift+R", when="always"
            ),
            MenuItem("Help", "Manual", partial(self._help, "table"), "How to run a table", when="always"),
            MenuItem(
                "Help",
                "About",
                partial(self.controller.notice_posted.emit, about),
                "The version",
                when="always",
            ),
        ]

    def _help(self, page: str) -> None:
        self.manual.turn_to(page)

    def _help_on_rules(self) -> None:
        game = self.controller.game
        self._help(f"rules/{game.rules.key if game else 'common'}")

    def _show_current_page(self) -> None:
        self._pages.setCurrentWidget(self.start_page if self.controller.game is None else self.workspace)
        if self.controller.game is not None:
            self.workspace.grid.setFocus()

    def _follow_change(self, change: BattleChange) -> None:
        if change.touches("title"):
            self._retitle()

    def _retitle(self) -> None:
        if (game := self.controller.game) is None:
            self.setWindowTitle("Battleboard")
            return
        file = "" if game.untitled or game.file.path is None else f" ({game.file.path.name})"
        self.setWindowTitle(plain_text.title(f"{game.battle.title}{file} · {game.rules.title} · Battleboard"))

    def _picture_failed(self, digest: str, reason: str) -> None:
        self.controller.notice_posted.emit(Notice(reason, alarm=True))

    def _keep_keyboard(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is None:
            QTimer.singleShot(0, self, self._give_board_keyboard)

    def _give_board_keyboard(self) -> None:
        if QApplication.focusWidget() is None and self.isActiveWindow() and self.controller.game is not None:
            self.workspace.grid.setFocus()
