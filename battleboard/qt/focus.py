"""What the GM has in hand: the selection, the tool, the creatures being placed."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, QPointF, QRectF, Signal

from battleboard.analysis.tactics import Proposal
from battleboard.core.creature import PARTY
from battleboard.core.fields import Record
from battleboard.core.position import Position

SELECT = "select"


class Focus(QObject):
    selection_changed = Signal()
    tool_changed = Signal()
    placing_changed = Signal()
    through_changed = Signal()
    suggestion_changed = Signal()
    hinted = Signal(str)
    """What the tool in hand will do next, for the bar."""
    foresaw = Signal(object)
    """The GM's board as it would be after the move or door that the pointer rests on."""
    pinged = Signal(QPointF)
    sought = Signal(QPointF)
    """Bring this place into the GM's view."""
    looked = Signal(QRectF)
    """The squares now on the GM's board."""
    players_looked = Signal(QRectF)
    """The squares now on the players' screen; null while it shows none."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.selection: tuple[int, ...] = ()
        self.tool = SELECT
        self.placing: tuple[Record, ...] = ()
        """Creatures that the next click on the board puts down."""
        self.through: int | None = None
        """The creature whose sight the GM's board shows, in place of the party's."""
        self.suggested: tuple[Proposal, ...] = ()
        """The turns that the tactics propose, for the board to draw."""
        self._turn: object = None

    def select(self, ids: Iterable[int]) -> None:
        if (selection := tuple(dict.fromkeys(ids))) != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def take_tool(self, tool: str) -> None:
        if tool != self.tool:
            self.tool = tool
            self.tool_changed.emit()

    def place(self, records: Iterable[Record]) -> None:
        self.placing = tuple(records)
        self.placing_changed.emit()

    def see_through(self, creature: int | None) -> None:
        if creature != self.through:
            self.through = creature
            self.through_changed.emit()

    def suggest(self, proposals: Iterable[Proposal]) -> None:
        if (suggested := tuple(proposals)) != self.suggested:
            self.suggested = suggested
            self.suggestion_changed.emit()

    def reset(self) -> None:
        self._turn = None
        self.select(())
        self.place(())
        self.take_tool(SELECT)
        self.see_through(None)

    def return_to_turn(self) -> None:
        """At the next change, as if a new turn had come."""
        self._turn = None

    def follow(self, position: Position | None) -> None:
        """The selection goes to whoever's turn has come, and lets go of those who have left the map."""
        if position is None:
            return
        first, fight, slot = position.acting()[:1], position.fight, position.slot
        turn = (fight.round, fight.turn, first[0].id, slot.done) if fight and slot and first else None
        if turn is not None and turn != self._turn and (first[0].side == PARTY or not position.battle.solo):
            self.select([first[0].id])
        else:
            self.select(each for each in self.selection if each in position.creatures)
        self._turn = turn
