"""Shows the searchable list of creatures, heroes and parties, both the built-in ones and the user's own."""

from PySide6.QtCore import QAbstractListModel, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import (
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from battleboard import limits
from battleboard.core.emblems import glyph_of_record
from battleboard.errors import BadInput
from battleboard.formats.bestiary import BestiaryEntry, search
from battleboard.formats.creature_summary import summary_lines
from battleboard.qt import plain_text, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.notice import Notice
from battleboard.qt.panels.add_creatures.placing import start_placing
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.qt.widgets.keys import release_keyboard_focus
from battleboard.qt.widgets.lists import NO_PARENT, Index
from battleboard.text_direction import in_reading_order

_ICON = 26


class BestiaryModel(QAbstractListModel):
    def __init__(self, controller: RulesController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller
        self.entries: list[BestiaryEntry] = []
        self._icons: dict[int, QIcon] = {}

    def search(self, text: str) -> None:
        self.beginResetModel()
        self.entries = search(self._controller.library().entries(), text) if self._controller.game else []
        self._icons = {}
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            marks = [mark for mark in (entry.own and "yours", entry.kind == "hero" and "hero") if mark]
            return in_reading_order(" · ".join([entry.name, *marks]))
        if role == Qt.ItemDataRole.DecorationRole:
            if index.row() not in self._icons:
                self._icons[index.row()] = self._icon(entry)
            return self._icons[index.row()]
        return None

    def _icon(self, entry: BestiaryEntry) -> QIcon:
        if entry.kind == "party":
            return theme.icon("account-group", theme.ACCENT)
        # The list may be laid out once more while the battle closes, before it receives that signal.
        portraits = self._controller.library().pictures(entry.records) if self._controller.game else {}
        for portrait in portraits.values():
            if not (image := QImage.fromData(portrait)).isNull():
                smooth = Qt.TransformationMode.SmoothTransformation
                return QIcon(QPixmap.fromImage(image.scaledToHeight(3 * _ICON, smooth)))
        glyph = glyph_of_record(entry.records[0]) or "account"
        return theme.icon(glyph, theme.ACCENT if entry.kind == "hero" else theme.TEXT)


class BestiaryPanel(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self.search = QLineEdit(placeholderText="Search: undead, poison, hero…")
        plain_text.make_clearable(self.search)
        self.search.setAccessibleName("Search the bestiary")
        self.model = BestiaryModel(controller, self)
        self.list = QListView(uniformItemSizes=True)
        self.list.setIconSize(QSize(_ICON, _ICON))
        self.list.setAccessibleName("Bestiary")
        self.list.setModel(self.model)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("The chosen creature")
        self.details.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.count = QSpinBox(minimum=1, maximum=limits.CREATURES, prefix="×")
        self.count.setAccessibleName("How many")
        self.place = button("Place", self._place, "primary", "Then click the board")
        self.remove = button("Remove", self._ask_to_remove, tip="Take it out of your bestiary")
        middle = layouts.row()
        middle.addWidget(self.list, 4)
        middle.addWidget(self.details, 5)
        bottom = layouts.row(self.remove, layouts.STRETCH, self.count, self.place)
        layouts.column(self.search, middle, bottom, on=self, grow=middle, margins=theme.GAP)
        for widget in (self.list, self.details):
            widget.setMinimumSize(60, 50)
        self.search.textChanged.connect(self._refresh)
        self.search.returnPressed.connect(self._place)
        self.list.selectionModel().currentChanged.connect(self._describe)
        self.list.activated.connect(self._place)
        controller.opened.connect(self._reload)
        controller.library_changed.connect(self._reload)
        self._reload()

    def _chosen(self) -> BestiaryEntry | None:
        index = self.list.currentIndex()
        return self.model.entries[index.row()] if index.isValid() else None

    def _reload(self) -> None:
        self._refresh()
        if self._controller.game and (problems := self._controller.library().problems):
            self._controller.notice_posted.emit(
                Notice(f"Left out of your bestiary: {'; '.join(problems)}", alarm=True)
            )

    def _refresh(self) -> None:
        self.model.search(self.search.text())
        self.list.setCurrentIndex(self.model.index(0))
        self._describe()

    def _describe(self) -> None:
        entry, game = self._chosen(), self._controller.game
        self.place.setEnabled(entry is not None)
        self.count.setEnabled(entry is not None and entry.kind != "party")
        self.remove.setVisible(entry is not None and entry.own)
        if entry is None or game is None:
            self.details.setPlainText("Nothing here matches. Paste a stat block to add your own.")
        elif entry.kind == "party":
            self.details.setPlainText("\n".join(record["name"] for record in entry.records))
        else:
            lines = [
                f"{label}: {text}" for label, text in summary_lines(game.rules, entry.records[0]).items()
            ]
            self.details.setPlainText("\n".join([*lines, "", entry.records[0].get("notes", "")]).strip())

    def _place(self) -> None:
        if entry := self._chosen():
            count = self.count.value() if entry.kind != "party" else 1
            start_placing(self._controller, [each | {"count": count} for each in entry.records])
            release_keyboard_focus(self)

    def _ask_to_remove(self) -> None:
        if entry := self._chosen():
            offer = "Remove it", lambda: self._remove(entry)
            self._controller.notice_posted.emit(Notice(f"Removing {entry.name} cannot be undone.", (offer,)))

    def _remove(self, entry: BestiaryEntry) -> None:
        try:
            self._controller.library().remove(entry)
        except BadInput as error:
            self._controller.refuse(str(error))
        self._controller.library_changed.emit()
