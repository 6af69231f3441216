"""Who takes the GM's part: a person at the table, or the program in solo play.

Code outside `solo/` never asks whether play is solo. It asks the policy about the one thing that it needs.
"""

from typing import NamedTuple


class GmPolicy(NamedTuple):
    takes_defaults: bool = False
    """Every question for a GM gets its default answer, and no timer waits on the real clock (X8)."""
    hides_secrets: bool = False
    """The user is a player, so the main window, its paths and its log show only what the party knows."""
    enforces_rules: bool = False
    """The user may not overrule a rule, edit the battle or control anyone but the heroes."""
    plays_monsters: bool = False
    """The program takes the monsters' turns, says why, and decides when they give up."""
    runs_dungeon: bool = False
    """The program starts fights, springs traps and brings on wanderers, without being asked."""


HUMAN_GM = GmPolicy()
PROGRAM_AS_GM = GmPolicy(
    takes_defaults=True, hides_secrets=True, enforces_rules=True, plays_monsters=True, runs_dungeon=True
)
