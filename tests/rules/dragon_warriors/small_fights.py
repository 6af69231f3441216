"""Dragon Warriors fights in which nothing is rolled for the order."""

from itertools import count

from tests.rules.scripted_battle import Bout

SWORD = [{"name": "sword", "bypass": "d8", "damage": 4}]


def bout(*records, **settings):
    """They act in the order given, with 20 Health Points and a sword unless their records say otherwise."""
    usual = ({"reflexes": reflexes, "hp": 20, "attacks": SWORD} for reflexes in count(30, -1))
    return Bout(
        "dragon-warriors", *(base | record for record, base in zip(records, usual, strict=False)), **settings
    )


def needed(fight, roll=0):
    """The highest roll that passes one of the last command's throws."""
    made = fight.throws[roll]
    return made.needs.target - sum(mod.amount for mod in made.mods)
