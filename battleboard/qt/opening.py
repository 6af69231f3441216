"""Whatever is dropped, pasted or opened: a battle, an encounter, a map, or creatures."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QObject, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from battleboard.core.battle import Battle
from battleboard.core.ruleset import RuleSet
from battleboard.errors import BadInput
from battleboard.formats.encounter import Encounter
from battleboard.formats.imported_map import ImportedMap
from battleboard.formats.maps import read_map
from battleboard.formats.reader import BattleFound, Creatures, OtherRules, UnclearRules, read_file, read_text
from battleboard.game import Game, blank_battle, fresh_seed
from battleboard.qt.background import Background
from battleboard.qt.controller import RulesController
from battleboard.qt.map_import import add_map, with_grid_found
from battleboard.qt.notices import Notice
from battleboard.qt.painting.decoding import png_of
from battleboard.qt.picture_progress import PictureProgress
from battleboard.rules import RULE_SETS, rule_set
from battleboard.storage import backups
from battleboard.storage.battle_file import last_good_backup
from battleboard.storage.database import InUse
from battleboard.storage.schema import Damaged
from battleboard.views.readying import is_big, ready_battle, ready_terrain

_QUICK_BYTES = 20_000
_SQLITE = b"SQLite format 3\0"


class Opener(QObject):
    """Nothing that fails here touches the battle that is open."""

    def __init__(self, controller: RulesController, window: QWidget) -> None:
        super().__init__(window)
        self._controller = controller
        self._window = window
        self._queue: list[Path] = []
        self.background = Background(self)
        self.progress = PictureProgress(controller.pictures, window)
        controller.file_changed.connect(self._note_open)

    # Ways in

    def new(self, key: str) -> None:
        self.start(blank_battle(key))

    def start(self, battle: Battle, pictures: dict[str, bytes] | None = None) -> None:
        self._controller.settings.set("rules", battle.rules)
        self.switch_to(partial(Game.start, battle, pictures))

    def switch_to(self, game: Callable[[], Game | None]) -> None:
        if self.may_leave(partial(self.switch_to, game)):
            self._controller.open(game())

    def may_leave(self, again: Callable[[], object]) -> bool:
        """A battle that is held only in memory is never dropped without a word."""
        if (game := self._controller.game) is None:
            return True
        known = game.trouble
        self._controller.check_file()
        if game.file.path is not None:
            # Trouble that has only now come to light is shown first.
            return game.trouble == known

        def abandon() -> None:
            self._controller.open(None)
            again()

        text = "The open battle is in no file, and would be lost. Use Save As first."
        self._controller.noticed.emit(Notice(text, (("Leave it, and lose it", abandon),), alarm=True))
        return False

    def new_on_these_maps(self, key: str) -> None:
        game = self._controller.game
        assert game is not None
        rules, old = rule_set(key), game.rules.scale
        maps = tuple(
            replace(
                blank_battle(key).map,
                name=each.name,
                terrain=each.terrain,
                square=each.square / old.square * rules.scale.square,
            )
            for each in game.battle.maps
        )
        digests = [each.terrain.picture.digest for each in maps if each.terrain.picture]
        pictures = {digest: data for digest in digests if (data := game.picture(digest))}
        self.start(replace(blank_battle(key), maps=maps, title=game.battle.title), pictures)

    def resume(self) -> None:
        """After a crash or a kill, go straight back to the battle that was open."""
        settings = self._controller.settings
        if (path := settings.get("open", str, "")) and self._controller.game is None:
            # Cleared first, so that a battle which brings the program down cannot do so at every launch.
            settings.set("open", "")
            self.open_path(Path(path))

    def open_paths(self, paths: Sequence[Path]) -> None:
        self._queue = list(paths)
        self._next()

    def open_path(self, path: Path) -> None:
        if _is_battle(path):
            self._open_battle(path)
            if not self.background.busy:
                self._next()
        else:
            self._read(
                path.name,
                partial(read_file, path, seed=fresh_seed(), search=with_grid_found),
                _is_quick(path),
            )

    def take(self, data: QMimeData | None) -> None:
        """From a drop, or from the clipboard, which may have none. An address is never followed."""
        data = data or QMimeData()
        if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.open_paths(paths)
        elif (text := data.text()).strip() and not (data.hasImage() and text.strip().startswith("http")):
            self._read(
                "what was pasted", partial(read_text, text, seed=fresh_seed()), len(text) <= _QUICK_BYTES
            )
        elif data.hasImage():
            image = QImage(data.imageData())
            self._read("the picture", lambda _: _pasted_map(image), quick=False)
        else:
            self._fail("There is no file, picture or text there")

    # Reading

    def _usual_rules(self) -> str:
        key: str = self._controller.settings.get("rules", str, "thac0")
        return key if key in RULE_SETS else "thac0"

    def _next(self) -> None:
        if self._queue:
            self.open_path(self._queue.pop(0))

    def _read(self, name: str, read: Callable[[RuleSet | None], object], quick: bool) -> None:
        game, usual = self._controller.game, self._usual_rules()

        def work() -> object:
            try:
                return read(game.rules if game else None)
            except OtherRules:
                return read(None)
            except UnclearRules:
                return read(rule_set(usual))

        def finish(future: Future[Any]) -> None:
            self._controller.noticed.emit(Notice(""))
            self._use(name, future.result)

        if quick:
            self._use(name, work)
        else:
            self._controller.noticed.emit(Notice(f"Reading {name}…", (("Cancel", self._cancel),), busy=True))
            self.background.start(lambda: _readied(work()), finish)

    def _cancel(self) -> None:
        self._queue.clear()
        self.background.cancel()

    def _use(self, name: str, result: Callable[[], object]) -> None:
        try:
            match found := result():
                case BattleFound():
                    self._open_battle(found.path, ready=True)
                case Encounter():
                    self.start(found.battle, found.pictures)
                    if found.warnings:
                        self._controller.noticed.emit(Notice(f"{name}: {'; '.join(found.warnings)}"))
                case ImportedMap():
                    self._use_map(found, name)
                case Creatures():
                    self._use_creatures(found)
        except BadInput as error:
            self._queue.clear()
            self._fail(str(error))
        self._next()

    def _use_map(self, imported: ImportedMap, name: str) -> None:
        controller = self._controller
        title = imported.title or Path(name).stem
        others: tuple[tuple[str, Callable[[], object]], ...] = ()
        if controller.game is None or controller.solo:
            key = self._usual_rules()
            self.start(replace(blank_battle(key), title=title))
            others = tuple(
                (f"Play {rule_set(other).title} instead", partial(self.new_on_these_maps, other))
                for other in RULE_SETS
                if other != key
            )
        add_map(controller, imported, title, others)

    def _use_creatures(self, creatures: Creatures) -> None:
        from battleboard.qt.panels.creature_preview import CreaturePreview

        if self._controller.solo:
            raise BadInput("creatures cannot be added to a solo run")
        if self._controller.game is None:
            self.new(creatures.rules)
        elif self._controller.game.rules.key != creatures.rules:
            self._offer_other_rules(creatures, self._controller.game.rules)
            return
        preview = CreaturePreview(self._controller, creatures, self._window)
        if self._window.isVisible():
            preview.show()
        else:
            # At launch. Shown before the main window, it would be left underneath.
            QTimer.singleShot(0, preview, preview.show)

    def _offer_other_rules(self, creatures: Creatures, playing: RuleSet) -> None:
        title = rule_set(creatures.rules).title

        def switch() -> None:
            self.new_on_these_maps(creatures.rules)
            if self._controller.game and self._controller.game.rules.key == creatures.rules:
                self._use_creatures(creatures)

        text = f"That is written for {title}, and this battle plays {playing.title}. Nothing was added."
        self._controller.noticed.emit(Notice(text, ((f"Start a {title} battle on this map", switch),)))

    def _open_battle(self, path: Path, ready: bool = False) -> None:
        game = self._controller.game
        if game and game.file.path and path.exists() and game.file.path.resolve() == path.resolve():
            self._controller.announced.emit(f"{path.name} is the battle that is open")
            return
        try:
            if self.may_leave(partial(self._open_battle, path)):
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
            f"{reason}. It has been left as it is.", ((label, partial(self.restore, backup)),), True
        )
        self._controller.noticed.emit(notice)

    def restore(self, backup: backups.Backup) -> None:
        try:
            self.switch_to(partial(Game.restore, backup.path))
        except BadInput as error:
            self._fail(str(error))

    def _fail(self, reason: str) -> None:
        self._controller.noticed.emit(Notice(reason, alarm=True))

    def _note_open(self) -> None:
        game = self._controller.game
        self._controller.settings.set(
            "open", str(game.file.path.resolve()) if game and game.file.path else ""
        )


def _is_quick(path: Path) -> bool:
    """A small encounter may name a very large picture."""
    try:
        return not path.is_file() or (
            path.stat().st_size <= _QUICK_BYTES and b"file" not in path.read_bytes().lower()
        )
    except OSError:
        return True


def _readied(found: object) -> object:
    if isinstance(found, Encounter):
        ready_battle(found.battle)
    elif isinstance(found, ImportedMap):
        ready_terrain(found.terrain)
    return found


def _is_battle(path: Path) -> bool:
    """By its content; or, where that has been destroyed, by our having backups of it."""
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE)) == _SQLITE or bool(backups.listed(path))
    except OSError:
        return False


def _pasted_map(image: QImage) -> ImportedMap | None:
    imported = read_map(png_of(image), "Pasted picture")
    return imported and with_grid_found(imported)
