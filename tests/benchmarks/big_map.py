"""A map as big as the biggest published ones: 128x90 squares, 8,500 walls, 40 doors and 350 lights."""

from math import ceil, sqrt
from random import Random

import shapely

from battleboard.space.grid import centre
from battleboard.space.terrain import Door, Light, Terrain, Walls
from battleboard.space.wall_editing import outlines, polygons_without_holes

SIZE = 128, 90
PLOT = 16, 15
WALLS, DOORS, LIGHTS = 8500, 40, 350
COLOURS = "#ffb45e", "#ffd9a0", "#ff8a4a", "#8fc7ff"


def big_map(seed, scale=1):
    """Caves and rooms in darkness, joined by corridors. `scale` multiplies the area and all in it."""
    chance = Random(seed).random
    columns, rows = (ceil(side // plot * sqrt(scale)) for side, plot in zip(SIZE, PLOT, strict=True))
    hubs = {(c, r): (c * PLOT[0] + 8, r * PLOT[1] + 7) for r in range(rows) for c in range(columns)}
    chambers, doorways = [], []
    for (column, row), (x, y) in hubs.items():
        if (column + row) % 2:
            chambers.append(_cave(chance, x, y))
        else:
            wide, tall = 4 + int(chance() * 3), 3 + int(chance() * 3)
            chambers.append(shapely.box(x - wide, y - tall, x + wide, y + tall))
        if column + 1 < columns:
            chambers.append(shapely.box(x, y, x + PLOT[0], y + 1))
            doorways.append((x + 8.0, y + 0.0, x + 8.0, y + 1.0))
        if row + 1 < rows and (column == 0 or chance() < 0.7):
            chambers.append(shapely.box(x, y, x + 1, y + PLOT[1]))
            doorways.append((x + 0.0, y + 8.0, x + 1.0, y + 8.0))
    floor = shapely.union_all(chambers)
    doorways.sort(key=lambda _: chance())

    places = [(x + dx, y + dy) for x, y in hubs.values() for dx in range(-3, 3) for dy in range(-3, 3)]
    places.sort(key=lambda _: chance())
    lights = tuple(
        Light(centre(at), 3 + int(chance() * 5), COLOURS[int(chance() * len(COLOURS))])
        for at in places[: round(LIGHTS * scale)]
    )
    return Terrain(
        size=(columns * PLOT[0], rows * PLOT[1]),
        darkness=True,
        walls=Walls(divided(outlines(floor), round(WALLS * scale))),
        doors=tuple(Door(line) for line in doorways[: round(DOORS * scale)]),
        lights=lights,
        floors=tuple(polygons_without_holes(floor)),
    )


def _cave(chance, x, y):
    """A ragged ring of 320 points."""
    swells = [5.2 + chance() * 1.4 for _ in range(16)]
    points = []
    for step in range(320):
        side, share = divmod(step / 80, 1)
        dx, dy = 1, 2 * share - 1
        for _ in range(int(side)):
            dx, dy = -dy, dx
        swell, blend = divmod(step, 20)
        radius = swells[swell] + (swells[(swell + 1) % 16] - swells[swell]) * blend / 20 + chance() * 0.12
        reach = radius / sqrt(dx * dx + dy * dy)
        points.append((round(x + dx * reach, 4), round(y + 0.5 + dy * reach, 4)))
    return shapely.Polygon(points)


def divided(lines, count):
    """Halve the longest until there are enough."""
    while len(lines) < count:
        lines.sort(key=lambda line: (-abs(line[0] - line[2]) - abs(line[1] - line[3]), line))
        for index in range(min(count - len(lines), len(lines) // 20)):
            x1, y1, x2, y2 = lines[index]
            middle = (x1 + x2) / 2, (y1 + y2) / 2
            lines[index] = (x1, y1, *middle)
            lines.append((*middle, x2, y2))
    return tuple(lines)
