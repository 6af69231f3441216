"""Reading a file as the window would."""

from contextlib import suppress
from pathlib import Path

from battleboard.api import Contents, contents_of
from battleboard.errors import located
from battleboard.formats.reader import ImportedMap, read_file
from battleboard.rules import rule_set


def load_with_grid(path: Path, rules: str | None = None) -> Contents:
    """As `api.load`, and a bare picture is searched for its grid, which takes Qt's decoders."""
    asked = None if rules is None else rule_set(rules)
    found = read_file(path, asked)
    if isinstance(found, ImportedMap) and found.grid_guessed:
        # Without Qt's system libraries the first guess stands, and its warning says that it is one.
        with suppress(ImportError), located(path):
            from battleboard.qt.map_import import with_grid_found

            found = with_grid_found(found)
    return contents_of(path, found, asked)
