"""Commands that link stairs, and that take creatures up and down them (X16)."""

from msgspec.structs import replace

from battleboard.core import events
from battleboard.core.command import Command
from battleboard.core.creature import PARTY, Creature
from battleboard.core.map_state import MapState
from battleboard.core.party import followers_of
from battleboard.core.scene import Scene
from battleboard.core.stairs import StairsEnd, stairs_from, with_stairs_linked
from battleboard.core.travel import take_stairs
from battleboard.errors import BadInput
from battleboard.space.grid import Square
from battleboard.space.movement import Walker, reachable
from battleboard.space.remembered_terrain import remember_before_edit
from battleboard.space.terrain import FeatureKind

_NEAR_SQUARES = 12


class LinkStairs(Command, frozen=True):
    """Link a square of the open map to a square of any map, adding stairs where there are none."""

    start_map: int
    """This is the index of the map on which the first square was chosen."""
    start: Square
    end: Square
    up: bool = False
    """New stairs on the first square go up, unless those at the other end say otherwise."""

    def label(self, map_state: MapState) -> str:
        return "Link stairs"

    def run(self, scene: Scene) -> None:
        battle = scene.freeze()
        if not 0 <= self.start_map < len(battle.maps):
            raise BadInput("the map at the other end is no longer in the battle")
        kind: FeatureKind = "stairs-up" if self.up else "stairs-down"
        linked = with_stairs_linked(battle, (self.start_map, self.start), (scene.index, self.end), kind)
        # The party does not learn of new stairs until it sees them.
        maps = (
            new if new is old else replace(new, fog=remember_before_edit(old.fog, old.terrain))
            for old, new in zip(battle.maps, linked.maps, strict=True)
        )
        scene.update_battle(maps=tuple(maps))
        scene.note("Stairs join {a} to {b}", "quiet", a=battle.maps[self.start_map].name, b=battle.map.name)


class UnlinkStairs(Command, frozen=True):
    at: Square

    def label(self, map_state: MapState) -> str:
        return "Unlink stairs"

    def run(self, scene: Scene) -> None:
        _far_end(scene, self.at)
        features = (replace(each, link=0) if each.at == self.at else each for each in scene.terrain.features)
        scene.update_terrain(features=tuple(features))
        scene.note("The stairs are unlinked", "quiet")


class TakeStairs(Command, frozen=True):
    at: Square
    who: tuple[int, ...] = ()
    """With nobody named, the heroes on this map go, and carry all but their dead."""

    def label(self, map_state: MapState) -> str:
        return "Take the stairs"

    def travellers(self, map_state: MapState) -> list[Creature]:
        """Return those who go, in seat order. A leader takes the single file along."""
        if not self.who:
            return [hero for hero in map_state.side(PARTY) if not hero.has("dead")]
        named = {map_state[each].id for each in self.who}
        if len(self.who) == 1:
            named.update(each.id for each in followers_of(map_state, map_state[self.who[0]]))
        return [each for each in map_state.creatures.values() if each.id in named]

    def run(self, scene: Scene) -> None:
        far = _far_end(scene, self.at)
        if not (travellers := self.travellers(scene)):
            raise BadInput("none of the party is on this map; select those who take the stairs")
        heroes = [each for each in travellers if each.side == PARTY and not each.hidden]
        # A stray click or key must not show the players a level that they have not reached.
        near = reachable(scene.terrain, Walker(self.at), _NEAR_SQUARES)
        if heroes and not any(each.at == self.at or each.at in near for each in heroes):
            scene.caution(f"{heroes[0].name} is not near those stairs")
        everyone = {each.id for each in heroes} >= {each.id for each in TakeStairs(self.at).travellers(scene)}
        take_stairs(scene, travellers, far)
        name = scene.battle.map.name
        if others := [each for each in travellers if each not in heroes]:
            scene.note("{who} the stairs to {name}", who=_who_takes(others), name=name)
        if heroes:
            who = "The party takes" if everyone and len(heroes) > 1 else _who_takes(heroes)
            # The map's name is the GM's, and may say what waits there.
            scene.tell(
                "{who} the stairs to {name}", "heading", players="{who} the stairs", who=who, name=name
            )
            scene.emit(events.PartyArrived, scene.last_line)


def _who_takes(creatures: list[Creature]) -> str:
    *rest, last = (each.name for each in creatures)
    return f"{', '.join(rest)} and {last} take" if rest else f"{last} takes"


def _far_end(scene: Scene, at: Square) -> StairsEnd:
    if (far := stairs_from(scene.freeze(), scene.index).get(at)) is None:
        raise BadInput("those stairs lead nowhere; link them with the Stairs tool")
    return far
