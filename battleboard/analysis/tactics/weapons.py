"""The best blow, and the best shot, that a creature could make in this turn."""

from collections.abc import Iterator

from battleboard.analysis.tactics.footwork import can_shoot, cut_short, step_back, way_to
from battleboard.analysis.tactics.outlook import Choice, Outlook, Proposal
from battleboard.analysis.tactics.trials import goes_free
from battleboard.analysis.tactics.worth import Worth, figure, in_company, unhurt, worth
from battleboard.core.actions import Act, Offer
from battleboard.core.creature import Creature
from battleboard.space.grid import gap
from battleboard.space.movement import approach

MOST_TARGETS = 6
"""Only the nearest few foes are weighed."""
_TOKEN = 1e-4
"""A blow that can do nothing is still better than standing idle."""
_LIGHT_BEARER = 1.3


def best_blow(view: Outlook, offer: Offer) -> Choice | None:
    """With any offer that is made hand to hand. Once in melee it stays there, unless it can slip away."""
    scene, me, temperament = view.scene, view.me, view.temperament
    most = view.steps_with(Act(offer.action, (me.id,), using=offer.using))
    if most < 0:
        return None
    engaged = view.engaged
    foes = view.adjacent if engaged and not temperament.slips_away else view.foes[:MOST_TARGETS]
    ranked = []
    for foe in foes:
        walk = 0 if foe in view.adjacent else max(1, view.away(foe) - 1)
        if walk <= most:
            at = foe.at if walk else me.at
            found = worth(
                scene.rules, (offer.action, offer.using), view.figure, figure(foe), view.sight(foe, at)
            )
            score, reason = _judged(view, offer, foe, found)
            ranked.append((score / (1 + temperament.sloth * walk), foe.id, walk, reason, foe))
    ranked.sort(key=lambda each: -each[0])
    for score, _, walk, reason, foe in ranked:
        way = approach(scene.terrain, view.walker, foe.at, foe.size) if walk else None
        if walk and (way is None or way.cost > most or (view.adjacent and not goes_free(scene, me, way))):
            continue
        reason = reason or ("the only foe in reach" if len(ranked) == 1 else "the best odds in reach")
        act = Act(offer.action, (me.id,), (foe.id,), offer.using)
        return Choice(score, Proposal(me.id, way, act, reason))
    return None


def best_shot(view: Outlook, offer: Offer) -> Choice | None:
    """From where it stands, with any offer that has a range. One that takes several targets takes the best."""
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
    in_range = [foe for foe in view.foes if can_shoot(scene, me.size, me.at, offer, foe)]
    for foe in in_range[:MOST_TARGETS]:
        suggested = action.suggest(scene, Act(offer.action, (me.id,), (foe.id,), offer.using))
        chips = tuple([(chip.tag, chip.on) for chip in suggested])
        deed = offer.action, offer.using
        found = worth(scene.rules, deed, view.figure, figure(foe), view.sight(foe, me.at), chips)
        if found.harm:
            yield *_judged(view, offer, foe, found), foe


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
        return shot._replace(route=way, reason="from the dark" if unseen else "keeping its distance")
    if view.adjacent or all(each.reach for each in view.weapons):
        return shot
    way = way_to(view, [(target.at, target.size)])
    walk = way and cut_short(view, way, min(most, way.cost - 1))
    if walk and can_shoot(view.scene, me.size, walk.squares[-1], offer, target):
        return shot._replace(route=walk, reason="on the way in")
    return shot


def _judged(view: Outlook, offer: Offer, foe: Creature, found: Worth) -> tuple[float, str]:
    """The worth with what its friends and the dark add to it, and the reason where one stands out."""
    scene, score, reason = view.scene, found.harm, ""
    if offer in view.weapons:
        score += _TOKEN
        if view.allies:
            rules = scene.rules
            share = in_company(rules, (offer.action, offer.using), view.figure, unhurt(rules, foe))
            if share < 1:
                for _, target in rules.declared(scene):
                    score *= share if target == foe.id else 1
            elif share > 1 and any(_is_beside(ally, foe) and not ally.hidden for ally in view.allies):
                score, reason = score * share, "ganging up"
    if view.dark:
        if view.me.dark_vision and foe.light and foe.light.lit:
            score, reason = score * _LIGHT_BEARER, "to put out the light"
        elif not view.sight(foe, view.me.at)[1]:
            reason = "from the dark"
    if not reason and found.fells >= 0.25:
        health = scene.rules.health(foe)
        reason = "to finish off the wounded" if health.now < health.full else "the easiest to fell"
    return score, reason


def _is_beside(a: Creature, b: Creature) -> bool:
    return max(gap(a.at, a.size, b.at, b.size)) <= 1
