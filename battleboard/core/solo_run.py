"""The stored state of a solo run. Much of it is secret, so the window reads it only through solo/."""

from typing import Literal

from msgspec import Struct

from battleboard.space.grid import Segment, Square

RunPhase = Literal["arriving", "exploring", "meeting", "fighting", "camp", "ended"]
Difficulty = Literal["gentle", "fair", "grim"]
WRONG_PHASE_MESSAGES: dict[RunPhase, str] = {
    "arriving": "the party is still on the stairs",
    "exploring": "that cannot be done while exploring",
    "meeting": "first choose: fight, talk or run",
    "fighting": "not in the middle of a fight",
    "camp": "the party is in camp",
    "ended": "this run is over",
}


class LastDamage(Struct, frozen=True):
    """The round in which someone was last hurt, and the total of everybody's health at that time."""

    round: int = 0
    health: int = 0


class SoloRun(Struct, frozen=True, omit_defaults=True):
    seed: int
    theme: str
    goal: str
    difficulty: Difficulty = "fair"
    company: int = 4
    """This many heroes set out. Each level is stocked for that many, whoever has since died or been hired."""
    phase: RunPhase = "arriving"
    depth: int = 1
    has_goal: bool = False
    tried: tuple[Segment, ...] = ()
    """The party has found these doors to be locked."""
    trail: tuple[Square, ...] = ()
    """These are the squares of the party's last walk."""
    met: int = 0
    """This is the id of one of the monsters being met."""
    lull: LastDamage = LastDamage()
    parleys: int = 0
    """The party has talked its way out of this many fights."""
