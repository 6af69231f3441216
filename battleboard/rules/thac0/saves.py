"""Saving throws (T15)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from battleboard.core.actions import Act, Action, Chip, Offer
from battleboard.core.dice import D20
from battleboard.core.scene import condition_mods
from battleboard.core.throws import Mod
from battleboard.rules.thac0.harm import disturb
from battleboard.rules.thac0.sheet import Sheet, saves_of
from battleboard.rules.thac0.state import Board, Fighter, Stage, State
from battleboard.rules.thac0.tables import SAVES

_KINDS = tuple(SAVES)


def saving_throw(scene: Stage, creature: Fighter, kind: str, mods: Sequence[Mod] = ()) -> bool:
    """T15: d20 at or over the number saves. A 20 always does, and a 1 never. The blinded have -4 (T12)."""
    blind = [Mod(-4, "blinded")] if creature.has("blinded") else []
    saved = scene.check(
        D20,
        by=creature,
        why=f"save against {kind}",
        at_least=saves_of(creature.sheet)[_KINDS.index(kind)],
        mods=[*mods, *blind, *condition_mods(creature, "saves")],
        sure=20,
        botch=1,
    )
    return bool(saved)


class Save(Action[Sheet, State]):
    """C12: a save that the GM calls for."""

    key = "save"
    tags = _KINDS
    outcomes = ("saved",)
    takes_turn = False

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return _offers(saves_of(creature.sheet))

    def suggest(self, position: Board, act: Act) -> Iterable[Chip]:
        return [Chip(kind, kind, index == act.using, "save") for index, kind in enumerate(_KINDS)]

    def resolve(self, scene: Stage, act: Act) -> None:
        kind = next((chip.tag for chip in self.chips(scene, act) if chip.on), _KINDS[0])
        for creature in [scene[each] for each in act.on or act.by]:
            if saving_throw(scene, creature, kind, act.gm_mods):
                scene.happened.add("saved")
                scene.tell("{who} saves against {kind}", who=creature, kind=kind)
            else:
                scene.tell("{who} fails to save against {kind}", "hit", who=creature, kind=kind)
                disturb(scene, creature)


@lru_cache(maxsize=256)
def _offers(numbers: tuple[int, ...]) -> tuple[Offer, ...]:
    plain = Offer(Save.key, "", "self", icon="shield-star", menu="Rolls")
    return tuple(
        plain._replace(
            label=f"Save: {SAVES[kind].lower()}", using=using, detail=f"{number} or more", tags=(kind,)
        )
        for using, (kind, number) in enumerate(zip(_KINDS, numbers, strict=True))
    )
