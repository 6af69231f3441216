"""Danger Rolls that the GM calls for, sneak attacks and reactions (H6, H16, H17)."""

from collections.abc import Iterable, Sequence
from math import inf

from battleboard.core.actions import Act, Action, Offer
from battleboard.core.creature import OUT, PARTY
from battleboard.core.throws import Mod
from battleboard.rules.delver.danger import danger_roll
from battleboard.rules.delver.harm import inflict
from battleboard.rules.delver.sheet import Board, Delve, Fighter, Fray, Sheet
from battleboard.rules.delver.weapons import SCORES


def sneak_attack(scene: Delve, creature: Fighter, mods: Sequence[Mod] = ()) -> None:
    """H16: one who is not ready makes a WIL Danger Roll, and on a failure misses a round."""
    if creature.sheet.alert or creature.has("ready") or creature.has_any(OUT) or creature.has("surprised"):
        return
    if danger_roll(scene, creature, "wil", "WIL Danger Roll", mods):
        scene.tell("{who} is not caught out", who=creature)
    else:
        scene.happened.add("surprised")
        scene.tell("{who} is caught unready, and misses a round", "miss", who=creature)
        inflict(scene, creature, "surprised", 1)


def is_favourable(scene: Delve, hero: Fighter, creature: Fighter, mods: Sequence[Mod] = ()) -> bool:
    """H17: a WIL roll avoids an unfavourable reaction. Some creatures are always one way or the other."""
    if creature.sheet.disposition:
        return creature.sheet.disposition == "friendly"
    return danger_roll(scene, hero, "wil", "Reaction", mods)


class DangerRoll(Action[Sheet, Fray]):
    key = "danger-roll"
    outcomes = ("passed",)
    takes_turn = False
    _offers = tuple(
        Offer("danger-roll", f"{score.upper()} Danger Roll", "self", index, icon="dice-d20", menu="Rolls")
        for index, score in enumerate(SCORES)
    )

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return self._offers

    def resolve(self, scene: Delve, act: Act) -> None:
        score = SCORES[act.using % len(SCORES)]
        why = f"{score.upper()} Danger Roll"
        for creature in [scene[each] for each in act.by]:
            if danger_roll(scene, creature, score, why, act.gm_mods):
                scene.happened.add("passed")
                scene.tell("{who} passes a {roll}", who=creature, roll=why)
            else:
                scene.tell("{who} fails a {roll}", "miss", who=creature, roll=why)


class SneakAttack(Action[Sheet, Fray]):
    """H16: a trap, or an ambush sprung in mid-fight, can make one too."""

    key = "sneak-attack"
    outcomes = ("surprised",)
    takes_turn = False
    _offer = Offer(
        key, "Caught by a trap or ambush", "self", detail="WIL, or miss a round.", icon="alert", menu="Rolls"
    )

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return (self._offer,)

    def resolve(self, scene: Delve, act: Act) -> None:
        for creature in [scene[each] for each in act.by]:
            if creature.sheet.alert or creature.has("ready"):
                scene.tell("{who} is ready for it", who=creature)
            sneak_attack(scene, creature, act.gm_mods)


class MakeContact(Action[Sheet, Fray]):
    key = "reaction"
    outcomes = ("favourable",)
    takes_turn = False
    _offer = Offer(
        key, "Make contact", reach=inf, detail="A WIL roll for its reaction.", icon="chat", menu="Rolls"
    )

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return (self._offer,) if creature.side == PARTY else ()

    def resolve(self, scene: Delve, act: Act) -> None:
        hero = scene[act.by[0]]
        for creature in [scene[each] for each in act.on]:
            if is_favourable(scene, hero, creature, act.gm_mods):
                scene.happened.add("favourable")
                scene.tell("{who} is willing to listen", who=creature)
            else:
                scene.tell("{who} reacts badly", "miss", who=creature)
