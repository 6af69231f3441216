"""Define the sheet, and fill its blanks from the tables (C2)."""

from msgspec import Struct

from battleboard.core.dice import Dice, die
from battleboard.core.sheet_fields import Gauge
from battleboard.rules.effects import Effect
from battleboard.rules.thac0 import tables
from battleboard.rules.thac0.hit_dice import read_hit_dice

_STEALTHY_RACES = ("elf", "elven", "halfling")


class Weapon(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """A weapon is any way to strike, such as a sword or a claw."""

    name: str
    damage: Dice = die(2)
    large: Dice | None = None
    speed: int | None = None
    magic: int = 0
    specialist: bool = False
    ranges: tuple[float, ...] = ()
    rate: str = "1"
    routine: int | None = None
    off_hand: bool = False
    effect: str = ""
    total_bonus: int | None = None
    total_damage: Dice | None = None
    damage_kind: tuple[str, ...] = ()
    two_handed: bool | None = None


class Spell(Effect, frozen=True, omit_defaults=True, cache_hash=True):
    """This is an effect of any kind (spell, potion, poison or breath), with its casting time and save
    (T16).
    """

    casting: int = 0
    save: str = ""
    save_modifier: int = 0
    hit_dice: Dice | None = None
    most_hit_dice: int = 0


class Strength(Struct, frozen=True, array_like=True):
    score: int
    percentile: int = 0


class Sheet(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    hp: Gauge = Gauge(4, 4)
    ac: int | None = None
    thac0: int | None = None
    calling: str = ""
    level: int | None = None
    hd: str = ""
    race: str = ""
    saves: tuple[int, ...] = ()
    strength: Strength = Strength(10)
    dex: int = 10
    con: int = 10
    intelligence: int = 10
    wis: int = 10
    cha: int = 10
    armour: str = "none"
    shield: bool = False
    move: float = 120.0
    morale: int | None = None
    morale_dice: str = ""
    """If this is blank, the score is for the dice of the edition being played."""
    stealthy: bool | None = None
    initiative_modifier: int = 0
    initiative: int | None = None
    attacks: tuple[Weapon, ...] = ()
    effects: tuple[Spell, ...] = ()
    in_hand: int = 0
    """This is the index of the attack last used or declared (T3)."""


def level_of(sheet: Sheet) -> int:
    """Return the level, or else the Hit Dice. With neither, it is 1 for a creature with a class, and else
    0.
    """
    if sheet.level is not None:
        return sheet.level
    return read_hit_dice(sheet.hd).level if sheet.hd else int(bool(sheet.calling))


def thac0_of(sheet: Sheet) -> int:
    if sheet.thac0 is not None:
        return sheet.thac0
    if sheet.hd and not sheet.calling:
        return tables.monster_thac0(read_hit_dice(sheet.hd).level)
    return tables.class_thac0(sheet.calling, level_of(sheet))


def ac_of(sheet: Sheet) -> int:
    return tables.ARMOUR[sheet.armour] - sheet.shield if sheet.ac is None else sheet.ac


def saves_of(sheet: Sheet) -> tuple[int, ...]:
    """Return the five saves. A monster uses the warrior's table, with Hit Dice for its level (T15)."""
    return sheet.saves or tables.saves(sheet.calling or "warrior", level_of(sheet))


def is_stealthy(sheet: Sheet) -> bool:
    """Return whether it is stealthy, as elves, halflings and thieves are unless the sheet says otherwise
    (T6).
    """
    if sheet.stealthy is not None:
        return sheet.stealthy
    words = (sheet.calling, *sheet.race.lower().split())
    return sheet.calling == "rogue" or any(word in _STEALTHY_RACES for word in words)
