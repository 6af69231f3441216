"""Gives each hero a colour of its own. It is stored, so that it stays when other heroes come and go."""

from collections import Counter
from itertools import chain

from battleboard.core.creature import PARTY
from battleboard.core.scene import Scene

HERO_COLOURS = 10


def free_hero_colour(scene: Scene, earlier: int | None = None) -> int:
    """Return a colour that the fewest heroes have, on any map. A returning hero prefers its `earlier` one."""
    elsewhere = (each.creatures for index, each in enumerate(scene.battle.maps) if index != scene.index)
    creatures = chain(scene.creatures.values(), *elsewhere)
    used = Counter(each.colour for each in creatures if each.side == PARTY)
    return min(range(HERO_COLOURS), key=lambda colour: (used[colour], colour != earlier))
