"""Commands for pinned notes that are not rooms, which imported maps and older battles have."""

from msgspec.structs import replace

from battleboard import limits
from battleboard.core.command import Command, InterruptingCommand
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.dungeon.rooms import add_room, adopt_creatures
from battleboard.errors import BadInput
from battleboard.space.grid import square_at
from battleboard.space.terrain import MapNote


def _note(map_state: MapState, index: int) -> MapNote:
    if not 0 <= index < len(map_state.terrain.notes):
        raise BadInput("that note is no longer on this map")
    return map_state.terrain.notes[index]


def _replace_note(scene: Scene, index: int, *fresh: MapNote) -> None:
    notes = scene.terrain.notes
    scene.update_terrain(notes=(*notes[:index], *fresh, *notes[index + 1 :]))


class EditNote(InterruptingCommand, frozen=True):
    """Change a note, given its place among the map's notes. A field that is None is left as it is."""

    index: int
    number: str | None = None
    """This is its label."""
    text: str | None = None

    def label(self, map_state: MapState) -> str:
        return "Change a note"

    def run(self, scene: Scene) -> None:
        note = _note(scene, self.index)
        for field, given, most in (
            ("label", self.number, limits.ROOM_LABEL),
            ("text", self.text, limits.ROOM_TEXT),
        ):
            if given is not None:
                if len(given) > most:
                    raise BadInput(f"a note's {field} holds at most {most:,} characters")
                note = replace(note, **{field: given})
        _replace_note(scene, self.index, note)


class RemoveNote(Command, frozen=True):
    index: int

    def label(self, map_state: MapState) -> str:
        return "Remove a note"

    def run(self, scene: Scene) -> None:
        _note(scene, self.index)
        _replace_note(scene, self.index)


class MakeNoteARoom(Command, frozen=True):
    """Turn a note into the room that it is pinned in. Its text becomes the text for the GM."""

    index: int

    def label(self, map_state: MapState) -> str:
        return "Make a note a room"

    def run(self, scene: Scene) -> None:
        note = _note(scene, self.index)
        _replace_note(scene, self.index)
        room = add_room(scene, square_at(note.at), label=note.label, text=note.text)
        adopt_creatures(scene, room)
        scene.note("Added {room}", "quiet", room=room.name)
