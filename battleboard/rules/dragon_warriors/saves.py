"""Let the GM call for a roll against a poison or a trap that is on no sheet (C12, D9)."""

from battleboard.core import events
from battleboard.core.actions import Act, Action, ActionOffer
from battleboard.core.rolls import Mod
from battleboard.rules.dragon_warriors import harm, magic
from battleboard.rules.dragon_warriors.sheet import Sheet
from battleboard.rules.dragon_warriors.state import Combatant, RuleMapState, RuleScene, State
from battleboard.rules.dragon_warriors.tables import POISON_DICE


class ResistPoison(Action[Sheet, State]):
    key = "poison"
    outcomes = ("resisted",)
    takes_turn = False
    _STRENGTHS = tuple(POISON_DICE)
    _OFFERS = tuple(
        ActionOffer(
            "poison",
            f"Resist {name} poison",
            "self",
            n,
            detail=f"{dice}d6 ≤ Strength",
            icon="flask",
            menu="Rolls",
        )
        for n, (name, dice) in enumerate(POISON_DICE.items())
    )

    def offers(self, map_state: RuleMapState, creature: Combatant) -> tuple[ActionOffer, ...]:
        return self._OFFERS

    def resolve(self, scene: RuleScene, act: Act) -> None:
        strength = self._STRENGTHS[min(act.using, len(self._STRENGTHS) - 1)]
        for victim in (scene[each] for each in act.on or act.by):
            resisted = harm.resists_poison(scene, victim, strength, act.gm_mods)
            scene.emit(events.Saved, victim.id, "poison", resisted, scene.last_roll)
            if resisted:
                scene.happened.add("resisted")
                scene.tell("{who} resists the poison", "miss", who=victim)
            else:
                scene.tell("Poison takes hold of {who}", "hit", who=victim)


class Evade(Action[Sheet, State]):
    """This action rolls to evade a trap or an area effect. `using` is its Speed."""

    key = "evade"
    outcomes = ("evaded",)
    takes_turn = False
    _OFFERS = tuple(
        ActionOffer(
            "evade",
            f"Evade Speed {n}",
            "self",
            n,
            detail=f"Dodged on 2d10 + Evasion ≥ {n}",
            icon="run",
            menu="Rolls",
        )
        for n in (10, 14, 18)
    )

    def offers(self, map_state: RuleMapState, creature: Combatant) -> tuple[ActionOffer, ...]:
        return self._OFFERS

    def resolve(self, scene: RuleScene, act: Act) -> None:
        helped = [Mod(-amount, why) for amount, why in act.gm_mods]
        for target in (scene[each] for each in act.on or act.by):
            caught = magic.beats_evasion(scene, target, target, act.using or magic.DEFAULT_POWER, helped)
            scene.emit(events.Saved, target.id, "Speed", not caught, scene.last_roll)
            if caught:
                scene.tell("{who} is caught", "hit", who=target)
            else:
                scene.happened.add("evaded")
                scene.tell("{who} leaps clear", "miss", who=target)
