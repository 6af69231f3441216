"""Defines the log panel, with a search box above the log and a box for the GM's notes below it."""

import re

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from battleboard.core.commands.fight import RollDice, WriteNote
from battleboard.core.dice import parse_dice
from battleboard.errors import BadInput
from battleboard.formats.log_export import LOG_ENDINGS, write_log
from battleboard.plurals import counted
from battleboard.qt import plain_text, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.menu_items.menu_item import MenuItem, pop_up_menu
from battleboard.qt.panels.log.correction_form import CorrectionForm
from battleboard.qt.panels.log.model import LogModel
from battleboard.qt.panels.log.view import LogList
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button, icon_button
from battleboard.qt.widgets.elided_label import ElidedLabel
from battleboard.qt.widgets.file_dialogs import file_to_save
from battleboard.qt.widgets.input_boxes import TextBox
from battleboard.qt.widgets.keys import is_escape
from battleboard.qt.widgets.typing_in_progress import HoldsTyping
from battleboard.storage.log_table import LogEntry

_DICE = re.compile(r"(?=.*d ?[\d%])[\dd%+−\s-]+", re.IGNORECASE)
_CORRECT_HELP = "Change a die, add a modifier or strike the step out, and keep everything since"
_SEARCH_DELAY_MS = 150


class LogPanel(QWidget, HoldsTyping):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self.model = LogModel(controller, self)
        self.list = LogList(self.model)
        self.search = TextBox("Search the log", "Search")
        self.note = TextBox("A note, or dice to roll", "A note, or dice such as 2d6+1")
        self.public = icon_button("eye-outline", "The players read the note too", self.note.setFocus)
        self.public.setCheckable(True)
        self.past, self.past_text = QWidget(), ElidedLabel(role="accent")
        self._foot = QStackedWidget()
        self.go_back = button(
            "Go back",
            self._go_back,
            tip="Undo all that came after. Redo brings it back.",
            name="Go back to here",
        )
        self.correct = button("Correct", self._correct, tip=_CORRECT_HELP)
        self.correction = CorrectionForm(controller)
        self.leave_past = button("Return", self._return, "primary", "Show the board as it is now (Esc)")
        self._searching = QTimer(self, singleShot=True, interval=_SEARCH_DELAY_MS)
        self._lay_out()

        self.search.textChanged.connect(lambda: self._searching.start())
        self.search.entered.connect(self._finish_search)
        self.search.escaped.connect(self._drop_search)
        self._searching.timeout.connect(self._search)
        self.note.entered.connect(self._write)
        self.note.escaped.connect(self.note.clearFocus)
        self.note.textEdited.connect(lambda: self.note.mark(False))
        self.list.installEventFilter(self)
        self.list.selectionModel().selectionChanged.connect(self._view_step)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._offer_menu)
        self.correction.submitted.connect(self._return)
        controller.opened.connect(self._drop_search)
        controller.board_changed.connect(self._show_past)
        controller.changed.connect(self.list.clearFocus)
        self._drop_search()
        self._show_past()

    def menu_items(self) -> list[MenuItem]:
        def exporting(players: bool) -> MenuItem:
            return MenuItem(
                "File/Export the log",
                "For the players…" if players else "For the GM…",
                lambda: self._export(players),
                "Only what the players were told, as Markdown or HTML"
                if players
                else "Every line with its sums, as Markdown or HTML",
                when="battle" if players else "gm",
            )

        return [
            exporting(players=False),
            exporting(players=True),
            MenuItem(
                "Edit",
                "Search the log",
                lambda: self._go_to(self.search),
                "List only the lines with these words",
                key="Ctrl+F",
                icon="magnify",
                when="battle",
                starts_group=True,
            ),
            MenuItem(
                "Edit",
                "Write a note or roll dice",
                lambda: self._go_to(self.note),
                "It goes into the log",
                key="Ctrl+J",
                icon="note-edit-outline",
                when="battle",
            ),
            self._correct_item("Edit", "Correct the chosen line of the log"),
        ]

    def _correct_item(self, menu: str, label: str) -> MenuItem:
        return MenuItem(
            menu,
            label,
            self._correct,
            _CORRECT_HELP,
            icon="pencil-outline",
            enabled=lambda: self._can_correct,
        )

    def _lay_out(self) -> None:
        self.search.addAction(theme.icon("magnify", theme.MUTED), QLineEdit.ActionPosition.LeadingPosition)
        plain_text.make_clearable(self.search)
        margins = theme.GAP, 4, theme.GAP, 4
        notes = layouts.holder(layouts.row(self.note, self.public, grow=self.note, margins=margins, gap=4))
        past = self.past_text, self.correct, self.go_back, self.leave_past
        layouts.row(*past, on=self.past, grow=self.past_text, margins=margins, gap=4)
        # One row replaces the other, so that the list never moves under the pointer.
        self._foot.addWidget(notes)
        self._foot.addWidget(self.past)
        top = layouts.row(self.search, margins=margins)
        layouts.column(top, self.list, self.correction, self._foot, on=self, grow=self.list, gap=0)

    def _go_to(self, box: TextBox) -> None:
        if (dock := self.parentWidget()) is not None and not dock.isWindow():
            dock.show()
            dock.raise_()
        if box is self.note:
            self._return()
        box.setFocus()
        box.selectAll()

    # Searching

    def _search(self) -> None:
        self._searching.stop()
        words = self.search.text()
        self.list.empty_text = "No line has those words" if words.strip() else "Nothing has happened yet"
        self.model.search(words)
        self.list.scrollToBottom()

    def _finish_search(self) -> None:
        self._search()
        self.search.clearFocus()

    def _drop_search(self) -> None:
        self.search.clear()
        self._finish_search()
        self.public.setVisible(not self._controller.policy.hides_secrets)

    # Notes

    def commit_typing(self) -> bool:
        """A note goes into the log. Dice are rolled only on Enter."""
        text = self.note.text().strip()
        if not text or _DICE.fullmatch(text):
            return True
        self._write()
        return not self.note.text()

    def discard_typing(self) -> None:
        self.note.clear()
        self.note.mark(False)

    def _write(self) -> None:
        controller, text = self._controller, self.note.text().strip()
        if not text:
            self.note.clearFocus()
            return
        try:
            public = self.public.isChecked() or controller.policy.hides_secrets
            done = controller.submit(
                RollDice(parse_dice(text)) if _DICE.fullmatch(text) else WriteNote(text, public)
            )
        except BadInput as error:
            controller.refuse(str(error))
            done = False
        self.note.mark(not done)
        if done:
            self.note.clear()
            self.note.clearFocus()
            self.public.setChecked(False)
            self.list.scrollToBottom()

    # Viewing earlier steps

    def _rows(self) -> list[int]:
        spans = self.list.selectionModel().selection()
        return sorted(
            {row for i in range(spans.count()) for row in range(spans.at(i).top(), spans.at(i).bottom() + 1)}
        )

    @property
    def _chosen(self) -> LogEntry | None:
        index: QModelIndex = self.list.currentIndex()
        chosen = index.isValid() and self.list.selectionModel().isSelected(index)
        entry = self.model.entry(index.row()) if chosen else None
        return entry if entry and entry.step >= 0 else None

    @property
    def _can_correct(self) -> bool:
        return not self._controller.policy.enforces_rules

    def _correct(self) -> None:
        if entry := self._chosen:
            self.correction.begin(entry)
        else:
            self._controller.refuse("First click the line of the log that you want to correct")

    def _view_step(self) -> None:
        self.correction.dismiss()
        self._controller.view_step(entry.step if (entry := self._chosen) else None)
        self._show_past()

    def _show_past(self) -> None:
        game, step = self._controller.game, self._controller.viewed_step
        if game is not None and step is not None:
            ago = game.file.cursor - step
            self.past_text.show_text(f"{counted(ago, 'step')} ago")
        elif self.past.isVisibleTo(self) and not self.list.hasFocus():
            self.list.clearSelection()
        on_last_step = step is None and self._chosen is not None and self._can_correct
        if on_last_step:
            self.past_text.show_text("The last step")
        self.go_back.setVisible(step is not None)
        self.correct.setVisible(self._can_correct)
        self._foot.setCurrentIndex(int(step is not None or on_last_step))

    def _go_back(self) -> None:
        if (step := self._controller.viewed_step) is not None:
            self._controller.go_to(step)
            self.list.scrollToBottom()

    def _return(self) -> None:
        self.list.clearSelection()
        self.list.clearFocus()
        self._controller.view_step(None)
        self.list.scrollToBottom()

    # Copying and exporting

    def _copy(self) -> None:
        if rows := self._rows():
            QGuiApplication.clipboard().setText("\n".join(self.model.text(row) for row in rows))

    def _export(self, players: bool) -> None:
        controller = self._controller
        if (game := controller.game) is None:
            return
        name = "The battle log" if players else f"{game.battle.title} log"
        if path := file_to_save(self, controller.settings, name, LOG_ENDINGS, "Export"):
            try:
                record, entries = game.file.watch_record(), game.file.entries()
                kept = [each for each in entries if not (players and record.was_kept_from_players(each.step))]
                write_log(path, game.battle.title, [entry.line for entry in kept], players)
            except BadInput as error:
                controller.refuse(str(error))
            else:
                left_out = ", without what the players could not watch" if len(kept) < len(entries) else ""
                controller.announced.emit(f"The log is saved as {path.name}{left_out}")

    def _offer_menu(self, point: QPoint) -> None:
        controller = self._controller
        menu_items = [
            MenuItem(
                "",
                "Copy",
                self._copy,
                "The chosen lines, with their sums",
                icon="content-copy",
                enabled=self.list.selectionModel().hasSelection,
            ),
            self._correct_item("", "Correct"),
            MenuItem(
                "",
                "Go back to here",
                self._go_back,
                "Undo all that came after",
                icon="history",
                enabled=lambda: controller.viewed_step is not None,
            ),
            *(
                menu_item
                for menu_item in self.menu_items()
                if "/" in menu_item.menu and (menu_item.when != "gm" or not controller.policy.enforces_rules)
            ),
        ]
        pop_up_menu(self, menu_items, self.list.viewport().mapToGlobal(point))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not (
            is_escape(event) or event.matches(QKeySequence.StandardKey.Copy)
        ):
            return False
        if event.type() == QEvent.Type.KeyPress:
            (self._return if is_escape(event) else self._copy)()
        event.accept()
        return True
