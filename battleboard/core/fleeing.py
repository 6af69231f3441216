"""Creatures that have broken and are running from a fight (C3, D15)."""

from battleboard.core.creature import BEATEN, Creature
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.core.walking import walk
from battleboard.space.grid import Square, gap
from battleboard.space.movement import Route, farthest_from


def way_out(position: Position, creature: Creature, steps: int) -> Route | None:
    """Return the walk that takes it farthest from its foes, or None if it can get no farther."""
    foes = tuple(square for foe in _pursuers(position, creature) for square in foe.squares)
    return farthest_from(position.terrain, position.walker(creature), foes, steps)


def steps_left(position: Position, creature: Creature) -> int:
    return max(0, position.rules.allowance(position, creature).full - position.spent(creature).moved)


def run_away(scene: Scene, creature: Creature) -> None:
    """Use what is left of its movement to get away from its foes."""
    if not scene.spent(creature).acted and (way := way_out(scene, creature, steps_left(scene, creature))):
        walk(scene, creature, way)


def is_away(position: Position, creature: Creature, route: Route) -> bool:
    """Return whether a walk ends farther from the nearest foe than it began."""
    foes = _pursuers(position, creature)

    def nearest(at: Square) -> int:
        return min(max(gap(at, creature.size, foe.at, foe.size)) for foe in foes)

    return not foes or nearest(route.squares[-1]) > nearest(creature.at)


def _pursuers(position: Position, creature: Creature) -> list[Creature]:
    return [foe for foe in position.foes_of(creature) if not (foe.hidden or foe.has_any(BEATEN))]
