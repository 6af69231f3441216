"""Choosing where to walk: up to a foe, back from one, in search of one, or away from them all."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product
from math import inf
from random import Random

from battleboard.analysis.tactics.dry_run import can_leave_freely
from battleboard.analysis.tactics.tactical_view import NO_THREAT, TacticalView, TurnProposal
from battleboard.core.actions import ActionOffer
from battleboard.core.creature import Creature
from battleboard.core.map_state import MapState
from battleboard.core.sightings import sightings_of
from battleboard.space.grid import Square, centre, footprint, gap, steps
from battleboard.space.movement import (
    Pathfinder,
    Route,
    Walker,
    can_stand,
    farthest_from,
    path_cost,
    pathfinder,
    reachable,
    route,
)
from battleboard.space.path_search import straight_line, walk_cost
from battleboard.space.sight import clear_line
from battleboard.space.walkable_map import overlapping, walkable_map

_NOBODY: frozenset[Square] = frozenset()
_TRIES = 4
_STEPS_BACK = 4
_UNSEEN = 2
"""Being out of the target's sight is worth this many squares of distance."""
_FIRING_WALK = 40
_FAR_OFF = 40
"""Beyond this many squares, a search for a slightly shorter walk costs more than it could gain."""


def can_shoot(map_state: MapState, size: int, at: Square, offer: ActionOffer, target: Creature) -> bool:
    """Return whether the target is within the offer's range from that square, with no wall between."""
    far = steps(*gap(at, size, target.at, target.size), map_state.alternating) * map_state.scale.square
    return far <= offer.reach and any(
        clear_line(map_state.terrain, centre(at, size), centre(square)) for square in target.squares
    )


def cut_short(
    view: TacticalView, way: Route, most: int, stop: Callable[[Square], bool] | None = None
) -> Route | None:
    """Return as much of a walk as can be made, ending on a free square: the first at which `stop` is true."""
    terrain, walker, best = view.scene.terrain, view.walker, None
    plain = way.cost == len(way.squares) - 1
    for count, square in enumerate(way.squares[1:], 1):
        cost = count if plain else path_cost(terrain, walker, way.squares[: count + 1])
        covered = footprint(square, walker.size)
        if cost > most or not walker.blocked.isdisjoint(covered):
            break
        if walker.taken.isdisjoint(covered):
            best = count, cost
            if stop and stop(square):
                break
    return best and Route(way.squares[: best[0] + 1], best[1])


def way_to(view: TacticalView, places: Iterable[tuple[Square, int]]) -> Route | None:
    """Return the shortest walk to beside one of the first few places. If all are blocked, ignore
    creatures.
    """
    terrain, walker, nearest = view.scene.terrain, view.walker, list(places)
    return _shortest(view.paths, walker, nearest) or _shortest(
        pathfinder(terrain, walker._replace(blocked=_NOBODY, taken=_NOBODY)), walker, nearest
    )


def way_toward(view: TacticalView, places: list[tuple[Square, int]]) -> Route | None:
    """As `way_to`. A solo hero who knows of no way goes to the explored square nearest to the first place."""
    way, terrain, walker = way_to(view, places), view.scene.terrain, view.walker
    if way or not (walker.unexplored and places):
        return way
    costs = reachable(terrain, walker, _FAR_OFF)
    nearest = min(costs, key=lambda at: (max(gap(at, walker.size, *places[0])), costs[at], at))
    return None if nearest == walker.at else route(terrain, walker, nearest)


def _shortest(paths: Pathfinder, walker: Walker, places: list[tuple[Square, int]]) -> Route | None:
    best = None
    for index, (at, size) in enumerate(places):
        if best and (
            index >= _TRIES or max(gap(walker.at, walker.size, at, size)) > min(best.cost, _FAR_OFF)
        ):
            break
        best = paths.approach(at, size, best.cost - 1 if best else inf) or best
    return best


def close_in(view: TacticalView) -> TurnProposal | None:
    """Walk toward the nearest foe, stopping outside its striking range if that still gains ground."""
    if (way := way_toward(view, [(foe.at, foe.size) for foe in view.foes])) is None:
        return None
    if (walk := cut_short(view, way, view.steps_left)) is None:
        return view.stay("waiting for room to close in")
    if not view.moved and (wary := _short_of_danger(view, walk)):
        return TurnProposal(view.me.id, wary, None, "closing warily, to strike first")
    return TurnProposal(view.me.id, walk, None, "closing in")


def _short_of_danger(view: TacticalView, walk: Route) -> Route | None:
    scene = view.scene
    foe = view.foes[0]
    if foe.has_any(NO_THREAT) or _is_met(view, foe):
        return None
    melee = [offer for offer in scene.rules.turn_actions[0].offers(scene, foe) if not offer.menu]
    if any(offer.reach for offer in melee):
        return None
    lunge = 1 + scene.rules.turn_actions[0].move_with(scene, foe, melee[0].act((foe.id,), (view.me.id,)))
    for count, square in enumerate(walk.squares):
        if view.squares_to(foe, square) <= lunge:
            safe = Route(walk.squares[:count], walk.cost)
            return cut_short(view, safe, walk.cost) if count > 1 else None
    return None


def _is_met(view: TacticalView, foe: Creature) -> bool:
    near = view.allies_beside(foe) if view.me.size == 1 else view.allies
    return any(view.squares_to(foe, ally.at) <= 1 for ally in near)


def firing_walk(
    map_state: MapState, walker: Walker, offer: ActionOffer, foes: Iterable[Creature]
) -> Route | None:
    """Return the walk to the nearest place, such as a window, with a shot at any of the foes."""
    foes = list(foes)
    for at in reachable(map_state.terrain, walker, _FIRING_WALK):
        if any(can_shoot(map_state, walker.size, at, offer, foe) for foe in foes):
            return route(map_state.terrain, walker, at)
    return None


def step_back(view: TacticalView, offer: ActionOffer, target: Creature, most: int) -> Route | None:
    """Return a straight walk to a place that still has a shot, and is darker or farther from the foes."""
    scene, me, nearest = view.scene, view.me, view.foes[:_TRIES]
    hides = view.dark and bool(me.dark_vision) and view.sight(target, me.at)[1]
    if most < 1 or not (hides or view.squares_to(nearest[0]) <= _STEPS_BACK):
        return None

    def room(at: Square) -> int:
        least = _STEPS_BACK + 1
        for foe in nearest:
            if (squares := view.squares_to(foe, at)) < least:
                least = squares
        return least

    def shade(at: Square) -> int:
        sees, is_seen = view.sight(target, at)
        return _UNSEEN * (not is_seen) - 8 * (not sees)

    best, here, most = None, room(me.at), min(most, _STEPS_BACK)
    to_beat, best_shade, places = here + shade(me.at), _UNSEEN * view.dark, []
    for line in _lines_from(me.at, most):
        if (space := room(line[0])) >= here:  # It never sets off toward a foe.
            places += [(-room(at) if count else -space, count, at) for count, at in enumerate(line)]
    places.sort()
    tries = 0
    for cramped, _, at in places:
        if best_shade - cramped <= to_beat or tries == 2 * _TRIES:
            break
        if not (way := _straight_walk(view, at)) or way.cost > most:
            continue
        tries += 1
        if (comfort := shade(at) - cramped) <= to_beat or not can_shoot(scene, me.size, at, offer, target):
            continue
        if not scene.cover(_standing(me, at), target) and (
            not view.adjacent or can_leave_freely(scene, me, way)
        ):
            best, to_beat = way, comfort
    return best


def _straight_walk(view: TacticalView, goal: Square) -> Route | None:
    """Return the walk in a straight line to a free square, unless a wall, a shut door or a foe is on it."""
    walker = view.walker
    if not walker.taken.isdisjoint(footprint(goal, walker.size)):
        return None
    walkable, line = walkable_map(view.scene.terrain, walker.size, False), straight_line(walker.at, goal)
    cost = walk_cost(walkable, line, overlapping(walker.barred, walker.size), walker.alternating)
    return Route(line, cost[0]) if cost and walkable.holds(goal) else None


@lru_cache(maxsize=2048)
def _lines_from(at: Square, length: int) -> tuple[tuple[Square, ...], ...]:
    """Return the squares that lie in each of the eight directions, nearest first."""
    return tuple(
        tuple((at[0] + across * count, at[1] + down * count) for count in range(1, length + 1))
        for across, down in product((0, -1, 1), repeat=2)
        if across or down
    )


def _standing(creature: Creature, at: Square) -> Creature:
    return Creature(creature.id, creature.name, creature.sheet, at=at, size=creature.size)


def hunt(view: TacticalView) -> TurnProposal:
    """With no foe in sight, go to where one was last seen, and then search around that place."""
    me, sightings = view.me, sightings_of(view.scene, view.me.side)
    places = sorted(sightings.places.values(), key=lambda at: max(gap(me.at, me.size, at, 1)))
    if way := way_toward(view, [(at, 1) for at in places]):
        walk = cut_short(view, way, view.steps_left)
        return TurnProposal(
            me.id, walk, None, "making for where a foe last was" if walk else "waiting for room"
        )
    if sightings.trail is None:
        return view.stay("no way to a foe" if places else "no foe in sight")
    rounds = view.scene.running_fight.round - sightings.lost_in
    # This does not use the battle's dice, because the move is proposed before they are rolled.
    random, spread = Random(me.id << 16 | rounds // 2).random, 8 + 2 * rounds
    columns, rows = (min(spread, length) for length in view.scene.terrain.size)
    for _ in range(5 * _TRIES):
        at = (
            sightings.trail[0] + int((2 * random() - 1) * columns),
            sightings.trail[1] + int((2 * random() - 1) * rows),
        )
        if at in view.walker.unexplored:
            continue
        if view.scene.terrain.holds(at, 1) and can_stand(view.scene.terrain, at):
            way = way_to(view, [(at, 1)])
            if way and (walk := cut_short(view, way, view.steps_left)):
                return TurnProposal(me.id, walk, None, "searching")
    return view.stay("listening")


def way_out(view: TacticalView) -> Route | None:
    """Return the walk that ends farthest from every foe that the creature's side knows of."""
    known = {*sightings_of(view.scene, view.me.side).places.values(), *view.walker.blocked}
    return farthest_from(view.scene.terrain, view.walker, tuple(sorted(known)), view.steps_left)
