"""The board as the GM sees it: everything, with what the party sees picked out."""

from msgspec.structs import replace

from battleboard.core.creature import PARTY, Creature
from battleboard.core.position import Position
from battleboard.space.areas import outline
from battleboard.space.caches import cached
from battleboard.space.plan import Layout, layout
from battleboard.views.board import Arrow, BoardView, Ground
from battleboard.views.glows import shade_for
from battleboard.views.shapes import mask_of
from battleboard.views.tokens import stacked, token_of


def gm_board(position: Position, through: int | None = None) -> BoardView:
    """With `through`, what that one creature sees is picked out instead."""
    terrain = position.terrain
    looker = None if through is None else position.creatures.get(through)
    lookers = [looker] if looker else position.side(PARTY)
    shade = shade_for(position.lighting, [eye for each in lookers if (eye := position.eye(each))])
    acting = [creature.id for creature in position.acting()]

    def seen(creature: Creature) -> bool:
        if looker:
            return creature is looker or position.sees(looker, creature)
        return not lookers or position.party_sees(creature)

    tokens = [
        replace(
            token_of(position, creature),
            active=creature.id in acting[:1],
            ready=creature.id in acting[1:],
            unseen=not seen(creature),
        )
        for creature in position.creatures.values()
    ]
    everyone = position.creatures
    return BoardView(
        terrain.size,
        _ground(layout(terrain)),
        replace(shade, sight=shade.sight if lookers else None, covered=mask_of(position.fog.painted)),
        stacked(tokens),
        terrain.notes,
        tuple(
            Arrow(everyone[attacker].centre, everyone[target].centre, everyone[attacker].side)
            for attacker, target in position.rules.declared(position)
            if attacker in everyone and target in everyone
        ),
        (0, 0, *terrain.size),
        tuple(map(outline, position.rules.declared_areas(position))),
    )


@cached(4)
def _ground(now: Layout) -> Ground:
    terrain = now.terrain
    return Ground(
        picture=terrain.picture,
        walls=terrain.walls.segments,
        pillars=terrain.walls.objects,
        floors=terrain.floors,
        doors=terrain.doors,
        features=terrain.features,
        difficult=terrain.difficult,
        marks=terrain.marks,
        lamps=terrain.lights,
    )
