"""Shows a room's entry as it is read at the table, beginning with the words to read aloud."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from battleboard.core.command import Command
from battleboard.core.commands.handouts import ShowReadAloud
from battleboard.core.room import Room
from battleboard.dungeon.treasure import TakeTreasure
from battleboard.qt import plain_text, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.qt.widgets.markdown_view import MarkdownView


class RoomReading(QWidget):
    """Leaves out each part that the room lacks. `creatures` goes between its text and its treasure."""

    def __init__(self, controller: RulesController, creatures: QWidget) -> None:
        super().__init__()
        self._controller = controller
        self._room: Room | None = None
        self.read = MarkdownView("Words to read aloud", "story")
        self.text = MarkdownView("Text for the GM")
        self.treasure = MarkdownView("The room's treasure")
        show = button(
            "Show the players",
            self._submitter(lambda room: ShowReadAloud(room.id)),
            "offer",
            "Put these words, and nothing else of the key, on the players' screen",
            icon="television",
        )
        self._take = button(
            "Take",
            self._submitter(lambda room: TakeTreasure(room.treasure, room.id)),
            "offer",
            "Add it to the party's spoils",
            name="Take the treasure",
        )
        self._read_part = QFrame()
        self._read_part.setProperty("role", "card")
        layouts.column(self.read, layouts.row(layouts.STRETCH, show), on=self._read_part, margins=theme.GAP)
        heading = layouts.row(plain_text.label("Treasure", "heading"), layouts.STRETCH, self._take)
        self._treasure_part = layouts.holder(layouts.column(heading, self.treasure, gap=2))
        layouts.column(self._read_part, self.text, creatures, self._treasure_part, on=self, gap=10)

    def show_room(self, room: Room | None) -> None:
        """Show a room's texts or, with None, only its creatures."""
        self._room, game = room, self._controller.game
        taken = bool(room and game and game.battle.spoils.has_treasure_of(room.id))
        self._take.setText("Taken" if taken else "Take")
        self._take.setEnabled(not taken)
        for view, part, text in (
            (self.read, self._read_part, room.read if room else ""),
            (self.text, self.text, room.text if room else ""),
            (self.treasure, self._treasure_part, room.treasure if room else ""),
        ):
            view.show_markdown(text)
            part.setVisible(bool(text))

    def _submitter(self, command: Callable[[Room], Command]) -> Callable[[], object]:
        return lambda: self._room and self._controller.submit(command(self._room))
