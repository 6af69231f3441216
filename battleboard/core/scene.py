"""What a rule works on: a draft, a table to ask, and a log to write in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from battleboard.core.battle import Battle, State
from battleboard.core.creature import PARTY, Creature, Sheet
from battleboard.core.dice import Dice
from battleboard.core.draft import Draft
from battleboard.core.log import LogLine, Tone
from battleboard.core.position import Position
from battleboard.core.table import Caution, Choice, Table
from battleboard.core.table_record import RollRecord, TableRecord, rolls_summary
from battleboard.core.throws import Check, Mod, Needs, RollContext, Switch, Throw, terms, total
from battleboard.errors import BadInput
from battleboard.space.grid import Square

if TYPE_CHECKING:
    from battleboard.core.ruleset import RuleSet


class ForSide(NamedTuple):
    """A roll that one creature makes for its whole side, such as morale."""

    roller: Creature


Rollers = Creature | Sequence[Creature] | ForSide | None
"""Who throws the dice. With nobody, the program does."""


class Scene(Draft[Sheet, State]):
    __slots__ = (
        *("table", "logged", "lines", "walks", "happened", "dealt", "freezes", "refusing", "settled"),
        *("switches", "untold_sums", "_heroes_dice", "rolls", "choices", "overruled", "automatic"),
        *("_attacks", "_attack", "odds_target"),
    )

    def __init__(
        self,
        rules: "RuleSet[Sheet, State]",
        battle: Battle[Sheet, State],
        table: Table,
        *,
        logged: bool = True,
    ) -> None:
        super().__init__(rules, battle)
        self.table = table
        self.logged = logged
        """Off for odds and forecasts, which format no text."""
        self.lines: list[LogLine] = []
        self.walks: list[tuple[int, Sequence[Square]]] = []
        self.happened: set[str] = set()
        """The action's outcomes that came about, by their public names."""
        self.dealt = 0
        """Damage that got past armour, not capped by anyone's hit points."""
        self.freezes = False
        self.refusing = False
        """A solo player is choosing what happens, so a caution is a refusal."""
        self.settled: list[object] = []
        """How things stood when the rules were last asked what had fallen due."""
        self.switches: tuple[Switch, ...] = ()
        """The chips that go with the next throw."""
        self.untold_sums: list[str] = []
        self._heroes_dice: list[str] = []
        self.rolls: list[RollRecord] = []
        self.choices: list[tuple[str, int]] = []
        self.overruled = False
        self.automatic = False
        """Whether the command's own work is done, and the rules are now moving the fight on."""
        self._attacks: list[tuple[int, int]] = []
        self._attack = _NO_ATTACK
        self.odds_target = 0
        """The one creature whose odds are being worked out, where an effect is shared among several."""

    @property
    def has_gm(self) -> bool:
        """Return whether a GM is at the table. There is none in solo play, `play` or a forecast."""
        return self.table.attended and not self.battle.solo

    @property
    def record(self) -> TableRecord:
        return TableRecord(tuple(self.rolls), tuple(self.choices), self.overruled, not self.table.attended)

    def fork(self) -> Self:
        """A copy of an unlogged scene, to try something on."""
        other = object.__new__(type(self))
        for name in _PARTS:
            setattr(other, name, getattr(self, name))
        other.creatures, other.walks, other.happened = dict(self.creatures), [], set()
        other._census = self._census and self._census.copy_for(other.creatures)
        return other

    # Chance and choice

    def begin_attack(self, attacker: Creature, target: Creature) -> None:
        """Mark the rolls from here to `end_attack` as belonging to one attack on one target."""
        if self.logged:
            self._attacks.append(pair := (attacker.id, target.id))
            self._attack = *pair, self._attacks.count(pair)

    def end_attack(self) -> None:
        self._attack = _NO_ATTACK

    def roll(
        self, dice: Dice, *, by: Rollers, why: str, mods: Sequence[Mod] = (), contrary: bool = False
    ) -> int:
        """`contrary`: whoever rolls wants it low, so the GM's plus comes off."""
        throw, result = self._throw((dice,), by, why, mods, None, contrary)
        return result + total(throw.mods)

    def highest(self, pool: Sequence[Dice], *, by: Rollers, why: str, mods: Sequence[Mod] = ()) -> int:
        throw, result = self._throw(tuple(pool), by, why, mods, None)
        return result + total(throw.mods)

    def check(
        self,
        dice: Dice,
        *,
        by: Rollers,
        why: str,
        at_least: int | Sequence[Mod] | None = None,
        at_most: int | Sequence[Mod] | None = None,
        mods: Sequence[Mod] = (),
        sure: int | None = None,
        botch: int | None = None,
        contrary: bool = False,
    ) -> Check:
        """Pass or fail and no more, which keeps the odds to a few outcomes. A target may show its terms.

        `contrary`: passing is bad for whoever rolls, so the GM's plus makes it less likely.
        """
        target = at_most if at_least is None else at_least
        assert target is not None
        number, parts = (target, ()) if isinstance(target, int) else (total(target), target)
        throw, result = self._throw(
            (dice,), by, why, mods, Needs(number, at_most is None, parts, sure, botch), contrary
        )
        return throw.judge(result)

    def contest(self, dice: Dice, needs: Needs, *, by: Rollers, why: str) -> tuple[Throw, int]:
        """A check whose result matters too, to be set against another's."""
        # The odds keep one result of a check for each verdict, so they must not know that this is one.
        throw, result = self._throw((dice,), by, why, (), needs if self.logged else None)
        return throw if self.logged else throw._replace(needs=needs), result

    def reckon(self, why: str, mods: Sequence[Mod]) -> int:
        """A sum with no dice in it, shown with the next line."""
        if self.logged:
            comes_to = f" = {total(mods)}".replace("-", "−") if any(mod.amount for mod in mods[1:]) else ""
            self.untold_sums.append(f"{why}: {terms(mods)}{comes_to}")
        return total(mods)

    def choose(self, prompt: str, options: Sequence[str], default: int = 0, *, players: bool = False) -> int:
        """Ask the GM, or with `players` the party. A solo run has no GM, and takes the default (X8)."""
        if self.battle.solo and not players:
            return default
        chosen = self.table.choose(Choice(prompt, tuple(options), default))
        if self.logged:
            self.choices.append((prompt, chosen))
        return chosen

    def caution(self, text: str) -> None:
        """C1. If this returns, the GM said to go ahead. A solo run has nobody to say so."""
        if self.refusing:
            raise BadInput(text)
        if self.battle.run is None:
            self.table.caution(Caution(text))
            self.overruled = True

    def _throw(
        self,
        pool: tuple[Dice, ...],
        by: Rollers,
        why: str,
        mods: Sequence[Mod],
        needs: Needs | None,
        contrary: bool = False,
    ) -> tuple[Throw, int]:
        if not self.logged:
            throw = Throw(pool, why, "", mods, needs)
            return throw, self.table.throw(throw)[0]
        side, by = (by.roller.side, by.roller) if isinstance(by, ForSide) else ("", by)
        rollers = [by] if isinstance(by, Creature) else list(by or ())
        who = ", ".join(dict.fromkeys(roller.name for roller in rollers))
        asked = any(map(self.is_asked_to_roll, rollers))
        ids, round_ = tuple(roller.id for roller in rollers), self.fight.round if self.fight else 0
        context = RollContext(ids, side, *self._attack, round_, self.automatic)
        rolled = self.table.recorded_roll(
            Throw(pool, why, who, tuple(mods), needs, asked, contrary, self.switches, context)
        )
        self.switches = ()
        throw, faces, result = rolled.throw, rolled.faces, rolled.result
        if faces:
            self.rolls.append(rolled)
        self.untold_sums.append(throw.sum_text(faces))
        if faces and rollers and all(roller.side == PARTY for roller in rollers):
            self._heroes_dice.append(throw.faces_text(faces))
        return throw, result

    # The log. Templates are ours; whatever a user typed goes in as a part, never into the template.

    def note(self, template: str, /, tone: Tone = "plain", **parts: object) -> None:
        """A line for the GM alone. The sums since the last line go beneath it."""
        self.tell(template, tone, players="", unseen="", **parts)

    def tell(
        self,
        template: str,
        /,
        tone: Tone = "plain",
        *,
        players: str | None = None,
        unseen: str = "",
        **parts: object,
    ) -> None:
        """A line that the players read too, if they see every creature among its parts.

        `players` is their wording, where the GM's holds a secret. `unseen` is all that they read where
        the line is about a hero and something that they cannot see.
        """
        if not self.logged:
            return
        sums, dice = tuple(self.untold_sums), tuple(self._heroes_dice)
        self.untold_sums.clear()
        self._heroes_dice.clear()
        names = {key: part.name if isinstance(part, Creature) else part for key, part in parts.items()}
        player_text, in_full = self._for_players(template if players is None else players, unseen, parts)
        player_sums = (sums if self.battle.solo else dice) if in_full else ()
        self.lines.append(LogLine(_sentence(template, names), sums, tone, player_text, player_sums))

    def tell_condition(self, template: str, who: Creature, what: str, tone: Tone = "plain") -> None:
        """A name that the GM made up for a monster's condition may be a secret."""
        public = who.side == PARTY or what in self.rules.conditions
        (self.tell if public else self.note)(template, tone, who=who, what=what)

    def _for_players(self, template: str, unseen: str, parts: dict[str, object]) -> tuple[str, bool]:
        if not (template or unseen) or self.index != self.battle.shown:
            return "", False
        named = {key: self.creatures.get(c.id, c) for key, c in parts.items() if isinstance(c, Creature)}
        seen = {key: creature for key, creature in named.items() if self.party_sees(creature)}
        in_full = len(seen) == len(named)
        if not in_full and not any(creature.side == PARTY for creature in seen.values()):
            return "", False
        names = {key: self.public_name(seen[key]) if key in seen else "something unseen" for key in named}
        return _sentence(template if in_full else unseen, parts | names), in_full and bool(template)

    def close_log(self) -> tuple[LogLine, ...]:
        if self.untold_sums:
            self.note("The dice are rolled", "quiet")
        if unused := self.table.unused_rolls:
            self.note("No longer needed: {dice}", dice=rolls_summary(unused))
        return tuple(self.lines)


_NO_ATTACK = 0, 0, 0
_PARTS = *Position.__slots__, *Scene.__slots__


def _sentence(template: str, parts: dict[str, object]) -> str:
    text = template.format_map(parts)
    return "S" + text[1:] if text.startswith("something unseen") else text


def condition_mods(creature: Creature, to: Literal["hit", "damage", "defence", "saves"]) -> list[Mod]:
    """C11. Positive helps the creature."""
    if not creature.conditions:
        return []
    return [Mod(amount, c.name) for c in creature.conditions if (amount := getattr(c, to))]
