"""Finding the best melee attack and the best shot that a creature could make in this turn."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from battleboard.analysis.tactics.action_value import (
    IN_PLAIN_SIGHT,
    ActionValue,
    action_value,
    combat_profile,
    second_attacker_share,
)
from battleboard.analysis.tactics.dry_run import can_leave_freely
from battleboard.analysis.tactics.positioning import can_shoot, cut_short, step_back, way_to
from battleboard.analysis.tactics.tactical_view import ScoredProposal, TacticalView, TurnProposal
from battleboard.core.actions import Act, ActionOffer
from battleboard.core.creature import Creature

MOST_TARGETS = 6
"""Only this many of the nearest foes are considered."""
_LEAST_SCORE = 1e-4
"""Every weapon attack scores at least this, since a useless blow is better than standing idle."""
_LIGHT_BEARER = 1.3
_ALREADY_ROLLED = 1e6
"""A creature whose die is on the table keeps its target if it can, however the earlier blows fell."""


def best_blow(view: TacticalView, offer: ActionOffer) -> ScoredProposal | None:
    """Return the best use of a melee offer. The creature leaves melee only if it can do so safely."""
    scene, me, action_key = view.scene, view.me, (offer.action, offer.using)
    held = view.engaged and not view.temperament.slips_away
    most = 0 if held and not view.moved else view.steps_with(Act(offer.action, (me.id,), (), offer.using))
    if most < 0:
        return None
    foes = view.adjacent if held else view.foes[:MOST_TARGETS]
    if held and len(foes) == 1 and view.melee_only:
        # With one weapon and one foe, no odds are needed.
        act = Act(offer.action, (me.id,), (foes[0].id,), offer.using)
        return ScoredProposal(1, TurnProposal(me.id, None, act, "the only foe in reach"))
    ranked, actor, walk_penalty, is_weapon = (
        [],
        view.profile,
        view.temperament.walk_penalty,
        offer in view.weapons,
    )
    for foe in foes:
        walk = 0 if held or foe in view.adjacent else max(1, view.squares_to(foe) - 1)
        if walk <= most:
            sight = view.sight(foe, foe.at if walk else me.at) if view.dark else IN_PLAIN_SIGHT
            score, reason = _adjusted_score(
                view,
                foe,
                action_value(scene.rules, action_key, actor, combat_profile(scene.rules, foe), sight),
                is_weapon,
            )
            ranked.append((-score / (1 + walk_penalty * walk), walk, foe.id, reason))
    for cost, walk, target, reason in sorted(ranked):
        way = view.paths.approach(scene[target].at, scene[target].size, most) if walk else None
        if walk and (way is None or (view.adjacent and not can_leave_freely(scene, me, way))):
            continue
        reason = reason or ("the only foe in reach" if len(ranked) == 1 else "the best odds in reach")
        return ScoredProposal(
            -cost, TurnProposal(me.id, way, Act(offer.action, (me.id,), (target,), offer.using), reason)
        )
    return None


def best_shot(view: TacticalView, offer: ActionOffer) -> ScoredProposal | None:
    """Return the best use of a ranged offer without moving. One with several targets takes the best few."""
    me = view.me
    if view.steps_with(Act(offer.action, (me.id,), using=offer.using)) < 0:
        return None
    ranked = sorted(_shots(view, offer), key=lambda each: -each[0])[: offer.targets]
    if not ranked:
        return None
    score = 0.0
    for each in ranked:
        score += each[0]
    act = Act(offer.action, (me.id,), tuple(foe.id for _, _, foe in ranked), offer.using)
    return ScoredProposal(score, TurnProposal(me.id, None, act, ranked[0][1] or "the best odds in range"))


def _shots(view: TacticalView, offer: ActionOffer) -> Iterator[tuple[float, str, Creature]]:
    scene, me, action = view.scene, view.me, view.scene.rules.action(offer.action)
    in_range = (foe for foe in view.foes if can_shoot(scene, me.size, me.at, offer, foe))
    for foe in islice(in_range, MOST_TARGETS):
        suggested = action.suggest(scene, Act(offer.action, (me.id,), (foe.id,), offer.using))
        chips = tuple([(chip.tag, chip.on) for chip in suggested])
        action_key = offer.action, offer.using
        found = action_value(
            scene.rules,
            action_key,
            view.profile,
            combat_profile(scene.rules, foe),
            view.sight(foe, me.at),
            chips,
        )
        if found.harm:
            yield *_adjusted_score(view, foe, found, offer in view.weapons), foe


def with_positioning(view: TacticalView, offer: ActionOffer, shot: TurnProposal) -> TurnProposal:
    """Add a move before a shot: back for those who keep their distance, forward for those who like melee."""
    assert shot.act is not None
    me, target, most = view.me, view.scene[shot.act.on[0]], view.steps_with(shot.act)
    if len(shot.act.on) > 1:
        return shot
    if view.temperament.keeps_back or view.temperament.lurks:
        if not (way := step_back(view, offer, target, most)):
            return shot
        unseen = not view.sight(target, way.squares[-1])[1]
        return replace(shot, route=way, reason="from the dark" if unseen else "keeping its distance")
    if view.adjacent or all(each.reach for each in view.weapons):
        return shot
    way = way_to(view, [(target.at, target.size)])
    walk = way and cut_short(view, way, min(most, way.cost - 1))
    if walk and can_shoot(view.scene, me.size, walk.squares[-1], offer, target):
        return replace(shot, route=walk, reason="on the way in")
    return shot


def _adjusted_score(
    view: TacticalView, foe: Creature, found: ActionValue, is_weapon: bool
) -> tuple[float, str]:
    """Return the score, adjusted for allies and darkness, and the main reason for it if there is one."""
    score, reason = found.harm + _LEAST_SCORE * is_weapon, ""
    company = second_attacker_share(view.scene.rules) if is_weapon else 1
    if company < 1:
        for _ in range(view.targeted.count(foe.id)):
            score *= company
    elif company > 1 and any(not ally.hidden for ally in view.allies_beside(foe)):
        score, reason = score * company, "ganging up"
    if view.dark:
        if view.me.dark_vision and foe.light and foe.light.lit:
            score, reason = score * _LIGHT_BEARER, "to put out the light"
        elif not view.sight(foe, view.me.at)[1]:
            reason = "from the dark"
    if not reason and found.fells >= 0.25:
        reason = "to finish off the wounded" if found.wounded else "the easiest to fell"
    if view.scene.logged and is_weapon and foe.id == view.target_rolled_for:
        score *= _ALREADY_ROLLED
    return score, reason
