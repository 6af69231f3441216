"""What a move or an act would come to, drawn on the board before it is made."""

from functools import lru_cache

from battleboard.analysis.odds import Odds
from battleboard.analysis.preview import Preview
from battleboard.core.position import Position
from battleboard.core.throws import percent
from battleboard.qt import plain, theme
from battleboard.qt.painting.overlay import REACH, Overlay
from battleboard.qt.tools.journey import Journey
from battleboard.qt.tools.on_show import OnShow
from battleboard.space.areas import Area, outline, squares_in
from battleboard.space.grid import Point, Square, centre, footprint
from battleboard.space.movement import Route
from battleboard.space.terrain import Terrain


def above(at: Square, size: int) -> Point:
    return at[0] + size / 2, at[1]


def distance_text(position: Position, squares: int) -> str:
    length = position.scale.show_squares(squares)
    return f"{length} · {squares} {'square' if squares == 1 else 'squares'}"


def paint_reach(overlay: Overlay, journey: Journey) -> None:
    near, far = journey.reach()
    overlay.squares(far, theme.ACCENT, 0.1)
    overlay.squares(near, REACH, 0.16)


def paint_journey(overlay: Overlay, journey: Journey, shown: OnShow, placing: bool) -> None:
    leader, route, tokens = journey.leader, journey.route, shown.tokens()
    text, detail, colour = ("Place here", "", theme.TEXT) if placing else _verdict(journey)
    if placing or route is None:
        overlay.line([leader.centre, centre(journey.goal, leader.size)], colour, 1.5, dashed=True)
    else:
        _paint_route(overlay, route, leader.size, colour)
        for stop in journey.via:
            overlay.dot(centre(stop, leader.size), theme.TEXT)
    for who, goal in journey.goals.items():
        if who in tokens:
            overlay.ghost(tokens[who], goal)
    if journey.goal != leader.at or journey.via:
        overlay.tag(above(journey.goal, leader.size), text, detail, colour)


def _verdict(journey: Journey) -> tuple[str, str, str]:
    position, leader, left = journey.position, journey.leader, journey.left
    if journey.route is None:
        return "No way there" if position.battle.solo else _obstacle(journey), "", theme.DANGER
    cost, text = journey.route.cost, distance_text(position, journey.route.cost)
    if not journey.fighting or cost <= left.with_action:
        return text, "", REACH
    if cost <= left.full:
        return text, "" if position.spent(leader).acted else "too far to act as well", theme.ACCENT
    return text, f"only {position.scale.show_squares(left.full)} left", theme.DANGER


def _obstacle(journey: Journey) -> str:
    walker = journey.position.walker(journey.leader)
    free = (walker.taken | walker.blocked).isdisjoint(footprint(journey.goal, walker.size))
    return "No way to walk there" if free else "Someone is there"


def _paint_route(overlay: Overlay, route: Route, size: int, colour: str) -> None:
    overlay.line([centre(square, size) for square in route.squares], colour, 3)


@lru_cache(maxsize=2)
def covered(terrain: Terrain, area: Area) -> frozenset[Square]:
    return squares_in(terrain, area)


def paint_area(overlay: Overlay, position: Position, area: Area, shown: OnShow, colour: str) -> None:
    overlay.squares(frozenset(filter(shown.knows, covered(position.terrain, area))), colour, 0.22)
    overlay.shape(outline(area), colour, 0.06)


def paint_targets(overlay: Overlay, preview: Preview, shown: OnShow) -> None:
    for who, token in shown.tokens().items():
        if who in preview.targets:
            overlay.brackets(token.at, token.size, theme.DANGER)


def paint_preview(overlay: Overlay, position: Position, preview: Preview, shown: OnShow) -> None:
    """The walk, the template, and the odds against each target that is on show."""
    act, tokens = preview.act, shown.tokens()
    if act.area is not None:
        paint_area(overlay, position, act.area, shown, theme.DANGER)
    targets = [who for who in preview.targets if who in tokens]
    walks = []
    for who in (actor for actor in act.by if actor in tokens and act.area is None):
        if (way := preview.routes.get(who)) is None:
            for far in (each for each in targets if not position.in_reach(position[who], position[each])):
                overlay.line([tokens[who].centre, tokens[far].centre], theme.DANGER, 1.5, dashed=True)
        elif all(map(shown.knows, way.squares)):
            walks.append(way)
            _paint_route(overlay, way, tokens[who].size, REACH)
            overlay.ghost(tokens[who], way.squares[-1])
    paint_targets(overlay, preview, shown)
    outcomes = position.rules.action(act.action).outcomes
    for token, odds in ((tokens[who], preview.odds[who]) for who in targets if who in preview.odds):
        if act.area is not None or len(targets) > 1:
            above_its_name = token.centre[0], token.centre[1] + 0.2
            overlay.tag(above_its_name, _brief(odds, outcomes), colour=theme.ACCENT, small=True)
            continue
        text, details = odds_text(odds, outcomes)
        if walks:
            details.append(f"after {position.scale.show_squares(max(way.cost for way in walks))}")
        top = min([token.at[1], *(way.squares[-1][1] for way in walks)])
        overlay.tag((token.centre[0], top), text, ", ".join(details), theme.ACCENT)


def odds_text(odds: Odds, outcomes: tuple[str, ...]) -> tuple[str, list[str]]:
    """The number needed and its chance; then whatever that leaves unsaid."""
    first = odds.throws[0] if odds.throws else None
    chance = odds.outcomes.get(outcomes[0]) if outcomes else None
    parts = []
    if first and first.needs:
        parts.append(first.needs_text())
    said = first and first.needs and first.chance() == chance
    # Where a blow always lands, its damage says more than an outcome that cannot happen.
    if chance is not None and not said and (chance or not odds.mean_damage):
        parts.append(f"{outcomes[0]} {percent(chance)}")
    if odds.mean_damage:
        parts.append(f"{float(odds.mean_damage):.1f} damage on average")
    return (plain.capitalised(parts[0]), parts[1:]) if parts else ("", [])


def _brief(odds: Odds, outcomes: tuple[str, ...]) -> str:
    chance = odds.outcomes.get(outcomes[0]) if outcomes else None
    return f"{float(odds.mean_damage):.1f}" if chance is None else percent(chance)
