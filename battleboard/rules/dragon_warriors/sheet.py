"""Define the character sheet, and the scores that the rules read from it."""

from functools import lru_cache

from msgspec import Struct

from battleboard.core.dice import Dice, die
from battleboard.core.sheet_fields import Gauge
from battleboard.rules.dragon_warriors.tables import ARMOUR_FACTORS, COMMONER, PROFESSIONS, Scores
from battleboard.rules.effects import Effect


class Weapon(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str = "weapon"
    bypass: Dice = die(3)
    damage: Dice = Dice((), 2)
    ranges: tuple[float, ...] = ()
    """These are the short, medium and long ranges. A melee weapon has none."""
    poison: str | None = None
    poison_effect: str = "1d6"
    poison_rounds: int | None = None
    damage_kind: tuple[str, ...] = ()

    @property
    def numbers(self) -> str:
        return f"({self.bypass.spoken}, {self.damage})"


UNARMED = Weapon("unarmed")


class Spell(Effect, frozen=True, omit_defaults=True):
    """This is an effect of any kind, with its cost and the numbers for resisting it (D9)."""

    on_save: str = "negates"
    cost: int = 0
    magical_attack: int | None = None
    speed: int | None = None
    poison: str | None = None

    @property
    def poison_strength(self) -> str | None:
        return self.poison or ("normal" if self.kind == "poison" else None)

    @property
    def is_evaded(self) -> bool:
        """Return whether Evasion resists it, as for anything with a Speed, or an area with no Magical
        Attack.
        """
        return self.speed is not None or (bool(self.size) and self.magical_attack is None)


class Sheet(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    hp: Gauge = Gauge(4, 4)
    attack: int | None = None
    defence: int | None = None
    armour: int | None = None
    wears: str | None = None
    shield: bool = False
    attacks: tuple[Weapon, ...] = ()
    move: float = 10.0
    profession: str | None = None
    rank: int = 1
    strength: int = 10
    intelligence: int = 10
    reflexes: int | None = None
    psychic_talent: int = 10
    looks: int = 10
    race: str = ""
    evasion: int | None = None
    magical_attack: int | None = None
    magical_defence: int | None = None
    magic_points: Gauge = Gauge(0, 0)
    effects: tuple[Spell, ...] = ()
    avert: int = 0
    hideous: bool = False
    fright: Dice | None = None
    gaze: str = ""
    gaze_rounds: int | None = None

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self.attacks or (UNARMED,)

    @property
    def melee_weapon(self) -> Weapon:
        return next((weapon for weapon in self.attacks if not weapon.ranges), UNARMED)

    @property
    def armour_factor(self) -> int:
        return ARMOUR_FACTORS[self.wears or "none"] if self.armour is None else self.armour

    @property
    def scores(self) -> Scores:
        typed = self.attack, self.defence, self.magical_attack, self.magical_defence, self.evasion
        return _scores_with_defaults(typed, self.profession, self.rank)


@lru_cache(maxsize=1024)
def _scores_with_defaults(typed: tuple[int | None, ...], profession: str | None, rank: int) -> Scores:
    """Return the typed scores, with any blanks filled from the profession's table (C2)."""
    table = PROFESSIONS[profession].scores(rank) if profession in PROFESSIONS else COMMONER
    return Scores._make(usual if own is None else own for own, usual in zip(typed, table, strict=True))
