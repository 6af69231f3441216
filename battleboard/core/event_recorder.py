"""Collecting a step's events: those that rules emit, and those found by comparing the state between them.

Comparing states means that no rule can change health, place or conditions unrecorded, and that a forecast,
which has no recorder, pays nothing.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from battleboard.core import events
from battleboard.core.creature import FALLEN, PARTY, Creature
from battleboard.core.creature_index import changed_creatures
from battleboard.core.events import Event
from battleboard.core.map_draft import MapDraft
from battleboard.core.sheet_fields import Gauge
from battleboard.player_events import LightChange
from battleboard.space.grid import Square
from battleboard.space.terrain import Terrain

_WAYS_TO_FALL = ("dead", "petrified", "down", "unconscious")
_WAYS_TO_BREAK = ("surrendered", "routed", "fleeing")


class RecordedEvent(NamedTuple):
    """An event with the map as it was around it, from which to judge what the party saw."""

    event: Event
    before: MapDraft
    after: MapDraft


class EventRecorder:
    def __init__(self, draft: MapDraft) -> None:
        self.recorded: list[RecordedEvent] = []
        self._last = draft.snapshot()
        self._known = dict(draft.creatures)
        """This is each creature as it was last compared, including any that is off the map for a moment."""
        self._walked_to: dict[int, Square] = {}
        self._attackers: dict[int, tuple[int, ...]] = {}
        self._line: tuple[int, Collection[int]] = 0, ()

    def add(self, draft: MapDraft, event: Event) -> None:
        """Record an event that a rule emitted, after the changes that came before it."""
        self.find_changes(draft)
        match event:
            case events.Moved():
                self._walked_to[event.who] = event.path[-1]
                if draft[event.who].side == PARTY and self._extend_walk(event):
                    return
            case events.Hurt():
                event = replace(event, by=event.by or self._attackers.get(event.who, ()))
            case events.Struck(outcome="hit") | events.Confronted(worked=True):
                self._attackers[event.target] = (event.by,)
            case events.Pooled():
                self._attackers[event.target] = tuple(dict.fromkeys(die.by for die in event.dice))
            case events.Cast(harmful=True):
                self._attackers |= dict.fromkeys(event.targets, (event.by,))
            case events.TrapSprung() | events.RoundEnded() | events.FightEnded():
                self._attackers.clear()
        self._append(event, self._last)

    def line_logged(self, draft: MapDraft, number: int, named: Collection[int]) -> None:
        """Note a log line. If a creature that it names falls or breaks next, this line tells of it."""
        self.find_changes(draft)
        self._line = number, named

    def find_changes(self, draft: MapDraft) -> None:
        """Record whatever has changed since the last call."""
        before, self._last = self._last, draft.snapshot()
        found: list[Event] = []
        if draft.battle.clock > before.battle.clock:
            found.append(events.TimePassed(draft.battle.clock - before.battle.clock))
        if draft.terrain is not before.terrain:
            found += _terrain_changes(before.terrain, draft.terrain, draft.battle.clock)
        more_lights = len(draft.terrain.lights) - len(before.terrain.lights)
        for now in changed_creatures(self._known, draft.creatures):
            was, self._known[now.id] = self._known.get(now.id), now
            found += self._creature_changes(was, now, more_lights) if was else [events.Added(now.id, now.at)]
        self._walked_to.clear()
        for event in found:
            self._append(event, before)

    def leave_map(self, draft: MapDraft) -> None:
        """Finish with this map. Only now is a missing creature known to be gone, and not being reseated."""
        self.find_changes(draft)
        for who in sorted(self._known.keys() - draft.creatures.keys()):
            self._append(events.Removed(who), self._last)
        self.enter_map(draft)

    def enter_map(self, draft: MapDraft) -> None:
        self._last, self._known = draft.snapshot(), dict(draft.creatures)

    def _append(self, event: Event, before: MapDraft) -> None:
        self.recorded.append(RecordedEvent(replace(event, map=self._last.index), before, self._last))

    def _extend_walk(self, walk: events.Moved) -> bool:
        """Join a walk to the same hero's last, if only walks came between, as when the party marches."""
        for index in reversed(range(len(self.recorded))):
            earlier = self.recorded[index]
            if not isinstance(earlier.event, events.Moved) or earlier.event.map != self._last.index:
                break
            if earlier.event.who == walk.who:
                joined = replace(earlier.event, path=earlier.event.path + walk.path[1:])
                self.recorded[index] = earlier._replace(event=joined)
                return True
        return False

    def _creature_changes(self, was: Creature, now: Creature, more_lights: int) -> Iterator[Event]:
        if now.at != (start := self._walked_to.get(now.id, was.at)):
            yield events.Placed(now.id, start, now.at)
        if now.side != was.side:
            yield events.SideChanged(now.id, now.side)
        if now.sheet is not was.sheet:
            for name in now.sheet.__struct_fields__:
                old, new = getattr(was.sheet, name), getattr(now.sheet, name)
                if isinstance(old, Gauge) and isinstance(new, Gauge) and old.now != new.now:
                    yield events.GaugeChanged(now.id, name, old.now, new.now)
        if now.conditions != was.conditions:
            yield from self._condition_changes(was, now)
        if flame := now.light or was.light:
            lit_before, lit_now = (bool(each.light and each.light.lit) for each in (was, now))
            change: LightChange
            if lit_now != lit_before:
                if lit_now:
                    change = "picked up" if more_lights < 0 else "lit"
                else:
                    change = "dropped" if more_lights > 0 else "out"
                yield events.LightChanged(change, flame.kind, now.centre, now.id)

    def _condition_changes(self, was: Creature, now: Creature) -> Iterator[Event]:
        gained = [each.name for each in now.conditions if not was.has(each.name)]
        yield from (events.ConditionLost(now.id, c.name) for c in was.conditions if not now.has(c.name))
        yield from (events.ConditionGained(now.id, name) for name in gained)
        line = self._line[0] if now.id in self._line[1] else None
        if how := next((name for name in _WAYS_TO_FALL if name in gained), None):
            if not was.has("dead"):
                yield events.Fell(now.id, how, self._attackers.get(now.id, ()), was.has_any(FALLEN), line)
        elif not any(map(was.has, _WAYS_TO_BREAK)) and (ways := [n for n in _WAYS_TO_BREAK if n in gained]):
            yield events.Broke(now.id, ways[0], line)


def _terrain_changes(was: Terrain, now: Terrain, clock: int) -> Iterator[Event]:
    if now.doors is not was.doors:
        were_open = {door.line: door.open for door in was.doors}
        for door in now.doors:
            if were_open.get(door.line, door.open) != door.open:
                yield events.DoorMoved(door.line, door.open)
    if now.lights is not was.lights:
        for light in was.lights:
            if light.until is not None and light.until <= clock and light not in now.lights:
                yield events.LightChanged("out", light.kind, light.at)
