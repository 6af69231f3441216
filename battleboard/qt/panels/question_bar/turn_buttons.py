"""Defines the buttons that start a fight and end or delay a turn."""

from PySide6.QtWidgets import QPushButton, QWidget

from battleboard.core.commands.fight import EndFight, EndTurn, StartFight, Wait
from battleboard.core.creature import PARTY, kinds_text
from battleboard.core.map_state import MapState
from battleboard.core.noise import those_who_heard
from battleboard.core.ruleset import FightOpening
from battleboard.core.turns import is_rout
from battleboard.dungeon.alarm import BringThoseWhoHeard
from battleboard.qt import plain_text
from battleboard.qt.controller import RulesController
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button


class TurnButtons(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._openings: tuple[FightOpening, ...] = ()
        self.openings: list[QPushButton] = []
        self.start = button("Start fight", lambda: controller.submit(StartFight()), "primary")
        self.wait = button("Wait", self._wait, tip="Go later in the round")
        self.end = button("End turn", lambda: controller.submit(EndTurn()), "primary", "Space does this too")
        self.end_fight = button(
            "End the fight",
            lambda: controller.submit(EndFight()),
            tip="The beaten side is running. Let it go, instead of playing the rout out",
        )
        self.bring = button("Bring those who heard", lambda: controller.submit(BringThoseWhoHeard()))
        self._layout = layouts.row(self.bring, self.start, self.end_fight, self.wait, self.end, on=self)

    def refresh(self, map_state: MapState, aiming: bool, offers_fight: bool) -> None:
        """Update the buttons. During aiming only the main button stays, and it loses its highlight."""
        if map_state.rules.openings != self._openings:
            self._make_openings(map_state.rules.openings)
        policy, slot = map_state.battle.policy, map_state.slot
        pause = slot.pause if slot else ""
        first = map_state.acting()[:1]
        playing = bool(first) and not pause and (first[0].side == PARTY or not policy.plays_monsters)
        can_start = map_state.fight is None and not policy.runs_dungeon
        self.start.setVisible(can_start)
        for widget in self.openings:
            widget.setVisible(can_start and offers_fight and not aiming)
        self.end_fight.setVisible(is_rout(map_state) and not (policy.runs_dungeon or aiming))
        self._offer_to_bring(map_state, not (policy.runs_dungeon or aiming))
        self.wait.setVisible(playing and not aiming)
        self.end.setVisible(playing or bool(pause))
        self.end.setText(plain_text.caption(pause or "End turn"))
        for widget in (self.start, self.end):
            plain_text.restyle(widget, "role", "primary" if offers_fight and not aiming else "")

    def _offer_to_bring(self, map_state: MapState, wanted: bool) -> None:
        heard = (
            [(map_state.room(room), who) for room, who in those_who_heard(map_state).items()]
            if wanted
            else []
        )
        self.bring.setVisible(bool(heard))
        if heard:
            which = f"room {heard[0][0].label}" if len(heard) == 1 else f"{len(heard)} rooms"
            self.bring.setText(plain_text.caption(f"Bring {which}"))
            each = "; ".join(f"{room.name}: {kinds_text(who)}" for room, who in heard)
            self.bring.setToolTip(plain_text.tooltip(f"They heard the noise, and join the fight. In {each}"))

    def _make_openings(self, openings: tuple[FightOpening, ...]) -> None:
        layouts.discard(*self.openings)
        self._openings, self.openings = openings, [self._opening(opening) for opening in openings]
        for index, widget in enumerate(self.openings):
            self._layout.insertWidget(index + 1, widget)

    def _opening(self, opening: FightOpening) -> QPushButton:
        return button(
            opening.label, lambda: self._controller.submit(StartFight(opening.key)), tip=opening.help
        )

    def _wait(self) -> None:
        map_state = self._controller.map_state
        if map_state is not None and (acting := map_state.acting()):
            self._controller.submit(Wait(acting[0].id))
