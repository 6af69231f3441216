"""Where to walk: up to a foe, back from one, after one that is lost, or away from them all."""

from collections.abc import Callable, Iterable
from math import inf
from random import Random

from battleboard.analysis.tactics.outlook import NO_THREAT, Outlook, Proposal
from battleboard.analysis.tactics.trials import goes_free
from battleboard.core.actions import Offer
from battleboard.core.creature import Creature
from battleboard.core.position import Position
from battleboard.core.sightings import lore_of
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
from battleboard.space.sight import clear_line

_NOBODY: frozenset[Square] = frozenset()
_TRIES = 4
_STEPS_BACK = 4
_UNSEEN = 2
"""The squares of room that it is worth to be out of the target's sight."""
_FIRING_WALK = 40
_FAR_OFF = 40
"""Beyond so many squares, a search for a slightly shorter walk costs more than it could gain."""


def can_shoot(position: Position, size: int, at: Square, offer: Offer, target: Creature) -> bool:
    """From there the target is within the offer's range, with no wall between."""
    far = steps(*gap(at, size, target.at, target.size), position.alternating) * position.scale.square
    return far <= offer.reach and any(
        clear_line(position.terrain, centre(at, size), centre(square)) for square in target.squares
    )


def cut_short(
    view: Outlook, way: Route, most: int, stop: Callable[[Square], bool] | None = None
) -> Route | None:
    """As much of a walk as it can make, ending on a free square: the first of them at which to `stop`."""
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


def way_to(view: Outlook, places: Iterable[tuple[Square, int]]) -> Route | None:
    """The shortest walk to the side of one of the first few; or else one that joins the queue for it."""
    terrain, walker, nearest = view.scene.terrain, view.walker, list(places)
    return _shortest(view.paths, walker, nearest) or _shortest(
        pathfinder(terrain, walker._replace(blocked=_NOBODY, taken=_NOBODY)), walker, nearest
    )


def way_toward(view: Outlook, places: list[tuple[Square, int]]) -> Route | None:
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


def close_in(view: Outlook) -> Proposal | None:
    """Toward the nearest foe, stopping short of its blow while that still gains ground."""
    if (way := way_toward(view, [(foe.at, foe.size) for foe in view.foes])) is None:
        return None
    if (walk := cut_short(view, way, view.steps_left)) is None:
        return view.stay("waiting for room to close in")
    if not view.moved and (wary := _short_of_danger(view, walk)):
        return Proposal(view.me.id, wary, None, "closing warily, to strike first")
    return Proposal(view.me.id, walk, None, "closing in")


def _short_of_danger(view: Outlook, walk: Route) -> Route | None:
    scene = view.scene
    foe = view.foes[0]
    if foe.has_any(NO_THREAT) or _is_met(view, foe):
        return None
    melee = [offer for offer in scene.rules.deeds[0].offers(scene, foe) if not offer.menu]
    if any(offer.reach for offer in melee):
        return None
    lunge = 1 + scene.rules.deeds[0].move_with(scene, foe, melee[0].act((foe.id,), (view.me.id,)))
    for count, square in enumerate(walk.squares):
        if view.away(foe, square) <= lunge:
            safe = Route(walk.squares[:count], walk.cost)
            return cut_short(view, safe, walk.cost) if count > 1 else None
    return None


def _is_met(view: Outlook, foe: Creature) -> bool:
    near = view.allies_beside(foe) if view.me.size == 1 else view.allies
    return any(view.away(foe, ally.at) <= 1 for ally in near)


def firing_walk(position: Position, walker: Walker, offer: Offer, foes: Iterable[Creature]) -> Route | None:
    """To the nearest place with a shot at any of them, such as a window."""
    foes = list(foes)
    for at in reachable(position.terrain, walker, _FIRING_WALK):
        if any(can_shoot(position, walker.size, at, offer, foe) for foe in foes):
            return route(position.terrain, walker, at)
    return None


def step_back(view: Outlook, offer: Offer, target: Creature, most: int) -> Route | None:
    """To a place from which it can still shoot, and that is darker, or farther from the nearest foe."""
    scene, me, nearest = view.scene, view.me, view.foes[:_TRIES]
    hides = view.dark and bool(me.dark_vision) and view.sight(target, me.at)[1]
    if most < 1 or not (hides or view.away(nearest[0]) <= _STEPS_BACK):
        return None

    def room(at: Square) -> int:
        return min(_STEPS_BACK + 1, *[view.away(foe, at) for foe in nearest])

    def comfort(at: Square, room: int) -> int:
        sees, is_seen = view.sight(target, at)
        return room + _UNSEEN * (not is_seen) - 8 * (not sees)

    walker, here, better = view.walker._replace(opens_doors=False), comfort(me.at, room(me.at)), []
    if here >= _STEPS_BACK + 1 + _UNSEEN * view.dark:
        return None
    for at, cost in reachable(scene.terrain, walker, min(most, _STEPS_BACK)).items():
        if (space := room(at)) + _UNSEEN * view.dark > here and (ease := comfort(at, space)) > here:
            better.append((-ease, cost, at))
    better.sort()
    for _, _, at in better[: 2 * _TRIES]:
        if can_shoot(scene, me.size, at, offer, target) and not scene.cover(_standing(me, at), target):
            way = route(scene.terrain, walker, at)
            if way and (not view.adjacent or goes_free(scene, me, way)):
                return way
    return None


def _standing(creature: Creature, at: Square) -> Creature:
    return Creature(creature.id, creature.name, creature.sheet, at=at, size=creature.size)


def hunt(view: Outlook) -> Proposal:
    """With no foe in sight: to where one was last seen, and then round about it."""
    me, lore = view.me, lore_of(view.scene, view.me.side)
    places = sorted(lore.places.values(), key=lambda at: max(gap(me.at, me.size, at, 1)))
    if way := way_toward(view, [(at, 1) for at in places]):
        walk = cut_short(view, way, view.steps_left)
        return Proposal(me.id, walk, None, "making for where a foe last was" if walk else "waiting for room")
    if lore.trail is None:
        return view.stay("no way to a foe" if places else "no foe in sight")
    rounds = view.scene.running_fight.round - lore.lost_in
    # Not the battle's dice: where it looks must be known before they are rolled.
    random, spread = Random(me.id << 16 | rounds // 2).random, 8 + 2 * rounds
    columns, rows = (min(spread, length) for length in view.scene.terrain.size)
    for _ in range(5 * _TRIES):
        at = lore.trail[0] + int((2 * random() - 1) * columns), lore.trail[1] + int((2 * random() - 1) * rows)
        if at in view.walker.unexplored:
            continue
        if view.scene.terrain.holds(at, 1) and can_stand(view.scene.terrain, at):
            way = way_to(view, [(at, 1)])
            if way and (walk := cut_short(view, way, view.steps_left)):
                return Proposal(me.id, walk, None, "searching")
    return view.stay("listening")


def way_out(view: Outlook) -> Route | None:
    """The walk that takes it farthest from every foe of whom its side knows."""
    known = {*lore_of(view.scene, view.me.side).places.values(), *view.walker.blocked}
    return farthest_from(view.scene.terrain, view.walker, tuple(sorted(known)), view.steps_left)
