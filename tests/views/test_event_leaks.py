"""However the GM's secrets are altered, the players' events stay the same."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from battleboard import player_events as seen
from battleboard.core.commands.creatures import AdjustHealth, SetCondition
from battleboard.core.commands.fight import PassTime
from battleboard.core.commands.lights import Kindle
from battleboard.core.commands.moves import Move, ToggleDoor
from battleboard.core.creature import Condition
from battleboard.errors import BadInput
from battleboard.rules import RULE_SETS
from tests.rules.scripted_battle import Bout, foe, hero
from tests.views.dungeon import DOOR, party, rooms
from tests.views.test_leaks import secret_terrain, staged, unseen_creatures
from tests.views.test_unseen_fighters import (
    HIT_POINTS,
    LURKER,
    SIDE,
    WOUND,
    ambush,
    commands,
    monsters,
)


def skirmish_events(bout, meddle):
    """Return the players' events of a short exchange with the goblin. `meddle` also works on the unseen."""
    goblin = next(each.id for each in bout.map_state.creatures.values() if each.at == (4, 5))
    unseen = tuple(c.id for c in bout.map_state.creatures.values() if meddle and c.side != "party")
    unseen = tuple(who for who in unseen if who != goblin)
    (mira,), everyone, told = bout.ids("Mira"), (*unseen[:1], goblin, *unseen[1:]), []
    for command in (
        AdjustHealth(everyone, -2),
        AdjustHealth(everyone, 1 + 30 * meddle),
        SetCondition(everyone, Condition("prone", 1)),
        PassTime(600),
        Move(((goblin, (5, 5)),)),
        replace(bout.command("attack", "Mira"), on=(goblin,)),
        replace(bout.command("attack", "Mira"), by=(goblin,), on=(mira,)),
    ):
        bout.battle = replace(bout.battle, seed=4, throws=0)
        told += bout.do(command).step.player_events
    return told


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=12)
@given(data=st.data())
def test_what_the_party_cannot_know_changes_no_event(rules, data):
    darkness, places = data.draw(st.booleans()), ((3, 4), (5, 6))
    terrain, before, after = (data.draw(s) for s in (secret_terrain(darkness), *[unseen_creatures()] * 2))
    secret = staged(rules, terrain, places, before, after, data.draw(st.integers(30, 90)))
    goblin = next(each for each in secret.map_state.creatures.values() if each.at == (4, 5))
    secret.do(SetCondition((goblin.id,), Condition("a traitor", 2)))
    secret.apply(lambda scene: scene.update(goblin, side="cultists", notes="Carries the key"))

    expected = skirmish_events(staged(rules, rooms(darkness), places), meddle=False)
    assert {seen.SeenHurt, seen.SeenHealing, seen.SeenCondition, seen.SeenWalk} < set(map(type, expected))
    assert skirmish_events(secret, meddle=True) == expected


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_event_names_or_places_a_monster_that_is_never_seen(rules, hidden):
    felt = 0
    for seed, monster in enumerate(monsters(rules)):
        bout = ambush(rules, monster, hidden, seed)
        theirs = {offer.label for name in ("Mira", "Pip", "Decoy") for offer in bout.offers(name)}
        arms = {repr(offer.label) for offer in bout.offers(LURKER) if offer.label not in theirs}
        told = list(bout.start().step.player_events)
        for command in commands(bout, random.Random(seed)):
            with suppress(BadInput):
                if bout.do(command).map_state.party_sees(bout[LURKER]):
                    break
                told += bout.step.player_events
                read = [line for line in bout.lines if line.player_text]
                assert all((getattr(e, "line", 0) or 0) < max(1, len(read)) for e in bout.step.player_events)
        secrets = LURKER, SIDE, str(HIT_POINTS), str(WOUND), "(17, 4)", "17.5", *arms
        assert not [secret for secret in secrets if secret in repr(told)], monster["name"]
        felt += sum(getattr(each, "by", 1) is None or getattr(each, "dice", 1) == () for each in told)
    assert felt or not hidden


def test_a_walk_out_of_the_dark_starts_where_it_was_first_seen():
    walks = []
    for start in (14, 19):
        bout = Bout("thac0", hero(at=(2, 4), light=4), foe(at=(start, 4)), darkness=True)
        walks += bout.move("Goblin", (4, 4)).step.player_events
    assert walks[0] == walks[1]
    assert (walks[0].who.name, walks[0].path) == ("Goblin", ((6, 4), (5, 4), (4, 4)))


def test_a_walk_into_the_dark_ends_where_it_was_last_seen():
    bout = Bout("thac0", hero(at=(2, 4), light=4), foe(at=(4, 4)), darkness=True)
    (walk,) = bout.move("Goblin", (12, 4)).step.player_events
    assert (walk.path[-1], walk.who.ends_at) == ((6, 4), None)


def test_a_blow_shows_a_heros_die_but_no_target_number_and_no_monsters_die():
    bout = Bout("thac0", hero(hp=20), foe(hp=20))
    assert bout.act("attack", "Mira", "Goblin", rolls=[2]).step.player_events[0].roll == seen.SeenRoll(
        "d20", (2,)
    )
    assert bout.act("attack", "Goblin", "Mira", rolls=[2]).step.player_events[0].roll is None


@pytest.mark.parametrize("blinded", [False, True])
def test_a_door_swings_only_for_those_who_see_it(blinded):
    bout = party().do(SetCondition((1, 2), Condition("blinded"), blinded))
    assert [type(each) for each in bout.do(ToggleDoor(DOOR)).step.player_events] == [seen.SeenDoor] * (
        not blinded
    )


def test_a_torch_that_goes_out_is_seen_to_by_its_own_last_light():
    bout = Bout("thac0", hero(), foe(at=(9, 2)), darkness=True).do(Kindle(2, "torch")).do(PassTime(86_400))
    (light,) = bout.step.player_events
    assert (light.change, light.who.name, light.who.ends_at) == ("out", "Goblin", None)
