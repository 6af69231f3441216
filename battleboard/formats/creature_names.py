"""Comparing creatures' names, whatever their case, accents, plurals or order of words."""

import re
import unicodedata
from collections.abc import Sequence

# Each (a plural's ending, the singular's), the likeliest first.
_ENDINGS = (
    *(("men", "man"), ("mice", "mouse"), ("lves", "lf"), ("rves", "rf"), ("ieves", "ief"), ("bies", "bie")),
    *(("xies", "xie"), ("ies", "y"), ("ches", "ch"), ("shes", "sh"), ("sses", "ss"), ("xes", "x")),
    *(("ss", "ss"), ("us", "us"), ("s", ""), ("", ""), ("es", ""), ("i", "us"), ("ae", "a")),
)


def words_of(text: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", bare)) or bare.split()


def singulars(word: str) -> tuple[str, ...]:
    forms = (word.removesuffix(many) + one for many, one in _ENDINGS if word.endswith(many))
    return tuple(form for form in forms if len(form) > 2 or form == word)


def is_called(called: str, wanted: Sequence[tuple[str, ...]]) -> bool:
    """In any order, because books write `Rat, Giant`."""
    name = words_of(called)
    if len(name) != len(wanted):
        return False
    return all(any(word in forms for forms in wanted) for word in name) and all(
        any(word in forms for word in name) for forms in wanted
    )
