"""The head of the sheet: who it is, and how it is faring."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.creature import Creature
from battleboard.core.fields import whole_number
from battleboard.core.position import Position
from battleboard.errors import BadInput
from battleboard.qt import plain, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.panels.sheet.portrait import Portrait
from battleboard.qt.panels.sheet.selection import selected, title_of
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.boxes import ValueBox
from battleboard.qt.widgets.health_bar import HealthBar
from battleboard.qt.widgets.line import Line
from battleboard.views.tokens import bar_share, token_of


class Header(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._ids: list[int] = []
        self.portrait = Portrait(controller)
        self.name, self.headline = Line(role="title"), Line(role="muted")
        self.health, self._bar = plain.label(), HealthBar()
        self.reason = plain.label(role="danger", wrap=True)
        self.harm = ValueBox("Damage or healing", "−/+")
        self.harm.setToolTip(plain.tooltip("Type -6 for damage or +3 for healing, then Enter"))
        self.harm.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.harm.setFixedWidth(46)
        top = layouts.row(self.name, self.health, self.harm, grow=self.name)
        text = layouts.column(top, self._bar, self.headline, gap=3)
        layouts.column(
            layouts.row(self.portrait, text, grow=text), self.reason, on=self, margins=(4, 6, theme.GAP, 4)
        )
        self.reason.hide()
        self.harm.entered.connect(self._adjust)
        self.harm.escaped.connect(self._finish)

    def show_creatures(self, position: Position, creatures: Sequence[Creature]) -> None:
        rules, first, alone = position.rules, creatures[0], len(creatures) == 1
        if (ids := [creature.id for creature in creatures]) != self._ids:
            self._ids = ids
            self._finish()
        self.portrait.show_token(token_of(position, first))
        self.name.say(title_of(creatures))
        health = rules.health(first)
        self.health.setText(f"{health.now}/{health.full}" if alone else "")
        self.headline.say(
            rules.headline(first) if alone else ", ".join(creature.name for creature in creatures)
        )
        self._bar.shares = tuple(bar_share(position, creature) for creature in creatures)
        self._bar.update()
        self.harm.setVisible(not self._controller.solo)

    def _adjust(self) -> None:
        typed = self.harm.text().strip()
        try:
            amount = whole_number(typed or 0, -9999, 9999)
            if amount and not re.match(r"[+−–-]", typed):
                raise BadInput(f"type -{amount} for damage, or +{amount} for healing")
        except BadInput as error:
            self.reason.setText(plain.capitalised(str(error)))
            self.reason.show()
            self.harm.mark(True)
            return
        ids = tuple(creature.id for creature in selected(self._controller))
        self._finish()
        if amount:
            self._controller.submit(AdjustHealth(ids, amount))

    def _finish(self) -> None:
        self.harm.clear()
        self.harm.mark(False)
        self.harm.clearFocus()
        self.reason.hide()
