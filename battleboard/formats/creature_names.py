"""Comparing creatures' names, whatever their case, accents, plurals or order of words."""

import re
import unicodedata
from collections.abc import Sequence

from battleboard.plurals import singulars


def words_of(text: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", bare)) or bare.split()


def forms_of(text: str) -> list[tuple[str, ...]]:
    """For each word, all that it may stand for."""
    return [singulars(word) for word in words_of(text)]


def is_called(called: str, wanted: Sequence[tuple[str, ...]]) -> bool:
    """In any order, because books write `Rat, Giant`."""
    name = words_of(called)
    if len(name) != len(wanted):
        return False
    return all(any(word in forms for forms in wanted) for word in name) and all(
        any(word in forms for word in name) for forms in wanted
    )
