"""Defines the Players tab of the GM's window, which shows what the players see and holds the controls for
it.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QScrollArea,
    QSlider,
)

from battleboard.qt import plain_text, theme
from battleboard.qt.key_names import easiest_first, native_keys
from battleboard.qt.players import displays
from battleboard.qt.players.handout_items import PUT_AWAY_KEY
from battleboard.qt.players.menu_items import SCREEN_KEY, SWITCHES
from battleboard.qt.players.preferences import CAMERA_NAMES
from battleboard.qt.players.scale_controls import LABEL_WIDTH, TrueScaleControls
from battleboard.qt.players.thumbnail import PlayersThumbnail
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.qt.widgets.input_boxes import DropDown

if TYPE_CHECKING:
    from battleboard.qt.players.projection import Projection

_TURNS = ("Upright", "A quarter clockwise", "Upside down", "A quarter anticlockwise")
_WINDOW, _HERE = "A window, to share", "This display"

_KEY = native_keys(easiest_first(SCREEN_KEY.split("|"))[0])


class PlayersPanel(QScrollArea):
    def __init__(self, projection: "Projection") -> None:
        super().__init__(widgetResizable=True)
        self._projection = projection
        self.setAccessibleName("Players' screen controls")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.thumbnail = PlayersThumbnail(projection.screen_state, projection.controller.pictures)
        self.state = plain_text.label(wrap=True)
        self.open = button(
            "Open", projection.displays.toggle, tip=f"Open or close the players' screen ({_KEY})"
        )
        self.curtain = button(
            "Curtain", projection.secrecy.toggle_curtain, tip="Drop or raise the curtain (B)"
        )
        self.freeze = button(
            "Freeze", projection.secrecy.toggle_freeze, tip="Hold the players' screen still (Z)"
        )
        self.curtain.setCheckable(True)
        self.freeze.setCheckable(True)
        self.place = DropDown("Show on")
        self.place.activated.connect(self._choose_place)
        self.camera = DropDown("Camera", CAMERA_NAMES.values())
        self.camera.activated.connect(lambda index: projection.prefer(camera=list(CAMERA_NAMES)[index]))
        self.scale = TrueScaleControls(projection)
        self.turns = DropDown("Rotation", _TURNS)
        self.turns.activated.connect(lambda index: projection.prefer(quarter_turns=index))
        self.lift = QSlider(Qt.Orientation.Horizontal)
        self.lift.setRange(0, 10)
        self.lift.setPageStep(2)
        self.lift.setAccessibleName("Brightness")
        self.lift.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.lift.valueChanged.connect(lambda value: projection.prefer(lift=value / 10))
        self.switches = {name: self._switch(name, *words) for name, words in SWITCHES.items()}
        self._arrange()
        projection.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _switch(self, name: str, label: str, tip: str) -> QCheckBox:
        box = QCheckBox(label)
        box.setToolTip(plain_text.tooltip(tip))
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.clicked.connect(lambda on: self._projection.prefer(**{name: on}))
        return box

    def _arrange(self) -> None:
        buttons = layouts.row(self.open, self.curtain, self.freeze)
        for each in (self.place, self.camera, self.turns):
            # Without this, a display with a long name would widen the tab.
            each.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        form = QGridLayout()
        form.setColumnMinimumWidth(0, LABEL_WIDTH)
        form.setColumnStretch(1, 1)
        for row, control in ((0, self.place), (1, self.camera), (3, self.turns), (4, self.lift)):
            form.addWidget(plain_text.label(control.accessibleName(), "muted"), row, 0)
            form.addWidget(control, row, 1)
        form.addWidget(self.scale, 2, 0, 1, 2)
        switches = QGridLayout()
        for index, box in enumerate(self.switches.values()):
            switches.addWidget(box, *divmod(index, 2))
        page = layouts.column(
            self.thumbnail, self.state, buttons, form, switches, layouts.STRETCH, margins=theme.GAP
        )
        self.setWidget(layouts.holder(page))

    def _describe(self) -> tuple[str, str]:
        """Return the screen's state in words, with a glyph unless the players see the live battle."""
        projection = self._projection
        game = projection.controller.game
        if not projection.placement.is_open:
            return f"Closed. {_KEY} opens it, behind the curtain.", "monitor-off"
        if projection.placement.window is None:
            return "Waiting for its display to come back.", "power-plug-off"
        if projection.screen_state.curtain:
            raising = "B raises it." if game else "Open a battle to raise it."
            return f"The players see the curtain. {raising}", "curtains-closed"
        if projection.secrecy.held is not None:
            return "Frozen until you let the last step stand (Z) or undo it.", "snowflake"
        if projection.secrecy.frozen:
            return "Frozen. The players see no changes.", "snowflake"
        if handout := projection.handouts.shown:
            return f"The players see the handout {handout.title}. {PUT_AWAY_KEY} puts it away.", ""
        if game and game.battle.shown != game.battle.current:
            return f"Live, on another map: {game.battle.maps[game.battle.shown].name}.", ""
        return "Live. The players see this.", ""

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        projection, chosen = self._projection, self._projection.preferences
        words, badge = self._describe()
        self.state.setText(words)
        self.thumbnail.set_state(projection.placement.is_open, badge)
        self.open.setText("Close" if projection.placement.is_open else "Open")
        plain_text.restyle(self.open, "role", "" if projection.placement.is_open else "primary")
        for each, on in (
            (self.curtain, projection.screen_state.curtain),
            (self.freeze, projection.secrecy.frozen),
        ):
            each.setEnabled(projection.placement.is_open and projection.controller.game is not None)
            each.setChecked(projection.placement.is_open and on)
        self._list_places()
        self.camera.setCurrentIndex(list(CAMERA_NAMES).index(chosen.camera))
        self.scale.setVisible(chosen.camera == "scale")
        self.scale.refresh()
        self.turns.setCurrentIndex(chosen.quarter_turns)
        with QSignalBlocker(self.lift):
            self.lift.setValue(round(chosen.lift * 10))
        for name, box in self.switches.items():
            box.setChecked(getattr(chosen, name))

    def _list_places(self) -> None:
        projection = self._projection
        others, window_mode = projection.displays.others(), projection.placement.window_mode
        titles = [*map(displays.title, others), _WINDOW, _HERE]
        if titles != [self.place.itemText(index) for index in range(self.place.count())]:
            self.place.clear()
            for title, name in zip(titles, [*(each.name() for each in others), _WINDOW, _HERE], strict=True):
                self.place.addItem(title, name)
        display = projection.placement.display if window_mode == "full" else projection.displays.usual()
        full = display.name() if display and window_mode != "window" else _WINDOW
        away = window_mode == "full" and display is None
        self.place.setCurrentIndex(
            -1 if away else self.place.findData(_HERE if window_mode == "here" else full)
        )

    def _choose_place(self, index: int) -> None:
        projection, name = self._projection, self.place.itemData(index)
        if name == _WINDOW:
            projection.displays.open_as_window()
        elif name == _HERE:
            projection.displays.open_here()
        elif display := displays.display_named(name):
            projection.displays.open_on(display)
