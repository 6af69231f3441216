"""Defines the dialog that starts a solo run. Enter accepts its defaults."""

from collections.abc import Callable
from pathlib import Path
from zlib import crc32

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QWidget,
)

from battleboard.core.battle import Battle
from battleboard.core.creature import PARTY
from battleboard.core.solo_run import Difficulty
from battleboard.errors import BadInput, error_location
from battleboard.formats.bestiary import BestiaryEntry
from battleboard.formats.maps.imported_map import ImportedMap
from battleboard.formats.reader import read_file
from battleboard.game import fresh_seed
from battleboard.qt import plain_text, theme
from battleboard.qt.background import Background
from battleboard.qt.controller import RulesController
from battleboard.qt.files.battle_switcher import BattleSwitcher
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.qt.widgets.elided_label import ElidedLabel
from battleboard.qt.widgets.file_dialogs import file_to_open
from battleboard.qt.widgets.screen_fit import keep_on_screen
from battleboard.rules import rule_set, rule_sets
from battleboard.solo.run_start import new_run
from battleboard.storage.library import Library

_DIFFICULTIES: dict[Difficulty, str] = {
    "gentle": "Smaller bands. Good for learning the rules.",
    "fair": "Most parties live through the first level, and are afraid by the third.",
    "grim": "Talk, run, and know when to leave.",
}
_MAPS = "Maps (*.json *.dd2vtt *.df2vtt *.uvtt);;All files (*)"
_GENERATED = "A new dungeon"
_SEEDS = 2**31


def seed_of(typed: str) -> int:
    """Turn any text into a seed. The same text always gives the same dungeon."""
    text = " ".join(typed.split()).casefold()
    if not text:
        return fresh_seed()
    return (
        int(text)
        if text.isdecimal() and len(text) <= 10 and int(text) < _SEEDS
        else crc32(text.encode()) // 2
    )


class NewRunDialog(QDialog):
    def __init__(
        self, controller: RulesController, switcher: BattleSwitcher, key: str, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("New solo run")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._controller, self._switcher = controller, switcher
        self._background = Background(self)
        self._parties: list[BestiaryEntry] = []
        self._map: Path | None = None
        self.rules, self.party, self.seed = QComboBox(), QComboBox(), QLineEdit()
        self.map_name, self.trouble = ElidedLabel(_GENERATED), plain_text.label(role="danger", wrap=True)
        self._choose_map = button("Choose…", self._toggle_map, tip="A Watabou, donjon or Universal VTT file")
        self._heroes, self._about = ElidedLabel(role="caption"), ElidedLabel(role="caption")
        self._levels = QButtonGroup(self)
        self.begin = button("Begin", self._begin, "primary")
        for each in rule_sets().values():
            self.rules.addItem(each.title, each.key)
        self.rules.setCurrentIndex(max(0, self.rules.findData(key)))
        self.seed.setPlaceholderText("Any number or word, to play the same dungeon again")
        self._lay_out()
        self.rules.currentIndexChanged.connect(self._list_parties)
        self.party.currentIndexChanged.connect(self._describe)
        self._levels.idClicked.connect(self._describe)
        self.finished.connect(self._background.cancel)
        self._list_parties()
        self.begin.setDefault(True)
        self.begin.setFocus()

    def _lay_out(self) -> None:
        levels = layouts.row()
        kept = self._controller.settings.get("difficulty", str, "fair")
        for index, level in enumerate(_DIFFICULTIES):
            choice = plain_text.button(level.capitalize())
            choice.setCheckable(True)
            choice.setChecked(level == (kept if kept in _DIFFICULTIES else "fair"))
            self._levels.addButton(choice, index)
            levels.addWidget(choice)
        maps = layouts.row(self.map_name, self._choose_map, grow=self.map_name)
        form = QFormLayout()
        form.setHorizontalSpacing(2 * theme.GAP)
        for name, widget in (("Rules", self.rules), ("Party", self.party), ("Seed", self.seed)):
            widget.setAccessibleName(name)
        rows = (
            *(("Rules", self.rules), ("Party", self.party), ("", self._heroes)),
            *(("Difficulty", levels), ("", self._about), ("First level", maps), ("Seed", self.seed)),
        )
        for name, field in rows:
            form.addRow(plain_text.label(name, "muted"), field)
        buttons = layouts.row(layouts.STRETCH, button("Cancel", self.reject), self.begin)
        title = plain_text.label("Three levels down, and back alive", "title")
        layouts.column(title, form, self.trouble, buttons, on=self, margins=(20, 16, 20, 16))
        self.setMinimumWidth(540)
        keep_on_screen(self)

    @property
    def _difficulty(self) -> Difficulty:
        return list(_DIFFICULTIES)[self._levels.checkedId()]

    def _list_parties(self) -> None:
        """List the ready-made party, and then the user's own parties and heroes."""
        self._library = Library(rule_set(self.rules.currentData()))
        everyone = self._library.entries()
        own = [e for e in everyone if e.own and all(record.get("side") == PARTY for record in e.records)]
        self._parties = [*(e for e in everyone if e.kind == "party" and not e.own), *own]
        self.party.clear()
        self.party.addItems([each.name if each.own else "The ready party" for each in self._parties])

    def _describe(self) -> None:
        if self.party.currentIndex() >= 0:
            self._heroes.show_text(
                ", ".join(r["name"] for r in self._parties[self.party.currentIndex()].records)
            )
        self._about.show_text(_DIFFICULTIES[self._difficulty])

    def _toggle_map(self) -> None:
        settings = self._controller.settings
        self.use_map(None if self._map else file_to_open(self, settings, "A map to explore", _MAPS))

    def use_map(self, path: Path | None) -> None:
        self._map = path
        self.map_name.show_text(path.name if path else _GENERATED)
        self._choose_map.setText("Clear" if path else "Choose…")
        self.trouble.clear()

    def _begin(self) -> None:
        rules, records = self._library.rules, self._parties[self.party.currentIndex()].records
        seed, difficulty, path = seed_of(self.seed.text()), self._difficulty, self._map
        pictures = self._library.pictures(records)

        def make() -> tuple[Battle, dict[str, bytes]]:
            if path is None:
                return new_run(rules, seed, records, difficulty), pictures
            imported = read_file(path)
            with error_location(path.name):
                if not isinstance(imported, ImportedMap):
                    raise BadInput("this is not a map")
                art = imported.terrain.picture
                more = {art.digest: imported.picture} if art and imported.picture else {}
                return new_run(rules, seed, records, difficulty, imported), pictures | more

        if path is None:
            self._start(make)
        else:
            self.begin.setEnabled(False)
            self._background.start(make, lambda made: self._start(made.result))

    def _start(self, made: Callable[[], tuple[Battle, dict[str, bytes]]]) -> None:
        self.begin.setEnabled(True)
        try:
            battle, pictures = made()
        except BadInput as error:
            self.trouble.setText(str(error))
            return
        self._controller.settings.set("difficulty", self._difficulty)
        self.accept()
        self._switcher.start(battle, pictures)
