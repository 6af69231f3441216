"""The small round signs on tokens and on the GM's map."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from battleboard.qt import glyphs
from battleboard.qt.painting.canvas import around, pen
from battleboard.qt.painting.colours import INK
from battleboard.qt.painting.lettering import letter

CONDITION_GLYPHS = {
    "asleep": "sleep",
    "averting": "eye-arrow-right",
    "blessed": "shimmer",
    "blinded": "eye-remove",
    "bound": "link-variant",
    "burning": "fire",
    "casting": "auto-fix",
    "catatonic": "head-snowflake",
    "charmed": "heart",
    "confused": "head-question",
    "dead": "skull",
    "deprived": "food-off",
    "down": "arrow-down-bold",
    "fleeing": "run-fast",
    "frightened": "ghost",
    "hasted": "fast-forward",
    "held": "hand-back-right",
    "invisible": "blur",
    "paralysed": "flash",
    "parrying": "shield",
    "petrified": "diamond-stone",
    "poisoned": "bottle-tonic-skull",
    "prone": "arrow-collapse-down",
    "routed": "run-fast",
    "slowed": "snail",
    "stunned": "creation",
    "surprised": "exclamation-thick",
    "surrendered": "flag",
    "unconscious": "sleep",
}


def condition_glyph(name: str) -> str:
    """A condition that has no sign of its own goes by its first letter."""
    lettered = f"alpha-{name[:1].lower()}"
    return CONDITION_GLYPHS.get(name.lower()) or (lettered if glyphs.exists(lettered) else "asterisk")


def paint_badge(
    painter: QPainter, middle: QPointF, radius: float, colour: QColor, glyph: str = "", text: str = ""
) -> None:
    painter.setPen(pen(INK, radius * 0.2))
    painter.setBrush(colour)
    painter.drawEllipse(middle, radius, radius)
    if text:
        letter(painter, text, middle, radius * (1.5 if len(text) < 2 else 2.3 / len(text)), INK)
    else:
        # The font's letters are drawn at less than half the size of its other glyphs.
        glyphs.paint(painter, glyph, around(middle, radius * (1.4 if "alpha-" in glyph else 0.78)), INK)
