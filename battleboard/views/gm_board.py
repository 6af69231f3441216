"""Building the GM's view of the map, which shows everything and highlights what the party sees."""

from collections.abc import Container

from msgspec.structs import replace

from battleboard.core.creature import PARTY
from battleboard.core.map_state import MapState
from battleboard.space.areas import outline
from battleboard.space.caches import cached
from battleboard.space.enclosed_floor import drawn_floors
from battleboard.space.wall_index import TerrainCache, terrain_cache
from battleboard.views.board_view import BoardView, TargetArrow, TerrainView
from battleboard.views.light_areas import lighting_view
from battleboard.views.packed_shapes import mask_of
from battleboard.views.room_pins import room_pins
from battleboard.views.tokens import stacked, token_of


def gm_board(map_state: MapState, through: int | None = None) -> BoardView:
    """Build the GM's view. With `through`, highlight what that one creature sees instead of the party."""
    terrain = map_state.terrain
    looker = None if through is None else map_state.creatures.get(through)
    lookers = [looker] if looker else map_state.side(PARTY)
    lighting = lighting_view(map_state.lighting, [eye for each in lookers if (eye := map_state.eye(each))])
    acting = [creature.id for creature in map_state.acting()]

    everyone = map_state.creatures
    seen: Container[int] = map_state.seen_by_party() if lookers else everyone
    if looker:
        seen = {who for who, each in everyone.items() if each is looker or map_state.sees(looker, each)}
    tokens = {who: token_of(map_state, each, who not in seen) for who, each in everyone.items()}
    for place, who in enumerate(acting):
        tokens[who] = replace(tokens[who], active=place == 0, ready=place > 0)
    for who, casting in map_state.rules.spells_under_way(map_state).items():
        tokens[who] = replace(tokens[who], casting=casting)
    return BoardView(
        terrain.size,
        _terrain_view(terrain_cache(terrain)),
        replace(lighting, sight=lighting.sight if lookers else None, covered=mask_of(map_state.fog.painted)),
        stacked(list(tokens.values())),
        terrain.notes,
        tuple(
            TargetArrow(everyone[attacker].centre, everyone[target].centre, everyone[attacker].side)
            for attacker, target in map_state.rules.declared(map_state)
            if attacker in everyone and target in everyone
        ),
        (0, 0, *terrain.size),
        tuple(outline(area) for _, area in map_state.rules.declared_areas(map_state)),
        pins=room_pins(map_state),
    )


@cached(4)
def _terrain_view(cache: TerrainCache) -> TerrainView:
    terrain = cache.terrain
    return TerrainView(
        picture=terrain.picture,
        walls=terrain.walls.segments,
        pillars=terrain.walls.objects,
        floors=drawn_floors(terrain),
        doors=terrain.doors,
        features=terrain.features,
        difficult=terrain.difficult,
        marks=terrain.marks,
        lamps=terrain.lights,
    )
