"""Words the short summaries that the key's list and its entries share."""

from collections import Counter
from collections.abc import Iterable

from battleboard.analysis.room_rating import RoomRating
from battleboard.core.creature import Creature
from battleboard.qt import theme

RATING_COLOURS = {"Easy": theme.GOOD, "Risky": theme.TEXT, "Dangerous": theme.ACCENT, "Deadly": theme.DANGER}
_LONGEST_TITLE = 120


def creature_summary(creatures: Iterable[Creature]) -> str:
    kinds = Counter(creature.kind for creature in creatures)
    return ", ".join(f"{kind} ×{count}" if count > 1 else kind for kind, count in kinds.items())


def first_words(text: str) -> str:
    """Return the start of some Markdown, to stand in for a title."""
    return " ".join(text[:_LONGEST_TITLE].replace("*", "").lstrip("#>- \n").split())


def rating_sentence(rating: RoomRating, stale: bool) -> str:
    warning = " The party or the room has changed since." if stale else ""
    return f"{rating.word}: {rating.figures}.{warning}"
