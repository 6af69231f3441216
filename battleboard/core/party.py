"""Who leads the party, who is with them, and the order in which they march (X1)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from battleboard.core.creature import PARTY, Creature
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.errors import BadInput
from battleboard.space.movement import Walker, reachable

_TOGETHER = 12
"""Heroes within this many squares of walking act and march together."""


def able_heroes(map_state: MapState) -> list[Creature]:
    return [hero for hero in map_state.side(PARTY) if map_state.rules.can_act(map_state, hero)]


def marching_order(map_state: MapState) -> list[Creature]:
    """Return the heroes in seat order, with those who must be carried at the back."""
    return sorted(map_state.side(PARTY), key=lambda hero: not map_state.rules.can_act(map_state, hero))


def leader(map_state: MapState) -> Creature:
    if not (heroes := able_heroes(map_state)):
        raise BadInput(
            "nobody can move. Rest, and it may pass" if map_state.side(PARTY) else "no hero is on this map"
        )
    return heroes[0]


def heroes_with(map_state: MapState, hero: Creature) -> list[Creature]:
    """Return a hero and the heroes near by, in marching order. A shut door splits the party."""
    near = reachable(map_state.terrain, Walker(hero.at), _TOGETHER)
    return [each for each in marching_order(map_state) if each.at in near or each.id == hero.id]


def followers_of(map_state: MapState, hero: Creature) -> list[Creature]:
    """Return those who go wherever this hero does, if the party moves as one with the hero at its front."""
    options = map_state.options
    if map_state.fight or hero.side != PARTY or not (options.expedition and options.single_file):
        return []
    first, *others = heroes_with(map_state, hero)
    return [each for each in others if not each.has("dead")] if first.id == hero.id else []


def remember_seats(scene: Scene) -> None:
    """Record the order of this map's heroes within the whole party's. Those elsewhere keep their places."""
    here = [hero.id for hero in scene.side(PARTY)]
    known, in_order = dict.fromkeys((*scene.battle.expedition.seats, *here)), iter(here)
    update_expedition(scene, seats=tuple(next(in_order) if who in here else who for who in known))


def reseat(scene: Scene, who: Sequence[int]) -> None:
    """Put these creatures in this order, among the seats that they already hold."""
    seated = iter([scene[each] for each in who])
    creatures = [next(seated) if each.id in who else each for each in scene.creatures.values()]
    scene.update_map(creatures=tuple(creatures))


def update_expedition(scene: Scene, **changes: Any) -> None:
    scene.battle = replace(scene.battle, expedition=replace(scene.battle.expedition, **changes))
