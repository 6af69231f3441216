"""Highlights walls, lights and other map pieces while they are being edited."""

from battleboard.qt import theme
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.space.map_pieces import MapPiece, points_of
from battleboard.space.terrain import FloorFeature, Light, MagicalDarkness, MapNote, Terrain
from battleboard.space.terrain_editing import rectangle

GLOOM = "#a98be0"


def paint_glooms(overlay: ToolOverlay, terrain: Terrain) -> None:
    """Mark the centre of each magical darkness, which is otherwise invisible."""
    for gloom in terrain.glooms:
        overlay.dot(gloom.at, GLOOM)


def paint_piece(overlay: ToolOverlay, piece: MapPiece, colour: str = theme.ACCENT) -> None:
    match piece:
        case Light() | MagicalDarkness():
            overlay.circle(piece.at, piece.radius, colour, 1.5, fill=0.07)
            overlay.circle(piece.at, 0.25, colour)
        case MapNote():
            overlay.circle(piece.at, 0.45, colour)
        case FloorFeature():
            overlay.shape(rectangle(piece.at, (piece.at[0] + 1, piece.at[1] + 1)), colour)
        case _:
            overlay.line(points_of(piece), colour, 4)
