"""What every tool is told, and what it may do about it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from battleboard.core.command import Command
from battleboard.core.commands.maps import EditTerrain
from battleboard.core.position import Position
from battleboard.errors import BadInput
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import Overlay
from battleboard.qt.tools.controls import Control, Entry, Variant, Variants
from battleboard.space.grid import Point, Square, square_at
from battleboard.space.sources import with_sources_freed
from battleboard.space.terrain import Terrain
from battleboard.views.board import BoardView

Value = TypeVar("Value")

DELETE = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
ARROWS: dict[int, Square] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
QUESTION_WAITS = "A question is waiting in the bar. Answer it, or press Esc to drop it."
_NEAR_PIXELS = 9


class Pointer(NamedTuple):
    at: Point
    scale: float
    """Pixels to a square."""
    shift: bool = False
    control: bool = False
    alt: bool = False

    @property
    def square(self) -> Square:
        return square_at(self.at)

    @property
    def near(self) -> float:
        """How far from a thing, in squares, still counts as on it."""
        return min(_NEAR_PIXELS / self.scale, 0.35)


class Tool(QObject):
    """The board repaints, and asks for the hint again, after every call that it makes."""

    controls_changed = Signal()

    key = ""
    title = ""
    icon = ""
    shortcut = ""
    help = ""
    on_toolbar = True
    in_solo = False
    changes_battle = True
    shows_walls = False
    """Over a picture, whose painted walls need not be the ones that count."""
    variants: Sequence[Variant] = ()

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self.controller = controller
        self.variant = self.variants[0].key if self.variants else ""
        self.pointer: Pointer | None = None
        """None while it is off the board."""
        self.trail: list[Pointer] = []
        """The drag so far, from where the button went down."""

    @property
    def position(self) -> Position:
        assert self.controller.position is not None
        return self.controller.position

    @property
    def terrain(self) -> Terrain:
        return self.position.terrain

    # What the board asks

    def available(self) -> bool:
        return self.in_solo or not self.controller.solo

    def hint(self) -> str:
        return f"{self.help}."

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def controls(self) -> list[Control]:
        return [Variants(self.variants, self.variant, self.setter("variant"))] if self.variants else []

    def staged(self, board: BoardView) -> BoardView:
        """The board as it is to be painted at this moment."""
        return board

    def paint(self, overlay: Overlay) -> None:
        return

    def may_drag(self) -> bool:
        return self.controller.pending is None or not self.changes_battle

    # What the board tells

    def take_up(self) -> None:
        return

    def hover(self, pointer: Pointer) -> None:
        return

    def click(self, pointer: Pointer) -> None:
        return

    def double_click(self, pointer: Pointer) -> None:
        """The second click of a pair. Most tools pass it over, so that nothing is done twice."""
        return

    def begin(self, start: Pointer) -> None:
        return

    def drag(self, pointer: Pointer) -> None:
        return

    def pin(self, pointer: Pointer) -> None:
        """Space, C or the right button, in the middle of a drag."""
        return

    def drop(self, trail: Sequence[Pointer]) -> None:
        return

    def press_key(self, event: QKeyEvent) -> bool:
        """Whether it used the key."""
        return False

    def cancel(self) -> bool:
        """Let go of whatever is half done. False if there was nothing."""
        return False

    def battle_changed(self) -> None:
        return

    # What tools share

    def submit(self, command: Command) -> bool:
        return self.free() and self.controller.submit(command)

    def free(self) -> bool:
        """False, with the reason shown, where a new command would throw a question away."""
        if self.controller.pending is not None:
            self.controller.refuse(QUESTION_WAITS)
        return self.controller.pending is None

    def on_map(self, pointer: Pointer) -> bool:
        if not (inside := self.terrain.holds(pointer.square)):
            self.controller.refuse("That is off the map")
        return inside

    def edit(self, what: str, change: Callable[[Terrain], Terrain]) -> bool:
        terrain = self.attempt(lambda: change(self.terrain))
        return (
            terrain is not None
            and terrain != self.terrain
            and self.submit(EditTerrain(what, with_sources_freed(terrain)))
        )

    def attempt(self, work: Callable[[], Value]) -> Value | None:
        try:
            return work()
        except BadInput as error:
            self.controller.refuse(str(error))
            return None

    def setter(self, name: str) -> Callable[[object], None]:
        """For a control that sets one of the tool's attributes."""

        def set_to(value: object) -> None:
            setattr(self, name, value)
            self.controls_changed.emit()

        return set_to

    def length(self, squares: float) -> str:
        scale = self.position.scale
        return scale.show(round(squares * scale.square, 1))

    def length_entry(self, label: str, squares: float, enter: Callable[[float], object]) -> Entry:
        """It shows the rule set's unit, so a bare number is in that unit too."""

        def read(text: str) -> None:
            scale = self.position.scale
            if length := self.attempt(lambda: scale.read(text, bare_is_squares=False)):
                enter(scale.squares(length))
            elif length is not None:
                self.controller.refuse(f"{label} must be more than nothing")
            self.controls_changed.emit()

        return Entry(label, self.length(squares), read)
