"""The box that takes `6 goblins`."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QToolButton, QWidget

from battleboard.errors import BadInput
from battleboard.formats.typed_creatures import Typed, read_typed
from battleboard.qt import plain, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.panels.adding.placing import PLACE_HIDDEN, hand_to_board, places_hidden
from battleboard.qt.verbs.verb import Verb


class QuickAdd(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self.box = QLineEdit(placeholderText="Add: 6 goblins, party…")
        self.box.setAccessibleName("Creatures to add")
        self.box.setToolTip(plain.tooltip("Type who, press Enter, and click where (A)"))
        self.hidden = QToolButton()
        self.hidden.setCheckable(True)
        self.hidden.setChecked(places_hidden(controller))
        self.hidden.setIcon(theme.icon("eye-off-outline", theme.FAINT))
        self.hidden.setAccessibleName("Place monsters hidden")
        self.hidden.setToolTip(
            plain.tooltip("Monsters arrive hidden from the party, until you reveal them with H")
        )
        self.hidden.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.reading = plain.label(role="muted", wrap=True)
        self.reading.hide()
        grid = QGridLayout(self)
        grid.setContentsMargins(theme.GAP, 4, 4, theme.GAP)
        grid.setSpacing(4)
        grid.addWidget(self.reading, 0, 0, 1, 2)
        grid.addWidget(self.box, 1, 0)
        grid.addWidget(self.hidden, 1, 1)
        self.box.textChanged.connect(self._show_reading)
        self.box.returnPressed.connect(self._add)
        self.hidden.toggled.connect(lambda on: controller.settings.set(PLACE_HIDDEN, on))
        controller.opened.connect(self._suit_battle)

    def verbs(self) -> list[Verb]:
        about = 'Type "6 goblins" or "party", then click the board'
        return [
            Verb("Creature", "Add creatures", self.box.setFocus, about, key="A", icon="account-plus-outline")
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            super().keyPressEvent(event)

    def _suit_battle(self) -> None:
        self.box.clear()
        self.setVisible(not self._controller.solo)

    def _read(self) -> Typed:
        return read_typed(self.box.text(), self._controller.library().entries())

    def _show_reading(self, text: str) -> None:
        plain.restyle(self.box, "invalid", False)
        try:
            typed = self._read() if text.strip() else Typed(())
        except BadInput:
            typed = Typed(())
        names = [
            f"{each['name']} ×{each['count']}" if "count" in each else each["name"] for each in typed.records
        ]
        reading = ", ".join(names)
        if typed.plain:
            near = f" Did you mean {typed.suggestions[0]}?" if typed.suggestions else ""
            reading += f": not in the bestiary, so with a blank sheet.{near}"
        self._say(reading, "muted")

    def _add(self) -> None:
        if (stray := self.box.text().strip()).replace(" ", "").isdecimal():
            # A die typed once too often must not keep the keyboard here.
            self._finish()
            self._controller.refuse(f'No roll is waiting for {stray}. To add creatures, type "6 goblins".')
            return
        try:
            typed = self._read()
        except BadInput as error:
            plain.restyle(self.box, "invalid", True)
            self._say(str(error), "danger")
        else:
            self._finish()
            hand_to_board(self._controller, typed.records)

    def _say(self, text: str, role: str) -> None:
        plain.restyle(self.reading, "role", role)
        self.reading.setText(text[:200])
        self.reading.setVisible(bool(text))

    def _finish(self) -> None:
        self.box.clear()
        self.box.clearFocus()
