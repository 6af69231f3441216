"""What a move or an act would come to, drawn on the board before it is made."""

from battleboard.analysis.odds import Odds
from battleboard.analysis.preview import Preview
from battleboard.core.position import Position
from battleboard.core.throws import percent
from battleboard.qt import theme
from battleboard.qt.board.overlay import REACH, Overlay
from battleboard.qt.tools.journey import Journey
from battleboard.qt.tools.on_show import OnShow
from battleboard.space.areas import Area, outline, squares_in
from battleboard.space.grid import Point, Square, centre, footprint
from battleboard.space.movement import Route


def above(at: Square, size: int) -> Point:
    return at[0] + size / 2, at[1]


def distance_text(position: Position, squares: int) -> str:
    length = position.scale.show(squares * position.scale.square)
    return f"{length} · {squares} {'square' if squares == 1 else 'squares'}"


def paint_reach(overlay: Overlay, journey: Journey) -> None:
    near, far = journey.reach()
    overlay.squares(far, theme.ACCENT, 0.1)
    overlay.squares(near, REACH, 0.2)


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
    return text, f"only {position.scale.show(left.full * position.scale.square)} left", theme.DANGER


def _obstacle(journey: Journey) -> str:
    walker = journey.position.walker(journey.leader)
    free = (walker.taken | walker.blocked).isdisjoint(footprint(journey.goal, walker.size))
    return "No way to walk there" if free else "Someone is there"


def _paint_route(overlay: Overlay, route: Route, size: int, colour: str) -> None:
    overlay.line([centre(square, size) for square in route.squares], colour, 3)


def paint_area(overlay: Overlay, position: Position, area: Area, shown: OnShow, colour: str) -> None:
    overlay.squares(frozenset(filter(shown.knows, squares_in(position.terrain, area))), colour, 0.22)
    overlay.shape(outline(area), colour, 0.06)


def paint_preview(overlay: Overlay, position: Position, preview: Preview, shown: OnShow) -> None:
    """The walk, the template, and the odds against each target that is on show."""
    act, tokens = preview.act, shown.tokens()
    if act.area is not None:
        paint_area(overlay, position, act.area, shown, theme.DANGER)
    walks = {
        who: way
        for who, way in preview.routes.items()
        if who in tokens and all(map(shown.knows, way.squares))
    }
    for who, way in walks.items():
        _paint_route(overlay, way, tokens[who].size, REACH)
        overlay.ghost(tokens[who], way.squares[-1])
    targets = {who: tokens[who] for who in preview.targets if who in tokens}
    for token in targets.values():
        overlay.brackets(token.at, token.size, theme.DANGER)
        for actor in act.by if act.area is None else ():
            if (
                actor in tokens
                and actor not in preview.routes
                and not position.in_reach(position[actor], position[preview.targets[0]])
            ):
                overlay.line([tokens[actor].centre, token.centre], theme.DANGER, 1.5, dashed=True)
    outcomes = position.rules.action(act.action).outcomes
    for who, token in targets.items():
        if (odds := preview.odds.get(who)) is None:
            continue
        if act.area is not None or len(targets) > 1:
            overlay.tag(above(token.at, token.size), _brief(odds, outcomes), colour=theme.ACCENT, small=True)
        else:
            text, details = odds_text(odds, outcomes)
            if walks:
                far = max(way.cost for way in walks.values())
                details.append(f"after {position.scale.show(far * position.scale.square)}")
            top = min([token.at[1], *(way.squares[-1][1] for way in walks.values())])
            overlay.tag((token.centre[0], top), text, ", ".join(details), theme.ACCENT)


def odds_text(odds: Odds, outcomes: tuple[str, ...]) -> tuple[str, list[str]]:
    """The number needed and its chance; then whatever that leaves unsaid."""
    first = odds.throws[0] if odds.throws else None
    chance = odds.outcomes.get(outcomes[0]) if outcomes else None
    parts = []
    if first and first.needs:
        parts.append(first.needs_text())
    if chance is not None and not (first and first.needs and first.chance() == chance):
        parts.append(f"{outcomes[0]} {percent(chance)}")
    if odds.mean_damage:
        parts.append(f"{float(odds.mean_damage):.1f} damage on average")
    return (parts[0][:1].upper() + parts[0][1:], parts[1:]) if parts else ("", [])


def _brief(odds: Odds, outcomes: tuple[str, ...]) -> str:
    chance = odds.outcomes.get(outcomes[0]) if outcomes else None
    return f"{float(odds.mean_damage):.1f}" if chance is None else percent(chance)
