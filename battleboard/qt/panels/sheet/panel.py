"""The sheet. Whatever is changed on it is changed for everyone selected."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QStackedLayout, QWidget

from battleboard.core.creature import Creature
from battleboard.core.position import Position
from battleboard.core.records import all_fields
from battleboard.core.ruleset import RuleSet
from battleboard.qt import plain, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.panels.sheet.groups import Group
from battleboard.qt.panels.sheet.header import Header
from battleboard.qt.panels.sheet.offers import Offers
from battleboard.qt.panels.sheet.selection import selected, stand_ins, subject_of, value_of
from battleboard.qt.panels.sheet.states import States
from battleboard.qt.widgets import layouts

_LAYOUT_MS = 30
_OPENED = "open sheet groups"
_NOBODY_YET = "Nobody is here yet. Type “6 goblins” in the box under the turn order, or paste a stat block."
_HOW_TO = "Click a token or a name to see its sheet. Select several to change them all at once."
_HOW_TO_SOLO = "Click one of your heroes to see their sheet and what they can do."


class SheetPanel(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._rules: RuleSet | None = None
        self._turn: list[int] = []
        self.groups: list[Group] = []
        self.header = Header(controller)
        self.states = States(controller)
        self.offers = Offers(controller)
        self._about = plain.label(role="title", wrap=True), plain.label(wrap=True)
        self.advice = plain.label(role="muted", wrap=True)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._empty_page())
        self._pages.addWidget(self._sheet_page())
        self.setMinimumWidth(300)
        controller.changed.connect(self._refresh)
        controller.changed.connect(self._follow_turn)
        controller.focus.selection_changed.connect(self._refresh)
        self._refresh()

    def _empty_page(self) -> QWidget:
        return layouts.holder(
            layouts.column(*self._about, self.advice, layouts.SLACK, margins=2 * theme.GAP, gap=theme.GAP)
        )

    def _sheet_page(self) -> QWidget:
        self._groups_layout = layouts.column(gap=0)
        self._fields = layouts.holder(self._groups_layout)
        margins = theme.GAP, 0, theme.GAP, theme.GAP
        body = layouts.column(self.states, self.offers, self._fields, layouts.SLACK, margins=margins, gap=6)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(layouts.holder(body))
        return layouts.holder(layouts.column(self.header, self.scroller, grow=self.scroller, gap=0))

    def _refresh(self) -> None:
        position, creatures = self._controller.position, selected(self._controller)
        if position is not None and creatures:
            self.header.show_creatures(position, creatures)
            self.states.show_creatures(creatures)
            self.offers.show_offers(position.rules.offers(position, creatures[0]))
            self._show_fields(position, creatures)
        else:
            self._show_battle(position)
        self._pages.setCurrentIndex(int(bool(creatures)))

    def _follow_turn(self) -> None:
        """A new turn brings the offers back into view."""
        position = self._controller.position
        turn = [creature.id for creature in position.acting()[:1]] if position else []
        if turn != self._turn:
            self._turn = turn
            self.scroller.verticalScrollBar().setValue(0)

    def _show_battle(self, position: Position | None) -> None:
        solo, (title, rules) = self._controller.solo, self._about
        title.setText("" if position is None else position.rules.title if solo else position.battle.title)
        rules.setText(f"{position.rules.title}. {position.rules.blurb}" if position and not solo else "")
        self.advice.setText(
            _HOW_TO_SOLO if solo else _HOW_TO if position and position.creatures else _NOBODY_YET
        )

    def _show_fields(self, position: Position, creatures: list[Creature]) -> None:
        rules = position.rules
        if rules is not self._rules:
            self._make_groups(rules)
        subject, tables = subject_of(self._controller, position, creatures), stand_ins(rules, creatures)
        for group in self.groups:
            if group.opened and group.form is not None:
                group.form.show_values(subject, lambda f: [value_of(rules, c, f) for c in creatures], tables)
                group.form.set_read_only(self._controller.solo)

    def _make_groups(self, rules: RuleSet) -> None:
        layouts.discard(*self.groups)
        fields, opened = all_fields(rules), self._opened()
        titles = dict.fromkeys(("", *(field.group for field in fields)))
        self._rules = rules
        self.groups = [Group(t, [field for field in fields if field.group == t], t in opened) for t in titles]
        for group in self.groups:
            group.toggled.connect(self._fold)
            self._groups_layout.addWidget(group)

    def _opened(self) -> list[str]:
        opened: list[str] = self._controller.settings.get(_OPENED, list[str], [])
        return opened

    def _fold(self, toggled: Group) -> None:
        others = set(self._opened()) - {group.title for group in self.groups}
        mine = {group.title for group in self.groups if group.opened and group.title}
        self._controller.settings.set(_OPENED, sorted(others | mine))
        self._refresh()
        if toggled.opened:
            QTimer.singleShot(_LAYOUT_MS, toggled, lambda: self._reveal(toggled))

    def _reveal(self, group: Group) -> None:
        """As much of it as fits, and never at the cost of its heading."""
        top = self._fields.y() + group.y()
        for y in (top + group.height(), top):
            self.scroller.ensureVisible(0, y, 0, 0)
