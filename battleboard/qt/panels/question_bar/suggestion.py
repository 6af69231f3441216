"""At the table: the monsters' turn as the tactics would take it, for the GM to accept or to overrule."""

import time
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from battleboard.analysis.tactics import Proposal, TakeTurns, proposing
from battleboard.core.creature import PARTY
from battleboard.core.position import Position
from battleboard.qt import plain, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.verbs.verb import Verb
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.qt.widgets.line import Line

_SLICE_SECONDS = 0.008
_AFTER_PAINT_MILLISECONDS = 20
_WIDEST = 520


class Suggestion(QWidget):
    """It thinks for a few milliseconds at a time, once the board has been painted."""

    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._thinking: Iterator[Proposal | None] = iter(())
        self._found: list[Proposal] = []
        self._timer = QTimer(self, singleShot=True)
        self.deeds, self.reasons = Line(), Line(role="muted")
        self.accept = button("Accept (G)", self._accept, "primary")
        self.accept.setAccessibleName("Accept the suggested turn")
        self.accept.setToolTip(
            plain.tooltip(
                "To change it, move or strike with any of them yourself. The rest are proposed afresh."
            )
        )
        for line in (self.deeds, self.reasons):
            line.setMaximumWidth(_WIDEST)
        words = layouts.column(layouts.SLACK, self.deeds, self.reasons, layouts.SLACK, gap=2)
        layouts.row(words, self.accept, on=self, margins=(theme.GAP, 0, 0, 0), gap=theme.GAP)
        self._timer.timeout.connect(self._think)
        controller.changed.connect(self._begin)
        controller.aim.changed.connect(self._make_room)
        self._begin()

    def verbs(self) -> list[Verb]:
        return [
            Verb(
                "Fight",
                "Take the monsters' turns",
                self._accept,
                "They do as the tactics suggest, until it is a hero's turn",
                key="G",
                icon="chess-knight",
                enabled=lambda: self._controller.pending is None and self._is_fighting(),
                apart=True,
            ),
            Verb(
                "Fight",
                "Let the tactics take this turn",
                lambda: self._controller.submit(TakeTurns(self._selected())),
                "For whoever's turn it is, or those of them who are selected, heroes too",
                key="Shift+G",
                when="battle",
                enabled=lambda: self._controller.pending is None and bool(self._selected()),
            ),
        ]

    def _is_fighting(self) -> bool:
        return self._controller.position is not None and self._controller.position.fight is not None

    def _is_monsters_turn(self) -> bool:
        position = self._controller.position
        return position is not None and any(each.side != PARTY for each in position.acting())

    def _selected(self) -> tuple[int, ...]:
        controller = self._controller
        acting = controller.position.acting() if controller.position else []
        ours = [each.id for each in acting if controller.commands(each)]
        selection = controller.focus.selection
        return tuple([each for each in ours if each in selection] if selection else ours[:1])

    def _make_room(self) -> None:
        """An attack that the GM is lining up needs the bar for its chips."""
        aim = self._controller.aim
        aiming = aim.preview is not None or aim.armed is not None
        for line in (self.deeds, self.reasons):
            line.setVisible(not aiming)
        plain.restyle(self.accept, "role", "" if aiming else "primary")

    def _accept(self) -> None:
        self._controller.submit(TakeTurns())

    def _begin(self) -> None:
        controller, position = self._controller, self._controller.position
        self._timer.stop()
        self._found = []
        controller.focus.suggest(())
        wanted = not controller.solo and self._is_monsters_turn()
        # At a pause most monsters have nothing to declare.
        self.setVisible(wanted and not (position and position.slot and position.slot.pause))
        if position and wanted:
            self.deeds.say("Thinking…")
            self.reasons.say("")
            self._thinking = proposing(position.rules, position.battle)
            self._timer.start(_AFTER_PAINT_MILLISECONDS)

    def _think(self) -> None:
        until = time.perf_counter() + _SLICE_SECONDS
        for proposal in self._thinking:
            self._found += [proposal] if proposal else []
            if time.perf_counter() > until:
                self._timer.start(0)
                return
        if position := self._controller.position:
            each = "\n".join(
                f"{position[found.creature].name}{_deed(position, found, True)} ({found.reason})"
                for found in self._found
            )
            more = _following(position)
            self.deeds.say(summary(position, self._found) + (f" · then {more} more" if more else ""), each)
            reasons = "; ".join(dict.fromkeys(found.reason for found in self._found))
            self.reasons.say(plain.capitalised(reasons), each)
            self.setVisible(bool(self._found))
            self._controller.focus.suggest(self._found)


def summary(position: Position, proposals: Sequence[Proposal]) -> str:
    """Those who do the same are named together: `Goblin ×3, Orc → Mira · Wolf: move`."""
    groups: dict[str, dict[str, list[str]]] = {}
    for proposal in proposals:
        creature = position[proposal.creature]
        groups.setdefault(_deed(position, proposal), {}).setdefault(creature.kind, []).append(creature.name)
    return " · ".join(
        ", ".join(names[0] if len(names) == 1 else f"{kind} ×{len(names)}" for kind, names in kinds.items())
        + deed
        for deed, kinds in groups.items()
    )


def _following(position: Position) -> int:
    """How many more monsters go before a hero does. Accepting takes their turns too."""
    fight, later = position.running_fight, set()
    if all(each.side != PARTY for each in position.acting()):
        for slot in fight.order[fight.turn + 1 :]:
            able = [position[who] for who in slot.actors if position.rules.can_act(position, position[who])]
            later |= {each.id for each in able if each.side != PARTY}
            if slot.pause or any(each.side == PARTY for each in able):
                break
    return len(later - {each.id for each in position.acting()})


def _deed(position: Position, proposal: Proposal, in_full: bool = False) -> str:
    """In short, a plain attack's weapon goes unnamed."""
    if (act := proposal.act) is None:
        return ": move" if proposal.route else ": hold"
    offer = act.offer(position, position[proposal.creature])
    named = offer is not None and (in_full or act.action != position.rules.deeds[0].key)
    targets = ", ".join(position[each].name for each in act.on if each != proposal.creature)
    return (f": {offer.label}" if offer and named else "") + (f" → {targets}" if targets else "")
