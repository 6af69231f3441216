"""Feeds the main window's board with motion: the GM's events at a table, and the players' in solo play."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject

from battleboard.core.step import Step
from battleboard.player_events import PlayerEvent
from battleboard.qt.controller import RulesController
from battleboard.qt.menu_items.menu_item import MenuItem
from battleboard.qt.painting.motion_player import MotionPlayer
from battleboard.views.board_view import BoardView


class BoardMotion(MotionPlayer):
    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._steps: list[Step] = []
        self._waiting_moved = False
        self._map: int | None = None
        controller.stepped.connect(self._note_step)
        controller.progress_changed.connect(self._note_progress)
        controller.board_changed.connect(self._follow)
        controller.motion.changed.connect(self._follow)

    def _note_step(self, step: Step) -> None:
        self._steps.append(step)

    def _note_progress(self) -> None:
        self._waiting_moved = True

    def _follow(self) -> None:
        """Play only what is new. After an undo, or on another map, the board changes at once."""
        controller, steps, is_new = self._controller, self._steps, self._steps or self._waiting_moved
        self._steps, self._waiting_moved = [], False
        if not controller.motion.pace or controller.map_state is None or not (board := controller.board()):
            self.cut(None)
            return
        was_on, self._map = self._map, controller.map_state.index
        made, waiting = self._events(steps, board, self._map)
        if is_new and was_on == self._map:
            self.play(board, made, waiting, controller.motion.pace)
        else:
            self.cut(board, waiting)

    def _events(
        self, steps: Sequence[Step], board: BoardView, map_index: int
    ) -> tuple[list[PlayerEvent], list[PlayerEvent]]:
        """Return the events of these steps, and those of the waiting command."""
        progress = self._controller.progress
        if self._controller.policy.hides_secrets or not (steps or progress):
            return [event for step in steps for event in step.player_events], []
        from battleboard.views.motion.gm_events import as_the_gm_sees  # This keeps the launch quick.

        told = partial(as_the_gm_sees, board=board, map_index=map_index)
        made = [event for step in steps for event in told(step.events, step.record.rolls)]
        return made, told(progress.events, progress.rolls) if progress else []


def motion_menu_items(controller: RulesController) -> list[MenuItem]:
    motion, item = controller.motion, partial(MenuItem, "View/Motion", when="always")

    def speed(key: str, label: str, help: str) -> MenuItem:
        return item(label, partial(motion.set_speed, key), help, checked=lambda: motion.speed == key)

    return [
        speed("normal", "Normal motion", "Show walks, blows and spells as they happen, on both screens"),
        speed("fast", "Fast motion", "Show them at twice the speed"),
        speed("off", "No motion", "Show only the result of each act"),
        item(
            "Flickering flames",
            motion.toggle_flicker,
            "Let torches and fires flicker on the players' screen",
            checked=lambda: motion.flicker,
            enabled=lambda: bool(motion.pace),
            starts_group=True,
        ),
    ]
