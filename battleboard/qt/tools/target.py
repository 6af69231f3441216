"""In hand while an offer is armed: it takes the offer's targets, or its template, from the board."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from battleboard.core.actions import Offer
from battleboard.core.creature import Creature
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import Overlay
from battleboard.qt.tools.controls import Button, Control, Words
from battleboard.qt.tools.prospects import paint_preview
from battleboard.qt.tools.select import SelectTool
from battleboard.qt.tools.snapping import half_square, middle
from battleboard.qt.tools.tool import Pointer
from battleboard.qt.widgets.keys import ENTER_KEYS
from battleboard.space.areas import Area


class TargetTool(SelectTool):
    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self._chosen: list[int] = []
        self._area: Area | None = None

    @property
    def offer(self) -> Offer:
        assert self.controller.aim.armed is not None
        return self.controller.aim.armed

    def take_up(self) -> None:
        self._chosen, self._area = [], None

    def foe_at(self, pointer: Pointer) -> Creature | None:
        """The GM may turn it on anyone (C1), but a harmful one not on those who use it."""
        creature = self.shown.creature_at(pointer.square)
        users = [actor.id for actor in self.controller.aim.actors()]
        spared = creature is not None and creature.id in users and (self.offer.aim == "foe" or self.trail)
        return None if spared or self.offer.aim == "area" else creature

    def would_strike(self, pointer: Pointer) -> Creature | None:
        return None if pointer.control else self.foe_at(pointer)

    def hover(self, pointer: Pointer) -> None:
        if self.offer.aim == "area":
            if (area := self._template(pointer)) != self._area:
                self._area = area
                self.controller.aim.point(area=area)
        elif target := self.foe_at(pointer):
            self.point_at(list(dict.fromkeys([*self._chosen, target.id])))
        elif self._chosen:
            self.point_at(self._chosen)

    def click(self, pointer: Pointer) -> None:
        if pointer.control:
            super().click(pointer)
        elif self.offer.aim == "area":
            if area := self._template(pointer):
                self.controller.aim.strike(area=area)
        elif target := self.foe_at(pointer):
            self._choose(target.id)

    def begin(self, start: Pointer) -> None:
        if self.offer.aim != "area" and self.foe_at(start) is None:
            super().begin(start)

    def drag(self, pointer: Pointer) -> None:
        if self.journey:
            super().drag(pointer)
        else:
            self.hover(pointer)

    def drop(self, trail: Sequence[Pointer]) -> None:
        if self.journey:
            super().drop(trail)
        else:
            self.click(trail[-1])

    def press_key(self, event: QKeyEvent) -> bool:
        if event.key() in ENTER_KEYS and self._chosen:
            self._finish()
            return True
        return super().press_key(event)

    def controls(self) -> list[Control]:
        most = self.offer.targets
        count = f": {len(self._chosen)} of {most}" if most > 1 and self.offer.aim != "area" else ""
        done = [Button("Done", "check", self._finish)] if self._chosen else []
        words = Words(self.offer.label[:60] + count, "accent")
        return [words, *done, Button("Cancel", "close", self.controller.aim.clear)]

    def hint(self) -> str:
        if self.offer.aim == "area":
            return f"Click to {'place' if self.offer.shape == 'circle' else 'aim'} it. Esc cancels."
        if self.offer.targets > 1:
            return f"Click up to {self.offer.targets} targets. Enter ends early. Esc cancels."
        return f"Click {'an ally' if self.offer.aim == 'ally' else 'a foe'}. Esc cancels."

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def paint(self, overlay: Overlay) -> None:
        if self.journey or self._typed:
            super().paint(overlay)
        elif preview := self.controller.aim.preview:
            paint_preview(overlay, self.position, preview, self.shown)

    def _template(self, pointer: Pointer) -> Area | None:
        actors = self.controller.aim.actors()
        # Snapping feels for walls, which must not be found that way in solo play.
        at = middle(pointer) if self.controller.solo else half_square(self.terrain, pointer)
        return self.offer.area(self.position, actors[0], at) if actors else None

    def _choose(self, target: int) -> None:
        """A second click lets it go."""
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
