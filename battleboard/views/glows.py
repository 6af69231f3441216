"""Lights, dark vision and magical darkness, each with the shape that the walls leave it."""

from collections.abc import Container, Sequence

from battleboard import limits
from battleboard.space.caches import ThreadCache, cached, remember
from battleboard.space.grid import Point
from battleboard.space.lighting import Eye, Lighting
from battleboard.space.plan import Layout, layout
from battleboard.space.segments import Floats
from battleboard.space.sight import sight_polygon
from battleboard.space.terrain import Light, Terrain
from battleboard.views.board import Glow, Shade, Shape


def shade_for(lighting: Lighting, eyes: Sequence[Eye]) -> Shade:
    """Every light on the map, whole, and the lines of sight of these eyes."""
    terrain = lighting.terrain
    eyes = [eye for eye in dict.fromkeys(eyes) if not lighting.in_gloom(eye.at)]
    glooms = tuple(
        Glow(g.at, g.radius, _reach(terrain, g.at, g.radius)) for g in terrain.glooms if g.radius > 0
    )
    sight = tuple(_reach(terrain, eye.at, None) for eye in eyes)
    if not terrain.darkness:
        return Shade(glooms=glooms, sight=sight)
    return Shade(
        darkness=True,
        glows=_fixed(layout(terrain))
        + _glows(terrain, lighting.lights[len(terrain.lights) :], {e.at for e in eyes}),
        dark_vision=tuple(
            Glow(eye.at, eye.dark_vision, shape)
            for eye, shape in zip(eyes, sight, strict=True)
            if eye.dark_vision > 0
        ),
        glooms=glooms,
        sight=sight,
    )


def _reach(terrain: Terrain, at: Point, radius: float | None) -> Shape:
    return (sight_polygon(terrain, at, radius).tobytes(),)


def _glows(terrain: Terrain, lights: Sequence[Light], eyes: Container[Point] = ()) -> tuple[Glow, ...]:
    """A light that is at an eye shares its outline, which has been worked out already."""
    return tuple(
        _glow(light, sight_polygon(terrain, light.at, None if light.at in eyes else light.radius))
        for light in lights
        if light.radius > 0
    )


_made: ThreadCache[tuple[Light, int], tuple[Floats, Glow]] = ThreadCache()


def _glow(light: Light, outline: Floats) -> Glow:
    """The same object for as long as the outline is, so that a door leaves most quick to compare."""
    if (made := _made.entries.get((light, id(outline)))) is None:
        made = outline, Glow(light.at, light.radius, (outline.tobytes(),), light.colour, light.intensity)
        remember(_made.entries, (light, id(outline)), made, 2 * limits.LIGHTS)
    return made[1]


@cached(4)
def _fixed(now: Layout) -> tuple[Glow, ...]:
    return _glows(now.terrain, now.terrain.lights)
