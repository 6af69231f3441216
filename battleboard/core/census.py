"""An index of one map's creatures, so that a turn in a crowd need not look at them all.

A group is an integer, with one bit for each seat. So `&` and `~` narrow it, and it is listed in seat order.
"""

from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any, Self

from battleboard.core.creature import NEUTRAL, OUT, Creature
from battleboard.space.caches import remember
from battleboard.space.grid import Square

Group = int


class Census:
    """It follows moves and conditions. A change of side, size or members needs a new one."""

    def __init__(self, creatures: Mapping[int, Creature], members: Iterable[int] | None) -> None:
        self._creatures = creatures
        self._ids = tuple(creatures)
        self.seats = {who: 1 << seat for seat, who in enumerate(creatures)}
        self.everyone: Group = (1 << len(creatures)) - 1
        self.members = self.everyone if members is None else self.group(members)
        self.sides: dict[str, Group] = {}
        self.large: Group = 0
        for who, creature in creatures.items():
            self.large |= self.seats[who] * (creature.size > 1)
            self.sides[creature.side] = self.sides.get(creature.side, 0) | self.seats[who]
        self._fighters = self.members & ~self.sides.get(NEUTRAL, 0)
        self._pickers: dict[Group, itemgetter[Any]] = {}
        self._having: dict[frozenset[str], Group] = {}
        self._columns: dict[int, Group] = {}
        """Those who are in each column, or next to it. Empty until `beside` is first asked."""
        self._rows: dict[int, Group] = {}

    def copy_for(self, creatures: Mapping[int, Creature]) -> Self:
        other = object.__new__(type(self))
        other._ids, other.seats, other.sides, other.large = self._ids, self.seats, self.sides, self.large
        other.everyone, other.members, other._fighters = self.everyone, self.members, self._fighters
        other._pickers = self._pickers
        other._creatures, other._having = creatures, self._having.copy()
        other._columns, other._rows = self._columns.copy(), self._rows.copy()
        return other

    def group(self, ids: Iterable[int]) -> Group:
        group = 0
        for who in ids:
            group |= self.seats.get(who, 0)
        return group

    def listed(self, group: Group) -> list[Creature]:
        creatures = self._creatures
        if not group & (group - 1):
            return [creatures[self._ids[group.bit_length() - 1]]] if group else []
        if (pick := self._pickers.get(group)) is None:
            ids, left = [], group
            while left:
                ids.append(self._ids[(left & -left).bit_length() - 1])
                left &= left - 1
            remember(self._pickers, group, pick := itemgetter(*ids), 256)
        return list(pick(creatures))

    def opponents(self, side: str) -> Group:
        """C3: its foes in the fight who are not yet out of it."""
        return 0 if side == NEUTRAL else self._fighters & ~(self.sides.get(side, 0) | self.having(OUT))

    def sides_among(self, group: Group) -> list[str]:
        """In the order met."""
        firsts = [(some & -some, side) for side, whole in self.sides.items() if (some := whole & group)]
        return [side for _, side in sorted(firsts)]

    def having(self, conditions: frozenset[str]) -> Group:
        """Those with any of these."""
        group = self._having.get(conditions)
        if group is None:
            group = self.group(
                [who for who, each in self._creatures.items() if each.conditions and each.has_any(conditions)]
            )
            remember(self._having, conditions, group, 16)
        return group

    def beside(self, at: Square, size: int) -> Group:
        """Those on or next to a footprint, whatever the walls."""
        columns, rows, (x, y) = self._columns, self._rows, at
        if not columns:
            for creature in self._creatures.values():
                _toggle(columns, creature.at[0], creature.size, self.seats[creature.id])
                _toggle(rows, creature.at[1], creature.size, self.seats[creature.id])
        across, down = columns.get(x, 0), rows.get(y, 0)
        while size := size - 1:
            across |= columns.get(x + size, 0)
            down |= rows.get(y + size, 0)
        return across & down

    def moved(self, before: Creature, after: Creature) -> None:
        if self._columns:
            seat, size = self.seats[before.id], before.size
            for lines, old, new in zip((self._columns, self._rows), before.at, after.at, strict=True):
                if old != new:
                    _toggle(lines, old, size, seat)
                    _toggle(lines, new, size, seat)

    def conditions_changed(self, creature: Creature) -> None:
        seat, having = self.seats[creature.id], self._having
        names = [condition.name for condition in creature.conditions]
        for conditions, group in having.items():
            having[conditions] = group & ~seat if conditions.isdisjoint(names) else group | seat


def _toggle(lines: dict[int, Group], first: int, size: int, seat: Group) -> None:
    for line in range(first - 1, first + size + 1):
        lines[line] = lines.get(line, 0) ^ seat
