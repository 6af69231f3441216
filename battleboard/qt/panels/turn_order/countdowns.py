"""Shows the conditions that run on real time (H9), with one button that pauses them all."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from battleboard.qt import plain_text, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import icon_button
from battleboard.qt.widgets.elided_label import ElidedLabel

_MOST_SHOWN = 5


class ConditionCountdowns(QFrame):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._timers = timers = controller.timers
        self._paused: bool | None = None
        self.lines = [ElidedLabel() for _ in range(_MOST_SHOWN)]
        self.pause = icon_button("pause", "Pause the timers", lambda: timers.pause(not timers.paused))
        text = layouts.column(*self.lines, gap=1)
        layout = layouts.row(text, on=self, grow=text, margins=(theme.GAP, 3, 3, 3))
        layout.addWidget(self.pause, 0, Qt.AlignmentFlag.AlignTop)
        timers.ticked.connect(self.refresh)

    def refresh(self) -> None:
        running = sorted(self._timers.running(), key=lambda each: each[2])
        texts = [f"{left // 60}:{left % 60:02d}  {who.name}, {what.name}" for who, what, left in running]
        if len(texts) > _MOST_SHOWN:
            texts[_MOST_SHOWN - 1 :] = [f"and {len(texts) - _MOST_SHOWN + 1} more"]
        for index, line in enumerate(self.lines):
            line.show_text(texts[index] if index < len(texts) else "")
            line.setVisible(index < len(texts))
        if (paused := self._timers.paused) != self._paused:
            self._paused, name = paused, "Restart the timers" if paused else "Pause the timers"
            self.pause.setIcon(
                theme.icon("play" if paused else "pause", theme.ACCENT if paused else theme.MUTED)
            )
            self.pause.setAccessibleName(name)
            self.pause.setToolTip(plain_text.tooltip(name))
            for line in self.lines:
                plain_text.restyle(line, "role", "muted" if paused else "danger")
        self.setVisible(bool(running))
