"""Defines the tool that is active while a chosen action needs its targets or its area from the board."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from battleboard.core.actions import Act, ActionOffer
from battleboard.core.creature import Creature
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.controls import ButtonControl, LabelControl, ToolControl
from battleboard.qt.tools.previews import paint_preview
from battleboard.qt.tools.select import SelectTool
from battleboard.qt.tools.snapping import half_square, middle
from battleboard.qt.tools.tool import PointerState
from battleboard.qt.widgets.keys import ENTER_KEYS
from battleboard.space.areas import AreaOfEffect
from battleboard.space.grid import Point, square_at
from battleboard.views.plan_view_builder import believed_terrain, known_squares
from battleboard.views.shared_plan import HeroAim, SharedPlan, is_open_hero


class TargetTool(SelectTool):
    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self._chosen: list[int] = []
        self._area: AreaOfEffect | None = None

    @property
    def offer(self) -> ActionOffer:
        assert self.controller.aim.armed is not None
        return self.controller.aim.armed

    def activate(self) -> None:
        self._chosen, self._area = [], None

    def foe_at(self, pointer: PointerState) -> Creature | None:
        """Return the target under the pointer. The GM may target anyone (C1), except the user of a harmful
        action.
        """
        creature = self.shown.creature_at(pointer.square)
        users = [actor.id for actor in self.controller.aim.actors()]
        spared = creature is not None and creature.id in users and (self.offer.aim == "foe" or self.trail)
        return None if spared or self.offer.aim == "area" else creature

    def would_strike(self, pointer: PointerState) -> Creature | None:
        return None if pointer.control else self.foe_at(pointer)

    def hover(self, pointer: PointerState) -> None:
        if self.offer.aim == "area":
            if (area := self._template(pointer)) != self._area:
                self._area = area
                self.controller.aim.point(area=area)
        elif target := self.foe_at(pointer):
            self.point_at(list(dict.fromkeys([*self._chosen, target.id])))
        elif self._chosen:
            self.point_at(self._chosen)

    def click(self, pointer: PointerState) -> None:
        if pointer.control:
            super().click(pointer)
        elif self.offer.aim == "area":
            if area := self._template(pointer):
                self.controller.aim.strike(area=area)
        elif target := self.foe_at(pointer):
            self._choose(target.id)

    def begin(self, start: PointerState) -> None:
        if self.offer.aim != "area" and self.foe_at(start) is None:
            super().begin(start)

    def drag(self, pointer: PointerState) -> None:
        if self.move_plan:
            super().drag(pointer)
        else:
            self.hover(pointer)

    def drop(self, trail: Sequence[PointerState]) -> None:
        if self.move_plan:
            super().drop(trail)
        else:
            self.click(trail[-1])

    def press_key(self, event: QKeyEvent) -> bool:
        if event.key() in ENTER_KEYS and self._chosen:
            self._finish()
            return True
        return super().press_key(event)

    def controls(self) -> list[ToolControl]:
        most = self.offer.targets
        count = f": {len(self._chosen)} of {most}" if most > 1 and self.offer.aim != "area" else ""
        done = [ButtonControl("Done", "check", self._finish)] if self._chosen else []
        words = LabelControl(self.offer.label[:60] + count, "accent")
        return [words, *done, ButtonControl("Cancel", "close", self.controller.aim.clear)]

    def hint(self) -> str:
        if self.offer.aim == "area":
            return f"Click to {'place' if self.offer.shape == 'circle' else 'aim'} it. Esc cancels."
        if self.offer.targets > 1:
            return f"Click up to {self.offer.targets} targets. Enter ends early. Esc cancels."
        return f"Click {'an ally' if self.offer.aim == 'ally' else 'a foe'}. Esc cancels."

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def paint(self, overlay: ToolOverlay) -> None:
        if self.move_plan or self._typed:
            super().paint(overlay)
        elif preview := self.controller.aim.preview:
            paint_preview(overlay, self.map_state, preview, self.shown)

    def shared_plan(self) -> SharedPlan | None:
        """Share a hero's template. It stays where it was put while its dice are rolled."""
        if self.move_plan:
            return super().shared_plan()
        actors, pending = self.controller.aim.actors(), self.controller.pending
        area = self._area if self.pointer else None
        if pending is not None:
            act = pending.command
            area = act.area if isinstance(act, Act) and act.by == tuple(each.id for each in actors) else None
        if area is None or not actors or not is_open_hero(actors[0]):
            return None
        return HeroAim(actors[0].at, area, self.offer.label)

    def _template(self, pointer: PointerState) -> AreaOfEffect | None:
        actors = self.controller.aim.actors()
        return (
            self.offer.area(self.map_state, actors[0], self._snapped(pointer, actors[0])) if actors else None
        )

    def _snapped(self, pointer: PointerState, actor: Creature) -> Point:
        """Snapping reacts to walls, so a template that the players watch may use only the walls they know."""
        if self.controller.policy.hides_secrets:
            return middle(pointer)
        watched = is_open_hero(actor) and self.map_state.index == self.map_state.battle.shown
        if not watched or (view := self.controller.player_view()) is None:
            return half_square(self.terrain, pointer)
        x, y = half_square(believed_terrain(view.board), pointer)
        # An unexplored square may hide a wall along its edge, which would block an area that began there.
        touching = {square_at((x + dx, y + dy)) for dx in (-0.01, 0.01) for dy in (-0.01, 0.01)}
        return (x, y) if touching <= known_squares(view.board) else middle(pointer)

    def _choose(self, target: int) -> None:
        """Add a target, or remove it if it was already chosen."""
        if target in self._chosen:
            self._chosen.remove(target)
        else:
            self._chosen.append(target)
        if len(self._chosen) >= self.offer.targets:
            self._finish()
        else:
            self.controls_changed.emit()

    def _finish(self) -> None:
        chosen, self._chosen = self._chosen, []
        self.controller.aim.strike(chosen)
        self.controls_changed.emit()
