"""Read and write an encounter file's `[[handout]]` tables."""

from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from battleboard import limits
from battleboard.core.commands.handouts import add_handout
from battleboard.core.handout import Handout
from battleboard.core.scene import Scene
from battleboard.core.sheet_fields import Record, TextField, read_record
from battleboard.errors import error_location
from battleboard.formats.encounter.lenient_toml import checked_table, repeated_tables

_FIELDS = (TextField("title", ""), TextField("text", ""), TextField("picture", ""))


def add_handouts(scene: Scene, tables: object, keep_picture: Callable[[str], str]) -> None:
    """Add the handouts to the battle. `keep_picture` reads the file of that name, and returns its digest."""
    for number, table in enumerate(repeated_tables(tables, "handouts", limits.HANDOUTS), start=1):
        with error_location(f"handout {number}"):
            values = read_record(_FIELDS, checked_table(table, [each.key for each in _FIELDS]), scene.scale)
            name = values.get("picture", "")
            with error_location(f"picture: {name}"):
                picture = name and keep_picture(name)
            add_handout(scene, values.get("title", PurePosixPath(name).stem), values.get("text", ""), picture)


def handout_table(handout: Handout, files: Mapping[str, str]) -> Record:
    content = {"picture": files[handout.picture]} if handout.picture else {"text": handout.text}
    return {"title": handout.title} | content
