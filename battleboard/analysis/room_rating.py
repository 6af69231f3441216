"""Rating a room in a few words, from a short forecast of the party against its creatures."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from battleboard.analysis.forecast import ForecastTally, margin
from battleboard.core.creature import OUT_OF_FIGHT, PARTY, Creature
from battleboard.core.map_state import MapState

RATING_FIGHTS = 200
_WORDS = (
    # Each has the least share of fights won, and the most heroes who fall in an average fight.
    ("Easy", 0.95, 0.25),
    ("Risky", 0.8, float("inf")),
    ("Dangerous", 0.5, float("inf")),
    ("Deadly", 0.0, float("inf")),
)


class RoomRating(NamedTuple):
    word: str
    brief: str
    """This is the word with the chance of winning, to fit in a list."""
    figures: str


def rating_of(tally: ForecastTally) -> RoomRating:
    if tally.obstacle:
        return RoomRating("Not rated", "Not rated", tally.obstacle)
    won, fallen = tally.wins[PARTY] / tally.fights, tally.falls.total() / tally.fights
    word = next(word for word, least, most in _WORDS if won >= least and fallen <= most)
    error = 100 * margin(tally.wins[PARTY], tally.fights)
    figures = (
        f"the party wins {won:.0%} ±{error:.0f} of {tally.fights:,} fights, and on average "
        f"{fallen:.1f} heroes fall, in {tally.mean_rounds:.1f} rounds"
    )
    return RoomRating(word, f"{word}, {won:.0%}", figures)


def defenders(map_state: MapState) -> dict[int, list[Creature]]:
    """Return, by room id, the creatures that could fight the party. A room with none is left out."""
    found, rooms = defaultdict(list), {room.id for room in map_state.rooms}
    for each in map_state.creatures.values():
        if each.room in rooms and each.side != PARTY and not each.has_any(OUT_OF_FIGHT):
            found[each.room].append(each)
    return dict(found)


def rating_inputs(map_state: MapState) -> dict[int, object]:
    """Return, for each room that can be rated, a value that changes when its rating is out of date."""
    battle = map_state.battle
    party = _strengths(each for level in battle.maps for each in level.creatures if each.side == PARTY)
    shared = party, battle.options, map_state.terrain.darkness
    return {room: (shared, _strengths(creatures)) for room, creatures in defenders(map_state).items()}


def _strengths(creatures: Iterable[Creature]) -> list[Creature]:
    """Leave out what changes as the party merely walks about, such as squares and a torch's minutes."""
    return [
        replace(
            each,
            at=(0, 0),
            facing=(0, 1),
            hidden=False,
            known_as="",
            notes="",
            mood=None,
            coins=(),
            xp=None,
            light=each.light and replace(each.light, seconds=None),
        )
        for each in creatures
    ]
