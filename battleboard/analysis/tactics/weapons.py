"""The best blow, and the best shot, that a creature could make in this turn."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from battleboard.analysis.tactics.footwork import can_shoot, cut_short, step_back, way_to
from battleboard.analysis.tactics.outlook import Choice, Outlook, Proposal
from battleboard.analysis.tactics.trials import goes_free
from battleboard.analysis.tactics.worth import IN_PLAIN_SIGHT, Worth, figure, in_company, worth
from battleboard.core.actions import Act, Offer
from battleboard.core.creature import Creature

MOST_TARGETS = 6
"""Only the nearest few foes are weighed."""
_TOKEN = 1e-4
"""A blow that can do nothing is still better than standing idle."""
_LIGHT_BEARER = 1.3


def best_blow(view: Outlook, offer: Offer) -> Choice | None:
    """With any offer that is made hand to hand. It leaves melee only where the rules let it go free."""
    scene, me, deed = view.scene, view.me, (offer.action, offer.using)
    held = view.engaged and not view.temperament.slips_away
    most = 0 if held and not view.moved else view.steps_with(Act(offer.action, (me.id,), (), offer.using))
    if most < 0:
        return None
    foes = view.adjacent if held else view.foes[:MOST_TARGETS]
    if held and len(foes) == 1 and view.only_brawls:
        # With nothing to choose between, there is nothing to weigh.
        act = Act(offer.action, (me.id,), (foes[0].id,), offer.using)
        return Choice(1, Proposal(me.id, None, act, "the only foe in reach"))
    ranked, doer, sloth, is_weapon = [], view.figure, view.temperament.sloth, offer in view.weapons
    for foe in foes:
        walk = 0 if held or foe in view.adjacent else max(1, view.away(foe) - 1)
        if walk <= most:
            sight = view.sight(foe, foe.at if walk else me.at) if view.dark else IN_PLAIN_SIGHT
            score, reason = _judged(
                view, foe, worth(scene.rules, deed, doer, figure(scene.rules, foe), sight), is_weapon
            )
            ranked.append((-score / (1 + sloth * walk), walk, foe.id, reason))
    for cost, walk, target, reason in sorted(ranked):
        way = view.paths.approach(scene[target].at, scene[target].size, most) if walk else None
        if walk and (way is None or (view.adjacent and not goes_free(scene, me, way))):
            continue
        reason = reason or ("the only foe in reach" if len(ranked) == 1 else "the best odds in reach")
        return Choice(
            -cost, Proposal(me.id, way, Act(offer.action, (me.id,), (target,), offer.using), reason)
        )
    return None


def best_shot(view: Outlook, offer: Offer) -> Choice | None:
    """From where it stands, with any offer that has a range. One for several targets takes the best."""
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
    return Choice(score, Proposal(me.id, None, act, ranked[0][1] or "the best odds in range"))


def _shots(view: Outlook, offer: Offer) -> Iterator[tuple[float, str, Creature]]:
    scene, me, action = view.scene, view.me, view.scene.rules.action(offer.action)
    in_range = (foe for foe in view.foes if can_shoot(scene, me.size, me.at, offer, foe))
    for foe in islice(in_range, MOST_TARGETS):
        suggested = action.suggest(scene, Act(offer.action, (me.id,), (foe.id,), offer.using))
        chips = tuple([(chip.tag, chip.on) for chip in suggested])
        deed = offer.action, offer.using
        found = worth(scene.rules, deed, view.figure, figure(scene.rules, foe), view.sight(foe, me.at), chips)
        if found.harm:
            yield *_judged(view, foe, found, offer in view.weapons), foe


def with_footwork(view: Outlook, offer: Offer, shot: Proposal) -> Proposal:
    """Before they shoot, those who keep back give ground, and those who would rather be in melee gain it."""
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


def _judged(view: Outlook, foe: Creature, found: Worth, is_weapon: bool) -> tuple[float, str]:
    """The worth with what its friends and the dark add to it, and the reason where one stands out."""
    score, reason = found.harm + _TOKEN * is_weapon, ""
    company = in_company(view.scene.rules) if is_weapon else 1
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
    return score, reason
