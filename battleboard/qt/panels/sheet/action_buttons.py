"""Shows a creature's actions as buttons, with the rarer ones in drop-down menus."""

from collections.abc import Sequence

from PySide6.QtWidgets import QMenu, QPushButton

from battleboard.core.actions import ActionOffer
from battleboard.qt import plain_text, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.widgets.buttons import button
from battleboard.qt.widgets.flow_container import FlowContainer


class ActionButtons(FlowContainer):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._groups: list[list[ActionOffer]] = []
        self._looks: list[tuple[str, str]] = []
        self._buttons: list[QPushButton] = []
        self.menu = QMenu(self)
        self.menu.setToolTipsVisible(True)
        controller.aim.changed.connect(self._highlight_armed)

    def show_offers(self, offers: Sequence[ActionOffer]) -> None:
        menus: dict[str, list[ActionOffer]] = {}
        for offer in offers:
            if offer.menu:
                menus.setdefault(offer.menu, []).append(offer)
        self._groups = [[offer] for offer in offers if not offer.menu] + list(menus.values())
        looks = [(first.menu, "") if first.menu else (first.label, first.icon) for first, *_ in self._groups]
        if looks != self._looks:
            self._looks = looks
            self._buttons = [self._button(index, *look) for index, look in enumerate(looks)]
            self.fill(self._buttons)
        for widget, (first, *_) in zip(self._buttons, self._groups, strict=True):
            widget.setToolTip(plain_text.tooltip("" if first.menu else first.detail))
        self._highlight_armed()

    def _button(self, index: int, text: str, icon: str) -> QPushButton:
        short = plain_text.shortened(text, plain_text.WIDEST_IN_A_PANEL)
        widget = button(short if icon else f"{short} ▾", lambda: self._click(index), "offer")
        widget.setAccessibleName(text)
        widget.setCheckable(True)
        if icon:
            widget.setIcon(theme.icon(icon))
        return widget

    def _click(self, index: int) -> None:
        group, widget = self._groups[index], self._buttons[index]
        self._highlight_armed()
        if not group[0].menu:
            self._choose(group[0])
            return
        self.menu.clear()
        for offer in group:
            action = self.menu.addAction(theme.icon(offer.icon), plain_text.caption(offer.label))
            action.setToolTip(plain_text.tooltip(offer.detail or offer.label))
            action.triggered.connect(lambda _=False, offer=offer: self._choose(offer))
        self.menu.popup(widget.mapToGlobal(widget.rect().bottomLeft()))

    def _choose(self, offer: ActionOffer) -> None:
        """Choose an action, or cancel it if it is already chosen."""
        aim = self._controller.aim
        if offer == aim.armed and offer.aim != "self":
            aim.clear()
        else:
            aim.choose(offer)

    def _highlight_armed(self) -> None:
        for widget, group in zip(self._buttons, self._groups, strict=True):
            widget.setChecked(self._controller.aim.armed in group)
