"""Aims the players' camera: true scale and its panning, following the GM, pings and the outline."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QObject, QPointF, QRectF

from battleboard.qt.controller import RulesController
from battleboard.qt.players import displays
from battleboard.qt.players.placement import Placement
from battleboard.qt.players.preferences import LEAST_DIAGONAL, MOST_DIAGONAL, Preferences
from battleboard.qt.players.secrecy import Secrecy
from battleboard.qt.players.stage import Stage


class CameraControl(QObject):
    def __init__(
        self,
        controller: RulesController,
        stage: Stage,
        placement: Placement,
        secrecy: Secrecy,
        prefer: Callable[..., None],
    ) -> None:
        super().__init__(stage)
        self._controller, self._stage, self._placement = controller, stage, placement
        self._secrecy, self._prefer = secrecy, prefer
        self._gm_squares = self._outline = QRectF()
        controller.focus.pinged.connect(self._pinged)
        controller.focus.looked.connect(self._gm_looked)
        stage.aimed.connect(self._report_outline)
        placement.changed.connect(self._placed)
        secrecy.view_sent.connect(self._view_sent)
        secrecy.changed.connect(self._report_outline)

    def calibrate(self, diagonal: float) -> None:
        if (display := self._placement.display) is not None:
            measured = {displays.key(display): min(MOST_DIAGONAL, max(LEAST_DIAGONAL, diagonal))}
            self._prefer(diagonals=self._stage.preferences.diagonals | measured)

    def toggle_ruler(self) -> None:
        self._stage.ruler = self._placement.is_open and not self._stage.ruler
        self._prefer(camera="scale")

    def pan(self, across: int, down: int) -> None:
        """Move by whole squares, so that the grid stays under the miniatures."""
        x, y = self._stage.anchor
        self.centre_on(QPointF(x + across, y + down))

    def centre_on(self, point: QPointF) -> None:
        if (view := self._stage.view) is not None:
            across, down = view.board.size
            self._stage.anchor = min(across, max(0, round(point.x()))), min(down, max(0, round(point.y())))
            self._prefer(anchor=(self._map_key(), *self._stage.anchor))

    def centre_on_party(self) -> None:
        self.centre_on(self._stage.party_centre())

    def follow_preferences(self, before: Preferences, changed: Collection[str]) -> None:
        stage = self._stage
        stage.ruler &= stage.preferences.camera == "scale"
        self._measure()
        if stage.preferences.camera == "scale" != before.camera:
            self._choose_anchor()
        stage.aim(cut=not {"camera", "anchor", "cards"}.issuperset(changed))

    def _choose_anchor(self) -> None:
        """True scale returns to its saved place on this map, or else starts at the party."""
        stage = self._stage
        kept, party = stage.preferences.anchor, stage.party_centre()
        here = kept is not None and kept[0] == self._map_key()
        stage.anchor = kept[1:] if kept and here else (round(party.x()), round(party.y()))
        if not here and stage.preferences.camera == "scale" and stage.view is not None:
            self._prefer(anchor=(self._map_key(), *stage.anchor))

    def _map_key(self) -> str:
        game = self._controller.game
        return f"{self._secrecy.map_index} {game.file.path if game else ''}"

    def _measure(self) -> None:
        if (display := self._placement.display) is not None:
            self._stage.inch = displays.inch(display, self._stage.preferences)

    def _same_map(self) -> bool:
        """Return whether the GM's board and the players' screen show the same map."""
        game = self._controller.game
        return game is not None and self._secrecy.map_index == game.battle.current

    def _placed(self) -> None:
        self._measure()
        self._stage.aim(cut=True)

    def _view_sent(self, another_map: bool) -> None:
        if another_map:
            self._stage.gm_squares = QRectF()
            self._choose_anchor()
        if self._same_map():
            self._stage.gm_squares = self._gm_squares
        self._stage.aim(cut=another_map)

    def _pinged(self, point: QPointF) -> None:
        if not self._stage.curtain and self._same_map():
            self._stage.start_ping(point)

    def _gm_looked(self, squares: QRectF) -> None:
        if self._controller.revisiting is not None:
            return
        self._gm_squares = QRectF(squares)
        if self._placement.is_open and not self._secrecy.frozen and self._same_map():
            self._stage.gm_squares = self._gm_squares
            if self._stage.preferences.camera == "gm":
                self._stage.aim()

    def _report_outline(self) -> None:
        outline = self._stage.outline() if self._placement.window and self._same_map() else QRectF()
        if outline != self._outline:
            self._outline = outline
            self._controller.focus.players_looked.emit(outline)
