"""Select, for a solo run: outside a fight, a click sends the whole party."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from battleboard.core.command import Command
from battleboard.core.creature import FOES, PARTY, Creature
from battleboard.core.run import Phase
from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import REACH, Overlay
from battleboard.qt.solo.stride import Stride
from battleboard.qt.tools.prospects import paint_journey
from battleboard.qt.tools.select import SelectTool
from battleboard.qt.tools.tool import ARROWS, Pointer
from battleboard.solo.camp import MakeCamp
from battleboard.solo.ending import Leave
from battleboard.solo.finding import Take, Unlock
from battleboard.solo.known import Path, Ways, known_features
from battleboard.solo.marching import UseDoor, Walk, ways
from battleboard.solo.meetings import Engage
from battleboard.solo.party import able, leader, run_of
from battleboard.solo.proceeding import Proceed
from battleboard.space.grid import Square, centre
from battleboard.space.terrain import Door
from battleboard.views.board import BoardView

_FOOTPRINTS = 30


class PartyTool(SelectTool):
    """With no run open it is plain Select."""

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self._mapped: tuple[object, Ways, set[Square]] | None = None
        self.stride = Stride(controller, self)

    def staged(self, board: BoardView) -> BoardView:
        return self.stride.staged(board)

    @property
    def _phase(self) -> Phase | None:
        run = self.position.battle.run
        return run.phase if run else None

    @property
    def _one_at_a_time(self) -> bool:
        """In a fight, or with no run, creatures are moved singly, as Select moves them."""
        return self._phase in (None, "fighting")

    @property
    def _exploring(self) -> bool:
        return self._phase == "exploring" and bool(able(self.position))

    def _errand(self, pointer: Pointer) -> tuple[Command, str] | None:
        """What a click there would have the party do, and the words for it."""
        position, shown, square = self.position, self.shown, pointer.square
        if door := shown.door_at(pointer):
            if door.line in run_of(position).tried:
                return Unlock(door.line), "Click to pick the lock."
            return UseDoor(door.line), f"Click to walk there and {'shut' if door.open else 'open'} it."
        if shown.creature_at(square):
            return None
        for feature in known_features(position, "treasure", "goal", "stairs-down", "stairs-up"):
            if feature.at == square and feature.kind == "stairs-up":
                return Leave(), "Click to climb out, which ends the run."
            if feature.at == square and feature.kind == "stairs-down":
                return MakeCamp(), "Click to take the stairs, and camp. There is no way back."
            if feature.at == square:
                return Take(square), "Click to walk there and take it."
        return Walk(square), ""

    def _path(self, square: Square) -> Path | None:
        if self._mapped is None or self._mapped[0] is not self.position:
            paths = ways(self.position)
            self._mapped = self.position, paths, set(paths.outward())
        _, paths, open_to_us = self._mapped
        return paths.path(square) if square in open_to_us else None

    def click(self, pointer: Pointer) -> None:
        if self.controller.proceeding:
            self.submit(Proceed(hurry=True))
        elif self._exploring and (errand := self._errand(pointer)):
            self.submit(errand[0])
        elif (
            self._phase == "meeting" and (met := self.shown.creature_at(pointer.square)) and met.side == FOES
        ):
            self.submit(Engage())
        else:
            super().click(pointer)

    def click_ground(self, pointer: Pointer) -> None:
        """In a fight, the hero whose turn it is walks there."""
        actors = [each for each in self.controller.aim.actors() if self.commands(each)]
        if self._phase == "meeting":
            self.controller.refuse("First choose: fight, talk or run")
        elif self._phase != "fighting" or not actors:
            super().click_ground(pointer)
        else:
            journey = self.plan(actors[0])
            journey.head_for(pointer.square)
            if move := journey.command():
                self.submit(move)
            else:
                self.controller.refuse(f"{actors[0].name} cannot get there")

    def click_door(self, door: Door) -> None:
        if self._one_at_a_time:
            super().click_door(door)

    def begin(self, start: Pointer) -> None:
        if self._one_at_a_time:
            super().begin(start)

    def drop(self, trail: Sequence[Pointer]) -> None:
        if self._one_at_a_time:
            super().drop(trail)
        else:
            self.click(trail[-1])

    def press_key(self, event: QKeyEvent) -> bool:
        if self._one_at_a_time or event.key() not in ARROWS:
            return super().press_key(event)
        if self._exploring:
            (x, y), (across, down) = leader(self.position).at, ARROWS[event.key()]
            # A key must never send the party the long way round a wall.
            if (path := self._path((x + across, y + down))) and len(path) == 2:
                self.submit(Walk(path[-1]))
        return True

    def would_strike(self, pointer: Pointer) -> Creature | None:
        return super().would_strike(pointer) if self._one_at_a_time else None

    def hover(self, pointer: Pointer) -> None:
        if self._one_at_a_time:
            super().hover(pointer)

    def hint(self) -> str:
        if self._one_at_a_time:
            return super().hint()
        errand = self._errand(self.pointer) if self._exploring and self.pointer else None
        return errand[1] if errand else ""

    def cursor(self) -> Qt.CursorShape:
        if self._one_at_a_time:
            return super().cursor()
        return Qt.CursorShape.PointingHandCursor if self.hint() else Qt.CursorShape.ArrowCursor

    def paint(self, overlay: Overlay) -> None:
        pointer = self.pointer
        if self._exploring:
            # The way that they came, as far as the last of them.
            for square in run_of(self.position).trail[
                -_FOOTPRINTS : -len(self.position.side(PARTY)) - self.stride.behind
            ]:
                overlay.circle(centre(square), 0.05, theme.FAINT, 1, fill=1)
        if self._phase is None:
            super().paint(overlay)
        elif self._phase == "fighting":
            self._paint_move(overlay)
        elif self._exploring and pointer and (errand := self._errand(pointer)):
            if door := self.shown.door_at(pointer):
                overlay.line([door.line[:2], door.line[2:]], theme.ACCENT, 4)
            elif path := self._path(pointer.square):
                colour = theme.ACCENT if errand[1] else REACH
                overlay.line([centre(square) for square in path], colour, 1.5, dashed=True)
                overlay.brackets(pointer.square, 1, colour)

    def _paint_move(self, overlay: Overlay) -> None:
        """Pointing at open ground shows the walk that a click would make."""
        pointer, shown = self.pointer, self.shown
        actors = [c for c in self.controller.aim.actors() if self.commands(c) and self.position.is_acting(c)]
        bare = pointer and not (self.trail or shown.creature_at(pointer.square) or shown.door_at(pointer))
        if not (pointer and bare and actors and shown.knows(pointer.square)) or self.controller.pending:
            super().paint(overlay)
            return
        journey = self.plan(actors[0])
        journey.head_for(pointer.square)
        paint_journey(overlay, journey, shown, placing=False)
