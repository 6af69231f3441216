"""The tool that plays the game: select, move, strike, open doors, and correct hit points."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from battleboard.core.commands.creatures import RemoveCreatures
from battleboard.core.commands.moves import Move, ToggleDoor
from battleboard.core.creature import OUT, PARTY, Creature
from battleboard.core.table import Caution
from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.focus import SELECT
from battleboard.qt.key_names import native_keys
from battleboard.qt.painting.overlay import Overlay
from battleboard.qt.tools.journey import Journey, SoloJourney
from battleboard.qt.tools.on_show import OnShow
from battleboard.qt.tools.prospects import paint_journey, paint_preview, paint_reach, paint_targets
from battleboard.qt.tools.rehearsal import Rehearsal
from battleboard.qt.tools.tool import ARROWS, DELETE, Pointer, Tool
from battleboard.qt.tools.typed_health import SIGNS, TypedHealth
from battleboard.qt.widgets.keys import ENTER_KEYS
from battleboard.space.grid import distance
from battleboard.space.terrain import Door

_LONGEST_NOTE = 900


class SelectTool(Tool):
    """Another way of walking overrides `click_ground`, `click_door` and `plan`."""

    key = SELECT
    title = "Select"
    icon = "cursor-default"
    shortcut = "V"
    help = "Select and move creatures, strike foes, and open doors"
    in_solo = True

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self.journey: Journey | None = None
        self._typed: TypedHealth | None = None
        self._pointed: object = None
        self._rehearsal = Rehearsal(controller, self)

    @property
    def shown(self) -> OnShow:
        return OnShow(self.controller)

    def commands(self, creature: Creature) -> bool:
        """Whether it is the user's to select and move."""
        return self.controller.commands(creature)

    def foe_at(self, pointer: Pointer) -> Creature | None:
        """One whom all the actors could attack."""
        shown, actors = self.shown, self.controller.aim.actors()
        creature = shown.creature_at(pointer.square)
        if (
            creature is None
            or not actors
            or creature.has_any(OUT)
            or (not self.trail and shown.door_at(pointer))
        ):
            return None
        willing = all(actor.is_foe(creature) and self.commands(actor) for actor in actors)
        offer = self.controller.aim.offer()
        return creature if willing and offer and offer.aim != "self" else None

    def would_strike(self, pointer: Pointer) -> Creature | None:
        if pointer.control or pointer.shift or pointer.alt or not self.controller.aim.actors():
            return None
        acting = {creature.id for creature in self.position.acting()}
        its_turn = not acting.isdisjoint(actor.id for actor in self.controller.aim.actors())
        return self.foe_at(pointer) if its_turn or self.controller.solo else None

    # Pointing and clicking

    def hover(self, pointer: Pointer) -> None:
        door = self.shown.door_at(pointer)
        self._rehearsal.expect(ToggleDoor(door.line) if door else None)
        if foe := self.foe_at(pointer):
            self.point_at([foe.id])

    def point_at(self, targets: Sequence[int]) -> None:
        """Once for each aim, since one that is refused would be refused again at every twitch."""
        aim = self.controller.aim
        pointed = self.position, self.controller.focus.selection, aim.armed, tuple(targets), aim.preview
        if pointed != self._pointed:
            aim.point(targets)
            self._pointed = (*pointed[:-1], aim.preview)

    def click(self, pointer: Pointer) -> None:
        self._typed = None
        if door := self.shown.door_at(pointer):
            self.click_door(door)
        elif foe := self.would_strike(pointer):
            self.controller.aim.strike([foe.id])
        elif creature := self.shown.creature_at(pointer.square):
            self._pick(creature, pointer)
        else:
            self.click_ground(pointer)

    def click_ground(self, pointer: Pointer) -> None:
        if not (pointer.shift or pointer.control):
            self.controller.focus.select(())
            self.controller.aim.clear()

    def click_door(self, door: Door) -> None:
        if not self.controller.solo:
            self.submit(ToggleDoor(door.line))
            return
        middle = (door.line[0] + door.line[2]) / 2, (door.line[1] + door.line[3]) / 2
        reach = distance(middle, door.line[:2]) + 1.2
        heroes = [hero for hero in self.position.side(PARTY) if not hero.has_any(OUT)]
        if not any(distance(hero.centre, middle) <= reach for hero in heroes):
            self.controller.refuse("Nobody is near enough to that door")
        elif any(each.line == door.line and each.kind == "locked" for each in self.terrain.doors):
            self.controller.refuse("That door is locked")
        else:
            self.submit(ToggleDoor(door.line))

    def _pick(self, creature: Creature, pointer: Pointer) -> None:
        focus = self.controller.focus
        if not self.commands(creature):
            return
        # Ctrl is also the way to select a foe without striking, and then it is wanted alone.
        adding = pointer.shift or (pointer.control and self.foe_at(pointer) is None)
        if not adding:
            focus.select([creature.id])
        elif creature.id in focus.selection:
            focus.select(each for each in focus.selection if each != creature.id)
        else:
            focus.select([*focus.selection, creature.id])

    # Dragging

    def may_drag(self) -> bool:
        """A move that drew a warning may simply be made again."""
        pending = self.controller.pending
        return pending is None or (
            isinstance(pending.command, Move)
            and isinstance(pending.question, Caution)
            and not pending.answers
        )

    def plan(self, leader: Creature) -> Journey:
        if self.controller.solo:
            return SoloJourney(self.position, leader, self.shown)
        others = [self.position[each] for each in self.controller.focus.selection if each != leader.id]
        return Journey(self.position, leader, others)

    def begin(self, start: Pointer) -> None:
        self._typed = None
        creature = self.shown.creature_at(start.square)
        if creature is not None and self.commands(creature):
            if creature.id not in self.controller.focus.selection:
                self.controller.focus.select([creature.id])
            self.journey = self.plan(creature)

    def drag(self, pointer: Pointer) -> None:
        if (journey := self.journey) is None:
            return
        if foe := self._dropped_on(pointer):
            self.point_at([foe.id])
        else:
            (x, y), grip = journey.leader.at, self.trail[0].square
            journey.head_for((x + pointer.square[0] - grip[0], y + pointer.square[1] - grip[1]))
            self._rehearsal.expect(journey.command(self._places(pointer)))

    def pin(self, pointer: Pointer) -> None:
        if self.journey:
            self.journey.pin()

    def drop(self, trail: Sequence[Pointer]) -> None:
        journey, self.journey, end = self.journey, None, trail[-1]
        if journey is None:
            self._select_box(trail[0], end)
        elif foe := self._dropped_on(end):
            self.controller.aim.strike([foe.id])
        elif move := journey.command(self._places(end)):
            self.controller.submit(move)
        elif journey.goal != journey.leader.at:
            self.controller.refuse(f"{journey.leader.name} cannot get there")

    def _places(self, pointer: Pointer) -> bool:
        return pointer.shift and not self.controller.solo

    def _dropped_on(self, pointer: Pointer) -> Creature | None:
        return None if self._places(pointer) else self.foe_at(pointer)

    def _select_box(self, start: Pointer, end: Pointer) -> None:
        box, focus = QRectF(QPointF(*start.at), QPointF(*end.at)).normalized(), self.controller.focus
        inside = [who for who, token in self.shown.tokens().items() if box.contains(*token.centre)]
        kept = focus.selection if end.shift or end.control else ()
        focus.select([*kept, *(who for who in sorted(inside) if self.commands(self.position[who]))])

    # Keys

    def press_key(self, event: QKeyEvent) -> bool:
        selection, solo = self.controller.focus.selection, self.controller.solo
        if typed := self._typed:
            typed.take(event)
            if event.key() in ENTER_KEYS:
                self._typed = None
                if command := typed.command():
                    self.submit(command)
        elif event.text() in SIGNS and not solo and (who := self._patients()):
            self._typed = TypedHealth(who, SIGNS[event.text()]) if self.free() else None
        elif event.key() in ARROWS and selection:
            self._step(*ARROWS[event.key()])
        elif event.key() == DELETE[0] and selection and not solo:
            self.submit(RemoveCreatures(selection))
        else:
            return False
        return True

    def _patients(self) -> tuple[int, ...]:
        """The one under the pointer, unless it is one of the selection."""
        selection = self.controller.focus.selection
        under = self.shown.creature_at(self.pointer.square) if self.pointer else None
        return (under.id,) if under and under.id not in selection else selection

    def _step(self, across: int, down: int) -> None:
        leader = self.position[self.controller.focus.selection[0]]
        if not self.commands(leader):
            return
        journey = self.plan(leader)
        journey.head_for((leader.at[0] + across, leader.at[1] + down))
        # A key must never send anyone the long way round a wall.
        if journey.route and len(journey.route.squares) == 2 and (move := journey.command()):
            self.submit(move)
        else:
            self.controller.refuse(f"{leader.name} cannot step that way")

    def cancel(self) -> bool:
        busy = self.journey is not None or self._typed is not None
        self.journey = self._typed = None
        return busy

    def battle_changed(self) -> None:
        self.cancel()

    # Showing

    def hint(self) -> str:
        if self._typed:
            return "Type the change in hit points, then press Enter. Esc cancels."
        if self.journey:
            placing = "" if self.controller.solo else " Shift places without walking."
            return f"Drop on a foe to attack. Space adds a waypoint.{placing} Esc cancels."
        if self.pointer and (door := self.shown.door_at(self.pointer)):
            return f"Click to {'close' if door.open else 'open'} it."
        if self.pointer and self.would_strike(self.pointer):
            return "Click to attack." + ("" if self.controller.solo else native_keys(" Ctrl-click selects."))
        return ""

    def cursor(self) -> Qt.CursorShape:
        if self.journey:
            return Qt.CursorShape.ClosedHandCursor
        if self.pointer and not self.trail:
            if self.shown.door_at(self.pointer):
                return Qt.CursorShape.PointingHandCursor
            if self.would_strike(self.pointer):
                return Qt.CursorShape.CrossCursor
        return Qt.CursorShape.ArrowCursor

    def paint(self, overlay: Overlay) -> None:
        shown, preview, pointer = self.shown, self.controller.aim.preview, self.pointer
        if self.journey and pointer:
            paint_reach(overlay, self.journey)
            if not self._dropped_on(pointer):
                paint_journey(overlay, self.journey, shown, self._places(pointer))
                return
        elif self.trail:
            overlay.box(self.trail[0].at, self.trail[-1].at, theme.TEXT, 0.08)
            return
        if self._typed:
            self._typed.paint(overlay, shown)
            return
        if preview and (pointer is None or self.foe_at(pointer)):
            paint_preview(overlay, self.position, preview, shown)
        elif preview:
            paint_targets(overlay, preview, shown)
        if pointer and not self.trail:
            self._paint_under(overlay, pointer)

    def _paint_under(self, overlay: Overlay, pointer: Pointer) -> None:
        if door := self.shown.door_at(pointer):
            overlay.line([door.line[:2], door.line[2:]], theme.ACCENT, 4)
        elif (note := self.shown.note_at(pointer.at)) and not self.foe_at(pointer):
            text = note.text if len(note.text) <= _LONGEST_NOTE else note.text[:_LONGEST_NOTE] + "…"
            overlay.tag((note.at[0], note.at[1] - 0.3), note.label, text, theme.ACCENT)
