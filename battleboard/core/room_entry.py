"""Noticing that the party has entered a room, and marking it as visited (X10)."""

from battleboard.core import events
from battleboard.core.creature import PARTY
from battleboard.core.room import Room
from battleboard.core.scene import Scene


def enter_room(scene: Scene, room: Room) -> None:
    """Record that the party has come into a room, whether or not for the first time."""
    if not room.visited:
        scene.update_room(room, visited=True)
        scene.note("The party enters {room}", "note", room=room.name)
    scene.emit(events.RoomEntered, room.id, not room.visited)


def notice_rooms_entered(scene: Scene) -> None:
    """Enter each room that a hero has walked through or arrived in during this step, in that order."""
    # Where the program runs the dungeon, it enters each room itself, so as to describe it.
    if not scene.rooms or scene.battle.policy.runs_dungeon:
        return
    earlier = scene.began.maps[scene.index].creatures if scene.began.shown == scene.index else ()
    stood = {each.id: each.at for each in earlier if each.side == PARTY}
    heroes = {hero.id: hero.at for hero in scene.side(PARTY)}
    walked = [at for who, squares in scene.walks if who in heroes for at in squares[1:]]
    arrived = [at for who, at in heroes.items() if stood.get(who) != at]
    if not (walked or arrived):
        return
    owners = scene.room_index.owners
    occupied = {owners.get(at) for at in stood.values()}
    for number in dict.fromkeys(owners[at] for at in (*walked, *arrived) if at in owners):
        if not (room := scene.room(number)).visited or number not in occupied:
            enter_room(scene, room)
