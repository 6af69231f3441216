"""Reading a file as the window would."""

from pathlib import Path

from battleboard.api.contents import Contents, contents_of
from battleboard.formats.reader import ImportedMap, read_file
from battleboard.rules import rule_set


def load_with_grid(path: Path, rules: str | None = None) -> Contents:
    """As `api.load`, and a bare picture is searched for its grid, which takes Qt's decoders."""
    asked = None if rules is None else rule_set(rules)
    return contents_of(path, read_file(path, asked, search=_search), asked)


def _search(imported: ImportedMap) -> ImportedMap:
    try:
        from battleboard.qt.files.map_import import with_grid_found
    except ImportError:
        # Without Qt's system libraries the first guess stands, and its warning says that it is one.
        return imported
    return with_grid_found(imported)
