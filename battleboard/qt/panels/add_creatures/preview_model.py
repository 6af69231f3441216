"""Holds the creatures that were read as a table of values, any of which can be typed over."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor

from battleboard.core.creature_records import all_fields
from battleboard.core.ruleset import RuleSet
from battleboard.core.sheet_fields import FlagField
from battleboard.core.stat_block import StatBlock
from battleboard.errors import BadInput
from battleboard.formats.creature_summary import summary_lines
from battleboard.formats.roster.mending import mended, text_to_mend
from battleboard.qt import plain_text, theme
from battleboard.text_direction import in_reading_order

FEW = 8
"""Past this many creatures the text is a chapter, with habits of its own and a need to be searched."""

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_NO_PARENT = QModelIndex()


class PreviewModel(QAbstractTableModel):
    refused = Signal(str)

    def __init__(self, rules: RuleSet, blocks: Sequence[StatBlock], parent: QObject) -> None:
        super().__init__(parent)
        self._rules, self.blocks = rules, list(blocks)
        self.shared_warnings = _shared_warnings(blocks)
        self._labels = {"name": "Name", "count": "Number"} | {
            each.key: each.label for each in all_fields(rules)
        }
        self._texts = [self._texts_of(block) for block in blocks]
        used = {
            "count",
            "attacks",
            *(f.key for f in rules.fields if not f.group and not isinstance(f, FlagField)),
        }
        for row, texts in enumerate(self._texts):
            used |= texts.keys() | {key for key, _ in self.doubts(row)}
        self.keys = [key for key in self._labels if key in used]

    def _texts_of(self, block: StatBlock) -> dict[str, str]:
        lines = summary_lines(self._rules, block.record)
        texts = {key: lines[label] for key, label in self._labels.items() if label in lines}
        texts |= {key: listed for key in texts if (listed := text_to_mend(block.record, key))}
        return texts | {
            key: str(block.record[key]) for key in ("name", "count", "side") if key in block.record
        }

    def doubts(self, row: int) -> list[tuple[str, str]]:
        """Return the key and the text of each of a creature's own warnings."""
        block = self.blocks[row]
        own = (each for each in block.warnings if _kind(each) not in self.shared_warnings)
        return [(block.warning_keys.get(each, ""), each) for each in own]

    def cell(self, row: int, key: str) -> QModelIndex:
        return self.index(row, self.keys.index(key) if key in self.keys else 0)

    def rowCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.blocks)

    def columnCount(self, parent: _Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_heading = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._labels[self.keys[section]] if is_heading else None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        row, key = index.row(), self.keys[index.column()]
        text = self._texts[row].get(key, "")
        if role == _Role.DisplayRole:
            return in_reading_order(text)
        if role == _Role.EditRole:
            return text
        if role not in (_Role.DecorationRole, _Role.ForegroundRole, _Role.ToolTipRole):
            return None
        doubts = [warning for about, warning in self.doubts(row) if key in (about, "name")]
        if role == _Role.ToolTipRole:
            details = summary_lines(self._rules, self.blocks[row].record).get(self._labels[key], text)
            return plain_text.tooltip("\n".join([details, *doubts]).strip() or "Type to fill this in")
        if role == _Role.ForegroundRole:
            return QColor(theme.ACCENT if doubts else theme.TEXT)
        if doubts:
            return theme.icon("alert", theme.ACCENT)
        return theme.icon("check", theme.GOOD) if key == "name" else None

    def setData(self, index: _Index, value: Any, role: int = _Role.EditRole) -> bool:
        row, key = index.row(), self.keys[index.column()]
        if value == self.data(index, _Role.EditRole):
            return False
        try:
            self.blocks[row] = mended(self._rules, self.blocks[row], key, value)
        except BadInput as error:
            self.refused.emit(f"{self._labels[key]} was not changed: {error}")
            return False
        self._texts[row] = self._texts_of(self.blocks[row])
        self.dataChanged.emit(self.index(row, 0), self.index(row, len(self.keys) - 1))
        return True


def _kind(warning: str) -> str:
    return re.sub(r"\d+", "", warning)


def _shared_warnings(blocks: Sequence[StatBlock]) -> dict[str, str]:
    """Return the warnings that most blocks share, by kind. Each is shown once, so that a book's own
    conventions do not bury the real doubts.
    """
    if len(blocks) <= FEW:
        return {}
    counts = Counter(kind for block in blocks for kind in set(map(_kind, block.warnings)))
    shared: dict[str, str] = {}
    for record, warnings in blocks:
        for warning in warnings:
            if (number := counts[_kind(warning)]) > 0.75 * len(blocks):
                shared.setdefault(_kind(warning), f"For {number} of them, as for {record['name']}: {warning}")
    return shared
