"""One eye's sight polygon among 5,000 walls, by us and by the npm package `visibility-polygon`."""

import json
import shutil
import subprocess
import tempfile
from itertools import count
from math import cos, isqrt, pi, sin
from pathlib import Path
from random import Random

import shapely

from battleboard.space.segments import sides
from battleboard.space.sight import sight_polygon
from battleboard.space.terrain import Terrain, Walls
from battleboard.space.wall_index import terrain_cache
from tests.benchmarks import big_map
from tests.benchmarks.timing import LeftOut, timed

WALLS = 5000
PACKAGE = "visibility-polygon@1.1.0"
_WARM_UP = 30
"""Node compiles a function only once it has run for a while."""
_SCRIPT = """
const { compute } = require("visibility-polygon");
const walls = require("./walls.json");
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const eye = JSON.parse(line), began = performance.now();
  const polygon = compute(eye, walls);
  console.log(JSON.stringify([performance.now() - began, polygon]));
});
"""


def caves(walls=1):
    """Most walls are hidden behind the nearest few."""
    terrain = big_map.big_map(1, WALLS / big_map.WALLS * 0.75)
    return Terrain(terrain.size, walls=Walls(big_map.divided(list(terrain.walls.segments), WALLS * walls)))


def open_ground(walls=1):
    """Short walls strewn about, none touching, between which the eye sees far."""
    chance, across = Random(1).random, isqrt(WALLS * walls) + 1
    width, height = (side / across for side in big_map.SIZE)
    lines = []
    for index in range(WALLS * walls):
        row, column = divmod(index, across)
        x, y = (column + 0.3 + chance() * 0.4) * width, (row + 0.3 + chance() * 0.4) * height
        angle = chance() * pi
        dx, dy = cos(angle) * height / 4, sin(angle) * height / 4
        lines.append((x - dx, y - dy, x + dx, y + dy))
    return Terrain(big_map.SIZE, walls=Walls(tuple(lines)))


def _eyes(terrain, seed):
    """In the chambers, and never the same place twice, so that nothing is cached."""
    chance = Random(seed)
    columns, rows = (side // plot for side, plot in zip(terrain.size, big_map.PLOT, strict=True))
    for _ in count():
        x, y = chance.randrange(columns) * big_map.PLOT[0] + 8, chance.randrange(rows) * big_map.PLOT[1] + 7
        yield x + chance.uniform(-2, 2), y + chance.uniform(-2, 2)


def ours(terrain):
    terrain_cache(terrain).wall_index.views.clear()  # Another row may have looked from the same places.
    for eye in _eyes(terrain, 1):
        yield timed(sight_polygon, terrain, eye)


def npm(terrain):
    """It is given the same walls and eyes, and must find the same area."""
    node, installer = shutil.which("node"), shutil.which("npm")
    if not (node and installer):
        raise LeftOut("Node and npm are not installed")
    (width, height), eyes = terrain.size, _eyes(terrain, 1)
    lines = [*terrain.walls.segments, *sides(((0, 0), (width, 0), (width, height), (0, height)))]
    with tempfile.TemporaryDirectory() as folder:
        install = [installer, "install", "--prefix", folder, "--ignore-scripts", "--no-audit", PACKAGE]
        if subprocess.run(install, capture_output=True, check=False).returncode:
            raise LeftOut(f"npm could not install {PACKAGE}")
        Path(folder, "walls.json").write_text(json.dumps([(a[:2], a[2:]) for a in lines]), encoding="utf-8")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        Path(folder, "look.js").write_text(_SCRIPT, encoding="utf-8")
        with subprocess.Popen([node, "look.js"], cwd=folder, **pipes) as process:

            def look(eye):
                print(json.dumps(eye), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            for _, eye in zip(range(_WARM_UP), _eyes(terrain, 2), strict=False):
                theirs, mine = shapely.Polygon(look(eye)[1]), shapely.Polygon(sight_polygon(terrain, eye))
                assert abs(theirs.area / mine.area - 1) < 0.01, f"the two polygons from {eye} differ"
            for eye in eyes:
                yield look(eye)[0]
