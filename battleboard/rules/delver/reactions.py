"""How a creature takes to being met (H17)."""

from collections.abc import Iterable, Sequence
from math import inf

from battleboard.core.actions import Act, Action, Offer
from battleboard.core.creature import PARTY
from battleboard.core.run import Mood
from battleboard.core.throws import Mod
from battleboard.rules.delver.saves import danger_roll
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Board, Fighter, Stage, State


def is_favourable(scene: Stage, hero: Fighter, creature: Fighter, mods: Sequence[Mod] = ()) -> bool:
    """H17: a WIL roll avoids an unfavourable reaction. Some creatures are always one way or the other."""
    if creature.sheet.disposition:
        return creature.sheet.disposition == "friendly"
    return danger_roll(scene, hero, "wil", "Reaction", mods)


class MakeContact(Action[Sheet, State]):
    key = "reaction"
    outcomes = ("favourable",)
    takes_turn = False
    _offer = Offer(
        key, "Make contact", reach=inf, detail="A WIL roll for its reaction.", icon="chat", menu="Rolls"
    )

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return (self._offer,) if creature.side == PARTY else ()

    def resolve(self, scene: Stage, act: Act) -> None:
        hero = scene[act.by[0]]
        for creature in [scene[each] for each in act.on]:
            if is_favourable(scene, hero, creature, act.gm_mods):
                scene.happened.add("favourable")
                scene.tell("{who} is willing to listen", who=creature)
            else:
                scene.tell("{who} reacts badly", "miss", who=creature)


def reaction(scene: Stage, hero: Fighter, creature: Fighter, gift: bool) -> Mood:
    """H17. With no GM to play it, one that is not hostile is won over unless its own WIL holds."""
    if not is_favourable(scene, hero, creature, [Mod(2, "gift")] if gift else []):
        return "attack"
    stays_wary = not creature.sheet.disposition and danger_roll(scene, creature, "wil", "Staying wary")
    return "wary" if stays_wary else "friendly"
