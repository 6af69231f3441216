"""Aims the players' camera: true scale and its panning, following the GM, pings and the outline."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QObject, QPointF, QRectF

from battleboard.qt.controller import RulesController
from battleboard.qt.players import displays
from battleboard.qt.players.preferences import LEAST_DIAGONAL, MOST_DIAGONAL, ScreenPreferences
from battleboard.qt.players.screen_state import PlayersScreenState
from battleboard.qt.players.secrecy import Secrecy
from battleboard.qt.players.window_placement import WindowPlacement
from battleboard.qt.saved_cameras import SavedCameras
from battleboard.space.grid import Square


class CameraControl(QObject):
    def __init__(
        self,
        controller: RulesController,
        screen_state: PlayersScreenState,
        placement: WindowPlacement,
        secrecy: Secrecy,
        prefer: Callable[..., None],
    ) -> None:
        super().__init__(screen_state)
        self._controller, self._screen_state, self._placement = controller, screen_state, placement
        self._secrecy, self._prefer = secrecy, prefer
        self._gm_squares = self._outline = QRectF()
        self._anchors: SavedCameras[Square] = SavedCameras(controller, "players_cameras", Square, self)
        controller.ui_state.pinged.connect(self._pinged)
        controller.ui_state.gm_view_moved.connect(self._gm_looked)
        screen_state.aimed.connect(self._report_outline)
        placement.changed.connect(self._placed)
        secrecy.view_sent.connect(self._view_sent)
        secrecy.changed.connect(self._report_outline)

    def calibrate(self, diagonal: float) -> None:
        if (display := self._placement.display) is not None:
            measured = {displays.key(display): min(MOST_DIAGONAL, max(LEAST_DIAGONAL, diagonal))}
            self._prefer(diagonals=self._screen_state.preferences.diagonals | measured)

    def toggle_ruler(self) -> None:
        self._screen_state.ruler = self._placement.is_open and not self._screen_state.ruler
        self._prefer(camera="scale")

    def pan(self, across: int, down: int) -> None:
        """Move by whole squares, so that the grid stays under the miniatures."""
        x, y = self._screen_state.anchor
        self.centre_on(QPointF(x + across, y + down))

    def centre_on(self, point: QPointF) -> None:
        if (view := self._screen_state.view) is not None:
            across, down = view.board.size
            self._screen_state.anchor = (
                min(across, max(0, round(point.x()))),
                min(down, max(0, round(point.y()))),
            )
            self._anchors.set(self._secrecy.map_id, self._screen_state.anchor)
            self._screen_state.aim()

    def centre_on_party(self) -> None:
        self.centre_on(self._screen_state.party_centre())

    def follow_preferences(self, before: ScreenPreferences, changed: Collection[str]) -> None:
        screen_state = self._screen_state
        screen_state.ruler &= screen_state.preferences.camera == "scale"
        self._measure()
        if screen_state.preferences.camera == "scale" != before.camera:
            self._choose_anchor()
        screen_state.aim(cut=not {"camera", "cards"}.issuperset(changed))

    def _choose_anchor(self) -> None:
        """True scale returns to its saved place on this map, or else starts at the party."""
        screen_state = self._screen_state
        if screen_state.view is None:
            return
        party, (across, down) = screen_state.party_centre(), screen_state.view.board.size
        kept = self._anchors.get(self._secrecy.map_id) or self._anchor_in_settings()
        x, y = kept or (round(party.x()), round(party.y()))
        screen_state.anchor = min(across, max(0, x)), min(down, max(0, y))
        if screen_state.preferences.camera == "scale":
            self._anchors.set(self._secrecy.map_id, screen_state.anchor)

    def _anchor_in_settings(self) -> Square | None:
        game, kept = self._controller.game, self._screen_state.preferences.anchor
        return (
            kept[1:] if game and kept and kept[0] == f"{self._secrecy.map_index} {game.file.path}" else None
        )

    def _measure(self) -> None:
        if (display := self._placement.display) is not None:
            self._screen_state.inch = displays.inch(display, self._screen_state.preferences)

    def _same_map(self) -> bool:
        """Return whether the GM's board and the players' screen show the same map."""
        game = self._controller.game
        return game is not None and self._secrecy.map_index == game.battle.current

    def _placed(self) -> None:
        self._measure()
        self._screen_state.aim(cut=True)

    def _view_sent(self, another_map: bool) -> None:
        if another_map:
            self._screen_state.gm_squares = QRectF()
            self._choose_anchor()
        if self._same_map():
            self._screen_state.gm_squares = self._gm_squares
        self._screen_state.aim(cut=another_map)

    def _pinged(self, point: QPointF) -> None:
        if not self._screen_state.curtain and self._same_map():
            self._screen_state.start_ping(point)

    def _gm_looked(self, squares: QRectF) -> None:
        if self._controller.viewed_step is not None:
            return
        self._gm_squares = QRectF(squares)
        if self._placement.is_open and not self._secrecy.frozen and self._same_map():
            self._screen_state.gm_squares = self._gm_squares
            if self._screen_state.preferences.camera == "gm":
                self._screen_state.aim()

    def _report_outline(self) -> None:
        outline = self._screen_state.outline() if self._placement.window and self._same_map() else QRectF()
        if outline != self._outline:
            self._outline = outline
            self._controller.ui_state.players_view_moved.emit(outline)
