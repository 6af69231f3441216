"""A move being planned: where each creature would end, by what path, and how far they could go."""

from collections.abc import Container, Sequence

from battleboard.core.commands.moves import Move
from battleboard.core.creature import OUT, Creature
from battleboard.core.position import Position
from battleboard.core.ruleset import Allowance
from battleboard.qt.tools.on_show import OnShow
from battleboard.space.grid import Square, centre, footprint
from battleboard.space.movement import Route, Walker, can_stand, free_squares, path_cost, reachable, route
from battleboard.space.sight import clear_line
from battleboard.space.terrain import Terrain


class Journey:
    """It only reads the position, so nothing is revealed until its command is submitted."""

    def __init__(self, position: Position, leader: Creature, followers: Sequence[Creature] = ()) -> None:
        self.position, self.leader, self.followers = position, leader, followers
        self.via: tuple[Square, ...] = ()
        self._pinned_cost = 0
        self.goals = {each.id: each.at for each in (leader, *followers)}
        self.route: Route | None = Route((leader.at,), 0)
        self._reach: tuple[frozenset[Square], frozenset[Square]] | None = None

    @property
    def goal(self) -> Square:
        return self.goals[self.leader.id]

    @property
    def fighting(self) -> bool:
        return self.position.fight is not None and self.leader.id in self.position.fight.members

    @property
    def left(self) -> Allowance:
        """What remains of the leader's move in this turn."""
        allowance = self.position.rules.allowance(self.position, self.leader)
        moved = self.position.spent(self.leader).moved
        return Allowance(max(0, allowance.with_action - moved), max(0, allowance.full - moved))

    def head_for(self, goal: Square) -> None:
        columns, rows = (side - self.leader.size for side in self.position.terrain.size)
        goal = max(0, min(goal[0], columns)), max(0, min(goal[1], rows))
        if goal != self.goal:
            self.goals = self._formation(goal)
            self.route = self._route()

    def pin(self) -> None:
        """Pass through the present goal."""
        if self.route and not self.followers and self.goal != (self.leader.at, *self.via)[-1]:
            self.via, self._reach = (*self.via, self.goal), None
            self._pinned_cost = self.route.cost

    def reach(self) -> tuple[frozenset[Square], frozenset[Square]]:
        """Where the leader could stop and still act, and where else it could stop."""
        if self._reach is None:
            used = self._pinned_cost
            walker = self._walker()._replace(at=(self.leader.at, *self.via)[-1])
            left = self.left
            costs = reachable(self.position.terrain, walker, left.full - used)
            near, far = (
                frozenset(
                    square
                    for at, cost in costs.items()
                    if cost + used <= limit
                    for square in footprint(at, walker.size)
                )
                for limit in left
            )
            self._reach = near, far - near
        return self._reach

    def command(self, place: bool = False) -> Move | None:
        """None where there is nothing to do."""
        if self.goal == self.leader.at and (place or not self.via):
            return None
        return Move(tuple(self.goals.items()), place, () if place else self.via)

    def _walker(self) -> Walker:
        return self.position.walker(self.leader)

    def _route(self) -> Route | None:
        return Move(tuple(self.goals.items()), via=self.via).route(self.position, self.leader, self.goal)

    def _formation(self, goal: Square) -> dict[int, Square]:
        """Followers keep their places, unless that would put them in rock, on someone, or behind a wall."""
        terrain, leader, goals = self.position.terrain, self.leader, {self.leader.id: goal}
        if not self.followers:
            return goals
        taken = {*footprint(goal, leader.size), *_held(self.position, self.goals)}
        crowded = []
        for each in self.followers:
            at = each.at[0] + goal[0] - leader.at[0], each.at[1] + goal[1] - leader.at[1]
            fits = can_stand(terrain, at, each.size) and taken.isdisjoint(footprint(at, each.size))
            if fits and (at == each.at or clear_line(terrain, centre(goal), centre(at))):
                goals[each.id] = at
                taken.update(footprint(at, each.size))
            else:
                crowded.append(each)
        return goals | _packed(terrain, crowded, goal, taken)


class SoloJourney(Journey):
    """One hero's, planned only over explored ground and round the creatures that are in view."""

    def __init__(self, position: Position, leader: Creature, shown: OnShow) -> None:
        super().__init__(position, leader)
        seen = shown.tokens()
        others = [c for c in position.creatures.values() if c.id != leader.id and not c.has_any(OUT)]
        self._unseen = {square for each in others if each.id not in seen for square in each.squares}
        foes = {square for c in others if c.id in seen and c.is_foe(leader) for square in c.squares}
        taken = frozenset(square for each in others if each.id in seen for square in each.squares)
        self._known = position.walker(leader)._replace(blocked=frozenset(foes), taken=taken)
        self._shown = shown

    def command(self, place: bool = False) -> Move | None:
        """It follows the path that was shown, and stops short of anything unseen that stands on it."""
        squares: list[Square] = []
        for square in self.route.squares[1:] if self.route else ():
            if not self._unseen.isdisjoint(footprint(square, self.leader.size)):
                break
            squares.append(square)
        while squares and not self._known.taken.isdisjoint(footprint(squares[-1], self.leader.size)):
            squares.pop()
        return Move(((self.leader.id, squares[-1]),), via=tuple(squares[:-1])) if squares else None

    def _walker(self) -> Walker:
        return self._known

    def _route(self) -> Route | None:
        if not self._shown.knows(self.goal):
            return None
        terrain, squares = self.position.terrain, [self.leader.at]
        for stop in (*self.via, self.goal):
            if (leg := route(terrain, self._known._replace(at=squares[-1]), stop)) is None:
                return None
            squares += leg.squares[1:]
        return Route(tuple(squares), path_cost(terrain, self._known, squares))


def gathered(position: Position, creatures: Sequence[Creature], near: Square) -> dict[int, Square]:
    """Places for them all, as close to a square as they can stand."""
    return _packed(position.terrain, creatures, near, _held(position, {each.id for each in creatures}))


def _held(position: Position, leaving: Container[int]) -> set[Square]:
    staying = [
        each for each in position.creatures.values() if each.id not in leaving and not each.has_any(OUT)
    ]
    return {square for each in staying for square in each.squares}


def _packed(
    terrain: Terrain, creatures: Sequence[Creature], near: Square, taken: set[Square]
) -> dict[int, Square]:
    goals = {}
    for each in creatures:
        goals[each.id] = next(free_squares(terrain, near, each.size, taken), each.at)
        taken.update(footprint(goals[each.id], each.size))
    return goals
