"""Where each creature that takes part in a step is, and how it looks, at any moment of the motion."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import dist, pi, sin
from typing import Literal, NamedTuple

from msgspec.structs import replace

from battleboard.player_events import SeenCreature
from battleboard.space.grid import Point, Square, centre
from battleboard.views.board_view import BoardView, TokenView
from battleboard.views.motion.frame import MovingToken

_FADE = 0.12
"""A creature takes this many seconds to come into sight, or to leave it."""


class Leg(NamedTuple):
    """One stretch of a walk."""

    start: float
    end: float
    points: tuple[Point, ...]
    vanishes: bool = False
    """The walker is out of sight from the end of this stretch until the next begins."""

    def place(self, time: float) -> Point:
        lengths = [dist(a, b) for a, b in pairwise(self.points)]
        left = sum(lengths) * (time - self.start) / (self.end - self.start)
        for (a, b), length in zip(pairwise(self.points), lengths, strict=True):
            if left < length:
                return between(a, b, left / length)
            left -= length
        return self.points[-1]


class Jolt(NamedTuple):
    """A short movement that ends where it began."""

    start: float
    seconds: float
    way: Point
    kind: Literal["lunge", "tremble"] = "lunge"

    def offset(self, time: float) -> Point:
        share = (time - self.start) / self.seconds
        if not 0 < share < 1:
            return 0, 0
        if self.kind == "tremble":
            amount = sin(share * 10 * pi) * (1 - share)
        else:
            amount = (share / 0.4) ** 2 if share < 0.4 else ((1 - share) / 0.6) ** 2
        return self.way[0] * amount, self.way[1] * amount


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def heading(a: Point, b: Point, length: float) -> Point:
    """Return a step of this length from one point towards another, or upwards if they are the same."""
    far = dist(a, b)
    return ((b[0] - a[0]) / far * length, (b[1] - a[1]) / far * length) if far else (0, -length)


@dataclass(eq=False)
class Actor:
    """A creature that some event names. Its token is missing from a view in which it was out of sight."""

    seen: SeenCreature
    before: TokenView | None
    after: TokenView | None
    at: Square
    """This is its square after the events that have been read so far."""
    appears: float = 0.0
    free: float = 0.0
    """Its latest act ends at this time."""
    changes: float = 0.0
    """From this time on it has its new health and conditions."""
    saves: float = 0.0
    """The die of its latest save is shown alone until this time."""
    legs: list[Leg] = field(default_factory=list)
    jolts: list[Jolt] = field(default_factory=list)

    @property
    def size(self) -> int:
        return self.seen.size

    @property
    def centre(self) -> Point:
        return centre(self.at, self.size)

    @property
    def arrives(self) -> float:
        return self.legs[-1].end if self.legs else 0.0

    def place(self, time: float) -> tuple[Point, float]:
        """Return its centre, without any jolt, and its opacity."""
        leg = next((leg for leg in reversed(self.legs) if leg.start <= time), None)
        if self.before is None and time < self.appears:
            return self.centre, 0.0
        opacity = 1.0 if self.before else min(1.0, (time - self.appears) / _FADE)
        if leg is None:
            return self.legs[0].points[0] if self.legs else self.centre, opacity
        if leg.vanishes:
            opacity *= min(1.0, max(0.0, 1 - (time - leg.end) / _FADE))
        return leg.place(time), opacity

    def token(self, time: float) -> MovingToken | None:
        (x, y), opacity = self.place(time)
        if not opacity:
            return None
        for jolt in self.jolts:
            across, down = jolt.offset(time)
            x, y = x + across, y + down
        seen, before = self.seen, self.before
        glimpsed = TokenView(seen.name, seen.at, seen.size, seen.side, None, seen.glyph, seen.portrait)
        if time < self.changes or self.after is None:
            look = before or replace(glimpsed, colour=seen.colour)
        else:
            # The turn is not seen to pass until the act is over.
            look = replace(
                self.after, active=bool(before and before.active), ready=bool(before and before.ready)
            )
        return MovingToken(look, (x, y), opacity)


class ActorList:
    """Matches the creatures that events name to the tokens of the views before and after them."""

    def __init__(self, before: BoardView, after: BoardView) -> None:
        self.actors: list[Actor] = []
        self.others_before, self.others_after = list(before.tokens), list(after.tokens)
        """These tokens belong to no actor."""

    def actor(self, who: SeenCreature, at: Square | None = None) -> Actor:
        """Return a creature's actor. `at` is where it stood as the event began, if that is not `who.at`."""
        at = at or who.at
        namesakes = [a for a in self.actors if (a.seen.name, a.seen.ends_at) == (who.name, who.ends_at)]
        # Creatures that end out of sight may share a name, and are told apart by where they stand.
        if known := next((each for each in namesakes if who.ends_at or each.at == at), None):
            return known
        before, after = _take(self.others_before, who, at), _take(self.others_after, who, who.ends_at)
        self.actors.append(Actor(who, before, after, at))
        return self.actors[-1]


def _take(tokens: list[TokenView], who: SeenCreature, at: Square | None) -> TokenView | None:
    """Remove and return a creature's token, which a step may have renamed."""
    there = [token for token in tokens if token.at == at and not token.heard]
    named = [token for token in there if token.name == who.name]
    alike = [t for t in there if (t.side, t.glyph, t.fallen) == (who.side, who.glyph, False)]
    if token := next(iter(named or alike), None):
        tokens.remove(token)
    return token
