"""A creature as a token: whole for the GM, and with only what shows for the players."""

from math import ceil

from battleboard.core.creature import FALLEN, FOES, NEUTRAL, PARTY, Creature
from battleboard.core.position import Position
from battleboard.views.board import TokenView

HEALTH_WORDS = ("near death", "badly hurt", "wounded", "scratched", "unhurt")
_FALLEN_WORDS = ("dead", "petrified", "down", "unconscious")


def health_share(position: Position, creature: Creature) -> float:
    gauge = position.rules.health(creature)
    return min(1.0, max(0.0, gauge.now / gauge.full)) if gauge.full > 0 else float(gauge.now >= 0)


def bar_share(position: Position, creature: Creature) -> float:
    """For the bars in the GM's panels, which are empty for the dead and for one with no hit points."""
    empty = creature.has("dead") or position.rules.health(creature).full <= 0
    return 0.0 if empty else health_share(position, creature)


def _health_band(position: Position, creature: Creature) -> int:
    share = health_share(position, creature)
    return 4 if share >= 1 else max(0, ceil(share * 4) - 1)


def health_word(position: Position, creature: Creature) -> str:
    fallen = (word for word in _FALLEN_WORDS if creature.has(word))
    return next(fallen, HEALTH_WORDS[_health_band(position, creature)])


def token_of(position: Position, creature: Creature) -> TokenView:
    """The GM's. It does not say whose turn it is, or who sees it."""
    told = creature.known_as
    return TokenView(
        creature.name,
        creature.at,
        creature.size,
        creature.side,
        creature.id,
        creature.glyph,
        creature.portrait,
        health_share(position, creature),
        tuple(condition.name for condition in creature.conditions),
        fallen=creature.has_any(FALLEN),
        hidden=creature.hidden,
        known_as="" if creature.side == PARTY or creature.name in (told, f"{told} 1") else told,
        facing=creature.facing if position.options.facing else None,
    )


def public_token(position: Position, creature: Creature) -> TokenView:
    """The players', for a creature that the party sees."""
    hero, fallen = creature.side == PARTY, creature.has_any(FALLEN)
    if hero:
        health = health_share(position, creature)
    else:
        health = 0.0 if fallen else (0.125, 0.375, 0.625, 0.875, 1.0)[_health_band(position, creature)]
    return TokenView(
        creature.name if hero else creature.known_as or creature.kind,
        creature.at,
        creature.size,
        creature.side if creature.side in (PARTY, NEUTRAL) else FOES,
        None,
        creature.glyph,
        creature.portrait,
        health,
        # A name that the GM made up for a monster's condition may be a secret.
        tuple(c.name for c in creature.conditions if hero or c.name in position.rules.conditions),
        fallen=fallen,
        facing=creature.facing if position.options.facing else None,
    )


def stacked(tokens: list[TokenView]) -> tuple[TokenView, ...]:
    """From the bottom up, in an order that owes nothing to the order in which they were added."""
    return tuple(sorted(tokens, key=lambda t: (not t.fallen, t.active, -t.size, t.at[::-1], t.name)))
