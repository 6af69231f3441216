"""A fight as one creature knows it. The tactics learn of foes here and nowhere else."""

from msgspec import Struct

from battleboard.analysis.tactics.temperaments import temperament_of
from battleboard.analysis.tactics.worth import IN_PLAIN_SIGHT, Figure, Sight, figure
from battleboard.core.actions import Act, Offer
from battleboard.core.census import Group
from battleboard.core.creature import HELPLESS, OUT, Creature
from battleboard.core.scene import Scene
from battleboard.core.sightings import look_round
from battleboard.space.grid import Square
from battleboard.space.movement import Pathfinder, Route, Walker, pathfinder

NO_THREAT = HELPLESS | {"fleeing"}


class Proposal(Struct, frozen=True):
    """A turn: the walk comes first. With neither a route nor an act, the creature stays as it is."""

    creature: int
    route: Route | None
    act: Act | None
    reason: str
    """A few words that tell nothing of any creature but this one and its target."""


class Choice(Struct, frozen=True):
    score: float
    proposal: Proposal


class Outlook:
    def __init__(self, scene: Scene, me: Creature, foes: list[Creature] | None = None) -> None:
        self.scene, self.me, rules = scene, me, scene.rules
        self.able = rules.can_act(scene, me)
        """False for one who has fallen in a tie, and has only a last blow to strike (T3)."""
        self.moved = scene.spent(me).moved
        self.weapons: list[Offer] = []
        self.powers: list[Offer] = []
        """Whatever else takes its turn: spells, breaths, potions, tending."""
        into = self.weapons
        for action in rules.deeds:
            for offer in action.offers(scene, me):
                if not offer.menu:
                    into.append(offer)
            into = self.powers
        self.only_brawls = len(self.weapons) == 1 and not (self.powers or self.weapons[0].reach)
        """All that it can do is strike with one weapon, hand to hand."""
        self.temperament = temperament_of(me, self.weapons, self.powers)
        self.adjacent: list[Creature] = []
        """The foes in its reach whom it sees or hears."""
        self.engaged = False
        """A foe in its reach can hit back."""
        for foe in scene.adjacent_foes(me):
            if not foe.hidden or scene.sees(me, foe):
                self.adjacent.append(foe)
                self.engaged = self.engaged or not (foe.conditions and foe.has_any(NO_THREAT))
        self.dark = scene.terrain.darkness or bool(scene.terrain.glooms)
        self._foes = foes
        self._allies: list[Creature] | None = None
        self._walker: Walker | None = None
        self._paths: Pathfinder | None = None
        self._targeted: list[int] | None = None

    @property
    def band(self) -> Group:
        """The others of its side who are not out of the fight."""
        census = self.scene.census
        return census.sides[self.me.side] & ~census.having(OUT) & ~census.seats[self.me.id]

    def allies_beside(self, other: Creature) -> list[Creature]:
        """Whatever the walls."""
        census = self.scene.census
        return census.listed(census.beside(other.at, other.size) & self.band)

    @property
    def allies(self) -> list[Creature]:
        if self._allies is None:
            census, me = self.scene.census, self.me
            # Listed with itself, so that the whole side shares one list.
            standing = census.sides[me.side] & ~census.having(OUT)
            self._allies = census.listed(standing)
            if standing & (seat := census.seats[me.id]):
                del self._allies[(standing & seat - 1).bit_count()]
        return self._allies

    @property
    def figure(self) -> Figure:
        return figure(self.scene.rules, self.me, doing=True)

    @property
    def foes(self) -> list[Creature]:
        """Those whom its side sees or hears, nearest first."""
        if self._foes is None:
            noticed = look_round(self.scene, self.me.side)
            noticed += [foe for foe in self.adjacent if foe not in noticed]
            self._foes = sorted(noticed, key=self.away) if len(noticed) > 1 else noticed
        return self._foes

    @property
    def targeted(self) -> list[int]:
        """The target of each attack that is declared and not yet rolled."""
        if self._targeted is None:
            self._targeted = [target for _, target in self.scene.rules.declared(self.scene)]
        return self._targeted

    def away(self, other: Creature, at: Square | None = None) -> int:
        """Squares between them as the crow flies. Neighbours are 1 apart."""
        (x, y), (u, v) = at or self.me.at, other.at
        across = x - u - other.size if x > u else u - x - self.me.size
        down = y - v - other.size if y > v else v - y - self.me.size
        return (across if across > down else down) + 1

    @property
    def walker(self) -> Walker:
        """Its paths bend round nobody whom its side has not noticed."""
        if self._walker is None:
            scene, me = self.scene, self.me
            squares_of = _footprints if scene.census.large else _places
            blocked, taken = squares_of(self.foes), squares_of(self.allies)
            edge = scene.unexplored_for(me)
            self._walker = Walker(me.at, me.size, blocked, taken, scene.alternating, not me.beast, edge)
        return self._walker

    @property
    def paths(self) -> Pathfinder:
        if self._paths is None:
            self._paths = pathfinder(self.scene.terrain, self.walker)
        return self._paths

    def steps_with(self, act: Act) -> int:
        """The squares that it may still walk and do that. Below 0, it has gone too far already."""
        return self.scene.rules.action(act.action).move_with(self.scene, self.me, act) - self.moved

    @property
    def steps_left(self) -> int:
        return max(0, self.scene.rules.allowance(self.scene, self.me).full - self.moved) * self.able

    def sight(self, foe: Creature, at: Square) -> Sight:
        """Who would have light to see whom, with this creature standing there."""
        if not self.dark:
            return IN_PLAIN_SIGHT
        scene, me = self.scene, self.me
        if at != me.at and me.light and me.light.lit:
            return IN_PLAIN_SIGHT
        shows, squares = scene.lighting.shows, scene.scale.squares
        return (
            shows(at, me.size, me.dark_vision and squares(me.dark_vision), foe.at, foe.size),
            shows(foe.at, foe.size, foe.dark_vision and squares(foe.dark_vision), at, me.size),
        )

    def stay(self, reason: str) -> Proposal:
        return Proposal(self.me.id, None, None, reason)


def _footprints(creatures: list[Creature]) -> frozenset[Square]:
    return frozenset([square for each in creatures for square in each.squares])


def _places(creatures: list[Creature]) -> frozenset[Square]:
    """The same, where none is large."""
    return frozenset([each.at for each in creatures])
