"""H14, H15: tricks that put an opponent off balance, at the risk of a free blow."""

from collections.abc import Iterable
from typing import NamedTuple

from battleboard.core.actions import Act, Action, Chip, Offer
from battleboard.core.creature import Condition
from battleboard.core.position import heading
from battleboard.core.walking import in_fight
from battleboard.rules.delver.attacks import has_tried, make_blow, weapon_offers
from battleboard.rules.delver.harm import inflict
from battleboard.rules.delver.pools import OFF_BALANCE, declared, make_pool, roll_pool
from battleboard.rules.delver.saves import versus_roll
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Board, Fighter, Stage, State
from battleboard.rules.delver.weapons import SCORES
from battleboard.space.movement import reachable


class Trick(NamedTuple):
    name: str
    told: str
    condition: str
    does: str
    icon: str


TRICKS = (
    Trick("Trip", "trips", "prone", "It must spend its move getting up. ", "human-handsdown"),
    Trick("Push", "pushes back", "", "It is pushed back a square. ", "arrow-expand-right"),
    Trick("Disarm", "disarms", "disarmed", "Its attacks are Impaired for a round. ", "hand-back-right-off"),
    Trick("Blind", "blinds", "blinded", "It is blinded for a round. ", "eye-off"),
    Trick("Stun", "stuns", "stunned", "It misses a turn. ", "star-four-points"),
    Trick(
        "Restrain", "restrains", "grappled", "It is Impaired, and cannot move, for a round. ", "link-variant"
    ),
    Trick("Climb", "climbs on to", "", "", "stairs-up"),
    Trick("Something else", "outwits", "", "", "lightbulb-on"),
)
_OFFERS = tuple(
    Offer(
        "shenanigan",
        trick.name,
        using=index,
        detail=f"{trick.does}The next pool against it gets a d12. On a failure it strikes back.",
        icon=trick.icon,
        menu="Shenanigans",
    )
    for index, trick in enumerate(TRICKS)
)


class Shenanigan(Action[Sheet, State]):
    """One a turn, before the attack is declared or after. It must come before the pools are rolled."""

    key = "shenanigan"
    outcomes = ("success",)

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return () if has_tried(position, creature) else _OFFERS

    def suggest(self, position: Board, act: Act) -> Iterable[Chip]:
        return [Chip(score, score.upper(), score == "str", "score", chosen=True) for score in SCORES]

    def still_open(self, position: Board, actor: Fighter) -> bool:
        return any(blow.attacker == actor.id for blow in declared(position))

    def resolve(self, scene: Stage, act: Act) -> None:
        """The Versus Rolls alone, which keeps their odds to 400 ways."""
        if act.on and self._wins(scene, scene[act.by[0]], scene[act.on[0]], act):
            scene.happened.add("success")

    def _wins(self, scene: Stage, actor: Fighter, opponent: Fighter, act: Act) -> bool:
        score = next((score for score in SCORES if act.chips.get(score)), "str")
        return versus_roll(scene, actor, opponent, score, act.gm_mods)

    def perform(self, scene: Stage, act: Act) -> None:
        trick = TRICKS[min(act.using, len(TRICKS) - 1)]
        for each in act.by if act.on else ():
            actor, opponent = scene[each], scene[act.on[0]]
            if has_tried(scene, actor):
                scene.caution(f"{actor.name} has already tried a Shenanigan in this turn")
            elif in_fight(scene, actor):
                scene.update_state(tricksters=(*scene.running_fight.state.tricksters, actor.id))
            if self.still_open(scene, actor):
                scene.spend(actor, acted=True)
            if self._wins(scene, actor, opponent, act):
                _succeed(scene, actor, opponent, trick)
            else:
                text = "{who}'s Shenanigan against {opponent} fails"
                scene.tell(text, "miss", unseen=text, who=actor, opponent=opponent)
                _free_action(scene, opponent, actor)


def _succeed(scene: Stage, actor: Fighter, opponent: Fighter, trick: Trick) -> None:
    """H15: the trick takes effect, and the opening for an Enhanced attack lasts through next round."""
    text = "{who} {does} {opponent}, and the next attack is Enhanced"
    scene.tell(text, "hit", unseen=text, who=actor, does=trick.told, opponent=opponent)
    scene.add_condition(opponent, Condition(OFF_BALANCE, 2))
    if trick.condition:
        inflict(scene, opponent, trick.condition, 1)
    if trick.name == "Push":
        across, down = heading(actor.centre, opponent.centre)
        back = opponent.at[0] + across, opponent.at[1] + down
        # Two squares' worth, so that difficult ground does not stop a push.
        if back in reachable(scene.terrain, scene.walker(opponent)._replace(unexplored=frozenset()), 2):
            scene.update(opponent, at=back)
        else:
            scene.tell("{who} has no room to fall back", "quiet", who=opponent)


def _free_action(scene: Stage, opponent: Fighter, actor: Fighter) -> None:
    """H14, H15: an attack by default, outside any pool. Anything else is the GM's to play."""
    if not scene.rules.can_act(scene, opponent):
        return
    if scene.choose(f"{opponent.name} has a free action against {actor.name}", ("Attack", "Something else")):
        scene.note("{who} takes a free action of the GM's choosing", who=opponent)
        return
    offers = weapon_offers(opponent)
    using = next((offer for offer in offers if not offer.reach), offers[0]).using
    blow = make_blow(scene, opponent, opponent.sheet.weapon(using), actor, Act("attack", (opponent.id,)))
    roll_pool(scene, make_pool(scene, [blow]))
