"""Whatever is dropped, pasted or opened: a battle, an encounter, a map, or creatures."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from battleboard.core.ruleset import RuleSet
from battleboard.errors import BadInput
from battleboard.formats.encounter.reader import Encounter
from battleboard.formats.maps.imported_map import ImportedMap
from battleboard.formats.maps.reader import read_map
from battleboard.formats.reader import (
    BattleFound,
    Creatures,
    OtherRules,
    UnclearRules,
    is_sqlite,
    read_file,
    read_text,
)
from battleboard.formats.saving import same_file
from battleboard.game import Game, blank_battle, fresh_seed
from battleboard.qt.controller import RulesController
from battleboard.qt.files.creature_import import preview_creatures
from battleboard.qt.files.map_import import add_map, with_grid_found
from battleboard.qt.files.reading import QUICK_BYTES, Reading, Result, is_quick
from battleboard.qt.files.rescue_notices import offer_last_rescue_copy, warn_if_stale
from battleboard.qt.files.switching import Switcher
from battleboard.qt.notice import Notice
from battleboard.qt.painting.decoding import png_of
from battleboard.qt.widgets.typing_in_progress import commit_typing
from battleboard.rules import rule_set, rule_sets
from battleboard.storage import backups
from battleboard.storage.battle_file import last_good_backup
from battleboard.storage.lock import InUse
from battleboard.storage.schema import Damaged
from battleboard.views.readying import is_big, ready_battle


class Opener(QObject):
    """Nothing that fails here touches the battle that is open."""

    def __init__(self, controller: RulesController, switcher: Switcher, window: QWidget) -> None:
        super().__init__(window)
        self._controller, self._window = controller, window
        self.switcher = switcher
        self.reading = Reading(controller, self)
        self._queue: list[Path] = []
        self.reading.cancelled.connect(self._forget_queue)

    def resume(self) -> None:
        """After a crash or a kill, go straight back to the battle that was open."""
        settings = self._controller.settings
        if (
            (path := settings.get("open", str, ""))
            and self._controller.game is None
            and not self.reading.busy
        ):
            # Cleared first, so that a battle which brings the program down cannot do so at every launch.
            settings.set("open", "")
            self.open_path(Path(path))
        elif self._controller.game is None and not self.reading.busy:
            offer_last_rescue_copy(self._controller, self.open_path)

    def open_paths(self, paths: Sequence[Path]) -> None:
        self._queue = list(paths)
        self._next()

    def open_path(self, path: Path) -> None:
        if _is_battle(path):
            self._open_battle(path)
            if not self.reading.busy:
                self._next()
        else:
            self._read(
                path.name,
                partial(read_file, path, seed=fresh_seed(), search=with_grid_found),
                is_quick(path),
            )

    def take(self, data: QMimeData | None) -> None:
        """From a drop, or from the clipboard, which may have none. An address is never followed."""
        data = data or QMimeData()
        if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.open_paths(paths)
        elif (text := data.text()).strip() and not (data.hasImage() and text.strip().startswith("http")):
            self._read(
                "what was pasted", partial(read_text, text, seed=fresh_seed()), len(text) <= QUICK_BYTES
            )
        elif data.hasImage():
            image = QImage(data.imageData())
            self._read("the picture", lambda _: _pasted_map(image), quick=False)
        else:
            self._fail("There is no file, picture or text there")

    def _next(self) -> None:
        if self._queue:
            self.open_path(self._queue.pop(0))

    def _read(self, name: str, read: Callable[[RuleSet | None], object], quick: bool) -> None:
        game, usual = self._controller.game, self.switcher.usual_rules()

        def work() -> object:
            try:
                return read(game.rules if game else None)
            except OtherRules:
                return read(None)
            except UnclearRules:
                return read(rule_set(usual))

        def use(result: Result) -> None:
            self._use(name, result, overtaken=self._controller.game is not game)

        self.reading.start(name, work, use, quick)

    def _forget_queue(self) -> None:
        self._queue.clear()

    def _use(self, name: str, result: Result, overtaken: bool) -> None:
        """`overtaken` where another battle has been chosen since the reading began."""
        commit_typing()
        try:
            match found := result():
                case BattleFound() | Encounter() if overtaken:
                    self._forget_queue()
                case BattleFound():
                    self._open_battle(found.path, ready=True)
                case Encounter():
                    self.switcher.start(found.battle, found.pictures)
                    if found.warnings:
                        self._controller.noticed.emit(Notice(f"{name}: {'; '.join(found.warnings)}"))
                case ImportedMap():
                    self._use_map(found, name)
                case Creatures():
                    preview_creatures(self._controller, self.switcher, found, self._window)
        except BadInput as error:
            self._forget_queue()
            self._fail(str(error))
        self._next()

    def _use_map(self, imported: ImportedMap, name: str) -> None:
        controller = self._controller
        title = imported.title or Path(name).stem
        others: tuple[tuple[str, Callable[[], object]], ...] = ()
        if controller.game is None or controller.solo:
            key = self.switcher.usual_rules()
            self.switcher.start(replace(blank_battle(key), title=title))
            others = tuple(
                (f"Play {rules.title} instead", partial(self.switcher.new_on_these_maps, other))
                for other, rules in rule_sets().items()
                if other != key
            )
        add_map(controller, imported, title, others)

    def _open_battle(self, path: Path, ready: bool = False) -> None:
        game = self._controller.game
        if game and game.file.path and same_file(game.file.path, path):
            self._controller.announced.emit(f"{path.name} is the battle that is open")
            return
        try:
            if self.switcher.may_leave(partial(self._open_battle, path)):
                self._take_up(Game.open(path), path, ready)
        except Damaged as error:
            self._offer_backup(path, str(error))
        except BadInput as error:
            if isinstance(error, InUse) and game is None:
                # The other Battleboard must still find its way back there after a crash.
                self._controller.settings.set("open", str(path.resolve()))
            self._fail(str(error))

    def _take_up(self, game: Game, path: Path, ready: bool) -> None:
        """A big map's sight and light are worked out first, away from the window's thread."""
        if ready or not any(is_big(each.terrain) for each in game.battle.maps):
            self._controller.open(game)
            warn_if_stale(self._controller, path, self.open_path)
            return
        game.close()

        def prepare(_: RuleSet | None) -> BattleFound:
            ready_battle(game.battle)
            return BattleFound(path)

        self._read(path.name, prepare, quick=False)

    def _offer_backup(self, path: Path, reason: str) -> None:
        if (backup := last_good_backup(path)) is None:
            self._fail(f"{reason}. It has been left as it is. There is no backup of it on this computer")
            return
        label = f"Open the backup of {backup.made.astimezone():%d %b, %H:%M}"
        notice = Notice(
            f"{reason}. It has been left as it is.", ((label, partial(self.switcher.restore, backup)),), True
        )
        self._controller.noticed.emit(notice)

    def _fail(self, reason: str) -> None:
        self._controller.noticed.emit(Notice(reason, alarm=True))


def _is_battle(path: Path) -> bool:
    """By its content; or, where that has been destroyed, by our having backups of it."""
    try:
        return is_sqlite(path) or bool(backups.listed(path) or backups.of_same_name(path))
    except OSError:
        return False


def _pasted_map(image: QImage) -> ImportedMap | None:
    imported = read_map(png_of(image), "Pasted picture")
    return imported and with_grid_found(imported)
