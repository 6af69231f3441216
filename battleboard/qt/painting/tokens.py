"""Tokens: a disc in a rim whose shape tells its side, with a health arc, a name and badges."""

from functools import cache
from math import atan2, ceil, cos, degrees, pi, sin

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPixmap,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from battleboard.qt import glyphs
from battleboard.qt.painting.badges import condition_glyph, paint_badge
from battleboard.qt.painting.canvas import around, blank, drawing, pen
from battleboard.qt.painting.colours import (
    BLOOD,
    INK,
    PARCHMENT,
    SECRET,
    TURN,
    faded,
    health_colour,
    mixed,
    side_colour,
)
from battleboard.qt.painting.lettering import SMALLEST, fitted, letter, paint_plate
from battleboard.qt.painting.pictures import Pictures
from battleboard.space.caches import remember
from battleboard.views.board import TokenView

HALO = 0.42
"""Squares round a token that its halo may take."""
_MIDDLE = QPointF()
_RIM, _WELL, _ARC, _FACE = 0.455, 0.395, 0.358, 0.318
"""Radii, as shares of the token's width."""
_ASH = QColor("#77716b")
_AMBER = QColor("#ffc46b")
_MOST_BADGES = 3
_BADGES_FROM, _NAME_FROM = 16, 28
"""Pixels to a square, and across the token."""
_SHOWN_BY_LYING = ("dead", "down")


_discs: dict[tuple[TokenView, int, bool], QImage] = {}


def token_pixmap(token: TokenView, side: int, ratio: float, pictures: Pictures) -> QPixmap:
    """The disc alone, `side` logical pixels across, for a list."""
    width = max(1, round(side * ratio))
    portrait = portrait_of(token, width, pictures)
    key = as_drawn(token, 0), width, portrait is None
    if (image := _discs.get(key)) is None:
        image = blank(width, width)
        with drawing(image) as painter:
            painter.translate(width / 2, width / 2)
            _paint_disc(painter, token, width, portrait)
        remember(_discs, key, image, 200)
    pixmap = QPixmap.fromImage(image)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def as_drawn(token: TokenView, scale: float) -> TokenView:
    """Without whatever does not show at this scale, so that tokens which look alike share a sprite."""
    if scale < _BADGES_FROM and token.size * scale < _NAME_FROM:
        return replace(token, at=(0, 0), id=None, name=token.name.strip()[:1], known_as="")
    return replace(token, at=(0, 0), id=None)


def portrait_of(token: TokenView, width: float, pictures: Pictures) -> QImage | None:
    return pictures.whole(token.portrait, width) if token.portrait else None


def token_sprite(token: TokenView, scale: float, portrait: QImage | None) -> QImage:
    """The whole token in the middle of an image, at `scale` pixels to a square."""
    width = token.size * scale
    side = 2 * ceil(width / 2 + HALO * scale)
    image = blank(side, side)
    with drawing(image) as painter:
        painter.translate(side / 2, side / 2)
        if token.heard:
            _paint_noise(painter, width)
            return image
        _paint_halo(painter, token, width, scale)
        if token.facing and not token.fallen:
            _paint_facing(painter, token.facing, width, scale)
        _paint_disc(painter, token, width * (0.8 if token.fallen else 1), portrait)
        if token.hidden or token.unseen:
            _ghost(painter, side, token.hidden)
        if scale >= _BADGES_FROM:
            _paint_badges(painter, token, width, scale)
        _paint_name(painter, token, width, scale)
    return image


@cache
def _rim(side: str) -> QPainterPath:
    """Heroes are round, foes spiked, bystanders square and any other side eight-sided."""
    path = QPainterPath()
    if side == "party":
        path.addEllipse(_MIDDLE, _RIM, _RIM)
    elif side == "neutral":
        path.addRoundedRect(around(_MIDDLE, _RIM - 0.015), 0.17, 0.17)
    else:
        radii = (0.495, 0.425) * 12 if side == "foes" else (0.485,) * 8
        turns = (
            (radius, (index + (side != "foes") / 2) * 2 * pi / len(radii))
            for index, radius in enumerate(radii)
        )
        path.addPolygon(QPolygonF([QPointF(cos(turn), sin(turn)) * radius for radius, turn in turns]))
        path.closeSubpath()
    return path


def _paint_disc(painter: QPainter, token: TokenView, width: float, portrait: QImage | None) -> None:
    colour = mixed(side_colour(token.side), _ASH, 0.8 if token.fallen else 0)
    painter.save()
    painter.scale(width, width)
    metal = QLinearGradient(-0.3, -0.5, 0.3, 0.5)
    metal.setStops([(0, colour.lighter(130)), (0.45, colour), (1, colour.darker(140))])
    painter.setPen(pen(INK, 0.022))
    painter.setBrush(metal)
    painter.drawPath(_rim(token.side))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(INK)
    painter.drawEllipse(_MIDDLE, _WELL, _WELL)
    painter.setBrush(_face(colour, portrait))
    painter.drawEllipse(_MIDDLE, _FACE, _FACE)
    if token.health and not token.fallen:
        # It leaves a gap at the bottom for the name, and drains back towards the left.
        painter.setPen(pen(health_colour(token.health), 0.046))
        painter.drawArc(around(_MIDDLE, _ARC), 220 * 16, round(-260 * 16 * max(token.health, 0.02)))
    painter.restore()

    if portrait is None:
        ink, middle = mixed(PARCHMENT, _ASH, 0.6 if token.fallen else 0), QPointF(0, -0.025 * width)
        if glyphs.exists(token.glyph):
            glyphs.paint(painter, token.glyph, around(middle, 0.235 * width), ink)
        else:
            letter(painter, token.name.strip()[:1].upper() or "?", middle, 0.42 * width, ink)
    if token.fallen:
        _paint_fallen(painter, token, width)


def _face(colour: QColor, portrait: QImage | None) -> QBrush:
    if portrait is None:
        depth = QRadialGradient(QPointF(-0.06, -0.12), 0.46)
        depth.setStops([(0, mixed(colour, INK, 0.42)), (1, mixed(colour, INK, 0.8))])
        return QBrush(depth)
    # Cropped to a square from near the top, where the face usually is.
    short = min(portrait.width(), portrait.height())
    left, top = (portrait.width() - short) / 2, (portrait.height() - short) / 5
    zoom = 2 * _FACE / short
    brush = QBrush(portrait)
    brush.setTransform(QTransform(zoom, 0, 0, zoom, -_FACE - left * zoom, -_FACE - top * zoom))
    return brush


def _paint_fallen(painter: QPainter, token: TokenView, width: float) -> None:
    """A cross for the dead, and one stroke for those who may yet get up."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(INK, 0.35))
    painter.drawEllipse(_MIDDLE, _WELL * width, _WELL * width)
    reach = 0.29 * width
    for colour, thick in ((INK, 0.15), (BLOOD, 0.09)):
        painter.setPen(pen(colour, thick * width))
        for way in (-1, 1) if "dead" in token.conditions else (-1,):
            painter.drawLine(QPointF(-reach, -reach * way), QPointF(reach, reach * way))


def _paint_halo(painter: QPainter, token: TokenView, width: float, scale: float) -> None:
    """Gold for the one whose turn it is, a thin ring for those who share it, and otherwise a shadow."""
    radius = width / 2
    if token.active:
        outer = radius + HALO * scale
        glow = QRadialGradient(_MIDDLE, outer)
        edge = radius / outer
        glow.setStops([(edge, faded(TURN, 0.95)), ((edge + 1) / 2, faded(TURN, 0.3)), (1, faded(TURN, 0))])
        painter.fillRect(around(_MIDDLE, outer), glow)
    elif not token.fallen:
        shadow = QRadialGradient(QPointF(0, 0.02 * width), radius * 1.06)
        shadow.setStops([(0.75, faded("black", 0.6)), (1, faded("black", 0))])
        painter.fillRect(around(_MIDDLE, width), shadow)
    if token.active or token.ready:
        thick = scale * (0.075 if token.active else 0.03)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, stroke in ((faded(INK, 0.8), thick + scale * 0.035), (TURN.lighter(112), thick)):
            painter.setPen(pen(colour, stroke))
            painter.drawEllipse(_MIDDLE, radius + thick * 0.5, radius + thick * 0.5)


def _paint_facing(painter: QPainter, facing: tuple[int, int], width: float, scale: float) -> None:
    painter.save()
    painter.rotate(degrees(atan2(facing[1], facing[0])))
    painter.setPen(pen(INK, scale * 0.025))
    painter.setBrush(PARCHMENT)
    base, half = width * 0.4, scale * 0.19
    painter.drawPolygon([QPointF(base, -half), QPointF(width / 2 + scale * 0.16, 0), QPointF(base, half)])
    painter.restore()


def _ghost(painter: QPainter, side: int, hidden: bool) -> None:
    """The hidden are see-through, and the merely unseen are in shadow."""
    modes = QPainter.CompositionMode
    painter.save()
    painter.setCompositionMode(
        modes.CompositionMode_DestinationOut if hidden else modes.CompositionMode_SourceAtop
    )
    painter.fillRect(around(_MIDDLE, side), faded("#141a2c", 0.5 if hidden else 0.42))
    painter.restore()


def _paint_noise(painter: QPainter, width: float) -> None:
    smoke = QRadialGradient(_MIDDLE, width / 2)
    smoke.setStops([(0, QColor("#4a4452")), (0.6, faded("#37323e", 0.9)), (1, faded("#37323e", 0))])
    painter.fillRect(around(_MIDDLE, width / 2), smoke)
    dots = pen(QColor("#a79fb3"), width * 0.035)
    dots.setDashPattern([0.5, 2.4])
    painter.setPen(dots)
    painter.drawEllipse(_MIDDLE, width * 0.41, width * 0.41)
    glyphs.paint(painter, "help", around(_MIDDLE, width * 0.22), "#d9d2e4")


def _numbered(name: str) -> tuple[str, str]:
    stem, _, number = name.rpartition(" ")
    return (stem, number) if stem and number.isdigit() else (name, "")


def _paint_badges(painter: QPainter, token: TokenView, width: float, scale: float) -> None:
    """Down the left, its number and the GM's secrets. Down the right, its conditions."""
    left = []
    if number := _numbered(token.name)[1]:
        left.append((_ASH.lighter(130) if token.fallen else PARCHMENT, "", number))
    if token.hidden:
        left.append((SECRET, "eye-off", ""))
    elif token.known_as:
        left.append((side_colour("party").lighter(125), "", _numbered(token.known_as)[1] or "1"))
    names = [name for name in token.conditions if name not in _SHOWN_BY_LYING]
    right = [(_AMBER, condition_glyph(name), "") for name in names]
    if len(right) > _MOST_BADGES:
        right[_MOST_BADGES - 1 :] = [(_AMBER, "", f"+{len(right) - _MOST_BADGES + 1}")]
    radius = max(scale * 0.14, min(6.5, scale * 0.24))
    corner = width / 2 - radius * 1.1
    for x, column in ((-corner, left), (corner, right)):
        for row, (colour, glyph, text) in enumerate(column):
            paint_badge(painter, QPointF(x, -corner + row * radius * 1.8), radius, colour, glyph, text)


def _paint_name(painter: QPainter, token: TokenView, width: float, scale: float) -> None:
    """It stays inside the token's own squares, so that a crowd's names never overlap."""
    if width < _NAME_FROM or (token.fallen and token.side != "party"):
        return
    height = max(SMALLEST + 1, scale * (0.235 if token.size == 1 else 0.3))
    text, face = fitted(_numbered(token.name)[0], height, width - height * 0.42)
    if text.strip("…"):
        middle = QPointF(0, width / 2 - face.pixelSize() * 0.62)
        dull = token.fallen or token.hidden
        colour = INK if token.active else mixed(PARCHMENT, _ASH, 0.5 if dull else 0)
        paint_plate(painter, text, face, middle, colour, TURN if token.active else None)
