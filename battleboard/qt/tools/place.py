"""In hand while creatures are waiting to be put down."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import QObject

from battleboard.core.commands.creatures import AddCreatures, add_creatures
from battleboard.core.fields import Record, whole_number
from battleboard.core.scene import Scene
from battleboard.core.table import Table
from battleboard.errors import BadInput
from battleboard.limits import CREATURES
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import Overlay
from battleboard.qt.tools.controls import Button, Control, Words
from battleboard.qt.tools.tool import Pointer, Tool
from battleboard.space.grid import Square
from battleboard.views.board import TokenView
from battleboard.views.tokens import token_of

_MOST_GHOSTS = 24


class PlaceTool(Tool):
    help = "Click where they should stand. Shift-click places more of the same. Esc cancels"

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self.ghosts: list[TokenView] = []
        self._square: Square | None = None

    def take_up(self) -> None:
        self.ghosts, self._square = [], None

    def battle_changed(self) -> None:
        self.take_up()

    def hover(self, pointer: Pointer) -> None:
        if pointer.square != self._square:
            self._square = pointer.square
            self.ghosts = self._rehearse(pointer.square) if self.terrain.holds(pointer.square) else []

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def drop(self, trail: Sequence[Pointer]) -> None:
        self.click(trail[-1])

    def click(self, pointer: Pointer) -> None:
        placed = self.on_map(pointer) and self.submit(AddCreatures(self._records(), pointer.square))
        if placed and not pointer.shift:
            self.controller.focus.place(())

    def controls(self) -> list[Control]:
        records = self.controller.focus.placing
        names = [f"{record.get('count', '')} {record.get('name', '')}".strip()[:30] for record in records[:3]]
        text = f"Placing {', '.join(names)}{'…' if len(records) > 3 else ''}"
        return [Words(text, "accent"), Button("Cancel", "close", lambda: self.controller.focus.place(()))]

    def paint(self, overlay: Overlay) -> None:
        for token in self.ghosts if self.pointer else ():
            overlay.ghost(token, token.at)

    def _records(self) -> tuple[Record, ...]:
        """The click says where they go, whatever place they were saved with."""
        placing = self.controller.focus.placing
        return tuple({key: value for key, value in record.items() if key != "at"} for record in placing)

    def _rehearse(self, at: Square) -> list[TokenView]:
        """The first few, added to a draft that is thrown away. The click reports any mistake in them."""
        scene = Scene(self.position.rules, self.position.battle, Table(0), logged=False)
        ghosts: list[TokenView] = []
        with suppress(BadInput):
            for record in self._records():
                if count := min(
                    whole_number(record.get("count", 1), 1, CREATURES), _MOST_GHOSTS - len(ghosts)
                ):
                    added = add_creatures(scene, {**record, "count": count}, at)
                    ghosts += [token_of(scene, creature) for creature in added]
        return ghosts
