"""Defines the controls for true scale: the display's size, a square's size, and panning by whole squares."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QHBoxLayout, QWidget

from battleboard.qt import plain_text
from battleboard.qt.players import displays, preferences
from battleboard.qt.players.menu_items import DIRECTIONS
from battleboard.qt.widgets.buttons import button

if TYPE_CHECKING:
    from battleboard.qt.players.projection import Projection

LABEL_WIDTH = 72
_NUDGE = 1.003


class InchesSpinBox(QDoubleSpinBox):
    def __init__(self, name: str, least: float, most: float, step: float) -> None:
        super().__init__(suffix=" in", minimum=least, maximum=most, singleStep=step)
        self.setKeyboardTracking(False)
        self.setAccessibleName(name)
        self.setLocale(QLocale.c())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.editingFinished.connect(self.clearFocus)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        """Accept a decimal comma. Qt would drop it, and read 27,5 as 275."""
        return super().validate(text.replace(",", "."), position)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignore the wheel, so that scrolling past does not spoil a calibration."""
        event.ignore()

    def show_value(self, value: float) -> None:
        if abs(value - self.value()) >= 0.005:
            with QSignalBlocker(self):
                self.setValue(value)


class TrueScaleControls(QWidget):
    def __init__(self, projection: "Projection") -> None:
        super().__init__()
        self._projection = projection
        self.diagonal = InchesSpinBox("Diagonal", preferences.LEAST_DIAGONAL, preferences.MOST_DIAGONAL, 0.5)
        self.diagonal.setToolTip(plain_text.tooltip("The whole picture, from corner to corner"))
        self.diagonal.valueChanged.connect(projection.camera.calibrate)
        self.square = InchesSpinBox(
            "Size of a square", preferences.LEAST_SQUARE, preferences.MOST_SQUARE, 0.05
        )
        self.square.valueChanged.connect(lambda inches: projection.prefer(square_inches=inches))
        self.ruler = button(
            "Ruler", projection.camera.toggle_ruler, tip="Match a ruler on the screen to a real one"
        )
        self.ruler.setCheckable(True)
        self.shorter = button("Shorter", partial(self._nudge, _NUDGE), tip="Shrink the ruler")
        self.longer = button("Longer", partial(self._nudge, 1 / _NUDGE), tip="Stretch the ruler")
        self.pans = {
            way: button("", partial(projection.camera.pan, *step), name=f"Pan {way}", icon=f"arrow-{way}")
            for way, step in DIRECTIONS.items()
        }
        self.centre = button(
            "",
            projection.camera.centre_on_party,
            name="Centre on the party",
            icon="image-filter-center-focus",
        )
        for each in (*self.pans.values(), self.centre):
            each.setMinimumWidth(28)
        for each in (self.shorter, self.longer, *self.pans.values()):
            each.setAutoRepeat(True)
        self._unmeasured = plain_text.label(
            "This is a guess. Type it, or match the ruler.", "accent", wrap=True
        )
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnMinimumWidth(0, LABEL_WIDTH)
        grid.setColumnStretch(1, 1)
        rows: list[tuple[str, list[QWidget]]] = [
            ("Diagonal", [self.diagonal, self.ruler]),
            ("", [self._unmeasured]),
            ("", [self.shorter, self.longer]),
            ("Square", [self.square]),
            ("Pan", [*self.pans.values(), self.centre]),
        ]
        for index, (name, widgets) in enumerate(rows):
            if name:
                grid.addWidget(plain_text.label(name, "muted"), index, 0)
            row = QHBoxLayout()
            row.setSpacing(4)
            for widget in widgets:
                row.addWidget(widget, 1)
            grid.addLayout(row, index, 1)

    def refresh(self) -> None:
        projection = self._projection
        chosen, display, ruler = (
            projection.preferences,
            projection.placement.display,
            projection.screen_state.ruler,
        )
        self.square.show_value(chosen.square_inches)
        if display is not None:
            self.diagonal.show_value(displays.diagonal(display, chosen))
        self._unmeasured.setVisible(display is not None and displays.key(display) not in chosen.diagonals)
        self.ruler.setChecked(ruler)
        self.shorter.setVisible(ruler)
        self.longer.setVisible(ruler)
        for each in (self.diagonal, self.ruler):
            each.setEnabled(display is not None)
        for each in (*self.pans.values(), self.centre):
            each.setEnabled(projection.screen_state.view is not None)

    def _nudge(self, factor: float) -> None:
        if (display := self._projection.placement.display) is not None:
            self._projection.camera.calibrate(
                displays.diagonal(display, self._projection.preferences) * factor
            )
