"""Through whole fights, the players read nothing of a monster that they never see."""

import random
import re
from contextlib import suppress

import pytest
from msgspec.structs import replace

from battleboard.analysis.tactics import TakeTurns
from battleboard.core.commands.creatures import AdjustHealth, SetCondition
from battleboard.core.commands.fight import EndFight, EndTurn, PassTime, StartFight
from battleboard.core.commands.lights import Kindle
from battleboard.core.creature import Condition
from battleboard.errors import BadInput
from battleboard.formats.log_export import markdown
from battleboard.rules import RULE_SETS
from battleboard.rules.presets import bestiary
from battleboard.views.player_view_builder import player_view
from tests.rules.scripted_battle import Bout, foe, hero

LURKER, SIDE = "Zzyzx", "qwyjibo"
HIT_POINTS, WOUND = 7919, 613
HEROES = "Mira", "Pip"
UNSEEN_WORDING = re.compile(
    r"(Something unseen|\w+) (misses|hits|wounds) (something unseen|\w+)( for \d+|, but the armour holds)?"
    r"|\w+ takes a blow from something unseen on the shield"
    r"|Something unseen('s Shenanigan against \w+ fails| [\w ]+, and the next attack is Enhanced)"
)


def ambush(rules, monster, hidden, seed):
    """Hidden in plain light, or else beyond the torch. The decoy is in sight, and on its side."""
    lurker = monster | foe(LURKER, (4, 4) if hidden else (17, 4), side=SIDE, hidden=hidden, hp=HIT_POINTS)
    heroes = hero("Mira", (3, 3), hp=90, light=5), hero("Pip", (3, 5), hp=90)
    lurker = {key: value for key, value in lurker.items() if key != "light"}
    return Bout(
        rules, *heroes, foe("Decoy", (2, 3), side=SIDE, hp=60), lurker, darkness=not hidden, seed=seed
    )


def commands(bout, chance):
    """The others fight by the tactics, while the GM has the lurker do all that it is offered."""
    for offer in bout.offers(LURKER):
        map_state, me, victim = bout.map_state, bout[LURKER], bout[chance.choice(HEROES)]
        if others := tuple(each.id for each in map_state.acting() if each.id != me.id):
            yield TakeTurns(others)
        area = offer.area(map_state, me, victim.centre) if offer.aim == "area" else None
        if me.hidden or offer.reach:
            yield offer.act([me.id], [] if area else [victim.id if offer.aim == "foe" else me.id], area)
        yield AdjustHealth((me.id,), chance.choice([-WOUND, WOUND]))
        if bout.map_state.fight:
            yield EndTurn()
    yield AdjustHealth(bout.ids(LURKER), -2 * HIT_POINTS)
    if bout.map_state.fight:
        yield EndFight()


def monsters(rules):
    """Enough of the bestiary to offer every kind of action, and every kind of effect."""
    met = set()
    for monster in bestiary(rules).values():
        bout = Bout(rules, monster)
        (creature,) = bout.map_state.creatures.values()
        kinds = {(offer.action, offer.aim, bool(offer.reach)) for offer in bout.offers(creature.name)}
        kinds |= {(e.kind, e.condition, bool(e.damage), bool(e.healing)) for e in creature.sheet.effects}
        if creature.side != "party" and not kinds <= met:
            met |= kinds
            yield monster


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_line_names_it_or_its_weapons_or_its_numbers(rules, hidden):
    felt = 0
    for seed, monster in enumerate(monsters(rules)):
        bout = ambush(rules, monster, hidden, seed)
        theirs = {offer.label for name in (*HEROES, "Decoy") for offer in bout.offers(name)}
        arms = {offer.label for offer in bout.offers(LURKER) if not offer.menu} - theirs
        secrets = [LURKER, SIDE, monster["name"], *arms]
        lines = list(bout.start().lines)
        for command in commands(bout, random.Random(seed)):
            with suppress(BadInput):
                bout.do(command)
                if bout.map_state.party_sees(bout[LURKER]):
                    break
                lines += bout.lines
                assert LURKER not in repr(player_view(bout.rules, bout.battle, lines))
        assert LURKER in markdown("", lines)
        told = markdown("", lines, players=True)
        assert [word for word in secrets if re.search(rf"\b{re.escape(word)}\b", told, re.I)] == []
        assert not re.search(r"\b(?!100\b)\d{3,}", told)
        for line in lines:
            if LURKER in line.text and line.player_text:
                felt += 1
                assert not line.player_sums
                assert any(name in line.player_text for name in HEROES)
                assert "unseen" not in line.player_text or UNSEEN_WORDING.fullmatch(line.player_text)
    assert felt


@pytest.mark.parametrize("mover", ["Mira", LURKER])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_walking_away_does_not_give_away_a_hidden_neighbour(rules, mover):
    def told(lurker_at):
        bout = Bout(rules, hero(), foe(at=(15, 9)), foe(LURKER, lurker_at, hidden=True), size=(20, 20))
        return bout.start().until(mover).move(mover, (bout[mover].at[0], 19)).player_text

    assert told((3, 2)) == told((9, 2))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_fight_between_monsters_out_of_sight_is_not_announced(rules):
    rivals = foe("Orc", (15, 4), side="orcs", hp=4), foe("Goblin", (16, 4), hp=4)
    bout = Bout(rules, hero(), *rivals, walls=[(10, 0, 10, 12)], seed=3)
    before = player_view(bout.rules, bout.battle)
    bout.do(StartFight(among=bout.ids(["Orc", "Goblin"])))
    for _ in range(200):
        assert not bout.player_text
        if bout.map_state.fight is None:
            break
        assert replace(player_view(bout.rules, bout.battle), clock=before.clock) == before
        bout.end_turn() if bout.map_state.slot.pause else bout.do(TakeTurns())
    assert bout.battle.map.outcome.winner


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_condition_that_the_gm_made_up_is_as_secret_when_it_ends(rules):
    bout = Bout(rules, hero(), foe()).do(SetCondition((2,), Condition("a traitor", 1))).do(PassTime(600))
    assert "traitor" in bout.text
    assert "traitor" not in bout.player_text


def test_the_minutes_left_in_a_monsters_torch_are_not_told():
    bout = Bout("thac0", hero(), foe()).do(Kindle(2, "torch"))
    bout.do(PassTime(bout["Goblin"].light.seconds - 120))
    assert bout.lines[-1].player_text == "Goblin's torch is burning low"
