"""A name in a right-to-left script leaves the order of its sentence alone, wherever it is shown."""

import re

import pytest
from PySide6.QtGui import QPainter, QTextLayout
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from battleboard.text_direction import MARK, in_reading_order
from tests.rules.scripted_battle import Bout, foe, hero


def as_seen(text):
    """Return the words from left to right, as Qt lays them out."""
    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    words = re.finditer(r"\w+|→", text)
    return [
        word[0] for word in sorted(words, key=lambda word: line.cursorToX(word.start() + len(word[0]) // 2))
    ]


@pytest.mark.parametrize(
    "text",
    [
        "דוד hits Vampire lord for 6",
        "Ogre hits דוד 12 times",
        "דוד → משה",
        "Standing: דוד 12, زيد 7",
        "דוד ×3",
        "Evil\N{RIGHT-TO-LEFT OVERRIDE} hits Mira",
    ],
)
def test_a_sentence_keeps_its_order(qapp, text):
    words = re.findall(r"\w+|→", text)
    assert as_seen(text) != words
    assert as_seen(in_reading_order(text)) == words
    assert in_reading_order(in_reading_order(text)) == in_reading_order(text)


def test_a_name_of_several_words_and_the_users_own_prose_read_from_the_right(qapp):
    assert as_seen(in_reading_order("דוד המלך hits Ogre")) == ["המלך", "דוד", "hits", "Ogre"]
    for text in ("הדלת נעולה, והמפתח אבד.", "José hits Zoë"):
        assert in_reading_order(text) == text


def test_every_sentence_on_both_screens_is_marked_and_nothing_stored_is(gm, monkeypatch):
    shown, draw_text, draw_layout = [], QPainter.drawText, QTextLayout.draw
    monkeypatch.setattr(QPainter, "drawText", lambda *how: (shown.append(how[-1]), draw_text(*how))[1])
    monkeypatch.setattr(QTextLayout, "draw", lambda *how: (shown.append(how[0].text()), draw_layout(*how))[1])
    gm.open(Bout("thac0", hero(name="דוד"), foe(name="زيد", hp=50)).start().until("דוד")).press("F5")
    gm.activate(gm.main)
    gm.press("B")
    for act in (gm.point_at, gm.click):
        act("زيد")
        for window in (gm.main, gm.main.projection.placement.window):
            window.grab()
        widgets = [each for each in gm.main.findChildren(QWidget) if each.isVisible()]
        shown += [each.text() for each in widgets if isinstance(each, QLabel | QAbstractButton)]
        shown += [re.sub("<.*?>", "", each.toolTip()) for each in widgets]
    named = {text for text in shown if re.search("דוד|زيد", text)}
    assert all(any(words in text for text in named) for words in ("→", "misses", "'s turn"))
    assert [text for text in named if in_reading_order(text) != text] == []
    assert "דוד" in gm.log and MARK not in gm.log
