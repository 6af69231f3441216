"""Searching, locks, chests and the goal (X3, X4)."""

from battleboard.core.command import Command
from battleboard.core.creature import NEUTRAL
from battleboard.core.dice import D6
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.errors import BadInput
from battleboard.plurals import counted
from battleboard.solo.contact import begin_fight, members
from battleboard.solo.hours import TURN, keep_a_light, roll_for_wanderers, spend
from battleboard.solo.known import known_features, learn_square, middle_of, reveal, secret_doors, unmask
from battleboard.solo.marching import look_round, march, seen_door, set_out, swing_open, ways
from battleboard.solo.party import (
    burning,
    count,
    give_potion,
    handiest,
    leader,
    listed,
    run_of,
    update_run,
)
from battleboard.solo.rooms import compass, room_at
from battleboard.space.grid import Segment, Square, centre, distance
from battleboard.space.movement import Walker, reachable

FORCING = 3
"""The chances in 6."""
_NEARBY = 4
_ACROSS_A_ROOM = 16


class Search(Command, frozen=True):
    """X3: one roll for the whole room and the passages just outside it, whether or not anything is there."""

    def label(self, position: Position) -> str:
        return "Search"

    def run(self, scene: Scene) -> None:
        set_out(scene)
        hero, chances = handiest(scene)
        if not burning(scene) and not hero.dark_vision and not scene.lighting.level(hero.at):
            raise BadInput("it is too dark to search")
        if not scene.check(D6, at_most=chances, by=hero, why="search"):
            scene.tell("{who} searches, but cannot be sure of anything", "miss", who=hero)
        elif found := _uncover(scene, _nearby(scene)):
            count(scene, secrets=len(found))
            scene.tell("{who} finds {what}", "hit", who=hero, what=listed(found))
            look_round(scene, leader(scene).at)
        else:
            scene.tell("{who} searches well: nothing is hidden here", who=hero)
        spend(scene, TURN)


def _nearby(position: Position) -> set[Square]:
    at = leader(position).at
    index = room_at(position, at)
    costs = reachable(position.terrain, Walker(at, opens_doors=True), _ACROSS_A_ROOM)
    room = None if index is None else run_of(position).rooms[index]
    return {square for square, cost in costs.items() if cost <= _NEARBY or (room and room.holds(square, 2))}


def _uncover(scene: Scene, squares: set[Square]) -> list[str]:
    found, here = [], leader(scene).centre
    for feature in scene.terrain.features:
        if feature.secret and feature.at in squares:
            reveal(scene, feature)
            learn_square(scene, feature.at)
            what = "a trap" if feature.kind == "trap" else "a hidden chest"
            found.append(f"{what} to the {compass(here, centre(feature.at))}")
    faces = [middle_of(door.line) for door in secret_doors(scene)]
    faces = [face for face in faces if any(distance(face, centre(at)) <= 0.8 for at in squares)]
    for face in faces:
        unmask(scene, face, opened=True)
    return found + [f"a secret door to the {compass(here, face)}" for face in faces]


class Unlock(Command, frozen=True):
    """Picking is slow and quiet (X3). Forcing is quick, and may be heard."""

    line: Segment
    force: bool = False

    def label(self, position: Position) -> str:
        return "Force a door" if self.force else "Pick a lock"

    def run(self, scene: Scene) -> None:
        door = seen_door(scene, self.line)
        if self.line not in run_of(scene).tried:
            raise BadInput("the party has not found that door to be locked")
        set_out(scene)
        if not march(scene, ways(scene).to_door(self.line)):
            return
        hero, chances = (leader(scene), FORCING) if self.force else handiest(scene)
        opened = scene.check(D6, at_most=chances, by=hero, why="force" if self.force else "pick the lock")
        if self.force:
            text = (
                "{who} bursts the lock, with a crash" if opened else "The door booms under {who}, and holds"
            )
        else:
            text = "{who} picks the lock" if opened else "The lock defeats {who}, this time"
        scene.tell(text, "hit" if opened else "miss", who=hero)
        if opened:
            swing_open(scene, door)
        spend(scene, 60 if self.force else TURN)
        if self.force:
            roll_for_wanderers(scene)


def keepers(position: Position, at: Square) -> int | None:
    """The band that let the party by, and whose room this is."""
    room = room_at(position, at)
    for index, band in enumerate(run_of(position).bands):
        if room is not None and band.room == room and any(m.side == NEUTRAL for m in members(position, band)):
            return index
    return None


class Take(Command, frozen=True):
    """Walk to a chest or to the goal, and take it."""

    at: Square

    def label(self, position: Position) -> str:
        return "Take treasure"

    def run(self, scene: Scene) -> None:
        prize = next((f for f in known_features(scene, "treasure", "goal") if f.at == self.at), None)
        if prize is None:
            raise BadInput("there is nothing to take there")
        set_out(scene)
        path = ways(scene).to(self.at)
        if not march(scene, path and path[:-1]):
            return
        if (band := keepers(scene, self.at)) is not None:
            scene.tell("Its owners will not stand for that", "fall")
            update_run(scene, met=band)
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
        chest = next(chest for chest in run.chests if chest.at == self.at)
        left = tuple(other for other in run.chests if other != chest)
        update_run(scene, gold=run.gold + chest.gold, torches=run.torches + chest.torches, chests=left)
        finds = [f"{chest.gold} gold", *[counted(chest.torches, "torch", "torches")] * bool(chest.torches)]
        if chest.potion:
            finds.append(f"a bottle, which {give_potion(scene, chest.potion).name} takes: {chest.potion}")
        scene.tell("The chest holds {finds}", "hit", finds=listed(finds))
        keep_a_light(scene)
