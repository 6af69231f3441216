"""Presents the log as a Qt model, reading only the lines in view from the battle's file."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from battleboard.core.log import LogLine
from battleboard.errors import BadInput
from battleboard.qt.controller import RulesController
from battleboard.qt.widgets.lists import NO_PARENT, Index
from battleboard.storage.battle_file import BattleFile
from battleboard.storage.log_table import LogEntry

_PAGE = 32
_MOST_KEPT = 4096


class LogModel(QAbstractListModel):
    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._words = ""
        self._count = 0
        self._found: list[int] | None = None
        """These are the numbers of the listed lines, or None if every line is listed."""
        self._kept: dict[int, LogEntry] = {}
        controller.opened.connect(self._start_again)
        controller.changed.connect(self._catch_up)
        self._start_again()

    def search(self, words: str) -> None:
        if words.split() != self._words.split():
            self._words = words
            self._start_again()

    def entry(self, row: int) -> LogEntry:
        """Return a row's entry. In a solo run it has the players' version of the text and sums."""
        number = row if self._found is None else self._found[row]
        if number not in self._kept:
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            start = number - number % _PAGE
            self._kept.update(
                (entry.number, entry) for entry in self._read(start, min(start + _PAGE, self._count))
            )
        return self._kept.get(number) or LogEntry(
            number, -1, LogLine("This line cannot be read", tone="quiet")
        )

    def text(self, row: int) -> str:
        line = self.entry(row).line
        return "\n".join((line.text, *(f"    {each}" for each in line.sums)))

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else self._count if self._found is None else len(self._found)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self.text(index.row()) if wanted and index.isValid() else None

    @property
    def _file(self) -> BattleFile | None:
        return self._controller.game.file if self._controller.game else None

    def _read(self, start: int, stop: int) -> Iterator[LogEntry]:
        try:
            entries = self._file.entries(start, stop) if self._file else []
        except BadInput:
            return
        for entry in entries:
            line = entry.line
            told = LogLine(line.player_text, line.player_sums, line.tone)
            yield entry._replace(line=told) if self._controller.policy.hides_secrets else entry

    def _find(self, file: BattleFile, start: int, stop: int) -> list[int]:
        """Return the numbers of the matching lines. A few new lines are checked here, to avoid searching the
        whole file.
        """
        if stop - start > _PAGE:
            return [
                number
                for number in file.find(self._words, self._controller.policy.hides_secrets)
                if number >= start
            ]
        wanted = self._words.casefold().split()
        return [
            number
            for number, _, line in self._read(start, stop)
            if line.text and all(word in " ".join((line.text, *line.sums)).casefold() for word in wanted)
        ]

    def _start_again(self) -> None:
        self.beginResetModel()
        self._count, self._found, self._kept = (
            0,
            [] if self._words.strip() or self._controller.policy.hides_secrets else None,
            {},
        )
        self._advance()
        self.endResetModel()

    def _catch_up(self) -> None:
        self.beginResetModel()
        self._advance()
        self.endResetModel()

    def _advance(self) -> None:
        """Catch up with the file. A step only appends lines and an undo only removes them, so earlier lines
        stay valid.
        """
        file, before = self._file, self._count
        try:
            count = file.line_count() if file else 0
            if file and self._found is not None and count > before:
                self._found += self._find(file, before, count)
        except BadInput as error:
            self._controller.refuse(str(error))
            return
        self._count = count
        if count < before:
            self._kept.clear()
            if self._found is not None:
                del self._found[bisect_left(self._found, count) :]
