"""How far a creature goes in its turn (T7, T10, T14)."""

from functools import lru_cache

from battleboard.core.lengths import Scale
from battleboard.core.ruleset import Allowance
from battleboard.rules.thac0.state import SEGMENTS, SURPRISE, Board, Fighter


def allowance(position: Board, creature: Fighter) -> Allowance:
    """Half of the move can go with an attack. A surprise segment gives an attack or a tenth of it (T7)."""
    slot = position.slot
    return _allowance(_move(creature), position.scale, slot is not None and slot.kind == SURPRISE)


@lru_cache(maxsize=256)
def _allowance(move: float, scale: Scale, in_surprise: bool) -> Allowance:
    if in_surprise:
        return Allowance(0, max(int(scale.squares(move / SEGMENTS)), int(move > 0)))
    return Allowance(int(scale.squares(move / 2)), int(scale.squares(move)))


def charge(position: Board, creature: Fighter) -> int:
    """T10: half as far again as can go with a plain attack."""
    return allowance(position, creature).with_action * 3 // 2


def withdrawal(position: Board, creature: Fighter) -> int:
    """T14: a third of the move."""
    return position.steps(_move(creature) / 3)


def _move(creature: Fighter) -> float:
    if not creature.conditions:
        return creature.sheet.move
    return creature.sheet.move * (1 + creature.has("hasted")) / (1 + creature.has("slowed"))
