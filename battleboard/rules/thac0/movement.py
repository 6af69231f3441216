"""Work out how far a creature can move in its turn (T7, T10, T14)."""

from functools import lru_cache

from battleboard.core.lengths import MapScale
from battleboard.core.ruleset import MoveAllowance
from battleboard.rules.thac0.options import is_basic
from battleboard.rules.thac0.state import SEGMENTS, SURPRISE, Combatant, RuleMapState


def allowance(map_state: RuleMapState, creature: Combatant) -> MoveAllowance:
    """Allow half a move with an attack. A surprise segment allows an attack or a tenth of a move (T7)."""
    if is_basic(map_state.rules):  # T21: a third of the move goes with an attack.
        return MoveAllowance(withdrawal_distance(map_state, creature), map_state.steps(_move(creature)))
    slot = map_state.slot
    return _allowance(_move(creature), map_state.scale, slot is not None and slot.kind == SURPRISE)


@lru_cache(maxsize=256)
def _allowance(move: float, scale: MapScale, in_surprise: bool) -> MoveAllowance:
    if in_surprise:
        return MoveAllowance(0, max(int(scale.squares(move / SEGMENTS)), int(move > 0)))
    return MoveAllowance(int(scale.squares(move / 2)), int(scale.squares(move)))


def charge_distance(map_state: RuleMapState, creature: Combatant) -> int:
    """Return the squares of a charge, which is half as far again as the move with a plain attack (T10)."""
    with_action = map_state.rules.allowance(map_state, creature).with_action
    return with_action if is_basic(map_state.rules) else with_action * 3 // 2


def withdrawal_distance(map_state: RuleMapState, creature: Combatant) -> int:
    """Return the squares of a withdrawal, which is a third of the move (T14)."""
    return map_state.steps(_move(creature) / 3)


def _move(creature: Combatant) -> float:
    if not creature.conditions:
        return creature.sheet.move
    return creature.sheet.move * (1 + creature.has("hasted")) / (1 + creature.has("slowed"))
