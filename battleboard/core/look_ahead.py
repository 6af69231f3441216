"""Runs a waiting command past its question with assumed dice, to learn what is coming. Nothing is kept."""

from contextlib import suppress

from battleboard.core.battle import Battle
from battleboard.core.command import carry_out, dice_seed
from battleboard.core.pending_command import PendingCommand
from battleboard.core.rolls import Faces, Roll
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.table import Answer, AskingTable, Question, Unanswered
from battleboard.core.table_record import RollRecord
from battleboard.errors import BadInput

MOST_ROLLS_ON_A_LINE = 10


def attack_of(roll: Roll) -> tuple[int, int, int] | None:
    """Return what tells the attack that a roll belongs to from any other, or None if it belongs to none."""
    context = roll.context
    return (context.attacker, context.target, context.attack_number) if context.attacker else None


def kind_of(roll: Roll) -> str:
    """Return the first word of a roll's reason, which `Damage to Mira` shares with `Damage to Pip`."""
    return roll.why.partition(" ")[0]


def rolls_to_come(rules: RuleSet, battle: Battle, pending: PendingCommand) -> tuple[Roll, ...]:
    """Return the waiting roll, and those of its kind that follow it if every attack from here on misses.

    There is no looking ahead in solo play, where it would show what the monsters are about to do, or when
    the GM has asked to stop at every roll.
    """
    assert isinstance(pending.question, Roll)
    if pending.progress is None or battle.policy.hides_secrets or battle.stops_at_rolls:
        return (pending.question,)
    table = _ListingTable(dice_seed(battle), pending)
    with suppress(Unanswered, BadInput):
        carry_out(Scene(rules, battle, table), pending.command)
    return pending.question, *table.listed[1:]


def is_told_to_players(rules: RuleSet, battle: Battle, pending: PendingCommand) -> bool:
    """Return whether the players will read the outcome of the waiting roll, whether it is high or low."""
    assert isinstance(pending.question, Roll)
    place = len(pending.so_far.rolls) - len(pending.unused)
    for faces in _extremes(pending.question):
        table = _OneLineTable(dice_seed(battle), (*pending.answers, faces), pending.kept)
        scene = table.scene = Scene(rules, battle, table)
        table.place = place
        with suppress(Unanswered, BadInput):
            carry_out(scene, pending.command)
        if not any(line.player_text for line in scene.lines if place in line.rolls):
            return False
    return True


def _extremes(roll: Roll) -> tuple[Faces, Faces]:
    sides = tuple(each for dice in roll.pool for each in dice.sides)
    return (1,) * len(sides), sides


def _least_eventful(roll: Roll) -> Faces:
    """Return faces that fail a check, or else the lowest."""
    low, high = _extremes(roll)
    return high if roll.needs and roll.judge(roll.result(low)) else low


class _ListingTable(AskingTable):
    """Lists the rolls that can be asked for together with the waiting one, and stops at any that cannot."""

    def __init__(self, seed: int, pending: PendingCommand) -> None:
        super().__init__(seed, pending.answers, pending.kept)
        self.listed: list[Roll] = []
        self._begun: set[object] = set()
        """These attacks have had a roll."""
        self._assumed: set[object] = set()
        """These attacks have had a roll whose faces were assumed, so their later rolls may never come up."""

    def recorded_roll(self, roll: Roll) -> RollRecord:
        record = super().recorded_roll(roll)
        self._begun.add(attack_of(roll))
        return record

    def must_ask(self, roll: Roll) -> bool:
        if self.listed and not roll.real:
            # What follows depends on one of the program's dice, which may fall otherwise in the real run.
            raise Unanswered(roll)
        return roll.real

    def _answer(self, question: Question) -> Answer:
        if self._answers or not isinstance(question, Roll):
            return super()._answer(question)
        attack = attack_of(question)
        if not (attack and attack in self._assumed):
            if self._fits(question):
                self.listed.append(question)
            elif not (attack and attack in self._begun):
                raise Unanswered(question)
        if len(self.listed) == MOST_ROLLS_ON_A_LINE:
            raise Unanswered(question)
        self._assumed.add(attack)
        return _least_eventful(question)

    def _fits(self, roll: Roll) -> bool:
        """Return whether a roll may join the list. One with chips must wait, so that they can be switched."""
        if not self.listed:
            return True
        first = self.listed[0]
        return (
            (kind_of(roll), roll.context.round) == (kind_of(first), first.context.round)
            and not roll.chips
            and all(roll.identity != each.identity for each in self.listed)
        )


class _OneLineTable(AskingTable):
    """Assumes any further dice, and stops once the roll at `place` has its line in the log."""

    scene: Scene
    place: int

    def recorded_roll(self, roll: Roll) -> RollRecord:
        if any(self.place in line.rolls for line in self.scene.lines):
            raise Unanswered(roll)
        return super().recorded_roll(roll)

    def _answer(self, question: Question) -> Answer:
        if self._answers or not isinstance(question, Roll):
            return super()._answer(question)
        return _least_eventful(question)
