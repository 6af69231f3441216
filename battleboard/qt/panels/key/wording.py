"""Words the short summaries that the key's list and its entries share."""

from collections import Counter
from collections.abc import Iterable

from battleboard.core.creature import Creature

_LONGEST_TITLE = 120


def creature_summary(creatures: Iterable[Creature]) -> str:
    kinds = Counter(creature.kind for creature in creatures)
    return ", ".join(f"{kind} ×{count}" if count > 1 else kind for kind, count in kinds.items())


def first_words(text: str) -> str:
    """Return the start of some Markdown, to stand in for a title."""
    return " ".join(text[:_LONGEST_TITLE].replace("*", "").lstrip("#>- \n").split())
