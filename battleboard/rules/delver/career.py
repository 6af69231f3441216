"""Gaining a level, and how strong a creature is, for a solo run (X5)."""

from battleboard.core.dice import D6, ways_highest
from battleboard.core.fields import Gauge
from battleboard.rules.delver.state import Fighter, Stage
from battleboard.rules.delver.weapons import UNARMED, pool_of

_ORDINARY_FIGHTER = (4 + 11 / 3) * 1.3 * 4.5
"""4 HP, 11 STR, Armour 1 and a d8, reckoned as `threat` does."""


def advance(scene: Stage, creature: Fighter) -> None:
    """X5: a level brings d6 HP."""
    level, hp = scene[creature].sheet.level, scene[creature].sheet.hp
    gain = scene.roll(D6, by=creature, why="HP")
    scene.update_sheet(creature, level=level + 1, hp=Gauge(hp.now + gain, hp.full + gain))
    scene.tell("{who} reaches level {level}, and gains {gain} HP", who=creature, level=level + 1, gain=gain)


def threat(creature: Fighter) -> float:
    """From what it can take and what it deals, flattened because pools blunt the strong."""
    sheet = creature.sheet
    spreads = [ways_highest(pool_of(weapon.dice(sheet.training))) for weapon in sheet.attacks or (UNARMED,)]
    deals = max(sum(face * ways for face, ways in each.items()) / sum(each.values()) for each in spreads)
    takes = (sheet.hp.full + sheet.strength.full / 3) * 1.3 ** min(sheet.protection, 6)
    size = 3 if sheet.detachment else 1.5 if any(weapon.blast for weapon in sheet.attacks) else 1
    return float((max(deals, 1) * max(takes, 1) * size / _ORDINARY_FIGHTER) ** 0.7)
