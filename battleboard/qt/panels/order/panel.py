"""The left-hand panel."""

from PySide6.QtWidgets import QWidget

from battleboard.core.commands.settings import SetRealDice
from battleboard.core.creature import PARTY
from battleboard.core.position import Position, sides_of
from battleboard.qt import plain, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.panels.order.countdowns import Countdowns
from battleboard.qt.panels.order.track import Track
from battleboard.qt.panels.order.view import OrderList
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.chip_row import ChipItem, ChipRow
from battleboard.qt.widgets.line import Line
from battleboard.views.order import order_view
from battleboard.views.order_view import OrderView
from battleboard.views.solo_order import solo_order

_SOLO_HEADINGS = {"meeting": "A meeting", "camp": "In camp", "ended": "The end"}


class OrderPanel(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._opened: set[str] = set()
        self._sides: list[str] = []
        self.round, self.clock = plain.label(role="title"), Line(role="caption")
        self.track = Track(controller)
        self.list = OrderList(controller)
        self.countdowns = Countdowns(controller)
        self.dice = ChipRow("Sides that roll real dice")
        self._dice_label = plain.label("Real dice", "caption")
        self._lay_out()
        self.list.fold_toggled.connect(self._toggle_fold)
        self.dice.clicked.connect(self._toggle_dice)
        controller.opened.connect(self._forget_folds)
        controller.changed.connect(self._refresh)
        self.countdowns.refresh()
        self._refresh()

    def add_widget(self, widget: QWidget) -> None:
        """At the bottom."""
        self._layout.addWidget(widget)

    def _lay_out(self) -> None:
        margins = theme.GAP, 6, theme.GAP, 4
        top = layouts.column(
            layouts.column(self.round, self.clock, gap=0), self.track, margins=margins, gap=6
        )
        dice = layouts.row(self._dice_label, self.dice, grow=self.dice)
        bottom = layouts.column(self.countdowns, dice, margins=margins, gap=6)
        self._layout = layouts.column(top, self.list, bottom, on=self, grow=self.list, gap=0)
        self.setMinimumWidth(200)

    def _refresh(self) -> None:
        position, solo = self._controller.position, self._controller.solo
        view = self._view(position) if position else OrderView()
        run = position.battle.run if position else None
        idle = _SOLO_HEADINGS.get(run.phase if run else "", "Exploring") if solo else "No fight"
        self.round.setText(f"Round {view.round}" if view.round else idle)
        self.clock.say(view.clock)
        self.track.show_boxes(view.track)
        self.list.show_rows(view.rows)
        sides = [] if position is None else [PARTY] if solo else sides_of(position.creatures.values())
        self._sides = sorted(sides, key=lambda side: side != PARTY)
        real = position.battle.real_dice if position else ()
        self.dice.show_items([_dice_chip(side, side in real) for side in self._sides])
        self._dice_label.setVisible(bool(sides))

    def _view(self, position: Position) -> OrderView:
        if not self._controller.solo:
            return order_view(position, self._opened)
        view = self._controller.player_view()
        return (
            solo_order(view, {hero.name: hero.id for hero in position.side(PARTY)}) if view else OrderView()
        )

    def _forget_folds(self) -> None:
        self._opened.clear()

    def _toggle_fold(self, fold: str) -> None:
        self._opened ^= {fold}
        self._refresh()

    def _toggle_dice(self, index: int) -> None:
        if (position := self._controller.position) is not None:
            side = self._sides[index]
            self._controller.submit(SetRealDice(side not in position.battle.real_dice, side))


def _dice_chip(side: str, real: bool) -> ChipItem:
    now, other = "at the table, and you type what they show", "by the program"
    now, other = (now, other) if real else (other, now)
    return ChipItem(side, real, f"Dice for the {side} are rolled {now}. Click to have them rolled {other}.")
