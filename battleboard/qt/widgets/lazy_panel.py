"""Defines a holder that creates its panel when it is first needed, to keep the launch quick."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from PySide6.QtWidgets import QWidget

from battleboard.qt.widgets import layouts


class LazyPanel(QWidget):
    def __init__(self, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._make = make
        self._layout = layouts.column(on=self)

    @cached_property
    def panel(self) -> Any:
        self._layout.addWidget(panel := self._make())
        panel.show()
        return panel

    @property
    def made(self) -> bool:
        return bool(self._layout.count())

    def reveal(self, visible: bool) -> None:
        if visible:
            self.panel.show()
