"""Which steps the players watched being made. It is kept with the battle, outside its history."""

from bisect import bisect_right

from msgspec import Struct
from msgspec.structs import replace

WATCH_RECORD = "watched"
"""Its key in a battle file."""


class WatchRecord(Struct, frozen=True):
    changes: tuple[tuple[int, bool], ...] = ()
    """Each says whether the steps from that one on were watched. Of earlier steps nothing is known."""
    screen_used: bool = False
    """The curtain has been raised on this battle at least once."""

    def was_watched(self, step: int) -> bool:
        return self._state(step) is True

    def was_kept_from_players(self, step: int) -> bool:
        """A table that has never used the players' screen is taken to have followed every step."""
        return self.screen_used and self._state(step) is False

    def watched_spans(self, up_to: int) -> list[range]:
        """Return the runs of watched steps, oldest first, as far as that step."""
        return self._spans(up_to, watched=True)

    def spans_kept_from_players(self, up_to: int) -> list[range]:
        return self._spans(up_to, watched=False) if self.screen_used else []

    def _spans(self, up_to: int, watched: bool) -> list[range]:
        changes = [change for change in self.changes if change[0] <= up_to]
        stops = [*(first for first, _ in changes[1:]), up_to + 1]
        pairs = zip(changes, stops, strict=False)
        return [range(first, stop) for (first, state), stop in pairs if state == watched]

    def with_new_step(self, step: int, watched: bool) -> "WatchRecord":
        """The new step takes the place of any that had been undone."""
        earlier = tuple(change for change in self.changes if change[0] < step)
        return replace(
            self, changes=earlier if self._state(step - 1) is watched else (*earlier, (step, watched))
        )

    def with_watched(self, step: int) -> "WatchRecord":
        """Mark one step as watched, and leave all the others as they were."""
        changes = dict(self.changes) | {step: True, step + 1: self.was_watched(step + 1)}
        return replace(self, changes=tuple(sorted(changes.items())))

    def _state(self, step: int) -> bool | None:
        index = bisect_right(self.changes, (step, True))
        return self.changes[index - 1][1] if index else None
