"""The battle's own settings: its title, the open map's name and scale, and the house rules."""

from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from battleboard.core.command import Command
from battleboard.core.commands.maps import EditMap
from battleboard.core.commands.settings import SetOption, SetTitle
from battleboard.core.fields import Field, Length, Text, defaults_of
from battleboard.core.position import Position
from battleboard.core.ruleset import RuleSet
from battleboard.errors import BadInput
from battleboard.qt import plain, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.fields.editor import Change, Subject
from battleboard.qt.fields.form import Form
from battleboard.qt.fields.rows import any_editor
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.qt.widgets.keys import give_back_keyboard, is_escape
from battleboard.qt.widgets.screen_fit import keep_on_screen

_TITLE = Text("title", "Title", help="The players' screen never shows it.")
_MAP = Text("name", "Name of this map")
_SQUARE = Length("square", "One square is")


class HouseRulesPanel(QWidget):
    """Each change is a step, which takes effect at once and can be undone."""

    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._rules: RuleSet | None = None
        self.battle = Form([any_editor(field) for field in (_TITLE, _MAP, _SQUARE)], 3, explained=True)
        self.battle.finished.connect(self._finish)
        self.options: Form | None = None
        self._heading = plain.label(role="title")
        gap = 2 * theme.GAP
        self._column = layouts.column(
            plain.label("This battle", "title"),
            self.battle,
            self._heading,
            layouts.SLACK,
            margins=gap,
            gap=gap,
        )
        self._page = layouts.holder(self._column)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(self._page)
        advice = plain.label("Changes take effect at once, and can be undone.", "muted")
        foot = layouts.row(advice, button("Close", self.close), grow=advice, margins=(gap, 0, gap, theme.GAP))
        layouts.column(self.scroller, foot, on=self)
        controller.changed.connect(self._refresh)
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
        give_back_keyboard(self)
        self.scroller.setFocus()

    def _refresh(self) -> None:
        position = self._controller.position
        self._page.setVisible(position is not None)
        if position is None or not self.isVisible():
            return
        rules, game = position.rules, self._controller.game
        if rules is not self._rules or self.options is None:
            self.options = self._make_options(rules)

        def change(field: Field, change: Change) -> str:
            now = self._controller.position
            if self._controller.game is not game or now is None or now.index != position.index:
                return "That battle or map is no longer open"
            try:
                command = _command(now, field, change(_value(now, field)))
            except BadInput as error:
                return str(error)
            return "" if self._controller.submit(command) else self._controller.refusal

        subject = Subject(
            (id(game), position.index), rules.title, rules.scale, defaults_of(rules.options_type), change
        )
        for form in (self.battle, self.options):
            form.show_values(subject, lambda field: [_value(position, field)], {})

    def _make_options(self, rules: RuleSet) -> Form:
        if self.options is not None:
            layouts.discard(self.options)
        self._rules = rules
        self._heading.setText(f"House rules for {rules.title}")
        form = Form([any_editor(field) for field in rules.options], 1, explained=True)
        form.finished.connect(self._finish)
        self._column.insertWidget(self._column.count() - 1, form)
        return form


def _value(position: Position, field: Field) -> Any:
    battle = position.battle
    own = {_TITLE: battle.title, _MAP: battle.map.name, _SQUARE: battle.map.square}
    return own[field] if field in own else getattr(position.options, field.name)


def _command(position: Position, field: Field, raw: Any) -> Command:
    here = position.battle.map
    if field is _TITLE:
        return SetTitle(raw)
    if field is _MAP:
        return EditMap(raw, here.square)
    if field is _SQUARE:
        return EditMap(here.name, field.read(raw, position.scale) if raw else position.rules.scale.square)
    return SetOption(field.key, raw)
