"""Paints the effects of motion: blows, missiles, bursts and the moments of each game."""

from collections.abc import Iterator, Sequence
from math import cos, dist, pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from battleboard.qt import glyphs
from battleboard.qt.painting import effect_labels
from battleboard.qt.painting.colours import BLOOD, INK, MAGIC, PARCHMENT, faded, side_colour
from battleboard.qt.painting.doors import paint_door
from battleboard.qt.painting.primitives import path_of, pen, square_around
from battleboard.space.grid import Point
from battleboard.views.motion import effects
from battleboard.views.motion.effects import Effect, Element
from battleboard.views.packed_shapes import points

_ELEMENTS: dict[Element | None, tuple[str, str]] = {
    "fire": ("#fff0a8", "#ff5a14"),
    "frost": ("#f2fdff", "#52b9ff"),
    "lightning": ("#ffffff", "#8fa4ff"),
    "poison": ("#e2f58a", "#55a81e"),
    "sleep": ("#e6dcff", "#6f6fe0"),
    "web": ("#f4f0e4", "#9a917c"),
    "shadow": ("#1a0f2e", "#6a3aa8"),
    "light": ("#ffffff", "#ffe48a"),
    "force": ("#fbe6ff", "#c45cff"),
    "aid": ("#f0ffe0", "#6fd672"),
    None: ("#ffffff", "#ffd9a0"),
}
"""Each element has a colour for its heart and one for its edge. None is for a plain blow."""
_GAZE, _DREAD, _ALARM = QColor("#b6ff5c"), QColor("#b9a0ff"), QColor("#ffe66b")
_ORIGIN = QPointF()


def paint_effects(painter: QPainter, to_pixels: QTransform, showing: Sequence[tuple[Effect, float]]) -> None:
    """Paint the effects with a painter that works in pixels. Dice and words go over all the rest."""
    for effect, progress in sorted(showing, key=lambda each: _layer(each[0])):
        painter.save()
        match effect:
            case effects.Label():
                effect_labels.paint_label(painter, to_pixels, effect, progress)
            case effects.Die():
                effect_labels.paint_die(painter, to_pixels, effect, progress)
            case effects.PooledDie():
                effect_labels.paint_pooled_die(painter, to_pixels, effect, progress)
            case _:
                painter.setTransform(to_pixels, True)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(Qt.BrushStyle.NoBrush)
                _paint_in_squares(painter, effect, progress)
        painter.restore()


def _layer(effect: Effect) -> int:
    if isinstance(effect, effects.PooledDie):
        return 1 + effect.highest
    return 3 if isinstance(effect, effects.Label) else isinstance(effect, effects.Die)


def _paint_in_squares(painter: QPainter, effect: Effect, progress: float) -> None:
    match effect:
        case effects.Slash():
            _paint_slash(painter, effect, progress)
        case effects.Missile():
            _paint_missile(painter, effect, progress)
        case effects.Burst():
            _paint_burst(painter, effect, progress)
        case effects.Sparks():
            _paint_sparks(painter, effect, progress)
        case effects.Gaze():
            _paint_gaze(painter, effect, progress)
        case effects.Dread():
            _paint_dread(painter, effect, progress)
        case effects.Panic():
            _paint_panic(painter, effect, progress)
        case effects.Gathering():
            _paint_gathering(painter, effect, progress)
        case effects.Scar():
            _paint_scar(painter, effect, progress)
        case effects.Swing():
            share = progress * progress * (3 - 2 * progress)
            paint_door(painter, effect.door, share if effect.door.open else 1 - share)
        case effects.Smoke():
            _paint_smoke(painter, effect, progress)
        case effects.Dust():
            painter.setBrush(faded(PARCHMENT, 0.5 * (1 - progress)))
            for way in _round(3, effect.at[0] + effect.at[1]):
                size = 0.1 + 0.1 * progress
                painter.drawEllipse(QPointF(*effect.at) + way * (0.08 + 0.16 * progress), size, size)


def _along(painter: QPainter, start: Point, end: Point) -> float:
    """Turn the painter so that x runs from one point to the other, and return how far apart they are."""
    painter.translate(*start)
    painter.rotate(-QLineF(*start, *end).angle())
    return dist(start, end)


def _round(count: int, turned: float = 0) -> Iterator[QPointF]:
    """Yield directions that are spaced evenly round a circle."""
    for index in range(count):
        yield QPointF(cos(turned + 2 * pi * index / count), sin(turned + 2 * pi * index / count))


def _fading(progress: float, last_share: float) -> float:
    return min(1.0, (1 - progress) / last_share)


def _paint_slash(painter: QPainter, slash: effects.Slash, progress: float) -> None:
    far = _along(painter, slash.start, slash.end)
    painter.translate(far - (0.25 if slash.landed else 0.55), 0)
    tip = -0.55 + 1.1 * min(1.0, progress * 3)
    blade = QPainterPath(QPointF(-0.12, -0.55))
    blade.quadTo(0.42, (tip - 0.55) / 2, -0.12, tip)
    blade.quadTo(0.12, (tip - 0.55) / 2, -0.12, -0.55)
    painter.setOpacity(_fading(progress, 0.5) * (1 if slash.landed else 0.6))
    painter.setPen(pen(INK, 0.025))
    painter.setBrush(QColor("white"))
    painter.drawPath(blade)


def _paint_missile(painter: QPainter, missile: effects.Missile, progress: float) -> None:
    head = 0.3 + (_along(painter, missile.start, missile.end) - 0.3) * progress
    heart, edge = map(QColor, _ELEMENTS[missile.element])
    colour = edge if missile.element else side_colour(missile.side).lighter(135)
    tail = QLinearGradient(0.3, 0, head + 0.01, 0)
    tail.setStops([(0, faded(colour, 0.15)), (1, faded(colour, 0.9))])
    half = 0.13 if missile.element else 0.05
    painter.setBrush(tail)
    painter.drawPolygon([QPointF(0.3, 0), QPointF(head, -half), QPointF(head, half)])
    if missile.element:
        ball = QRadialGradient(QPointF(head, 0), 0.36)
        ball.setStops([(0.3, heart), (0.55, edge), (1, faded(edge, 0))])
        painter.fillRect(square_around(QPointF(head, 0), 0.36), ball)
    else:
        painter.setPen(pen(INK, 0.025))
        painter.setBrush(PARCHMENT)
        shape = (0.16, 0), (-0.12, -0.13), (-0.08, -0.035), (-0.5, -0.035)
        corners = [*shape, *((x, -y) for x, y in reversed(shape))]
        painter.drawPolygon([QPointF(head + x, y) for x, y in corners])


def _paint_burst(painter: QPainter, burst: effects.Burst, progress: float) -> None:
    heart, edge = map(QColor, _ELEMENTS[burst.element])
    origin, area = QPointF(*burst.origin), QPainterPath()
    area.addPolygon(QPolygonF([QPointF(*corner) for corner in burst.outline]))
    area.closeSubpath()
    far = max(dist(burst.origin, corner) for corner in burst.outline)
    front = far * (1.1 - (1 - min(1.0, progress / 0.35)) ** 2)
    painter.setClipPath(path_of([points(burst.reach)]), Qt.ClipOperation.IntersectClip)
    painter.setOpacity(_fading(progress, 0.55))
    wave = QRadialGradient(origin, front)
    wave.setStops(
        [(0, faded(heart, 0.7)), (0.55, faded(edge, 0.4)), (0.88, faded(edge, 0.7)), (1, faded(edge, 0))]
    )
    painter.fillPath(area, wave)
    painter.strokePath(area, pen(faded(edge.lighter(130), min(1.0, progress * 4)), 0.06))
    painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
    if burst.element == "lightning":
        across, down = (sum(each) / len(burst.outline) for each in zip(*burst.outline, strict=True))
        _along(painter, burst.origin, (across, down))
        flash = int(progress * 9)
        bolt = [QPointF(x / 2, 0.3 * sin(x * x + flash * 2.4) * bool(x)) for x in range(int(front * 2) + 2)]
        painter.setPen(pen(heart, 0.11))
        painter.drawPolyline(bolt)
        return
    painter.setBrush(faded(heart, 0.9))
    for index, way in enumerate(_round(44)):
        size = 0.05 + 0.03 * (index % 3)
        painter.drawEllipse(origin + way * front * (0.25 + index * 7 % 11 / 18 + progress * 0.2), size, size)


def _paint_sparks(painter: QPainter, sparks: effects.Sparks, progress: float) -> None:
    heart, edge = map(QColor, _ELEMENTS[sparks.element])
    radius = sparks.size / 2
    painter.translate(*sparks.at)
    painter.setBrush(faded(edge if sparks.element else heart, 0.7 * (1 - progress) ** 2))
    painter.drawEllipse(_ORIGIN, radius * 0.95, radius * 0.95)
    painter.setPen(pen(faded(edge, _fading(progress, 0.5)), 0.06))
    inner, outer = radius + 0.3 * progress**2, radius + 0.1 + 0.25 * progress**0.5
    painter.drawLines([QLineF(way * inner, way * outer) for way in _round(8, 0.4)])


def _paint_gaze(painter: QPainter, gaze: effects.Gaze, progress: float) -> None:
    painter.setOpacity(_fading(progress, 0.3))
    painter.save()
    far = _along(painter, gaze.start, gaze.end)
    reach = (far if gaze.met else max(0.3, far - 0.6)) * min(1.0, progress * 2.5)
    beam = QLinearGradient(0, 0, far + 0.01, 0)
    beam.setStops([(0, faded(_GAZE, 0.85)), (1, faded(_GAZE, 0.5 if gaze.met else 0.1))])
    painter.setBrush(beam)
    half = 0.42 * reach / max(far, 1)
    painter.drawPolygon([_ORIGIN, QPointF(reach, -half), QPointF(reach, half)])
    painter.restore()
    painter.translate(*gaze.start)
    painter.scale(1, min(1.0, 0.1 + progress * 6))
    painter.setBrush(INK)
    painter.drawEllipse(_ORIGIN, 0.42, 0.3)
    glyphs.paint(painter, "eye", square_around(_ORIGIN, 0.4), _GAZE)


def _paint_dread(painter: QPainter, dread: effects.Dread, progress: float) -> None:
    far = _along(painter, dread.start, dread.end)
    for wave in range(3):
        if 0 < (share := progress * 1.6 - wave * 0.28) < 1:
            x, half = 0.4 + (far - 0.5) * share, 0.25 + 0.4 * share
            front = [QPointF(x - 0.3 * (n / 4) ** 2 + 0.09 * (n % 2), half * n / 4) for n in range(-4, 5)]
            for colour, width in ((INK, 0.15), (_DREAD, 0.08)):
                painter.setPen(pen(faded(colour, _fading(share, 0.25)), width))
                painter.drawPolyline(front)


def _paint_panic(painter: QPainter, panic: effects.Panic, progress: float) -> None:
    painter.translate(*panic.at)
    radius = panic.size / 2 + 0.05 + 0.2 * progress
    star = [way * (radius + 0.2 * (index % 2)) for index, way in enumerate(_round(20, int(progress * 8)))]
    painter.setPen(pen(faded(_ALARM, _fading(progress, 0.4)), 0.05))
    painter.drawPolygon(star)


def _paint_gathering(painter: QPainter, spell: effects.Gathering, progress: float) -> None:
    painter.translate(*spell.at)
    painter.setOpacity(_fading(progress, 0.5 if spell.lost else 0.15))
    radius = spell.size / 2 + 0.1
    if spell.lost:
        painter.setPen(pen(MAGIC, 0.09, Qt.PenCapStyle.FlatCap))
        for index, way in enumerate(_round(7)):
            piece = square_around(way * 0.6 * progress**0.6 + QPointF(0, 0.5 * progress**2), radius)
            painter.drawArc(piece, round((-index * 360 / 7 - 18) * 16), 36 * 16)
        return
    painter.setPen(pen(faded(MAGIC, progress), 0.06))
    painter.drawEllipse(_ORIGIN, radius, radius)
    painter.setPen(pen(MAGIC.lighter(120), 0.14))
    painter.drawPoints([way * (radius + 0.9 * (1 - progress) ** 2) for way in _round(9, progress * 3)])


def _paint_scar(painter: QPainter, scar: effects.Scar, progress: float) -> None:
    painter.translate(*scar.at)
    painter.scale(scar.size, scar.size)
    painter.rotate(-50)
    painter.setOpacity(_fading(progress, 0.25))
    end = -0.55 + 1.1 * min(1.0, progress * 6)
    stitches = [QLineF(x, -0.13, x, 0.13) for x in (-0.3, -0.1, 0.1, 0.3) if progress > 0.3 + x * 0.3]
    for colour, width in ((INK, 0.17), (BLOOD.lighter(130), 0.1)):
        painter.setPen(pen(colour, width))
        painter.drawLine(QLineF(-0.55, 0, end, 0))
    painter.setPen(pen(PARCHMENT, 0.045))
    painter.drawLines(stitches)


def _paint_smoke(painter: QPainter, smoke: effects.Smoke, progress: float) -> None:
    painter.translate(*smoke.at)
    for puff in range(5):
        if 0 < (age := progress * 1.5 - puff * 0.12) < 1:
            size = 0.08 + 0.2 * age
            painter.setBrush(faded("#b8b4bc", 0.5 * (1 - age)))
            painter.drawEllipse(QPointF(0.35 + 0.12 * sin(age * 6 + puff), -0.3 - 1.2 * age), size, size)
    if progress < 0.45:
        size = 0.5 * (1 - progress / 0.45)
        glyphs.paint(painter, "fire", QRectF(0.35 - size / 2, -0.1 - size, size, size), "#ffa53c")
