"""Picking out the events that have not been played yet, while a command waits for real dice.

Such a command is run again from its start after each answer, so its earlier events come again each time.
"""

from collections import Counter
from collections.abc import Sequence

from battleboard.player_events import PlayerEvent, SeenCreature, SeenPoolDie

_SETTLED_LATER = ("roll", "line")


def unshown(events: Sequence[PlayerEvent], shown: Sequence[PlayerEvent]) -> list[PlayerEvent]:
    left, new = Counter(map(_identity, shown)), []
    for event in events:
        left[identity := _identity(event)] -= 1
        if left[identity] < 0:
            new.append(event)
    return new


def _identity(event: PlayerEvent) -> tuple[object, ...]:
    """Return what stays the same about an event as its command goes on. Names and last squares may not."""
    fields = (getattr(event, name) for name in event.__struct_fields__ if name not in _SETTLED_LATER)
    return type(event), *map(_plain, fields)


def _plain(value: object) -> object:
    match value:
        case SeenCreature():
            return value.at
        case SeenPoolDie():
            return value.by.at
        case tuple():
            return tuple(map(_plain, value))
    return value
