"""Spells, breaths, potions and tending: the best use of each that a creature could make in this turn."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from battleboard.analysis.tactics.footwork import can_shoot
from battleboard.analysis.tactics.outlook import Choice, Outlook, Proposal
from battleboard.analysis.tactics.trials import goes_free
from battleboard.analysis.tactics.weapons import MOST_TARGETS, best_blow, best_shot
from battleboard.analysis.tactics.worth import figure, patient, worth
from battleboard.core.actions import MELEE, Offer
from battleboard.core.creature import NEUTRAL, Creature
from battleboard.core.sightings import lore_of
from battleboard.space.areas import Area, squares_in
from battleboard.space.grid import Point, centre, distance, square_at
from battleboard.space.sight import clear_line

_squares_in = lru_cache(maxsize=512)(squares_in)
_LIGHT = 0.2
_LEAST_HELP = 0.05
_DEAD = frozenset({"dead"})


def best_use(view: Outlook, offer: Offer) -> Choice | None:
    me = view.me
    if view.steps_with(offer.act((me.id,))) < 0:
        return None
    if offer.aim == "foe":
        choice = (best_blow if offer.reach == MELEE else best_shot)(view, offer)
        return choice if choice and choice.score else None
    if offer.aim == "area":
        return max(_areas(view, offer), key=lambda choice: choice.score, default=None)
    for score, friend, reason in sorted(_aid(view, offer), key=lambda each: -each[0]):
        if proposal := _reaching(view, offer, friend, reason):
            return Choice(score, proposal)
    return None


def _areas(view: Outlook, offer: Offer) -> Iterator[Choice]:
    """Never one that would catch a friend or a bystander."""
    scene, me, deed = view.scene, view.me, (offer.action, offer.using)
    on_itself = worth(scene.rules, deed, view.figure, None)
    if on_itself.lights and not on_itself.harm:
        yield from _lights(view, offer)
        return
    spared = [each for each in scene.side(me.side) if each is not me and not each.has("dead")]
    spared += [each for each in scene.side(NEUTRAL) if scene.sees(me, each)]
    spared += [me] if on_itself.harm and offer.shape == "circle" else []
    friends = {square for each in spared for square in each.squares}
    for point in _aiming_points(view, offer):
        area = offer.area(scene, me, point)
        if not _can_place(view, offer, area) or friends & (squares := _squares_in(scene.terrain, area)):
            continue
        caught, score = [foe for foe in view.foes if not squares.isdisjoint(foe.squares)], 0.0
        for foe in caught:
            score += worth(scene.rules, deed, view.figure, figure(scene.rules, foe)).harm
        if score:
            reason = "to catch several at once" if len(caught) > 1 else "the strongest thing that it has"
            yield Choice(score, Proposal(me.id, None, offer.act((me.id,), area=area), reason))


def _aiming_points(view: Outlook, offer: Offer) -> list[Point]:
    """Each near foe, between each two, and for a circle as far beyond each as will still catch it."""
    points = [foe.centre for foe in view.foes[:MOST_TARGETS]]
    between = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in combinations(points[:4], 2)]
    (x, y), beyond = view.me.centre, []
    for u, v in points if offer.shape == "circle" else ():
        push = (view.scene.scale.squares(offer.size) - 0.75) / max(1, abs(u - x) + abs(v - y))
        beyond.append(centre(square_at((u + (u - x) * push, v + (v - y) * push))))
    return list(dict.fromkeys(points + between + beyond))


def _can_place(view: Outlook, offer: Offer, area: Area) -> bool:
    scene, here = view.scene, view.me.centre
    in_range = distance(here, area.origin) <= scene.scale.squares(offer.reach) + view.me.size - 0.01
    on_map = scene.terrain.holds(square_at(area.origin), 1)
    return in_range and on_map and clear_line(scene.terrain, here, area.origin)


def _lights(view: Outlook, offer: Offer) -> Iterator[Choice]:
    """On a dark place where a foe is or was, for those who cannot see there."""
    scene, me = view.scene, view.me
    noticed = [foe.at for foe in view.foes]
    for at in [] if me.dark_vision else [*noticed, *lore_of(scene, me.side).places.values()]:
        area = offer.area(scene, me, centre(at))
        is_dark = not scene.lighting.level(at) and not scene.lighting.in_gloom(centre(at))
        if is_dark and _can_place(view, offer, area):
            yield Choice(_LIGHT, Proposal(me.id, None, offer.act((me.id,), area=area), "to see its foes"))


def _aid(view: Outlook, offer: Offer) -> Iterator[tuple[float, Creature, str]]:
    """Each friend whom it would help, with how much and why."""
    scene, me, census = view.scene, view.me, view.scene.census
    patients = scene.rules.action(offer.action).patients(scene) & ~census.having(_DEAD)
    friends = [me] if offer.aim == "self" else census.listed(census.sides[me.side] & patients)
    if offer.reach == MELEE and len(friends) > 1:
        farthest = view.steps_with(offer.act((me.id,))) + 1
        friends = [friend for friend in friends if view.away(friend) <= farthest]
    deed, doer = (offer.action, offer.using), view.figure
    for friend in friends:
        if friend is me:
            found = worth(scene.rules, deed, patient(scene.rules, me), None)
        else:
            found = worth(scene.rules, deed, doer, figure(scene.rules, friend))
        score, reason = found.help, "to heal" if found.heals else "to help"
        if (
            found.lights
            and view.dark
            and friend is me
            and not (me.dark_vision or scene.lighting.level(me.at))
        ):
            score, reason = _LIGHT * (not scene.lighting.in_gloom(me.centre)), "to see its foes"
        elif offer.aim == "self" and offer.size:
            score *= 1 + sum(scene.distance(me, ally) < offer.size for ally in view.allies)
        if score >= _LEAST_HELP:
            yield score, friend, reason


def _reaching(view: Outlook, offer: Offer, friend: Creature, reason: str) -> Proposal | None:
    scene, me = view.scene, view.me
    proposal = Proposal(me.id, None, act := offer.act((me.id,), (friend.id,)), reason)
    if offer.reach != MELEE:
        return proposal if friend is me or can_shoot(scene, me.size, me.at, offer, friend) else None
    if scene.in_reach(me, friend):
        return proposal
    most = view.steps_with(act)
    way = view.paths.approach(friend.at, friend.size, most) if view.away(friend) <= most + 1 else None
    if way and (not view.adjacent or goes_free(scene, me, way)):
        return replace(proposal, route=way)
    return None
