"""Describes a map's rooms for `load` and `inspect`."""

from collections.abc import Sequence

from battleboard.core.battle import Map
from battleboard.core.sheet_fields import Record


def with_room_labels(here: Map, creatures: Sequence[Record]) -> tuple[Record, ...]:
    """Add `room` to the descriptions of a map's creatures, which are in the same order as they are."""
    labels = {room.id: room.label for room in here.rooms}
    return tuple(
        described | ({"room": labels[creature.room]} if creature.room in labels else {})
        for creature, described in zip(here.creatures, creatures, strict=True)
    )


def described_rooms(here: Map, creatures: Sequence[Record] = ()) -> tuple[Record, ...] | None:
    """Return each room with the descriptions of its creatures, or None if the map has no rooms."""
    pairs = list(zip(here.creatures, creatures, strict=True))
    rooms = tuple(
        {
            **{key: getattr(room, key) for key in ("label", "title", "read", "text", "treasure")},
            "creatures": [described for creature, described in pairs if creature.room == room.id],
            "at": list(room.at),
            "awareness": room.awareness,
            "visited": room.visited,
        }
        for room in here.rooms
    )
    return rooms or None
