"""One creature's choice for its turn: the offer that is worth most, or else the walk that leads to one."""

from msgspec.structs import replace

from battleboard.analysis.tactics import footwork
from battleboard.analysis.tactics.outlook import Outlook, Proposal
from battleboard.analysis.tactics.powers import best_use
from battleboard.analysis.tactics.trials import copy_of, is_lawful
from battleboard.analysis.tactics.weapons import best_blow, best_shot, with_footwork
from battleboard.analysis.tactics.worth import patient, worth
from battleboard.core.actions import BLAST, MELEE, Offer
from battleboard.space.movement import Route

_PATIENCE = 3
"""The rounds for which a lurker will wait for its prey to come near."""


def choose(view: Outlook) -> Proposal:
    if view.me.has("fleeing"):
        return _flee(view)
    if deed := best_deed(view):
        return _sparing_friends(view, deed)
    if not view.steps_left or view.engaged:
        return view.stay("nothing more to be done")
    if not view.foes:
        return footwork.hunt(view)
    if _lies_in_wait(view):
        return view.stay("lying in wait")
    return _find_a_shot(view, view.temperament.keeps_back) or _close_in(view)


def _sparing_friends(view: Outlook, proposal: Proposal) -> Proposal:
    """Keep a blast to its one target where it would catch anyone who is not a foe."""
    scene, act = view.scene, proposal.act
    if act is None or len(caught := scene.rules.action(act.action).caught(scene, act)) == len(act.on):
        return proposal
    if all(view.me.is_foe(scene[each]) for each in caught):
        return proposal
    return replace(proposal, act=replace(act, chips=act.chips | {BLAST: False}))


def _close_in(view: Outlook) -> Proposal:
    return footwork.close_in(view) or _find_a_shot(view, True) or footwork.hunt(view)


def best_deed(view: Outlook, *, declaring: bool = False) -> Proposal | None:
    """The weapon in hand is never declared, so when `declaring` no footwork is planned for it."""
    temperament = view.temperament
    if view.only_brawls:
        blow = best_blow(view, view.weapons[0])
        return blow.proposal if blow else None
    choices: list[tuple[float, Offer, Proposal]] = []
    for offer in view.weapons:
        if choice := (best_blow if offer.reach == MELEE else best_shot)(view, offer):
            liking = temperament.melee if offer.reach == MELEE else temperament.missile
            choices.append((choice.score * liking, offer, choice.proposal))
    for offer in view.powers:
        if (view.able or offer.aim in ("foe", "area")) and (choice := best_use(view, offer)):
            choices.append((choice.score * temperament.power, offer, choice.proposal))
    if len(choices) > 1:
        choices.sort(key=lambda each: -each[0])
    for _, offer, proposal in choices:
        assert proposal.act is not None
        if offer in view.weapons:
            stands = offer.reach == MELEE or (declaring and offer is view.weapons[0])
            return proposal if stands else with_footwork(view, offer, proposal)
        if is_lawful(view.scene, view.me, proposal.route, proposal.act):
            return proposal
    return None


def _lies_in_wait(view: Outlook) -> bool:
    if not view.temperament.lurks or view.scene.running_fight.round > _PATIENCE:
        return False
    return not any(view.scene.sees(foe, view.me) for foe in view.foes)


def _find_a_shot(view: Outlook, wanted: bool) -> Proposal | None:
    """Walk only as far as the first place with a shot, and shoot if there is still time."""
    scene, me = view.scene, view.me
    bows = [offer for offer in view.weapons + view.powers if offer.aim == "foe" and offer.reach != MELEE]
    if not (wanted and bows):
        return None
    bow, foes = max(bows, key=lambda offer: offer.reach), view.foes
    if any(footwork.can_shoot(scene, me.size, me.at, bow, foe) for foe in foes):
        return None
    way = footwork.way_to(view, [(foe.at, foe.size) for foe in foes])
    way = way or footwork.firing_walk(scene, view.walker, bow, foes)
    walk = way and footwork.cut_short(
        view,
        way,
        view.steps_left,
        lambda at: any(footwork.can_shoot(scene, me.size, at, bow, f) for f in foes),
    )
    return _then_shoot(view, bow, walk) if walk else None


def _then_shoot(view: Outlook, bow: Offer, walk: Route) -> Proposal:
    copy = copy_of(view.scene)
    copy.spend(view.me, moved=walk.cost)
    there = Outlook(copy, copy.update(view.me, at=walk.squares[-1]), view.foes)
    shot = best_shot(there, bow) if bow in view.weapons else None
    act = shot.proposal.act if shot else None
    return _sparing_friends(there, Proposal(view.me.id, walk, act, "finding a clear shot"))


def _flee(view: Outlook) -> Proposal:
    scene, me = view.scene, view.me
    if (way := footwork.way_out(view)) is None:
        return view.stay("cornered" if view.foes else "keeping out of the way")
    for offer in scene.rules.offers(scene, me):
        if (
            offer.aim == "self"
            and not offer.menu
            and scene.rules.action(offer.action) not in scene.rules.deeds
        ):
            act = offer.act((me.id,))
            escapes = worth(scene.rules, (offer.action, offer.using), patient(scene.rules, me), None).escapes
            if escapes and is_lawful(scene, me, way, act):
                return Proposal(me.id, way, act, "fleeing")
    return Proposal(me.id, way, None, "fleeing")
