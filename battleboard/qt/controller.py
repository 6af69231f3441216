"""The one object that every model and view is bound to. They never speak to each other."""

import logging
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from battleboard.core.battle import Battle
from battleboard.core.command import Command
from battleboard.core.creature import PARTY, Creature
from battleboard.core.log import LogLine
from battleboard.core.pending import Pending
from battleboard.core.position import Position
from battleboard.core.table import Answer
from battleboard.core.throws import Throw
from battleboard.errors import BadInput
from battleboard.game import Game
from battleboard.qt import plain
from battleboard.qt.aim import Aim
from battleboard.qt.focus import Focus
from battleboard.qt.painting.pictures import Pictures
from battleboard.qt.timers import Timers
from battleboard.storage.library import Library
from battleboard.storage.settings import Settings
from battleboard.views.board import BoardView
from battleboard.views.gm import gm_board
from battleboard.views.player import falls_first, player_view
from battleboard.views.player_view import PlayerView


class RulesController(QObject):
    opened = Signal()
    """Another battle is open, or none. `changed` follows."""
    stepped = Signal(object)
    """A new Step is on disk. It comes before `changed`, and not for undo or redo."""
    changed = Signal()
    """The battle is different: ask for `position`, `board()` and `player_view()` again."""
    board_changed = Signal()
    """`board()` is different: after `changed`, or on looking through other eyes or at an earlier step."""
    question_changed = Signal()
    file_changed = Signal()
    """The battle's path, or the trouble with saving it."""
    library_changed = Signal()
    """The user's own creatures and parties."""
    verbs_changed = Signal()
    """Some verb's `enabled` or `checked` has changed, for a reason that no other signal gives."""
    refused = Signal(str)
    """Why something typed or chosen could not be used. Nothing was changed."""
    announced = Signal(str)
    """News for the GM that is not part of the battle: what an import found, say."""
    noticed = Signal(object)
    """A Notice: news that stays until it is dismissed, and may offer something to do."""

    def __init__(self, settings: Settings | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.settings = settings or Settings()
        self.game: Game | None = None
        self.position: Position | None = None
        """The open map as it is now. Read it; change it only by `submit`."""
        self.revisiting: int | None = None
        """The earlier step that the GM's board is showing, if any."""
        self.refusal = ""
        """The reason for the last refusal, for a widget that shows it in place."""
        self.pictures = Pictures(lambda digest: self.game.picture(digest) if self.game else None, parent=self)
        self.focus = Focus(self)
        self.aim = Aim(self)
        self.timers = Timers(self)
        self._library: Library | None = None
        self._board: BoardView | None = None
        self._proceeding: bool | None = None
        self._player_view: PlayerView | None = None
        self._file: tuple[Path | None, str] = (None, "")
        self._recent: tuple[Path, str, str] | None = None
        self.focus.through_changed.connect(self._redraw)

    # The battle

    def open(self, game: Game | None) -> None:
        """Close the battle that is open, and take up this one."""
        if self.game is not None:
            self.timers.keep()
            self.game.close()
        self.pictures.clear()
        self.game = game
        self._read()
        self.focus.reset()
        self.opened.emit()
        self._publish()

    def save_as(self, path: Path) -> bool:
        return self._try(lambda game: game.save_as(path))

    def check_file(self) -> None:
        self._try(Game.check)

    def library(self) -> Library:
        """The open battle's rule set's. Emit `library_changed` after changing it."""
        assert self.game is not None
        if self._library is None or self._library.rules is not self.game.rules:
            self._library = Library(self.game.rules)
        return self._library

    @property
    def pending(self) -> Pending | None:
        return self.game.pending if self.game else None

    @property
    def solo(self) -> bool:
        """The main window may then show only what `player_view()` holds."""
        return self.game is not None and self.game.battle.solo

    @property
    def proceeding(self) -> bool:
        """In a solo run: the next step is not the player's."""
        if self._proceeding is None:
            self._proceeding = self.position is not None and _is_due(self.position)
        return self._proceeding

    def commands(self, creature: Creature) -> bool:
        """Whether it is the user's to select, move and edit."""
        return creature.side == PARTY or not self.solo

    # Commands. Each returns False where it was refused; a question is not a refusal.

    def submit(self, command: Command, pictures: Mapping[str, bytes] | None = None) -> bool:
        def submit(game: Game) -> object:
            if pictures:
                game.add_pictures(pictures)
            return game.submit(command)

        return self._try(submit)

    def answer(self, answer: Answer = None) -> bool:
        """None rolls the dice, takes the default, or goes ahead despite the warning."""
        return self.pending is not None and self._try(lambda game: game.answer(answer))

    def answer_typed(self, text: str) -> bool:
        """Real dice. An empty box rolls them."""
        throw = self.pending.question if self.pending else None
        if not isinstance(throw, Throw):
            return False
        return self._try(lambda game: game.answer(throw.read(text) if text.strip() else None))

    def amend(self, command: Command) -> bool:
        return self.pending is not None and self._try(lambda game: game.amend(command))

    def modify(self, amount: int) -> bool:
        return self.pending is not None and self._try(lambda game: game.modify(amount))

    def switch(self, chips: dict[str, bool]) -> bool:
        return self.pending is not None and self._try(lambda game: game.switch(chips))

    def cancel(self) -> None:
        self._try(Game.cancel)

    def undo(self) -> None:
        """A waiting question is the first thing undone, an answer at a time."""
        if self.pending is not None:
            self._try(Game.take_back)
        elif self.game is not None and self.game.file.cursor > 0:
            self._go_to_choice(self.game, range(self.game.file.cursor - 1, -1, -1))

    def redo(self) -> None:
        if self.game is not None and self.game.file.cursor < self.game.file.last:
            self._go_to_choice(self.game, range(self.game.file.cursor + 1, self.game.file.last + 1))

    def _go_to_choice(self, game: Game, steps: range) -> None:
        """A solo run passes over the steps from which the dungeon would go on by itself."""
        for step in steps:
            if game.battle.run is None or not _is_due(Position(game.rules, self._battle_at(game, step))):
                self.go_to(step)
                return
        if steps.step > 0:
            self.go_to(steps[-1])

    def go_to(self, step: int) -> None:
        self._try(lambda game: game.go_to(step))

    def refuse(self, reason: str) -> None:
        self.refusal = reason if reason[1:2].isdigit() else plain.capitalised(reason)
        self.refused.emit(self.refusal)

    # Views

    def revisit(self, step: int | None) -> None:
        """Show the GM the board as it was after a step. The battle and the players' screen do not change."""
        step = None if self.game is None or step == self.game.file.cursor else step
        if step != self.revisiting:
            self.revisiting = step
            self._redraw()

    def board(self) -> BoardView | None:
        """What the main window's board shows."""
        if self._board is None and self.game is not None and self.position is not None:
            position = self.position
            if self.revisiting is not None:
                position = Position(self.game.rules, self._battle_at(self.game, self.revisiting))
            if not self.solo:
                through = self.focus.through
                self._board = gm_board(position, through if through in position.creatures else None)
            elif self.revisiting is not None:
                self._board = player_view(self.game.rules, position.battle, ()).board
            elif view := self.player_view():
                self._board = view.board
        return self._board

    def player_view(self) -> PlayerView | None:
        """None where there is no battle, or on any error in building it: the curtain must then fall."""
        if self._player_view is None and (game := self.game) is not None:
            try:
                self._player_view = player_view(game.rules, game.battle, _last_told(game))
            except Exception:
                logging.getLogger(__name__).exception("The player view could not be built")
        return self._player_view

    def forget_player_view(self) -> None:
        """Have it built again, after a change to which steps the players may be told of."""
        self._player_view = None

    def _battle_at(self, game: Game, step: int) -> Battle:
        try:
            return game.file.battle_at(step)
        except BadInput as error:
            self.refuse(str(error))
            return game.battle

    def _try(self, change: Callable[[Game], object]) -> bool:
        if (game := self.game) is None:
            return False
        before = game.battle, game.pending
        try:
            change(game)
        except BadInput as error:
            self._publish_file()
            self.refuse(str(error))
            return False
        steps, dice_lost = game.take_news()
        if game.battle is not before[0]:
            self._read()
            if steps:
                self.timers.restart_new(before[0])
            for step in steps:
                self.stepped.emit(step)
            self._publish()
        else:
            self._publish_file()
            if game.pending is not before[1]:
                self.question_changed.emit()
        for text in dice_lost:
            self.announced.emit(text)
        return True

    def _read(self) -> None:
        self.position = Position(self.game.rules, self.game.battle) if self.game else None
        self.revisiting = self._board = self._player_view = self._proceeding = None

    def _publish(self) -> None:
        self.aim.clear()
        self.focus.follow(self.position)
        self._publish_file()
        self.changed.emit()
        self.board_changed.emit()
        self.question_changed.emit()

    def _publish_file(self) -> None:
        game = self.game
        recent = (game.file.path, game.battle.title, game.rules.title) if game and game.file.path else None
        if recent is not None and recent != self._recent:
            self.settings.note_recent(*recent)
        self._recent = recent
        file = (game.file.path, game.trouble) if game else (None, "")
        if file != self._file:
            self._file = file
            self.file_changed.emit()

    def _redraw(self) -> None:
        self._board = None
        self.board_changed.emit()


def _is_due(position: Position) -> bool:
    if position.battle.run is None:
        return False
    from battleboard.solo.proceeding import due  # Only now, to keep the launch quick.

    return due(position) is not None


def _last_told(game: Game) -> list[LogLine]:
    try:
        return falls_first(game.file.last_told(), game.battle)
    except BadInput:
        return []
