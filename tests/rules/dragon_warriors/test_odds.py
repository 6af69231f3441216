"""The odds come from the rule code; icepool works them out again from the rules' text."""

import icepool
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from tests.rules.dragon_warriors.small_fights import bout
from tests.rules.scripted_battle import foe, hero

scores = st.integers(0, 24)


@given(
    scores,
    scores,
    st.integers(0, 9),
    st.booleans(),
    st.sampled_from([(1, 4), (2, 4), (1, 10)]),
    st.booleans(),
)
def test_blows(attack, defence, armour, shield, bypass, dark):
    weapon = {"name": "blade", "bypass": "{}d{}".format(*bypass), "damage": 5}
    fight = bout(
        hero(attack=attack, attacks=[weapon]),
        foe(defence=defence, armour=armour, shield=shield),
        darkness=dark,
    )
    most = attack - 4 * dark - max(0, defence - 8 * dark)

    def damage(roll, die, block):
        through = roll == 1 or (roll <= most and roll < 20 and die > armour)
        return 5 if through and not (shield and block == 1) else 0

    spread = icepool.map(damage, d(20), bypass[0] @ d(bypass[1]), d(6))
    assert fight.odds("attack", "Mira", "Goblin").damage == {n: spread.probability(n) for n in spread}


@given(st.integers(0, 13), scores, scores, scores, st.sampled_from([6, 8, 12, 20]))
def test_morale_and_fright(rank, strength, intelligence, attack, sides):
    fight = bout(hero(rank=rank, str=strength, int=intelligence), foe(attack=attack, fright=f"d{sides}"))
    flees = d(20) > rank + strength + intelligence - attack
    assert fight.odds("morale", "Goblin", "Mira").outcomes["flee"] == flees.probability(True)
    dies = d(sides) - rank >= 2 @ d(10)
    assert fight.odds("fright", "Goblin", "Mira").outcomes["dead"] == dies.probability(True)


@given(scores, scores)
def test_bolts(speed, evasion):
    bolt = {"name": "bolt", "damage": "2d4", "speed": speed + 1, "range": 9}
    fight = bout(hero(effects=[bolt]), foe(evasion=evasion))
    spread = (2 @ d(10) + evasion >= speed + 1).if_else(0, 2 @ d(4))
    assert fight.odds("effect", "Mira", "Goblin").damage == {n: spread.probability(n) for n in spread}
