"""Identifies an entry of a map's key, which is a room or a pinned note."""

from typing import NamedTuple

from battleboard.core.map_state import MapState
from battleboard.core.room import Room
from battleboard.space.grid import Point
from battleboard.space.terrain import MapNote


class NotePlace(NamedTuple):
    """A note has no id, so it is known by its place among the map's notes and its point."""

    number: int
    at: Point


KeyEntry = int | NotePlace
"""A room is known by its id."""


def place_of(map_state: MapState, note: MapNote) -> NotePlace:
    return NotePlace(map_state.terrain.notes.index(note), note.at)


def find_entry(map_state: MapState | None, entry: KeyEntry | None) -> Room | MapNote | None:
    """Return the room or note as it is now, or None if it is not on the open map."""
    if map_state is None or entry is None:
        return None
    if isinstance(entry, NotePlace):
        notes = map_state.terrain.notes[entry.number : entry.number + 1]
        return next((note for note in notes if note.at == entry.at), None)
    return next((room for room in map_state.rooms if room.id == entry), None)
