"""In the bar: the likeliest thing to do, and in a meeting or a fight all of them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from battleboard.qt import plain, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.solo.guide import Guide
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.solo.choices import Choice
from battleboard.solo.deeds import DEEDS


def tip_of(choice: Choice, by_space: bool = False) -> str:
    deed = DEEDS[choice.deed]
    keys = " or ".join(filter(None, ["Space" * by_space, deed.key]))
    return plain.tooltip(deed.help + f" ({keys})" * bool(keys))


class BarButtons(QWidget):
    def __init__(self, controller: RulesController, guide: Guide) -> None:
        super().__init__()
        self._controller, self._guide = controller, guide
        self._buttons = {name: button("", partial(guide.do, name)) for name in DEEDS}
        self._row = layouts.row(*self._buttons.values(), on=self)
        controller.question_changed.connect(self._refresh)
        controller.aim.changed.connect(self._refresh)

    def _refresh(self) -> None:
        run, first = self._guide.run, self._guide.choice(None)
        meeting = run is not None and run.phase == "meeting"
        shown = self._guide.choices if meeting else [first] if first else []
        if self._controller.aim.armed or (run and run.phase == "camp"):
            shown = []
        for name, each in self._buttons.items():
            each.setVisible(any(choice.deed == name for choice in shown))
        for choice in shown:
            each, main = self._buttons[choice.deed], choice is first
            each.setText(plain.caption(choice.label + f" ({choice.detail})" * bool(choice.detail)))
            each.setIcon(theme.icon(DEEDS[choice.deed].icon, theme.ON_ACCENT if main else theme.TEXT))
            each.setToolTip(tip_of(choice, main))
            plain.restyle(each, "role", "primary" if main else "")
        if first in shown and first is not None:
            self._row.addWidget(self._buttons[first.deed])
        self.setVisible(bool(shown))
