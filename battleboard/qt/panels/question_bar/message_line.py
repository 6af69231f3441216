"""Shows the question bar's last line: a message if there is one, and otherwise details or a hint."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent

from battleboard.core.events import Reminded
from battleboard.core.step import Step
from battleboard.qt import plain_text
from battleboard.qt.controller import RulesController
from battleboard.qt.panels.question_bar.wording import DOT
from battleboard.qt.widgets.elided_label import ElidedLabel
from battleboard.text_direction import in_reading_order
from battleboard.views.expedition_view import result_for_gm
from battleboard.views.step_highlights import buried_setbacks

_SHORTEST_MS = 8000
_MS_A_LETTER = 80
_LINES_IN_SIGHT = 3


def _reminders(step: Step) -> list[str]:
    places = [each.line for each in step.events if isinstance(each, Reminded) and each.line is not None]
    return list(dict.fromkeys(step.lines[place].text for place in places))


class MessageLine(ElidedLabel):
    """Shows a refusal or an announcement long enough to read, or until the next step."""

    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self.setAccessibleName("Details and messages")
        self._controller = controller
        self._detail = self._hint = self._news = ""
        self._busy = self._roomy = self._has_reminder = False
        self._notice = ("", "")
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self.dismiss)
        controller.refused.connect(self._refuse)
        controller.announced.connect(self._announce)
        controller.ui_state.hint_changed.connect(self._take_hint)
        controller.stepped.connect(self._find_news)
        controller.changed.connect(self._follow_battle)

    def show_detail(self, detail: str, busy: bool, roomy: bool) -> None:
        """Set the detail text. When `busy` with aiming or a question, it takes priority over a hint. `roomy`
        allows two lines.
        """
        if busy and detail != self._detail and self._fading.isActive() and not self._notice[1]:
            self.dismiss()
        self._detail, self._busy, self._roomy = detail, busy, roomy
        self._display()

    def notify(self, text: str, role: str, *, fades: bool = True) -> None:
        self._notice = (text, role)
        self._fading.stop()
        if fades:
            self._fading.start(max(_SHORTEST_MS, len(text) * _MS_A_LETTER))
        self._display()

    def dismiss(self) -> None:
        self.notify("", "", fades=False)

    def _find_news(self, step: Step) -> None:
        """Repeat here a reminder, a search's result, or a death that its step has scrolled out of the log.

        Between fights the key often covers the log.
        """
        for_players = self._controller.policy.hides_secrets
        result = [] if for_players else result_for_gm(step)
        reminders = [] if for_players else _reminders(step)
        self._has_reminder = bool(reminders)
        self._news = DOT.join([*reminders, *(result or buried_setbacks(step, _LINES_IN_SIGHT, for_players))])

    def _follow_battle(self) -> None:
        news, self._news = self._news, ""
        self.notify(news, "", fades=bool(news) and not self._has_reminder)

    def _refuse(self, reason: str) -> None:
        self.notify(reason, "danger")

    def _announce(self, news: str) -> None:
        self.notify(news, "")

    def _take_hint(self, hint: str) -> None:
        self._hint = hint
        self._display()

    def _display(self) -> None:
        quiet = (self._detail or self._hint) if self._busy else (self._hint or self._detail)
        text, role = self._notice if self._notice[0] else (quiet, "muted")
        self.show_text(text)
        plain_text.restyle(self, "role", role)
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(self.fontMetrics().height() * len(self._lines()))

    def _lines(self) -> list[str]:
        text, metrics = self.text(), self.fontMetrics()
        if not self._roomy or metrics.horizontalAdvance(text) <= self.width():
            return [text]
        first = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())[:-1].rpartition(" ")[0]
        return [first, text[len(first) :].lstrip()] if first else [text]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        shown = [
            metrics.elidedText(in_reading_order(line), Qt.TextElideMode.ElideRight, self.width())
            for line in self._lines()
        ]
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), "\n".join(shown))
