"""Deciding whether a trick, tried just before a blow, is worth the free blow that it risks."""

from functools import cache

from msgspec.structs import replace

from battleboard.analysis.tactics.action_value import action_value, combat_profile
from battleboard.analysis.tactics.tactical_view import TacticalView, TurnProposal
from battleboard.core.actions import MELEE, Act, ActionOffer
from battleboard.core.creature import Creature
from battleboard.core.ruleset import RuleSet
from battleboard.core.tricks import Trick, TrickAction


@cache
def _trick_actions(rules: RuleSet) -> list[TrickAction]:
    return [action for action in rules.turn_actions if isinstance(action, TrickAction)]


def with_trick(view: TacticalView, proposal: TurnProposal) -> TurnProposal:
    """Add a trick to a melee attack, where its expected gain is more than its expected cost."""
    scene, act = view.scene, proposal.act
    for action in _trick_actions(scene.rules):
        if act is None or not (blow := _melee_weapon_of(view, act)):
            break
        target = next(foe for foe in (*view.adjacent, *view.foes) if foe.id == act.on[0])
        if (trick := action.trick(scene, view.me, target)) and _pays(view, blow, target, trick):
            return replace(proposal, reason=trick.reason, trick=trick)
    return proposal


def _melee_weapon_of(view: TacticalView, act: Act) -> ActionOffer | None:
    used = (offer for offer in view.weapons if (offer.action, offer.using) == (act.action, act.using))
    return next((offer for offer in used if offer.reach == MELEE), None)


def _pays(view: TacticalView, blow: ActionOffer, target: Creature, trick: Trick) -> bool:
    """Compare the best blow on the target with and without the opening, whether its own or an ally's."""
    rules, attackers = view.scene.rules, [(view.me, blow), *_allies_on(view, target)]
    opened = replace(target, conditions=(*target.conditions, trick.opening))
    before, after = (max(_harm(rules, *each, foe) for each in attackers) for foe in (target, opened))
    risk = 0.0
    if rules.can_act(view.scene, target) and (weapons := _weapons(view, target)):
        risk = _harm(rules, target, next((each for each in weapons if not each.reach), weapons[0]), view.me)
    return trick.chance * (after - before) > (1 - trick.chance) * risk


def _allies_on(view: TacticalView, target: Creature) -> list[tuple[Creature, ActionOffer]]:
    """Return each ally, with its weapon in hand, who has declared on the target or is about to strike it."""
    scene = view.scene
    declared = [scene[who] for who, on in scene.rules.declared(scene) if on == target.id]
    waiting = [ally for ally in view.allies_beside(target) if scene.is_acting(ally)]
    allies = [each for each in declared + waiting if each.side == view.me.side and not each.hidden]
    return [(ally, offer) for ally in allies for offer in _weapons(view, ally)[:1]]


def _weapons(view: TacticalView, creature: Creature) -> list[ActionOffer]:
    return list(view.scene.rules.turn_actions[0].offers(view.scene, creature))


def _harm(rules: RuleSet, attacker: Creature, weapon: ActionOffer, target: Creature) -> float:
    actor = combat_profile(rules, attacker, doing=True)
    return action_value(rules, (weapon.action, weapon.using), actor, combat_profile(rules, target)).harm
