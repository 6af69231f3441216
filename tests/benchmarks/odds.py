"""Three pooled delvers against one foe, with the STR roll: by running our rules, and by icepool."""

import icepool

from battleboard.analysis import odds
from battleboard.core import dice
from tests.benchmarks.timing import repeated
from tests.rules.scripted_battle import Bout, foe, hero

DICE = 6, 8, 10
HP, STR, ARMOUR = 3, 10, 1


def _pool(creatures):
    delvers = [
        hero(f"Delver {n}", (3, 1 + n % 3), attacks=[{"name": "blade", "damage": f"d{sides}"}])
        for n, sides in enumerate(DICE * creatures)
    ]
    bout = Bout("delver", *delvers, foe("Bandit", (2, 2), hp=HP, armour=ARMOUR, str=STR))
    act = bout.command("attack", [each["name"] for each in delvers], "Bandit")

    def work_out():
        odds._branches.cache_clear()
        dice.ways_by_total.cache_clear()
        return odds.odds(bout.rules, bout.battle, act)

    return work_out


def _by_icepool():
    """Each outcome is the damage, and whether it is critical. New dice each time have nothing cached."""
    d20, *pool = (icepool.Die(range(1, sides + 1)) for sides in (20, *DICE))

    def after(damage):
        left = STR + HP - damage
        return (damage, False) if damage <= HP else d20.map(lambda roll: (damage, roll > max(1, left)))

    return icepool.highest(*pool).map(lambda highest: max(0, highest - ARMOUR)).map(after)


def ours(creatures=1):
    return repeated(_pool(creatures))


def theirs():
    mine, outcomes = _pool(1)(), _by_icepool()
    assert mine.mean_damage == outcomes.marginals[0].mean()
    assert mine.outcomes["critical"] == outcomes.marginals[1].probability(True)
    return repeated(_by_icepool)
