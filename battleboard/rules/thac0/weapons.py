"""Work out a creature's attacks: which land together, their speed and rate, and their bonuses."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from battleboard.core.dice import Dice
from battleboard.core.rolls import Mod, total
from battleboard.rules.thac0 import tables
from battleboard.rules.thac0.sheet import Sheet, Strength, Weapon, level_of
from battleboard.rules.thac0.sheet_fields import preset_weapons

_UNARMED = (Weapon("unarmed"),)
_TWO_HANDED = re.compile(r"two.handed|\b2h\b|great|halberd|pike|pole.?arm|battle.?axe|staff|glaive", re.I)
_NATURAL = re.compile(
    r"\b(claw|bite|talon|horn|hoof|hoove|beak|tail|tentacle|sting|pincer|gore|paw|wing|fang|tusk)s?\b", re.I
)


def attacks_of(sheet: Sheet) -> tuple[Weapon, ...]:
    return sheet.attacks or _UNARMED


def in_hand(sheet: Sheet, using: int | None = None) -> int:
    """Return the index `using` if the sheet has that attack, or else the index of the one last used."""
    count = len(sheet.attacks or _UNARMED)
    if using is not None and using < count:
        return using
    return sheet.in_hand if sheet.in_hand < count else 0


def chosen_weapon(sheet: Sheet, using: int) -> Weapon:
    attacks = sheet.attacks or _UNARMED
    return attacks[using if using < len(attacks) else in_hand(sheet)]


def routine(sheet: Sheet, using: int) -> Sequence[Weapon]:
    """Return the attacks that land together with this one, including itself (T14)."""
    attacks = attacks_of(sheet)
    if len(attacks) == 1:
        return attacks
    number = _routine_number(attacks[using])
    return [each for each in attacks if _routine_number(each) == number] if number else [attacks[using]]


def routine_starts(sheet: Sheet) -> list[int]:
    """Return the index of each routine's first attack, starting with the routine in hand."""
    firsts: dict[int, int] = {}
    numbers = [_routine_number(attack) or -index - 1 for index, attack in enumerate(attacks_of(sheet))]
    for index, number in enumerate(numbers):
        firsts.setdefault(number, index)
    return [firsts.pop(numbers[in_hand(sheet)]), *firsts.values()]


def _routine_number(attack: Weapon) -> int:
    if attack.routine is not None:
        return attack.routine
    return int(not attack.ranges and _is_natural(attack.name))


@lru_cache(maxsize=1024)
def _is_natural(name: str) -> bool:
    return _NATURAL.search(name) is not None


def routine_name(attacks: Sequence[Weapon]) -> str:
    names = [attack.name for attack in attacks]
    return ", ".join(n if names.count(n) == 1 else f"{n} ×{names.count(n)}" for n in dict.fromkeys(names))


def off_hand(sheet: Sheet, main: Weapon) -> Weapon | None:
    if main.ranges or main.off_hand:
        return None
    for attack in sheet.attacks:
        if attack.off_hand and not attack.ranges:
            return attack
    return None


def speed(size: int, attack: Weapon) -> int:
    """Return the speed factor. Natural weapons go by size, and each magic plus takes 1 off, down to 0
    (T4).
    """
    factor = attack.speed
    if factor is None:
        factor = preset_weapons().get(attack.name.lower(), {}).get("speed", 3 * min(size, 3))
    return max(0, factor - max(0, attack.magic))


def is_two_handed(attack: Weapon) -> bool:
    """T21: return whether it is a melee weapon that takes both hands."""
    by_name = _TWO_HANDED.search(attack.name) is not None
    return not attack.ranges and (by_name if attack.two_handed is None else attack.two_handed)


@lru_cache(maxsize=16)
def _doubled(rate: str) -> int:
    return int(Fraction(rate) * 2)


def blows_in_two_rounds(sheet: Sheet, attack: Weapon, basic: bool) -> int:
    """Return the attacks in two rounds. In melee, warriors gain with level and specialists add one (T14).

    B/X has no extra attacks for warriors or missiles (T21).
    """
    if attack.rate != "1":
        blows = _doubled(attack.rate)
        return min(2, blows) if basic and attack.ranges else blows
    if attack.ranges or basic:
        return 2
    is_warrior = sheet.calling == "warrior" or sheet.calling in tables.RACE_CLASSES
    return (tables.warrior_blows(level_of(sheet)) if is_warrior else 2) + attack.specialist


def hit_parts(sheet: Sheet, attack: Weapon, basic: bool) -> Sequence[Mod]:
    """Return the attack's bonuses to hit (T9, T13), or the typed total in their place (C2)."""
    return _hit_parts(attack, sheet.dex, sheet.strength, basic)


@lru_cache(maxsize=1024)
def _hit_parts(attack: Weapon, dex: int, strength: Strength, basic: bool) -> Sequence[Mod]:
    if attack.total_bonus is not None:
        return (Mod(attack.total_bonus, "bonus"),)
    if attack.ranges:
        ability = Mod(tables.missile_bonus(dex, basic), "Dexterity")
    else:
        ability = Mod(tables.strength(strength.score, strength.percentile, basic)[0], "Strength")
    parts = (ability, Mod(attack.magic, "magic"), Mod(int(attack.specialist), "specialist"))
    return tuple(part for part in parts if part.amount)


def damage_parts(sheet: Sheet, attack: Weapon, basic: bool, large: bool = False) -> tuple[Dice, list[Mod]]:
    """Return the damage dice and their bonuses (T13), or the typed total in their place (C2)."""
    dice, parts = _damage_parts(attack, sheet.strength, basic, large)
    return dice, list(parts)


def mean_damage(sheet: Sheet, attack: Weapon, basic: bool) -> float:
    """Return the approximate mean damage of one hit."""
    dice, parts = damage_parts(sheet, attack, basic)
    return max(1, (dice.low + dice.high) / 2 + total(parts))


@lru_cache(maxsize=1024)
def _damage_parts(attack: Weapon, score: Strength, basic: bool, large: bool) -> tuple[Dice, Sequence[Mod]]:
    if typed := attack.total_damage:
        return Dice(typed.groups), [Mod(typed.bonus, "bonus")] if typed.bonus else []
    strength = 0 if attack.ranges else tables.strength(score.score, score.percentile, basic)[1]
    parts = (Mod(strength, "Strength"), Mod(attack.magic, "magic"), Mod(2 * attack.specialist, "specialist"))
    return (large and attack.large) or attack.damage, [part for part in parts if part.amount]
