"""How long the party's light will last, and who lights the next torch (X4)."""

from battleboard.core.creature import PARTY, CarriedLight, Creature
from battleboard.core.map_state import MapState
from battleboard.core.party import able_heroes


def lit_flames(map_state: MapState) -> list[CarriedLight]:
    return [hero.light for hero in map_state.side(PARTY) if hero.light and hero.light.lit]


def light_seconds_left(map_state: MapState) -> int | None:
    """Return the seconds until the last lit flame goes out, or None if one never does."""
    times = [each.seconds for each in lit_flames(map_state)]
    return None if None in times else max(filter(None, times), default=0)


def doused_bearer(map_state: MapState) -> Creature | None:
    return next((hero for hero in able_heroes(map_state) if hero.light and not hero.light.lit), None)


def next_torch_bearer(map_state: MapState) -> Creature:
    """Return the second in line who has no light, who lights the way and leaves the leader's hands free."""
    free = [hero for hero in able_heroes(map_state) if hero.light is None] or able_heroes(map_state)
    return free[min(1, len(free) - 1)]
