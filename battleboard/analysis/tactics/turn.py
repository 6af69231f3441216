"""Taking the turns that the tactics choose, or only proposing them."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from battleboard.analysis.tactics.choosing import best_deed, choose
from battleboard.analysis.tactics.outlook import Outlook, Proposal
from battleboard.analysis.tactics.stepping import follow
from battleboard.analysis.tactics.trials import NO_DICE, attempt_on, copy_of
from battleboard.analysis.tactics.weapons import MOST_TARGETS
from battleboard.analysis.tactics.worth import figure
from battleboard.core import turns
from battleboard.core.actions import Act, Offer
from battleboard.core.battle import Battle
from battleboard.core.command import Command
from battleboard.core.creature import PARTY, Creature
from battleboard.core.position import Position
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.walking import shift
from battleboard.errors import BadInput

_MOST_LEGS = 4
"""How often in one turn a creature may be stopped short, and think again."""


class TakeTurns(Command, frozen=True):
    """Whole turns, as the tactics choose. At a pause they only declare, and the pause stands."""

    who: tuple[int, ...] = ()
    """With nobody named, all but the party, slot after slot until a hero's turn or a pause."""

    def label(self, position: Position) -> str:
        creatures = _waiting(position, self.who)
        if len(creatures) == 1:
            return f"{creatures[0].name}'s turn"
        return f"The turns of {len(creatures)} creatures"

    def run(self, scene: Scene) -> None:
        began = scene.running_fight.round
        if not (creatures := _waiting(scene, self.who)):
            raise BadInput("it is not their turn" if self.who else "it is no monster's turn")
        take_turns(scene, creatures)
        while not self.who and scene.fight and scene.slot and not scene.slot.pause:
            if scene.fight.round > began + _a_hero_can_act(scene) or not (creatures := _waiting(scene, ())):
                return
            take_turns(scene, creatures)


def _waiting(position: Position, who: Sequence[int]) -> list[Creature]:
    return [each for each in position.acting() if (each.id in who if who else each.side != PARTY)]


def _a_hero_can_act(scene: Scene) -> bool:
    return any(each.side == PARTY and scene.rules.can_act(scene, each) for each in scene.members())


def take_turns(scene: Scene, creatures: Sequence[Creature]) -> None:
    """Each of these in the slot being played, unless its turn is gone by then, with all that follows."""
    fight = scene.running_fight
    now, pause = (fight.round, fight.turn), fight.order[fight.turn].pause
    for creature in creatures:
        if not scene.is_acting(creature):
            continue
        if pause:
            _declare(scene, scene[creature])
        else:
            _take_turn(scene, scene[creature])
            turns.end_turn(scene, creature)
            turns.settle(scene)
        if scene.fight is None or (scene.fight.round, scene.fight.turn) != now:
            break
    else:
        if pause and scene.slot:
            done = dict.fromkeys([*scene.slot.done, *(creature.id for creature in creatures)])
            scene.update_slot(done=tuple(done))
    if pause:
        turns.settle(scene)


def _take_turn(scene: Scene, me: Creature) -> None:
    view, told = _looking(scene, me), None
    for _ in range(_MOST_LEGS):
        proposal = choose(view)
        plan = proposal.act, proposal.reason
        if scene.logged and plan != told and (proposal.route or proposal.act or not view.moved):
            _give_reason(scene, proposal)
            told = plan
        arrived = proposal.route is None or follow(view, proposal.route)
        if proposal.route and (not scene.is_acting(me) or scene.spent(me).acted):
            return
        if proposal.route and scene[me].has("fleeing") and not view.me.has("fleeing"):
            arrived = False  # It has been put to flight on the way, and must think again.
        if arrived:
            break
        view = Outlook(scene, scene[me])
    else:
        return
    if act := proposal.act:
        if me.hidden and (act.area or any(me.is_foe(scene[each]) for each in act.on)):
            scene.tell("{who} comes out of hiding", who=scene.update(me, hidden=False))
        if scene.logged or scene.options.facing or not _is_plain_blow(view, act):
            act.run(scene)
        else:
            # With nobody to warn, the board's checks would only cost time.
            scene.rules.before_act(scene, scene[me])
            scene.rules.action(act.action).perform(scene, act)


def _is_plain_blow(view: Outlook, act: Act) -> bool:
    """Hand to hand with its only weapon, which the tactics choose only for a foe in reach."""
    first = view.weapons[0]
    return len(view.weapons) == 1 and not first.reach and act.action == first.action


def _looking(scene: Scene, me: Creature) -> Outlook:
    """Its outlook, once it has taken any precaution that the foes in sight call for."""
    view = Outlook(scene, me)
    if view.able and (offer := scene.rules.precaution(scene, me, lambda: view.foes)):
        offer.act((me.id,)).run(scene)
        return Outlook(scene, scene[me])
    return view


def _declare(scene: Scene, me: Creature) -> None:
    if proposal := _declaration(scene, me):
        assert proposal.act is not None
        _give_reason(scene, proposal, aloud=False)
        proposal.act.run(scene)


def _declaration(scene: Scene, me: Creature) -> Proposal | None:
    """T3: only a spell or a change of weapon is worth declaring. The hidden keep their counsel."""
    offers: list[Offer] = []
    for action in scene.rules.deeds:
        offers += action.offers(scene, me)
    if len(offers) < 2 or me.hidden or me.has("fleeing"):
        return None
    if not any(offer.aim != "ally" or offer.reach for offer in offers[1:]):
        return None  # Help by hand is best left until it is seen who needs it.
    proposal = best_deed(Outlook(scene, me), declaring=True)
    if proposal is None or (act := proposal.act) is None:
        return None
    if (act.action, act.using) == (offers[0].action, offers[0].using):
        return None
    needs_a_walk = proposal.route is not None and (own := act.offer(scene, me)) and own.reach
    if needs_a_walk or not scene.rules.action(act.action).only_declared(scene, act):
        return None
    return replace(proposal, route=None)


def propose(rules: RuleSet, battle: Battle, who: Sequence[int] = ()) -> list[Proposal]:
    """The turns that `TakeTurns` would begin with, each as if no die before it had changed anything."""
    return [proposal for proposal in proposing(rules, battle, who) if proposal]


def proposing(rules: RuleSet, battle: Battle, who: Sequence[int] = ()) -> Iterator[Proposal | None]:
    """The same, in short spells of work. None ends a spell that has no proposal to show for it."""
    scene = Scene(rules, battle, NO_DICE, logged=False)
    pause = scene.slot and scene.slot.pause
    weighed = set()
    for creature in _waiting(scene, who):
        if (doer := figure(rules, creature, doing=True)) not in weighed:
            weighed.add(doer)
            yield from _weigh_ahead(copy_of(scene), scene[creature])
        if pause:
            yield _declaration(scene, creature)
            continue
        yield (proposal := choose(_looking(scene, scene[creature])))
        if proposal.route:
            shift(scene, scene[creature], proposal.route)
        # An act that needs no dice yet, such as joining a pool, is there for the next to reckon with.
        if proposal.act and not attempt_on(after := copy_of(scene), proposal.act.run):
            scene = after


def _weigh_ahead(copy: Scene, me: Creature) -> Iterator[None]:
    """Fill the cache of odds a foe at a time: a great caster's are thousands of runs of the rules."""
    for foe in Outlook(copy, me).foes[:MOST_TARGETS]:
        best_deed(Outlook(copy, me, [foe]), declaring=True)
        yield None


def _wording(position: Position, proposal: Proposal) -> tuple[str, dict[str, Any]]:
    """What it does, as a template with its parts: `{who} goes for {target}`."""
    me, act = position[proposal.creature], proposal.act
    if act is None:
        return "{who} moves" if proposal.route else "{who} holds", {"who": me}
    offer = act.offer(position, me)
    parts: dict[str, Any] = {"who": me, "what": offer.label if offer else act.action}
    if len(act.on) != 1 or act.on == act.by:
        return "{who} chooses {what}", parts
    target = parts["target"] = position[act.on[0]]
    return "{who} goes for {target}" if me.is_foe(target) else "{who} sees to {target}", parts


def _give_reason(scene: Scene, proposal: Proposal, aloud: bool = True) -> None:
    if scene.logged:
        template, parts = _wording(scene, proposal)
        say = scene.tell if scene.battle.solo and aloud else scene.note
        say(template + ": {reason}", "quiet", reason=proposal.reason, **parts)
