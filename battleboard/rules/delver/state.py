"""What is remembered during one fight."""

from msgspec import Struct

from battleboard.core.creature import Creature
from battleboard.core.dice import Dice
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.core.throws import Mod
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.weapons import Weapon


class Blow(Struct, frozen=True, omit_defaults=True):
    """One attacker's dice against one target, fixed when the attack is declared (H2)."""

    attacker: int
    target: int
    weapon: Weapon
    dice: Dice
    edge: str = ""
    """The word Impaired or Enhanced, where that is why the dice are not the weapon's."""
    mods: tuple[Mod, ...] = ()
    score: str = ""


class State(Struct, frozen=True, omit_defaults=True):
    first: str = "party"
    """Who opens each round: "party" or "enemy"."""
    declared: tuple[Blow, ...] = ()
    tricksters: tuple[int, ...] = ()
    """Those who have tried a Shenanigan in this turn."""
    bystanders: tuple[int, ...] = ()
    """Those who were out before it began, and so are nobody's losses."""
    frightened: tuple[str, ...] = ()
    """The sides that have been attacked by something that they fear."""
    passed: tuple[tuple[str, str], ...] = ()
    """Each (side, breaking point) that has come up."""


Fighter = Creature[Sheet]
Board = Position[Sheet, State]
Stage = Scene[Sheet, State]
