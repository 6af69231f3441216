"""Two ordinary fighters, and short ways to ask about them."""

from tests.rules.scripted_battle import Bout, foe, hero

SWORD = {"name": "long sword", "damage": "1d8", "speed": 5}
KNIFE = {"name": "knife", "damage": "1d4", "speed": 2}
BOW = {"name": "bow", "damage": "1d6", "speed": 7, "ranges": [4, 8, 12]}


def mira(**keys):
    return hero(**{"hp": 20, "ac": 5, "thac0": 16, "attacks": [SWORD]} | keys)


def orc(**keys):
    return foe(**{"name": "Orc", "hp": 20, "ac": 5, "thac0": 16, "attacks": [SWORD]} | keys)


def duel(hers=(), its=(), *others, **settings):
    return Bout("thac0", mira(**dict(hers)), orc(**dict(its)), *others, **settings)


def needs(bout, by="Mira", on="Orc", **fields):
    """The lowest face that hits, from the exact odds."""
    return 21 - 20 * bout.odds("attack", by, on, **fields).outcomes["hit"]


def begin(bout, *initiative):
    return bout.start().end_turn(rolls=initiative)


def order(bout):
    """Each (total, segment, names) after the intents."""
    map_state = bout.map_state
    slots = [slot for slot in map_state.fight.order if not slot.pause]
    return [(slot.label, slot.segment, *(map_state[each].name for each in slot.actors)) for slot in slots]


def points(bout, name):
    return bout[name].sheet.hp.now
