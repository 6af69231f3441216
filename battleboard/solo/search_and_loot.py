"""Search for secrets, open locks, and take chests and the goal (X3, X4)."""

from battleboard.core.command import Command
from battleboard.core.creature import NEUTRAL, Creature
from battleboard.core.dice import D6
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.dungeon.rooms import squares_near
from battleboard.errors import BadInput
from battleboard.plurals import counted
from battleboard.solo.dungeon_time import DUNGEON_TURN, light_next_torch, roll_for_wanderers, spend_time
from battleboard.solo.known_map import (
    known_features,
    mark_explored,
    middle_of,
    reveal_feature,
    reveal_secret_door,
    secret_doors,
)
from battleboard.solo.marching import begin_walk, look_around, march, open_door, paths_from_leader, seen_door
from battleboard.solo.monster_contact import begin_fight, standing_monsters
from battleboard.solo.party import (
    add_to_tally,
    best_searcher,
    give_potion,
    join_with_and,
    leader,
    lit_flames,
    run_of,
    update_run,
)
from battleboard.solo.room_entry import compass_direction
from battleboard.space.grid import Segment, Square, centre, distance
from battleboard.space.movement import Walker, reachable

FORCE_DOOR_CHANCE = 3
"""Forcing a door has this many chances in 6."""
_NEARBY = 4
_ACROSS_A_ROOM = 16


class Search(Command, frozen=True):
    """Search the room and the passages just outside it with one roll, whether or not anything is there
    (X3).
    """

    def label(self, map_state: MapState) -> str:
        return "Search"

    def run(self, scene: Scene) -> None:
        begin_walk(scene)
        hero, chances = best_searcher(scene)
        if not lit_flames(scene) and not hero.dark_vision and not scene.lighting.level(hero.at):
            raise BadInput("it is too dark to search")
        if not scene.check(D6, at_most=chances, by=hero, why="search"):
            scene.tell("{who} searches, but cannot be sure of anything", "miss", who=hero)
        elif found := _reveal_secrets(scene, _searched_squares(scene)):
            add_to_tally(scene, secrets=len(found))
            scene.tell("{who} finds {what}", "hit", who=hero, what=join_with_and(found))
            look_around(scene, leader(scene).at)
        else:
            scene.tell("{who} searches well: nothing is hidden here", who=hero)
        spend_time(scene, DUNGEON_TURN)


def _searched_squares(map_state: MapState) -> set[Square]:
    at = leader(map_state).at
    costs = reachable(map_state.terrain, Walker(at, opens_doors=True), _ACROSS_A_ROOM)
    near = squares_near(map_state, room, 2) if (room := map_state.room_at(at)) else ()
    return {square for square, cost in costs.items() if cost <= _NEARBY or square in near}


def _reveal_secrets(scene: Scene, squares: set[Square]) -> list[str]:
    found, here = [], leader(scene).centre
    for feature in scene.terrain.features:
        if feature.secret and feature.at in squares:
            reveal_feature(scene, feature)
            mark_explored(scene, feature.at)
            what = "a trap" if feature.kind == "trap" else "a hidden chest"
            found.append(f"{what} to the {compass_direction(here, centre(feature.at))}")
    faces = [middle_of(door.line) for door in secret_doors(scene)]
    faces = [face for face in faces if any(distance(face, centre(at)) <= 0.8 for at in squares)]
    for face in faces:
        reveal_secret_door(scene, face, opened=True)
    return found + [f"a secret door to the {compass_direction(here, face)}" for face in faces]


class Unlock(Command, frozen=True):
    """Pick a lock, which is slow and quiet (X3), or force it, which is quick and may be heard."""

    line: Segment
    force: bool = False

    def label(self, map_state: MapState) -> str:
        return "Force a door" if self.force else "Pick a lock"

    def run(self, scene: Scene) -> None:
        door = seen_door(scene, self.line)
        if self.line not in run_of(scene).tried:
            raise BadInput("the party has not found that door to be locked")
        begin_walk(scene)
        if not march(scene, paths_from_leader(scene).to_door(self.line)):
            return
        hero, chances = (leader(scene), FORCE_DOOR_CHANCE) if self.force else best_searcher(scene)
        opened = scene.check(D6, at_most=chances, by=hero, why="force" if self.force else "pick the lock")
        if self.force:
            text = (
                "{who} bursts the lock, with a crash" if opened else "The door booms under {who}, and holds"
            )
        else:
            text = "{who} picks the lock" if opened else "The lock defeats {who}, this time"
        scene.tell(text, "hit" if opened else "miss", who=hero)
        if opened:
            open_door(scene, door)
        spend_time(scene, 60 if self.force else DUNGEON_TURN)
        if self.force:
            roll_for_wanderers(scene)


def owner_of(map_state: MapState, at: Square) -> Creature | None:
    """Return a monster that lives in the room at this square and has let the party pass."""
    room = map_state.room_at(at)
    return next(
        (m for m in standing_monsters(map_state) if room and m.room == room.id and m.side == NEUTRAL), None
    )


class Take(Command, frozen=True):
    """Walk to a chest or to the goal, and take it."""

    at: Square

    def label(self, map_state: MapState) -> str:
        return "Take treasure"

    def run(self, scene: Scene) -> None:
        prize = next((f for f in known_features(scene, "treasure", "goal") if f.at == self.at), None)
        if prize is None:
            raise BadInput("there is nothing to take there")
        begin_walk(scene)
        path = paths_from_leader(scene).to(self.at)
        if not march(scene, path and path[:-1]):
            return
        if owner := owner_of(scene, self.at):
            scene.tell("Its owners will not stand for that", "fall")
            update_run(scene, met=owner.id)
            begin_fight(scene)
            return
        scene.update_terrain(features=tuple(each for each in scene.terrain.features if each != prize))
        if prize.kind == "goal":
            update_run(scene, has_goal=True)
            text = "{who} lifts {goal}, and the whole dungeon stirs. Now get back to the stairs."
            scene.tell(text, "note", who=leader(scene), goal=run_of(scene).goal)
        else:
            self._empty_chest(scene)

    def _empty_chest(self, scene: Scene) -> None:
        run = run_of(scene)
        chest = next(chest for chest in scene.battle.map.chests if chest.at == self.at)
        scene.update_map(chests=tuple(other for other in scene.battle.map.chests if other != chest))
        update_run(scene, gold=run.gold + chest.gold, torches=run.torches + chest.torches)
        finds = [f"{chest.gold} gold", *[counted(chest.torches, "torch", "torches")] * bool(chest.torches)]
        if chest.potion:
            finds.append(f"a bottle, which {give_potion(scene, chest.potion).name} takes: {chest.potion}")
        scene.tell("The chest holds {finds}", "hit", finds=join_with_and(finds))
        light_next_torch(scene)
