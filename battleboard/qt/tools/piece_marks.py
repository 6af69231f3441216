"""Walls, lights and the like, picked out while they are being worked on."""

from functools import lru_cache

from PySide6.QtCore import QLineF

from battleboard.qt import theme
from battleboard.qt.board.overlay import REACH, Overlay
from battleboard.space.editing import rectangle
from battleboard.space.pieces import Piece, points_of
from battleboard.space.segments import sides
from battleboard.space.terrain import Feature, Gloom, Light, Note, Terrain, Walls

GLOOM = "#a98be0"


def paint_walls(overlay: Overlay, terrain: Terrain) -> None:
    """Over a picture, whose own walls need not be the ones that count."""
    if terrain.picture is not None:
        overlay.hairlines(_lines(terrain.walls), REACH)


def paint_sources(overlay: Overlay, terrain: Terrain) -> None:
    for light in terrain.lights:
        overlay.dot(light.at, light.colour)
    for gloom in terrain.glooms:
        overlay.dot(gloom.at, GLOOM)


def paint_piece(overlay: Overlay, piece: Piece, colour: str = theme.ACCENT) -> None:
    match piece:
        case Light() | Gloom():
            overlay.circle(piece.at, piece.radius, colour, 1.5, fill=0.07)
            overlay.circle(piece.at, 0.25, colour)
        case Note():
            overlay.circle(piece.at, 0.45, colour)
        case Feature():
            overlay.shape(rectangle(piece.at, (piece.at[0] + 1, piece.at[1] + 1)), colour)
        case _:
            overlay.line(points_of(piece), colour, 4)


@lru_cache(maxsize=1)
def _lines(walls: Walls) -> list[QLineF]:
    round_pillars = (side for outline in walls.objects for side in sides(outline))
    return [QLineF(*line) for line in (*walls.segments, *round_pillars)]
