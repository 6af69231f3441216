"""Define the state that Delver keeps during one fight."""

from msgspec import Struct

from battleboard.core.creature import Creature
from battleboard.core.dice import Dice
from battleboard.core.map_state import MapState
from battleboard.core.rolls import Mod
from battleboard.core.scene import Scene
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.weapons import Weapon


class Blow(Struct, frozen=True, omit_defaults=True):
    """A blow is one attacker's dice against one target, fixed when the attack is declared (H2)."""

    attacker: int
    target: int
    weapon: Weapon
    dice: Dice
    edge: str = ""
    """This is "Impaired" or "Enhanced" if that is why the dice are not the weapon's own."""
    mods: tuple[Mod, ...] = ()
    score: str = ""


class State(Struct, frozen=True, omit_defaults=True):
    first: str = "party"
    """This says who opens each round: "party" or "enemy"."""
    declared: tuple[Blow, ...] = ()
    tricksters: tuple[int, ...] = ()
    """These creatures have tried a Shenanigan in this turn."""
    bystanders: tuple[int, ...] = ()
    """These creatures were out before the fight began, and so do not count as their side's losses."""
    frightened: tuple[str, ...] = ()
    """These sides have been attacked by something that they fear."""
    passed: tuple[tuple[str, str], ...] = ()
    """Each (side, breaking point) here has already been reached."""


Combatant = Creature[Sheet]
RuleMapState = MapState[Sheet, State]
RuleScene = Scene[Sheet, State]
