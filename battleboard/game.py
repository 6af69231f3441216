"""A battle being played: commands go in, and each step is on disk before anyone is shown it."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

import battleboard.analysis.tactics
import battleboard.core.commands  # noqa: F401  (a stored question may name any command)
from battleboard.core.actions import Act
from battleboard.core.battle import Battle, Map
from battleboard.core.command import Aside, Command, attempt
from battleboard.core.log import Step
from battleboard.core.pending import Pending
from battleboard.core.table import Answer, Nudge, Question
from battleboard.errors import BadInput
from battleboard.rules import rule_set
from battleboard.storage import backups
from battleboard.storage.autosave import Autosave
from battleboard.storage.battle_file import BattleFile
from battleboard.storage.schema import Damaged
from battleboard.storage.untitled import restored_copy

_MANY_STEPS = 25


def fresh_seed() -> int:
    return secrets.randbits(31)


def blank_battle(key: str) -> Battle:
    rules = rule_set(key)
    return Battle(rules.key, (Map("Map 1", rules.scale.square),), seed=fresh_seed())


class Game:
    def __init__(self, file: BattleFile) -> None:
        self._autosave = Autosave(file)
        self.battle = file.battle_at(file.cursor)
        self.rules = rule_set(self.battle.rules)
        self._rehearsed: tuple[Battle, Command, Step | Question] | None = None
        self.pending = self._resume()
        self._pictures: dict[str, bytes] = {}

    @classmethod
    def start(cls, battle: Battle, pictures: Mapping[str, bytes] | None = None) -> "Game":
        """A new battle, which has a file of its own in the user's folder from its first moment."""
        game = cls(BattleFile.in_memory(Step("Begin", battle), pictures))
        game._autosave.create_file(battle.title)
        return game

    @classmethod
    def open(cls, path: Path) -> "Game":
        return cls(BattleFile.open(path))

    @classmethod
    def restore(cls, backup: Path) -> "Game":
        return cls(restored_copy(backup))

    def close(self) -> None:
        self.file.close()

    @property
    def file(self) -> BattleFile:
        return self._autosave.file

    @property
    def trouble(self) -> str:
        """Why steps are not reaching the battle's own file, or nothing if they are."""
        return self._autosave.trouble

    @property
    def untitled(self) -> bool:
        return self._autosave.untitled

    # Playing

    def submit(self, command: Command, answers: tuple[Answer, ...] = ()) -> Step | Question:
        """Any question that was waiting is dropped, unless this command is an aside, or is refused."""
        result = attempt(self.rules, self.battle, command, answers) if answers else self.rehearse(command)
        if isinstance(result, Step):
            if self.file.last - self.file.cursor > _MANY_STEPS and self.file.path:
                backups.make(self.file.path)
            interrupted = self.pending if isinstance(command, Aside) and not answers else None
            self._write(lambda: self.file.append(result))
            before, self.battle, self.pending = self.battle, result.battle, None
            if interrupted and (again := interrupted.asked_again(self.rules, before, self.battle)):
                self._wait(again)
        else:
            self._wait(Pending(command, answers, result))
        return result

    def rehearse(self, command: Command) -> Step | Question:
        """What submitting it would give. Nothing changes, but the last one is not worked out twice."""
        last = self._rehearsed
        if last is None or last[0] is not self.battle or last[1] != command:
            last = self._rehearsed = self.battle, command, attempt(self.rules, self.battle, command)
        return last[2]

    def answer(self, answer: Answer) -> Step | Question:
        assert self.pending is not None
        return self.submit(self.pending.command, (*self.pending.answers, answer))

    def amend(self, command: Command) -> Step | Question:
        """Change the waiting command, keeping the answers to whatever it still asks."""
        assert self.pending is not None
        return self.submit(command, self.pending.still_fitting(self.rules, self.battle, self.battle, command))

    @property
    def modifier(self) -> int:
        """The GM's, on the throw that is waiting."""
        assert self.pending is not None
        if nudge := self.pending.nudge:
            return nudge.amount
        act = self.pending.command
        if isinstance(act, Act) and act.bonus and self.pending.takes_bonus(self.rules, self.battle, act):
            return act.bonus
        return 0

    def modify(self, amount: int) -> Step | Question:
        """C1: any throw takes a modifier. On an act's own first roll it is the act's, and in its odds."""
        assert self.pending is not None
        act = self.pending.command
        if isinstance(act, Act) and self.pending.takes_bonus(self.rules, self.battle, act):
            return self.amend(msgspec.structs.replace(act, bonus=amount))
        return self.answer(Nudge(amount))

    def switch(self, chips: dict[str, bool]) -> Step | Question:
        """Some of the waiting throw's own chips. Its modifier stands."""
        assert self.pending is not None
        nudge = self.pending.nudge
        return self.answer(Nudge(nudge.amount if nudge else 0, chips))

    def cancel(self) -> None:
        if self.pending is not None:
            self.remember("pending", None)
            self.pending = None

    def go_to(self, number: int) -> None:
        """Undo and redo are this, by one step."""
        self.check()
        try:
            battle = self.file.battle_at(min(number, self.file.last))
        except Damaged:
            raise Damaged("that step is damaged in the file; the one in play is sound") from None
        self.battle, self.pending = battle, None
        self._write(lambda: self.file.move_cursor(min(number, self.file.last)))

    def _wait(self, pending: Pending) -> None:
        self.remember("pending", (pending.command, pending.answers))
        self.pending = pending

    def _resume(self) -> Pending | None:
        # A question is a convenience: one that can no longer be asked must not keep a battle shut.
        with suppress(Exception):
            if stored := self.file.recall("pending", tuple[dict[str, Any], tuple[Answer, ...]]):
                import_module("battleboard.solo.commands")  # Only now, to keep the launch quick.
                kinds = {kind.__name__: kind for kind in _kinds_of(Command)}
                command = msgspec.convert(stored[0], kinds[stored[0]["command"]])
                question = attempt(self.rules, self.battle, command, stored[1])
                return None if isinstance(question, Step) else Pending(command, stored[1], question)
        return None

    # Keeping

    def remember(self, key: str, value: object) -> None:
        """Keep something with the battle, outside its history."""
        self._write(lambda: self.file.remember(key, value))

    def check(self) -> None:
        """Move to a rescue copy now if the file has gone, as there may be no later step to notice it."""
        self._write(lambda: self.file.check())

    def add_pictures(self, pictures: Mapping[str, bytes]) -> None:
        self._write(lambda: self.file.add_pictures(pictures))

    def picture(self, digest: str) -> bytes | None:
        """Held once read, so that those in use outlive a drive that is pulled out."""
        with suppress(BadInput):
            if digest not in self._pictures and (data := self.file.picture(digest)) is not None:
                self._pictures[digest] = data
        return self._pictures.get(digest)

    def save_as(self, path: Path) -> None:
        self.check()
        self._autosave.save_as(path)

    def _write(self, write: Callable[[], None]) -> None:
        self._autosave.write(write, self.battle, self.picture)


def _kinds_of(base: type[Command]) -> Iterator[type[Command]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds_of(kind)
