"""What is remembered during one fight."""

from msgspec import Struct

from battleboard.core.creature import Creature
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.rules.dragon_warriors.sheet import Sheet


class Guard(Struct, frozen=True, array_like=True):
    """D5: how one defender has split its Defence in this round."""

    whole: int
    shares: dict[int, int]
    """By attacker."""
    struck: tuple[int, ...] = ()
    """Those whose share is fixed, because they have rolled against it."""
    unseen: bool = False
    """D11: it cannot see one of them."""


class State(Struct, frozen=True, omit_defaults=True):
    reflexes: dict[str, int] = {}
    """D1: what was rolled for each place in the order that has no Reflexes."""
    roll_offs: dict[str, int] = {}
    guards: dict[int, Guard] = {}
    in_hand: dict[int, int] = {}
    """The weapon that each last used, where it was not its first."""
    surprised: tuple[str, ...] = ()
    """D12: the sides that began this round surprised."""
    faced: frozenset[tuple[int, str]] = frozenset()
    """D15: each (hero, kind of hideous creature) that morale has been tested for."""
    frighted: frozenset[tuple[int, int]] = frozenset()
    """D16: each (victim, horror)."""
    gazed: tuple[int, ...] = ()
    """D19: the gazers that are done with this round. Only a battle saved in format 1 has any."""
    gaze_tests: tuple[tuple[int, int], ...] = ()
    """D19: each (gazer, foe) that has been tested in this round."""
    shaken: tuple[str, ...] = ()
    """X7: the sides that have tested morale for their losses."""


Fighter = Creature[Sheet]
Board = Position[Sheet, State]
Stage = Scene[Sheet, State]
