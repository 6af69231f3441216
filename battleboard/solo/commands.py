"""Every module with commands of a solo run, so that a stored question can be taken up again."""

from battleboard.solo import aftermath, camp, ending, finding, marching, meetings, oracle, proceeding, resting

__all__ = [
    "aftermath",
    "camp",
    "ending",
    "finding",
    "marching",
    "meetings",
    "oracle",
    "proceeding",
    "resting",
]
