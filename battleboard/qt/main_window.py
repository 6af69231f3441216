"""The GM's window: it puts the parts together, and they speak only to the controller."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from battleboard.qt import plain
from battleboard.qt.controller import RulesController
from battleboard.qt.files.keeping import Keeper
from battleboard.qt.files.opening import Opener
from battleboard.qt.files.switching import Switcher
from battleboard.qt.files.verbs import FileVerbs
from battleboard.qt.notice import Notice
from battleboard.qt.players.projection import Projection
from battleboard.qt.solo.seat import SoloSeat
from battleboard.qt.verbs import creatures, fight, maps
from battleboard.qt.verbs.verb import Verb
from battleboard.qt.widgets import layouts
from battleboard.qt.window.finder import Finder
from battleboard.qt.window.hidden_reminder import HiddenReminder
from battleboard.qt.window.menus import Menus
from battleboard.qt.window.notice_strips import Notices
from battleboard.qt.window.picture_progress import PictureProgress
from battleboard.qt.window.start_page import StartPage
from battleboard.qt.window.workspace import Workspace
from battleboard.version import __version__
from battleboard.worker import stop_jobs

if TYPE_CHECKING:
    from battleboard.qt.window.manual import Manual

_ROOMY = QSize(1600, 900)
_FRAME = QSize(20, 60)


class MainWindow(QMainWindow):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self.controller = controller
        self.switcher = Switcher(controller, self)
        self.opener = Opener(controller, self.switcher, self)
        self.progress = PictureProgress(controller.pictures, self)
        self.projection = Projection(controller, self)
        # From the outside in: each time that a widget is given a parent, Qt restyles all that it holds.
        self._pages = QStackedWidget()
        column = layouts.column(self._pages, grow=self._pages, gap=0)
        self.setCentralWidget(layouts.holder(column))
        self.workspace = Workspace(controller, lambda: self.projection.panel, self._pages)
        self._keeper = Keeper(controller)
        HiddenReminder(controller)
        self._files = FileVerbs(controller, self.opener, self)
        self.notices = Notices(controller, self._files.save_as)
        self.solo = SoloSeat(controller, self.switcher, self.workspace, self)
        self.start_page = StartPage(controller, self.opener, self._files.choose_file, self.solo.set_up)
        self._pages.addWidget(self.start_page)
        self._pages.addWidget(self.workspace)
        column.insertWidget(0, self.notices)
        self.menus = Menus(controller, self, self._fixed_verbs(), self._changing_verbs)
        self.projection.displays.keys.share(self.menus.fixed)
        self.setAcceptDrops(True)
        controller.opened.connect(self._turn_page)
        controller.changed.connect(self._retitle)
        controller.file_changed.connect(self._retitle)
        controller.pictures.failed.connect(self._picture_failed)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._keep_keyboard)
        self._retitle()
        self._restore_geometry()

    @cached_property
    def manual(self) -> "Manual":
        from battleboard.qt.window.manual import Manual

        return Manual([verb for verb, _ in self.menus.fixed], self)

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
        # Always a copy: a file manager that is told of a move deletes the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.opener.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.switcher.may_leave(self.close):
            event.ignore()
            return
        self.workspace.remember()
        self.controller.settings.set("window", self.saveGeometry().toBase64().toStdString())
        self.opener.reading.cancel()
        self.projection.displays.close()
        self.hide()  # Or the start page would be built, for nobody to see.
        self.controller.open(None)
        stop_jobs()

    def _restore_geometry(self) -> None:
        kept = self.controller.settings.get("window", str, "")
        if not self.restoreGeometry(QByteArray.fromBase64(kept.encode(errors="ignore"))):
            room = self.screen().availableSize() - _FRAME
            self.resize(room.boundedTo(_ROOMY))
            if room.boundedTo(_ROOMY) != _ROOMY:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _fixed_verbs(self) -> list[Verb]:
        controller, workspace = self.controller, self.workspace
        return [
            *self._files.verbs(),
            *workspace.log.verbs(),
            *self._files.leaving_verbs(),
            *fight.history_verbs(controller),
            *workspace.grid.verbs(),
            *maps.map_verbs(controller),
            *self.projection.verbs(),
            *workspace.quick_add.verbs(),
            *workspace.verbs(),
            *creatures.selection_verbs(controller),
            *fight.fight_verbs(controller),
            *workspace.suggestion.verbs(),
            *self.solo.verbs(),
            *self._own_verbs(),
        ]

    def _changing_verbs(self) -> list[Verb]:
        controller = self.controller
        return [
            *self._files.changing_verbs(),
            *creatures.sheet_verbs(controller),
            *fight.rule_verbs(controller),
        ]

    def _own_verbs(self) -> list[Verb]:
        about = Notice(f"Battleboard {__version__}. It never uses the network.")
        return [
            Verb(
                "Fight",
                "House rules…",
                lambda: self.house_rules.show(),
                "The battle's title, the size of a square, and every optional rule",
                key="Ctrl+,",
                icon="tune",
                apart=True,
            ),
            Verb(
                "Help",
                "Find a command…",
                lambda: Finder(self.menus.available(), self).show(),
                "Search everything that can be done now",
                key="Ctrl+K",
                icon="magnify",
                when="always",
            ),
            Verb(
                "Help",
                "Keys",
                partial(self._help, "keys"),
                "Every key, on one page",
                key="F1|Ctrl+/",
                when="always",
            ),
            Verb(
                "Help", "Rules", self._help_on_rules, "Check a ruling", key="F2|Ctrl+Shift+R", when="always"
            ),
            Verb("Help", "Manual", partial(self._help, "table"), "How to run a table", when="always"),
            Verb("Help", "About", partial(self.controller.noticed.emit, about), "The version", when="always"),
        ]

    def _help(self, page: str) -> None:
        self.manual.turn_to(page)

    def _help_on_rules(self) -> None:
        game = self.controller.game
        self._help(f"rules/{game.rules.key if game else 'common'}")

    def _turn_page(self) -> None:
        self._pages.setCurrentWidget(self.start_page if self.controller.game is None else self.workspace)
        if self.controller.game is not None:
            self.workspace.grid.setFocus()

    def _retitle(self) -> None:
        if (game := self.controller.game) is None:
            self.setWindowTitle("Battleboard")
            return
        file = "" if game.untitled or game.file.path is None else f" ({game.file.path.name})"
        self.setWindowTitle(plain.title(f"{game.battle.title}{file} · {game.rules.title} · Battleboard"))

    def _picture_failed(self, digest: str, reason: str) -> None:
        self.controller.noticed.emit(Notice(reason, alarm=True))

    def _keep_keyboard(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is None:
            QTimer.singleShot(0, self, self._give_board_keyboard)

    def _give_board_keyboard(self) -> None:
        if QApplication.focusWidget() is None and self.isActiveWindow() and self.controller.game is not None:
            self.workspace.grid.setFocus()
