"""Walls, lights and the like, picked out while they are being worked on."""

from battleboard.qt import theme
from battleboard.qt.painting.overlay import Overlay
from battleboard.space.editing import rectangle
from battleboard.space.pieces import Piece, points_of
from battleboard.space.terrain import Feature, Gloom, Light, Note, Terrain

GLOOM = "#a98be0"


def paint_glooms(overlay: Overlay, terrain: Terrain) -> None:
    """The middle of each magical darkness, which nothing else marks."""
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
