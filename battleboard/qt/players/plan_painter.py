"""Paints a hero's reach, path or template, or the GM's ruler, over the players' map."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from battleboard.qt import theme
from battleboard.qt.painting.board_painter import BoardPainter
from battleboard.qt.painting.overlay import REACH, ToolOverlay
from battleboard.qt.painting.viewpoint import Viewpoint
from battleboard.qt.players.card_drawing import font
from battleboard.qt.players.card_layout import unit
from battleboard.space.grid import Point, centre
from battleboard.views.plan_view import MoveView, PlanView, RulerView, TemplateView

_COLOURS = {"part of the move": REACH, "the whole move": theme.ACCENT, "too far": theme.DANGER}
_ENLARGED = 1.5
"""Lines and labels are this much larger than the GM's, to be read from across a room."""


class _StillCamera:
    """Gives the overlay the players' viewpoint, in the enlarged units that it is painted in."""

    def __init__(self, viewpoint: Viewpoint, canvas: QSizeF, step: float) -> None:
        self.scale, self.size = viewpoint.scale / step, canvas / step
        self.view: QRectF = viewpoint.squares(canvas)
        self.transform = viewpoint._replace(scale=self.scale).transform(self.size)

    def pixel(self, point: Point) -> QPointF:
        return self.transform.map(QPointF(*point))


def paint_plan(
    painter: QPainter, plan: PlanView, viewpoint: Viewpoint, canvas: QSizeF, board_painter: BoardPainter
) -> None:
    step = unit(canvas) * _ENLARGED
    painter.save()
    painter.scale(step, step)
    painter.setFont(font(14))
    overlay = ToolOverlay(painter, _StillCamera(viewpoint, canvas, step), board_painter)
    match plan:
        case MoveView():
            _paint_move(overlay, plan)
        case TemplateView():
            _paint_template(overlay, plan)
        case RulerView():
            overlay.ruler(plan.points, plan.text)
    painter.restore()


def _paint_move(overlay: ToolOverlay, move: MoveView) -> None:
    overlay.squares(move.far, theme.ACCENT, 0.1)
    overlay.squares(move.near, REACH, 0.2)
    if move.path:
        size, (x, y), colour = move.hero.size, move.path[-1], _COLOURS[move.cost]
        overlay.line([centre(square, size) for square in move.path], colour, 3)
        overlay.ghost(move.hero, (x, y))
        overlay.tag((x + size / 2, y), move.length, move.remark, colour)


def _paint_template(overlay: ToolOverlay, template: TemplateView) -> None:
    overlay.squares(template.squares, theme.DANGER, 0.22)
    overlay.shape(template.outline, theme.DANGER, 0.06)
    for token in template.caught:
        overlay.brackets(token.at, token.size)
    overlay.tag(min(template.outline, key=lambda corner: corner[1]), template.name)
