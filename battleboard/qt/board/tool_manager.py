"""Chooses the active tool, and passes clicks and drags to it."""

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtWidgets import QApplication

from battleboard.qt.controller import RulesController
from battleboard.qt.tools.earlier_step import EarlierStepTool
from battleboard.qt.tools.place import PlaceCreaturesTool
from battleboard.qt.tools.registry import ALL_TOOLS
from battleboard.qt.tools.select import SelectTool
from battleboard.qt.tools.stairs import EntranceTool
from battleboard.qt.tools.target import TargetTool
from battleboard.qt.tools.tool import QUESTION_WAITS, PointerState, Tool
from battleboard.qt.ui_state import ENTRANCE, SELECT
from battleboard.space.grid import distance


class ToolManager(QObject):
    changed = Signal()
    """Fires when another tool becomes active, or the active tool's controls change."""

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self.tools = {kind.key: self._connected(kind(controller, self)) for kind in ALL_TOOLS}
        self._active: Tool | None = None
        self._reason: object = None
        self._pressed: PointerState | None = None
        self._second_click = False
        self._earlier_step, self._place, self._target = (
            self._connected(kind(controller, self))
            for kind in (EarlierStepTool, PlaceCreaturesTool, TargetTool)
        )
        self._entrance = self._connected(EntranceTool(controller, self))
        controller.ui_state.tool_changed.connect(self._follow_tool)
        controller.changed.connect(self._follow_battle)
        for signal in (controller.ui_state.placing_changed, controller.aim.changed, controller.board_changed):
            signal.connect(self._choose)

    def add(self, tool: Tool) -> None:
        """Add a tool, replacing any that has the same key."""
        self.tools[tool.key] = self._connected(tool)
        self._choose()

    @property
    def tool(self) -> Tool | None:
        """Return the active tool, or None with no battle open. It is chosen afresh on each call, because the
        caller may have received a change signal before this object did.
        """
        self._choose()
        return self._active

    @property
    def dragging(self) -> bool:
        return self.tool is not None and bool(self.tool.trail)

    def press(self, pointer: PointerState, second_click: bool) -> None:
        self._pressed, self._second_click = pointer, second_click

    def move(self, pointer: PointerState) -> None:
        if (tool := self.tool) is None:
            return
        tool.pointer, start = pointer, self._pressed
        if (
            start
            and not tool.trail
            and distance(start.at, pointer.at) * pointer.scale >= self._drag_threshold(pointer)
        ):
            if not tool.may_drag():
                self._pressed = None
                self._controller.refuse(QUESTION_WAITS)
                return
            tool.begin(start)
            if self.tool is not tool:
                # Starting to drag another creature cancelled the chosen action, which changed the tool.
                self._pressed = start
                self.move(pointer)
                return
            tool.trail = [start]
        if tool.trail:
            tool.trail.append(pointer)
            tool.drag(pointer)
        elif start is None:
            tool.hover(pointer)

    def release(self, pointer: PointerState) -> None:
        self.move(pointer)
        tool, start, self._pressed = self.tool, self._pressed, None
        if tool is None or start is None:
            return
        if tool.trail:
            tool.drop(tuple(tool.trail))
            tool.trail = []
        elif start.alt and isinstance(tool, SelectTool):
            self._controller.ui_state.pinged.emit(QPointF(*start.at))
        elif self._second_click:
            tool.double_click(start)
        elif not tool.changes_battle or tool.may_submit():
            tool.click(start)

    def handle_missed_release(self) -> None:
        """Abandon the drag when the button's release went to something else, such as a menu."""
        if self._pressed is not None:
            self.abandon_drag()

    def leave(self) -> None:
        if self.tool is not None:
            self.tool.pointer = None

    def abandon_drag(self) -> bool:
        """Abandon a drag or any other unfinished input. Return False if there was none."""
        dragging, self._pressed = self.dragging, None
        if self.tool is None:
            return False
        self.tool.trail = []
        return self.tool.cancel() or dragging

    def escape(self) -> None:
        """Handle Esc by cancelling one thing, the most recent first."""
        controller, ui_state = self._controller, self._controller.ui_state
        if self.abandon_drag():
            return
        if controller.viewed_step is not None:
            controller.view_step(None)
        elif controller.pending is not None:
            controller.cancel()
        elif ui_state.placing:
            ui_state.place(())
        elif controller.aim.armed:
            controller.aim.clear()
        elif ui_state.tool != SELECT:
            ui_state.choose_tool(SELECT)
        else:
            ui_state.see_through(None)
            ui_state.select(())
            controller.aim.clear()

    def _drag_threshold(self, pointer: PointerState) -> float:
        """Return how many pixels a click may move before it is a drag. When zoomed out, a drag of one square
        must still count.
        """
        return max(3, min(QApplication.startDragDistance(), pointer.scale / 2))

    def _connected(self, tool: Tool) -> Tool:
        tool.controls_changed.connect(self.changed)
        return tool

    def _follow_tool(self) -> None:
        if self._controller.ui_state.tool != SELECT:
            self._controller.ui_state.place(())
            self._controller.aim.clear()
        self._choose()

    def _follow_battle(self) -> None:
        self._pressed = None
        if self.tool is not None:
            self.tool.trail = []
            self.tool.battle_changed()

    def _choose(self) -> None:
        tool, reason = self._wanted()
        if tool is self._active and reason is self._reason:
            return
        old, self._active, self._reason, self._pressed = self._active, tool, reason, None
        if tool is not None:
            tool.pointer = old.pointer if old else None
            tool.activate()
        if old is not None:
            old.trail = []
            old.cancel()
        self.changed.emit()

    def _wanted(self) -> tuple[Tool | None, object]:
        """Return the tool that should be active, and the action or creatures that it is active for."""
        controller, ui_state = self._controller, self._controller.ui_state
        if controller.map_state is None:
            return None, None
        if controller.viewed_step is not None:
            return self._earlier_step, None
        if ui_state.placing and not controller.policy.enforces_rules:
            return self._place, ui_state.placing
        if controller.aim.armed and controller.aim.armed.aim != "self":
            return self._target, controller.aim.armed
        tool = self._entrance if ui_state.tool == ENTRANCE else self.tools.get(ui_state.tool)
        return tool if tool and tool.available() else self.tools[SELECT], None
