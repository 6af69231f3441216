"""Edits the battle's settings: its title, the open map's name and scale, and the house rules."""

from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from battleboard.core.battle_change import BattleChange
from battleboard.core.command import Command
from battleboard.core.commands.maps import EditMap
from battleboard.core.commands.settings import SetOption, SetTitle
from battleboard.core.expedition import EXPLORING
from battleboard.core.map_state import MapState
from battleboard.core.ruleset import RuleSet
from battleboard.core.sheet_fields import LengthField, SheetField, TextField, defaults_of
from battleboard.errors import BadInput
from battleboard.qt import plain_text, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.fields.editor import EditTarget, ValueChange
from battleboard.qt.fields.form import FieldForm
from battleboard.qt.fields.rows_editor import any_editor
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.qt.widgets.keys import is_escape, release_keyboard_focus
from battleboard.qt.widgets.screen_fit import keep_on_screen

_TITLE = TextField("title", "Title", help="The players' screen never shows it.")
_MAP = TextField("name", "Name of this map")
_SQUARE = LengthField("square", "One square is")


class HouseRulesPanel(QWidget):
    """Submits each change as a step, which takes effect at once and can be undone."""

    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._rules: RuleSet | None = None
        self.battle = FieldForm([any_editor(field) for field in (_TITLE, _MAP, _SQUARE)], 3, explained=True)
        self.battle.finished.connect(self._finish)
        self.options: FieldForm | None = None
        self._heading = plain_text.label(role="title")
        gap = 2 * theme.GAP
        self._column = layouts.column(
            plain_text.label("This battle", "title"),
            self.battle,
            self._heading,
            layouts.STRETCH,
            margins=gap,
            gap=gap,
        )
        self._page = layouts.holder(self._column)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(self._page)
        advice = plain_text.label("Changes take effect at once, and can be undone.", "muted")
        foot = layouts.row(advice, button("Close", self.close), grow=advice, margins=(gap, 0, gap, theme.GAP))
        layouts.column(self.scroller, foot, on=self)
        controller.changed.connect(self._follow_change)
        keep_on_screen(self)

    def sizeHint(self) -> QSize:
        return QSize(560, 620)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_escape(event):
            self.close()
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        release_keyboard_focus(self)
        self.scroller.setFocus()

    def _follow_change(self, change: BattleChange) -> None:
        if change.touches("options", "title", "name", "square"):
            self._refresh()

    def _refresh(self) -> None:
        map_state = self._controller.map_state
        self._page.setVisible(map_state is not None)
        if map_state is None or not self.isVisible():
            return
        rules, game = map_state.rules, self._controller.game
        if rules is not self._rules or self.options is None:
            self.options = self._make_options(rules)

        def change(field: SheetField, change: ValueChange) -> str:
            now = self._controller.map_state
            if self._controller.game is not game or now is None or now.index != map_state.index:
                return "That battle or map is no longer open"
            try:
                command = _command(now, field, change(_value(now, field)))
            except BadInput as error:
                return str(error)
            return "" if self._controller.submit(command) else self._controller.refusal

        edit_target = EditTarget(
            (id(game), map_state.index), rules.title, rules.scale, defaults_of(rules.options_type), change
        )
        for form in (self.battle, self.options):
            form.show_values(edit_target, lambda field: [_value(map_state, field)], {})

    def _make_options(self, rules: RuleSet) -> FieldForm:
        if self.options is not None:
            layouts.discard(self.options)
        self._rules = rules
        self._heading.setText(f"House rules for {rules.title}")
        fields = sorted(rules.options, key=lambda field: field.group == EXPLORING)
        form = FieldForm([any_editor(field) for field in fields], 1, explained=True)
        form.finished.connect(self._finish)
        self._column.insertWidget(self._column.count() - 1, form)
        return form


def _value(map_state: MapState, field: SheetField) -> Any:
    battle = map_state.battle
    own = {_TITLE: battle.title, _MAP: battle.map.name, _SQUARE: battle.map.square}
    return own[field] if field in own else getattr(map_state.options, field.name)


def _command(map_state: MapState, field: SheetField, raw: Any) -> Command:
    here = map_state.battle.map
    if field is _TITLE:
        return SetTitle(raw)
    if field is _MAP:
        return EditMap(raw, here.square)
    if field is _SQUARE:
        return EditMap(here.name, field.read(raw, map_state.scale) if raw else map_state.rules.scale.square)
    return SetOption(field.key, raw)
