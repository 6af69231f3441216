"""Which tool is in the user's hand, and the clicks and drags that it is given."""

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtWidgets import QApplication

from battleboard.qt.controller import RulesController
from battleboard.qt.focus import SELECT
from battleboard.qt.tools.kit import KIT
from battleboard.qt.tools.past import PastTool
from battleboard.qt.tools.place import PlaceTool
from battleboard.qt.tools.select import SelectTool
from battleboard.qt.tools.target import TargetTool
from battleboard.qt.tools.tool import QUESTION_WAITS, Pointer, Tool
from battleboard.space.grid import distance


class Hand(QObject):
    changed = Signal()
    """Another tool is held, or its controls are different."""

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self.tools = {kind.key: self._wired(kind(controller, self)) for kind in KIT}
        self._held: Tool | None = None
        self._reason: object = None
        self._pressed: Pointer | None = None
        self._second_click = False
        self._past, self._place, self._target = (
            self._wired(kind(controller, self)) for kind in (PastTool, PlaceTool, TargetTool)
        )
        controller.focus.tool_changed.connect(self._follow_tool)
        controller.changed.connect(self._follow_battle)
        for signal in (controller.focus.placing_changed, controller.aim.changed, controller.board_changed):
            signal.connect(self._choose)

    def add(self, tool: Tool) -> None:
        """It takes the place of any tool with the same key."""
        self.tools[tool.key] = self._wired(tool)
        self._choose()

    @property
    def tool(self) -> Tool | None:
        """None while no battle is open. Worked out afresh, for those who hear of a change before we do."""
        self._choose()
        return self._held

    @property
    def dragging(self) -> bool:
        return self.tool is not None and bool(self.tool.trail)

    def press(self, pointer: Pointer, second_click: bool) -> None:
        self._pressed, self._second_click = pointer, second_click

    def move(self, pointer: Pointer) -> None:
        if (tool := self.tool) is None:
            return
        tool.pointer, start = pointer, self._pressed
        if start and not tool.trail and distance(start.at, pointer.at) * pointer.scale >= self._slip(pointer):
            if not tool.may_drag():
                self._pressed = None
                self._controller.refuse(QUESTION_WAITS)
                return
            tool.begin(start)
            if self.tool is not tool:
                # Picking up another creature has put an armed offer away.
                self._pressed = start
                self.move(pointer)
                return
            tool.trail = [start]
        if tool.trail:
            tool.trail.append(pointer)
            tool.drag(pointer)
        elif start is None:
            tool.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        tool, start, self._pressed = self.tool, self._pressed, None
        if tool is None or start is None:
            return
        if tool.trail:
            tool.drop(tuple(tool.trail))
            tool.trail = []
        elif start.alt and isinstance(tool, SelectTool):
            self._controller.focus.pinged.emit(QPointF(*start.at))
        elif self._second_click:
            tool.double_click(start)
        elif not tool.changes_battle or tool.free():
            tool.click(start)

    def miss_release(self) -> None:
        """The button is up, though something else, a menu say, was told of it."""
        if self._pressed is not None:
            self.let_go()

    def leave(self) -> None:
        if self.tool is not None:
            self.tool.pointer = None

    def let_go(self) -> bool:
        """Abandon a drag, or whatever else is half done. False if there was nothing."""
        dragging, self._pressed = self.dragging, None
        if self.tool is None:
            return False
        self.tool.trail = []
        return self.tool.cancel() or dragging

    def escape(self) -> None:
        """Back out of one thing, the most recent first."""
        controller, focus = self._controller, self._controller.focus
        if self.let_go():
            return
        if controller.revisiting is not None:
            controller.revisit(None)
        elif controller.pending is not None:
            controller.cancel()
        elif focus.placing:
            focus.place(())
        elif controller.aim.armed:
            controller.aim.clear()
        elif focus.tool != SELECT:
            focus.take_tool(SELECT)
        else:
            focus.see_through(None)
            focus.select(())
            controller.aim.clear()

    def _slip(self, pointer: Pointer) -> float:
        """How many pixels a click may wander. On a small grid, a drag of one square must still count."""
        return max(3, min(QApplication.startDragDistance(), pointer.scale / 2))

    def _wired(self, tool: Tool) -> Tool:
        tool.controls_changed.connect(self.changed)
        return tool

    def _follow_tool(self) -> None:
        if self._controller.focus.tool != SELECT:
            self._controller.focus.place(())
            self._controller.aim.clear()
        self._choose()

    def _follow_battle(self) -> None:
        self._pressed = None
        if self.tool is not None:
            self.tool.trail = []
            self.tool.battle_changed()

    def _choose(self) -> None:
        tool, reason = self._wanted()
        if tool is self._held and reason is self._reason:
            return
        old, self._held, self._reason, self._pressed = self._held, tool, reason, None
        if tool is not None:
            tool.pointer = old.pointer if old else None
            tool.take_up()
        if old is not None:
            old.trail = []
            old.cancel()
        self.changed.emit()

    def _wanted(self) -> tuple[Tool | None, object]:
        """The tool, and what it is held for."""
        controller, focus = self._controller, self._controller.focus
        if controller.position is None:
            return None, None
        if controller.revisiting is not None:
            return self._past, None
        if focus.placing and not controller.solo:
            return self._place, focus.placing
        if controller.aim.armed and controller.aim.armed.aim != "self":
            return self._target, controller.aim.armed
        tool = self.tools.get(focus.tool)
        return tool if tool and tool.available() else self.tools[SELECT], None
