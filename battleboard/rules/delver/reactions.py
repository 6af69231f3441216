"""Roll for how a creature reacts to meeting the party (H17)."""

from collections.abc import Iterable, Sequence
from math import inf

from battleboard.core.actions import Act, Action, ActionOffer
from battleboard.core.creature import PARTY, Mood
from battleboard.core.rolls import Mod
from battleboard.rules.delver.saves import danger_roll
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Combatant, RuleMapState, RuleScene, State


def is_favourable(scene: RuleScene, hero: Combatant, creature: Combatant, mods: Sequence[Mod] = ()) -> bool:
    """Return whether the hero's WIL roll, or the creature's fixed disposition, gives a good reaction
    (H17).
    """
    if creature.sheet.disposition:
        return creature.sheet.disposition == "friendly"
    return danger_roll(scene, hero, "wil", "Reaction", mods)


class ReactionRoll(Action[Sheet, State]):
    key = "reaction"
    outcomes = ("favourable",)
    takes_turn = False
    _offer = ActionOffer(
        key, "Make contact", reach=inf, detail="A WIL roll for its reaction.", icon="chat", menu="Rolls"
    )

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        return (self._offer,) if creature.side == PARTY else ()

    def resolve(self, scene: RuleScene, act: Act) -> None:
        hero = scene[act.by[0]]
        for creature in [scene[each] for each in act.on]:
            if is_favourable(scene, hero, creature, act.gm_mods):
                scene.happened.add("favourable")
                scene.tell("{who} is willing to listen", who=creature)
            else:
                scene.tell("{who} reacts badly", "miss", who=creature)


def reaction(scene: RuleScene, hero: Combatant, creature: Combatant, gift: bool) -> Mood:
    """Return a creature's mood in a solo run. If not hostile, it is friendly unless it passes a WIL roll
    (H17).
    """
    if not is_favourable(scene, hero, creature, [Mod(2, "gift")] if gift else []):
        return "attack"
    stays_wary = not creature.sheet.disposition and danger_roll(scene, creature, "wil", "Staying wary")
    return "wary" if stays_wary else "friendly"
