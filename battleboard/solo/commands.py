"""Import every module that defines solo commands, so that a stored question can be resumed."""

from battleboard.solo import (
    after_fight,
    automatic_events,
    camp,
    marching,
    oracle,
    parley,
    resting,
    run_end,
    search_and_loot,
)

__all__ = [
    "after_fight",
    "automatic_events",
    "camp",
    "marching",
    "oracle",
    "parley",
    "resting",
    "run_end",
    "search_and_loot",
]
