"""Fights played to their end through the main window, by mouse and keys alone."""

import random

import pytest

from battleboard.core.creature import BEATEN
from battleboard.core.rolls import Roll
from battleboard.qt.controller import RulesController
from battleboard.rules import RULE_SETS, rule_set
from tests.qt.gm_driver import Gm


def take_a_turn(gm, chance):
    """Answer what is asked, with a real die where one is wanted; or else go for the nearest foe."""
    map_state = gm.map_state
    if isinstance(roll := gm.question, Roll):
        gm.type(" ".join(str(chance.randint(1, sides)) for dice in roll.pool for sides in dice.sides))
    elif gm.question:
        gm.press("Return")
    elif map_state.slot.pause or map_state.acting()[0].has_any(BEATEN):
        gm.press("Space")
    else:
        actor = map_state.acting()[0]
        foes = [foe for foe in map_state.foes_of(actor) if not foe.has_any(BEATEN)]
        steps = gm.steps
        if foes:
            foe = min(foes, key=lambda foe: map_state.distance(actor, foe))
            gm.click(foe.name)
        if gm.steps == steps and not gm.question:
            gm.press("Space")


def fight_to_the_end(gm):
    chance = random.Random(1)
    for _ in range(600):
        if gm.map_state.fight is None and not gm.question:
            return gm.map_state.battle.map.outcome
        take_a_turn(gm, chance)
    raise AssertionError("the fight did not end")


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("key", RULE_SETS)
def test_the_sample_is_fought_to_its_end(gm, key, real_dice):
    gm.push(f"Sample fight: {rule_set(key).title}")
    if real_dice:
        gm.command("real dice for party")
    assert gm.map_state.battle.real_dice == (("party",) if real_dice else ())
    gm.push("Start fight")
    outcome = fight_to_the_end(gm)
    losers = [each for each in gm.map_state.creatures.values() if each.side != outcome.winner]
    assert outcome.winner in ("party", "foes")
    assert losers and all(each.has_any(BEATEN) for each in losers)
    assert f"in round {outcome.rounds}" in gm.log


def test_an_evening_in_the_lichs_tomb(gm, qtbot, samples):
    gm.drop(samples / "uvtt" / "lich_tomb_webp.dd2vtt")
    assert "168 walls, 5 doors, 2 lights" in gm.news
    gm.press("A")
    gm.type("party")
    gm.click((28, 11))
    gm.type("6 goblins")
    gm.click((23, 11))
    gm.press("D")
    goblins = gm.map_state.side("foes")
    assert (len(gm.map_state.side("party")), len(goblins), gm.terrain.darkness) == (4, 6, True)
    assert not any(map(gm.map_state.party_sees, goblins))

    gm.click((26.0, 11.0))
    assert [door.open for door in gm.terrain.doors].count(True) == 1
    gm.press("Space")
    gm.push("Reveal them all")
    fight_to_the_end(gm)
    ended = gm.map_state.battle
    gm.ctrl("Z")
    assert gm.map_state.fight is not None

    # A kill runs none of the window's own closing.
    undone = gm.map_state.battle
    gm.controller.game.close()
    gm.controller.game = None
    again = Gm(qtbot, RulesController())
    again.main.opener.resume()
    again.settle()
    assert again.map_state.battle == undone
    again.ctrl("Y")
    assert again.map_state.battle == ended
