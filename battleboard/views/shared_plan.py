"""What the GM is lining up for a hero, as the tools hand it to the players' screen."""

from msgspec import Struct

from battleboard.core.creature import PARTY, Creature
from battleboard.core.lengths import MapScale
from battleboard.core.ruleset import MoveAllowance
from battleboard.space.areas import AreaOfEffect
from battleboard.space.grid import Square
from battleboard.views.plan_view import RulerView


class HeroDrag(Struct, frozen=True):
    """A hero being dragged. The squares are where the pointer has been, whatever is really there."""

    start: Square
    stops: tuple[Square, ...]
    """These are the waypoints, and then the goal."""
    scale: MapScale
    alternating: bool = False
    left: MoveAllowance | None = None
    """This is None outside a fight, where a move has no limit."""
    acted: bool = False


class HeroAim(Struct, frozen=True):
    """A hero's template that is being aimed."""

    caster: Square
    area: AreaOfEffect
    name: str


SharedPlan = HeroDrag | HeroAim | RulerView


def is_open_hero(creature: Creature) -> bool:
    """Return whether a creature's plans may be shown to the players."""
    return creature.side == PARTY and not creature.hidden
