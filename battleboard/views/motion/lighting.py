"""The ground and the light partway through a step: torches on the move, flames dying, and doors ajar."""

from bisect import bisect_right
from collections.abc import Sequence
from math import sin
from typing import NamedTuple

from msgspec.structs import replace

from battleboard.space.fog_tiles import CELLS, cells_in, with_cells_set
from battleboard.space.grid import Point
from battleboard.space.raster import BitmapPatch, CellRect, disc, filled, grown
from battleboard.views.board_view import BoardView, LightArea, LightingView, PackedRing, TerrainView, TileMask
from battleboard.views.motion.actors import Actor
from battleboard.views.motion.effects import Swing
from battleboard.views.motion.schedule import Schedule
from battleboard.views.motion.shadows import Shadows
from battleboard.views.packed_shapes import mask_of, points


class _Carried(NamedTuple):
    bearer: Actor
    area: LightArea
    is_vision: bool


class MovingLight:
    def __init__(self, before: BoardView, after: BoardView, schedule: Schedule) -> None:
        self._before, self._after, self._flames = before, after, schedule.lights
        self._swings = [(cue, cue.effect.door) for cue in schedule.cues if isinstance(cue.effect, Swing)]
        self._carried = [each for actor in schedule.cast.actors if actor.legs for each in self._lights(actor)]
        self.changes = max([schedule.sight_changes, *(each.bearer.arrives for each in self._carried)])
        """From this time on, the light and the creatures in sight are those of the later view."""
        self._stops = sorted(
            (
                leg.start + (leg.end - leg.start) * max(0, index - 1) / max(1, len(leg.points) - 1),
                at,
                area.radius,
            )
            for bearer, area, _ in self._carried
            if bearer.seen.side == "party"
            for leg in bearer.legs
            for index, at in enumerate(leg.points)
        )
        """Each square that a hero's light comes to has the time at which the hero sets out for it."""
        self._explored = [before.lighting.explored or ()]
        self._grounds: dict[tuple[int, ...], TerrainView] = {}
        self._shadows: dict[int, Shadows] = {}

    def _lights(self, actor: Actor) -> list[_Carried]:
        token, view = (actor.before, self._before) if actor.before else (actor.after, self._after)
        if token is None or not (self._before.lighting.darkness and self._after.lighting.darkness):
            return []
        lamps = sum(lamp.at == token.centre for lamp in view.ground.lamps)
        glows = [glow for glow in view.lighting.glows if glow.at == token.centre][lamps:]
        eyes = [eye for eye in view.lighting.dark_vision if eye.at == token.centre]
        return [_Carried(actor, g, False) for g in glows[-1:]] + [_Carried(actor, e, True) for e in eyes[-1:]]

    def ground(self, time: float) -> TerrainView:
        """Return the ground with each door as it stands. One that is swinging is left out."""
        stages = tuple((time >= cue.start) + (time >= cue.end) for cue, _ in self._swings)
        if all(stage == 2 for stage in stages):
            return self._after.ground
        if stages not in self._grounds:
            doors = {door.line: door for door in self._after.ground.doors}
            for (_, door), stage in reversed(list(zip(self._swings, stages, strict=True))):
                if stage == 0:
                    doors[door.line] = replace(door, open=not door.open)
                elif stage == 1:
                    doors.pop(door.line, None)
            self._grounds[stages] = replace(self._after.ground, doors=tuple(doors.values()))
        return self._grounds[stages]

    def lighting(self, time: float) -> LightingView:
        if time >= self.changes:
            lighting = self._after.lighting
            return replace(lighting, glows=self._burning(lighting.glows, time, "lit"))
        lighting = self._before.lighting
        walking = [each for each in self._carried if time >= each.bearer.legs[0].start]
        left = [each.area for each in walking]
        moved = [(each.is_vision, area) for each in walking if (area := self._moved(each, time))]
        return replace(
            lighting,
            glows=self._burning(_without(lighting.glows, left), time, "out"),
            dark_vision=_without(lighting.dark_vision, left),
            explored=None if lighting.explored is None else self._explored_by(time),
            moving_glows=self._burning(tuple(area for vision, area in moved if not vision), time, "out"),
            moving_vision=tuple(area for vision, area in moved if vision),
        )

    def _moved(self, carried: _Carried, time: float) -> LightArea | None:
        at, opacity = carried.bearer.place(time)
        if not opacity:
            return None
        return replace(carried.area, at=at, shape=(self._outline(at, time),))

    def _outline(self, at: Point, time: float) -> PackedRing:
        # A door that is swinging still casts the shadow that it had.
        swinging = (cue.start - 1e-6 for cue, _ in self._swings if cue.start <= time < cue.end)
        ground = self.ground(min(swinging, default=time))
        if id(ground) not in self._shadows:
            places = [point for each in self._carried for leg in each.bearer.legs for point in leg.points]
            radius = max(each.area.radius for each in self._carried)
            self._shadows[id(ground)] = Shadows(self._after.size, ground, places, radius)
        return self._shadows[id(ground)].outline(at)

    def _burning(self, glows: tuple[LightArea, ...], time: float, change: str) -> tuple[LightArea, ...]:
        """Shrink the lights that are being lit, or are guttering out."""
        for start, end, flame in self._flames:
            share = min(1.0, max(0.0, (time - start) / (end - start)))
            size = share**0.5 if change == "lit" else (1 - share) * (1 - 0.22 * sin(share * 17) ** 2)
            if flame.change == change and size < 1:
                resized = (replace(g, radius=g.radius * size) if g.at == flame.at else g for g in glows)
                glows = tuple(glow for glow in resized if glow.radius > 0)
        return glows

    def _explored_by(self, time: float) -> TileMask:
        """Return what was explored before, and the new ground that the party's light has reached."""
        count = bisect_right(self._stops, time, key=lambda stop: stop[0])
        while len(self._explored) <= count:
            self._explored.append(self._uncovered(self._explored[-1], *self._stops[len(self._explored) - 1]))
        return self._explored[count]

    def _uncovered(self, explored: TileMask, time: float, at: Point, radius: float) -> TileMask:
        if explored == (final := self._after.lighting.explored or ()):
            return explored
        window = CellRect.around(
            (at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius), CELLS, self._after.size
        )
        # The outline is grown to take in the faces of the walls.
        lit = grown(grown(filled(points(self._outline(at, time)), window, CELLS)))
        cells = cells_in(dict(final), window) & lit & disc(at, radius, window, CELLS)
        return mask_of(with_cells_set(dict(explored), BitmapPatch(window, cells), True))


def _without(areas: tuple[LightArea, ...], gone: Sequence[LightArea]) -> tuple[LightArea, ...]:
    ids = set(map(id, gone))
    return tuple(area for area in areas if id(area) not in ids) if ids else areas
