"""Small delver fights for the tests."""

from tests.rules.scripted_battle import Bout, foe, hero

TRIO = ["Ann", "Bo", "Cy"]


def weapon(damage, **keys):
    return [{"name": "blade", "damage": damage, **keys}]


def duel(mira=None, goblin=None, **settings):
    """Mira and a Goblin, side by side, each with a d8 unless told otherwise."""
    armed = {"attacks": weapon("d8")}
    return Bout("delver", hero(**armed | (mira or {})), foe(**armed | (goblin or {})), **settings)


def gang(*others, **ogre):
    """Ann, Bo and Cy, with a d6, a d8 and a d10, round a fearless Ogre."""
    heroes = [
        hero(name, (2, 1 + seat), hp=10, attacks=weapon(f"d{6 + 2 * seat}")) for seat, name in enumerate(TRIO)
    ]
    return Bout("delver", *heroes, foe("Ogre", **{"hp": 30, "fearless": True} | ogre), *others)


def pool(bout, by="Mira", on="Goblin", action="attack", **fields):
    """The dice that an attack would throw."""
    return bout.odds(action, by, on, **fields).rolls[0].dice_text()


def conditions(creature):
    return {condition.name for condition in creature.conditions}
