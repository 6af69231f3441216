"""Commands that set a map's table of wanderers, and call, place or dismiss them (X15)."""

from battleboard.core.command import Command, InterruptingCommand
from battleboard.core.commands.creatures import add_creatures
from battleboard.core.commands.maps import OpenMap
from battleboard.core.creature import FOES, PARTY
from battleboard.core.expedition import WandererRow, Wanderers
from battleboard.core.map_state import MapState
from battleboard.core.party import leader, update_expedition
from battleboard.core.scene import Scene
from battleboard.core.sheet_fields import Record
from battleboard.core.wandering_check import map_index_of, roll_wanderers
from battleboard.dungeon.attempts import require_exploring, require_gm
from battleboard.dungeon.secrets import compass_direction
from battleboard.errors import BadInput
from battleboard.plurals import counted
from battleboard.space.grid import Square, centre
from battleboard.space.movement import Walker, reachable

_SPARE_SQUARES = 12
"""Wanderers may start this much farther off than was rolled, to be out of sight."""
_FARTHEST = 60


def is_in_sight(map_state: MapState, at: Square) -> bool:
    return any(map_state.lighting.sees(eye.at, eye.dark_vision, [at]) for eye in map_state.party_eyes())


def squares_by_distance(map_state: MapState, distance: int) -> list[Square]:
    """Return the free squares that can walk to the leader, starting with those nearest to this distance."""
    distance, taken = min(distance, _FARTHEST), map_state.occupied()
    walker = Walker(leader(map_state).at, opens_doors=True)
    costs = reachable(map_state.terrain, walker, distance + _SPARE_SQUARES)
    return sorted(costs.keys() - taken, key=lambda at: (abs(costs[at] - distance), at))


def _side_of(record: Record) -> str:
    """Return a wanderer's side. A hero from the bestiary wanders as a rival, and not as one of the party."""
    side = str(record.get("side") or FOES)
    return FOES if side.lower() == PARTY else side


def _waiting(map_state: MapState) -> Wanderers:
    require_gm(map_state)
    if (wanderers := map_state.battle.expedition.wanderers) is None:
        raise BadInput("no wanderers are waiting")
    return wanderers


class SetWanderers(InterruptingCommand, frozen=True):
    rows: tuple[WandererRow, ...]

    def label(self, map_state: MapState) -> str:
        return "Change the wanderers"

    def run(self, scene: Scene) -> None:
        require_gm(scene)
        scene.update_map(wanderers=self.rows)
        scene.note("The table of wanderers has {lines}", "quiet", lines=counted(len(self.rows), "line"))


class CallWanderers(Command, frozen=True):
    """Roll on the table as if a check had come up, replacing any wanderers that wait."""

    def label(self, map_state: MapState) -> str:
        return "Call wanderers"

    def run(self, scene: Scene) -> None:
        require_gm(scene)
        if not scene.battle.map.wanderers:
            raise BadInput("this map has no table of wanderers")
        require_exploring(scene)
        roll_wanderers(scene)


class PlaceWanderers(Command, frozen=True):
    """Put the waiting wanderers out of the party's sight. If any would be seen there, all arrive hidden."""

    def label(self, map_state: MapState) -> str:
        return "Place the wanderers"

    def run(self, scene: Scene) -> None:
        wanderers, band = _waiting(scene), scene.battle.next_id
        if (index := map_index_of(scene, wanderers)) != scene.index:
            OpenMap(index).run(scene)
            if not scene.side(PARTY):
                raise BadInput(f"the party has left {scene.battle.map.name}; dismiss these wanderers")
        if not (squares := squares_by_distance(scene, wanderers.distance)):
            raise BadInput("there is no room for them near the party")
        at = next((each for each in squares if not is_in_sight(scene, each)), squares[0])
        update_expedition(scene, wanderers=None)
        records = (record | {"hidden": True, "side": _side_of(record)} for record in wanderers.records)
        added = [each for record in records for each in add_creatures(scene, record, at)]
        added = [
            scene.update(each, hidden=False, room=None, band=band, mood=wanderers.mood) for each in added
        ]
        seen = any(map(scene.party_sees, added))
        for each in added:
            scene.update(each, hidden=seen)
        scene.note(
            "The wanderers are to the {way}, {how}",
            way=compass_direction(leader(scene).centre, centre(at)),
            how="hidden until you reveal them" if seen else "out of sight",
        )


class DismissWanderers(Command, frozen=True):
    def label(self, map_state: MapState) -> str:
        return "Dismiss the wanderers"

    def run(self, scene: Scene) -> None:
        scene.note("The wanderers go another way: {who}", "quiet", who=_waiting(scene).names)
        update_expedition(scene, wanderers=None)
