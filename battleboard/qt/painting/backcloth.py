"""The lit map behind the tokens: which tiles a frame is made of, and which can wait for an idle moment."""

from collections.abc import Callable, Iterator
from math import atan2, degrees, inf
from time import perf_counter

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QTransform

from battleboard.qt.painting.canvas import scale_of
from battleboard.qt.painting.changes import ground_changes, shade_changes
from battleboard.qt.painting.light import Lights
from battleboard.qt.painting.scenery import Scenery
from battleboard.qt.painting.tiles import TILE, Finish, Key, Tiles
from battleboard.space.grid import Box
from battleboard.views.board import BoardView

_SETTLE_MS = 120
"""A zoom has ended, or a step is over, once nothing has changed for this long."""
_FRAME_SECONDS, _IDLE_SECONDS = 0.045, 0.004
"""No more tiles are begun after this long, in a frame of a heavy map and in an idle moment."""
_HEAVY_WALLS, _HEAVY_LIGHTS, _HEAVY_TILES = 1000, 50, 80
"""Below all of these, a whole frame is quick enough to wait for."""
_SQUARES_AT_ONCE = 1500
"""The light of a wider area is not worked out in one go, which could not be stopped at a deadline."""
_SPARE_TILES = 24
_OVERVIEW_PIXELS, _OVERVIEW_SQUARE = 960, 24


class Backcloth(QObject):
    """With no `repaint` every frame is exact. With it, slow work is put off, and it is called after."""

    def __init__(self, board: BoardView, repaint: Callable[[], None] | None, parent: QObject) -> None:
        super().__init__(parent)
        self.size, self._repaint = board.size, repaint
        self.unfinished = False
        """The last frame had gaps in it."""
        self._scenery, self._lights = Scenery(board.size, board.ground), Lights(board.size, board.shade)
        self._tiles: Tiles | None = None
        self._sharper: Tiles | None = None
        """Those of the scale that a zoom has reached, which take over once they are all painted."""
        self._overview: Tiles | None = None
        """The whole map in small, which stands in for tiles that are not painted yet."""
        self._foreseen: tuple[BoardView, Tiles] | None = None
        self._box: Box = (0, 0, 0, 0)
        self._heading = 0.0, 0.0
        self._most_keys = 0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._catch_up)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def drawn_at(self, scale: float) -> float:
        """In the middle of a zoom, the scale that it began at."""
        return self._tiles.scale if self._tiles and self._sharper else scale

    def follow(self, board: BoardView) -> None:
        """Spoil the tiles that a new view has changed."""
        ground, light = self._changes(board)
        if ground or light:
            for tiles in filter(None, (self._tiles, self._sharper, self._overview)):
                tiles.spoil(ground, light)
            foreseen, self._foreseen = self._foreseen, None
            if (
                foreseen
                and self._tiles
                and (foreseen[0].ground, foreseen[0].shade) == (board.ground, board.shade)
            ):
                self._tiles.take_from(foreseen[1])
            self._scenery, self._lights = self._sorted(board, bool(ground), bool(light))
            if self._repaint:
                self._timer.start(_SETTLE_MS)
        self._scenery.ground, self._lights.shade = board.ground, board.shade

    def foresee(self, board: BoardView) -> None:
        """Paint on the side what this view would change, in case it is the next."""
        if self._tiles is not None and board.size == self.size:
            ground, light = self._changes(board)
            scenery, lights = self._sorted(board, bool(ground), bool(light))
            twin = self._tiles.twin()
            keys = twin.under(self._box)
            already = set(twin.stale(keys))
            twin.spoil(ground, light)
            spoilt = [key for key in twin.stale(keys) if key not in already]
            twin.refresh(spoilt, scenery, lights, _FRAME_SECONDS)
            self._foreseen = board, twin

    def _changes(self, board: BoardView) -> tuple[list[Box], list[Box]]:
        return ground_changes(self._scenery.ground, board.ground), shade_changes(
            self._lights.shade, board.shade
        )

    def _sorted(self, board: BoardView, new_ground: bool, new_light: bool) -> tuple[Scenery, Lights]:
        return (
            Scenery(board.size, board.ground, self._scenery) if new_ground else self._scenery,
            Lights(board.size, board.shade) if new_light else self._lights,
        )

    def paint(
        self, painter: QPainter, to_pixels: QTransform, area: QRectF, finish: Callable[[float], Finish]
    ) -> None:
        """`painter` works in pixels, and `area` is in squares. `finish` is given a scale."""
        box, before = (area.left(), area.top(), area.right(), area.bottom()), self._box
        self._box, self._heading = box, (box[0] - before[0], box[1] - before[1])
        tiles = self._tiles_for(scale_of(to_pixels), finish)
        due, rough = self._due(tiles)
        if self._sharper and len(due) > len(self._sharper.under(box)) * 0.7:
            tiles = self._take_sharper(self._sharper)
            due, rough = self._due(tiles)
        keys = tiles.under(box)
        self.unfinished = not self._refresh(tiles, due, _FRAME_SECONDS if self._is_heavy(keys) else inf)

        if self.unfinished:
            painter.fillRect(to_pixels.mapRect(area), Qt.GlobalColor.black)
        if rough and self._overview:
            self._draw(painter, to_pixels, self._overview, rough)
        self._draw(painter, to_pixels, tiles, keys)
        if self._sharper is None:
            self._most_keys = max(self._most_keys, len(keys))
        tiles.trim(max(self._most_keys, len(keys)) * 3 // 2 + _SPARE_TILES)
        panned = box != before and self._sharper is None
        if self._repaint and (self.unfinished or (rough and not self._sharper) or panned):
            self._timer.start(0 if self.unfinished or before[2] else _SETTLE_MS)

    def _tiles_for(self, scale: float, finish: Callable[[float], Finish]) -> Tiles:
        """Those of this scale; or, in the middle of a zoom, those of the scale that it began at."""
        tiles, small = self._tiles, min(_OVERVIEW_SQUARE, _OVERVIEW_PIXELS / max(self.size))
        if self._repaint and (self._overview is None or self._overview.finish != finish(small)):
            self._overview = Tiles(small, finish(small))
        if tiles is None or tiles.finish != finish(tiles.scale):
            return self._take_sharper(Tiles(scale, finish(scale)))
        if tiles.scale == scale:
            self._sharper = None
        elif not self._repaint:
            return self._take_sharper(Tiles(scale, finish(scale)))
        elif self._sharper is None or (self._sharper.scale, self._sharper.finish) != (scale, finish(scale)):
            self._sharper = Tiles(scale, finish(scale))
            self._timer.start(_SETTLE_MS)
        return tiles

    def _take_sharper(self, tiles: Tiles) -> Tiles:
        self._tiles, self._sharper = tiles, None
        return tiles

    def _is_heavy(self, keys: list[Key]) -> bool:
        return self._repaint is not None and (
            len(self._scenery.ground.walls) > _HEAVY_WALLS
            or len(self._lights.shade.glows) > _HEAVY_LIGHTS
            or len(keys) > _HEAVY_TILES
        )

    def _due(self, tiles: Tiles) -> tuple[list[Key], list[Key]]:
        """The tiles that this frame must paint, and those of the overview that stand in for the rest."""
        keys, overview = tiles.under(self._box), self._overview
        stale = tiles.stale(keys)
        if overview is None or not (self._sharper or self._is_heavy(keys)):
            return stale, []
        due: list[Key] = []
        rough: set[Key] = set()
        for key in stale:
            beneath = overview.under(self._on_map(tiles.box(key)))
            if overview.stale(beneath):
                due.append(key)
            else:
                rough.update(beneath)
        return due, sorted(rough)

    def _on_map(self, box: Box) -> Box:
        return max(box[0], 0), max(box[1], 0), min(box[2], self.size[0]), min(box[3], self.size[1])

    def _refresh(self, tiles: Tiles, keys: list[Key], seconds: float) -> bool:
        """Whether there was time for them all."""
        if seconds == inf or len(keys) * (TILE / tiles.scale) ** 2 < _SQUARES_AT_ONCE:
            return tiles.refresh(keys, self._scenery, self._lights, seconds)
        deadline = perf_counter() + seconds / 2  # Each of these takes longer.
        for key in keys:
            tiles.refresh([key], self._scenery, self._lights, inf)
            if perf_counter() > deadline:
                return key == keys[-1]
        return True

    def _draw(self, painter: QPainter, to_pixels: QTransform, tiles: Tiles, keys: list[Key]) -> None:
        corner, stretch = to_pixels.map(QPointF()).toPoint(), scale_of(to_pixels) / tiles.scale
        turn = round(degrees(atan2(to_pixels.m12(), to_pixels.m11())))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, stretch != 1)
        painter.setTransform(
            QTransform.fromTranslate(corner.x(), corner.y()).rotate(turn).scale(stretch, stretch), True
        )
        whole = QRect(0, 0, round(self.size[0] * tiles.scale), round(self.size[1] * tiles.scale))
        painter.setClipRect(whole, Qt.ClipOperation.IntersectClip)
        # A tile that is out of date is better than a gap, but could show the players what they must not see.
        tiles.draw(painter, keys, stale_too=self.unfinished and self._lights.shade.explored is None)
        painter.restore()

    # Idle moments

    def _catch_up(self) -> None:
        """First what is in view; then what a pan or a zoom would bring into view."""
        tiles = self._sharper or self._tiles
        if tiles is None or self._repaint is None:
            return
        if stale := tiles.stale(tiles.under(self._box)):
            row = [key for key in stale[:3] if key[1] == stale[0][1]]
            self._refresh(tiles, row, _IDLE_SECONDS)
            if self._sharper is None and (self.unfinished or not tiles.stale(stale)):
                self._repaint()
        elif self._sharper:
            self._take_sharper(tiles)
            self._repaint()
        elif job := next(self._out_of_view(tiles), None):
            self._refresh(job[0], [job[1]], inf)
        else:
            return
        self._timer.start(1)

    def _out_of_view(self, tiles: Tiles) -> Iterator[tuple[Tiles, Key]]:
        whole, (left, top, right, bottom), side = (0, 0, *self.size), self._box, TILE / tiles.scale
        around = tiles.stale(
            tiles.under(self._on_map((left - side, top - side, right + side, bottom + side)))
        )

        def soonness(key: Key) -> float:
            x1, y1, x2, y2 = tiles.box(key)
            across, down = (8 * way for way in self._heading)
            return max(x1 - right - across, left + across - x2, y1 - bottom - down, top + down - y2)

        if around:
            yield tiles, min(around, key=soonness)
        if self._overview and self._box != whole:
            for key in self._overview.stale(self._overview.under(whole)):
                yield self._overview, key
