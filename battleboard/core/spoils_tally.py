"""Tallying beaten foes, fallen heroes and new rooms, from the battle before and after a step (X17)."""

import re
from collections.abc import Iterator
from itertools import chain, compress, repeat, zip_longest
from operator import is_not
from textwrap import shorten
from typing import Any, TypeVar

from msgspec.structs import replace

from battleboard.core.battle import Battle
from battleboard.core.creature import NEUTRAL, PARTY, Creature
from battleboard.core.map_state import MapState
from battleboard.core.room import Room
from battleboard.core.scene import Scene
from battleboard.core.spoils import BeatenFoe, FallenHero, Fate, SeenRoom, ShownText

_Entry = TypeVar("_Entry", BeatenFoe, FallenHero, SeenRoom, ShownText)
_QUOTED_CHARACTERS = 240

_FATES: dict[str, Fate] = {
    "dead": "slain",
    "petrified": "slain",
    "surrendered": "captured",
    "bound": "captured",
    "charmed": "captured",
    "down": "slain",
    "unconscious": "knocked out",
    "routed": "routed",
    "fleeing": "routed",
}
"""A foe's fate is that of the first of these conditions that it has."""


def update_spoils(scene: Scene, **changes: Any) -> None:
    scene.battle = replace(scene.battle, spoils=replace(scene.battle.spoils, **changes))


def fate_of(foe: Creature) -> Fate:
    return next((fate for condition, fate in _FATES.items() if foe.has(condition)), "")


def is_beyond_help(hero: Creature) -> bool:
    stone = hero.condition("petrified")
    return hero.has("dead") or (stone is not None and stone.rounds is None)


def tally_step(scene: Scene) -> None:
    """Record what this step changed. A creature that was put on the map already beaten is only scenery."""
    battle = scene.freeze()
    for index, was, now in _changed(scene.began, battle):
        if was.conditions != now.conditions or was.xp != now.xp:
            if now.side == PARTY:
                _tally_hero(scene, was, now)
            else:
                _tally_foe(scene, was, now, index)
    _tally_rooms(scene, battle)
    _tally_shown_text(scene)


def _changed(old: Battle, new: Battle) -> Iterator[tuple[int, Creature, Creature]]:
    """Yield each changed creature's map, old self and new self. Most keep their places in the lists."""
    earlier: dict[int, Creature] = {}
    for index, here in enumerate(new.maps):
        were = old.maps[index].creatures if index < len(old.maps) else ()
        pairs = zip_longest(were, here.creatures)
        for was, now in compress(pairs, chain(map(is_not, were, here.creatures), repeat(True))):
            if now is not None and (was is None or was.id != now.id):
                earlier = earlier or {each.id: each for level in old.maps for each in level.creatures}
                was = earlier.get(now.id)
            if now is not None and was is not None:
                yield index, was, now


def tally_before_removal(scene: Scene, creature: Creature) -> None:
    """Record a creature that the rules are about to take off the map, where `tally_step` would miss it."""
    standing = replace(creature, conditions=())
    if creature.side == PARTY:
        _tally_hero(scene, standing, creature)
    else:
        _tally_foe(scene, standing, creature, scene.index)


def _tally_hero(scene: Scene, was: Creature, now: Creature) -> None:
    spoils = scene.battle.spoils
    if is_beyond_help(was) != is_beyond_help(now):
        entry = FallenHero(now.id, spoils.evening, now.name, "" if now.hidden else now.name)
        update_spoils(scene, fallen=_with(spoils.fallen, now.id, entry if is_beyond_help(now) else None))


def _tally_foe(scene: Scene, was: Creature, now: Creature, index: int) -> None:
    spoils, fate = scene.battle.spoils, fate_of(now)
    entry = next((each for each in spoils.foes if each.id == now.id), None)
    if entry is None:
        if not fate or fate == fate_of(was) or now.side == NEUTRAL:
            return
        entry = BeatenFoe(now.id, spoils.evening, now.kind, fate)
    elif not fate and entry.fate in ("routed", "captured") and not _is_fighting(scene, now, index):
        return  # Calming down or being set free after the fight does not undo the victory.
    if not entry.shared:
        entry = replace(entry, xp=scene.rules.experience(now) if now.xp is None else now.xp)
    if fate and not entry.fate:
        entry = replace(entry, evening=spoils.evening)
    if now.known_as and _was_watched(scene, was, now, index):
        entry = replace(entry, known_as=replace(now, name=now.known_as).kind, known_fate=fate)
    update_spoils(scene, foes=_with(spoils.foes, now.id, replace(entry, kind=now.kind, fate=fate)))


def _is_fighting(scene: Scene, creature: Creature, index: int) -> bool:
    fight = scene.fight if index == scene.index else scene.battle.maps[index].fight
    return fight is not None and creature.id in fight.members


def _was_watched(scene: Scene, was: Creature, now: Creature, index: int) -> bool:
    """Return whether the party sees the creature, or saw it before it ran out of sight in this step."""
    if not index == scene.index == scene.battle.shown or now.hidden:
        return False
    if scene.party_sees(now):
        return True
    ran = fate_of(now) == "routed" and was.at != now.at and scene.began.shown == index
    return ran and MapState(scene.rules, scene.began, index).party_sees(was)


def tally_room(scene: Scene, room: Room, map_name: str = "", known_as: str = "") -> None:
    """Record a room's first visit. `known_as` is its title, where the players have been told it."""
    spoils = scene.battle.spoils
    if all(each.id != room.id for each in spoils.rooms):
        name = f"{room.name}, {map_name}" if map_name else room.name
        update_spoils(scene, rooms=(*spoils.rooms, SeenRoom(room.id, spoils.evening, name, known_as)))


def _tally_rooms(scene: Scene, battle: Battle) -> None:
    visited = {room.id for here in scene.began.maps for room in here.rooms if room.visited}
    for here in battle.maps:
        for room in here.rooms:
            if room.visited and room.id not in visited:
                tally_room(scene, room, here.name if battle.maps[1:] else "")
            elif room.id in visited and not room.visited:
                update_spoils(scene, rooms=_with(scene.battle.spoils.rooms, room.id, None))


def _tally_shown_text(scene: Scene) -> None:
    battle, spoils = scene.battle, scene.battle.spoils
    for handout in battle.handouts if battle.shown_handout != scene.began.shown_handout else ():
        if handout.id == battle.shown_handout and handout.room is not None:
            # The quotation stops at a link or a tag, whose inside the players' screen does not show.
            words = re.sub(r"[*_#>`]", "", re.split(r"[<\[]", handout.text, maxsplit=1)[0])
            entry = ShownText(
                handout.room, spoils.evening, shorten(words, _QUOTED_CHARACTERS, placeholder="…")
            )
            update_spoils(scene, shown=_with(spoils.shown, handout.room, entry))


def _with(entries: tuple[_Entry, ...], number: int, entry: _Entry | None) -> tuple[_Entry, ...]:
    """Return the entries with the one of this id replaced, added or, given None, removed."""
    by_id: dict[int, _Entry | None] = {each.id: each for each in entries}
    return tuple(each for each in (by_id | {number: entry}).values() if each is not None)
