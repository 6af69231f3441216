"""A whole fight with the tactics on every side: how it is set going, and how it is sure to end."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from battleboard.analysis.tactics import TakeTurns, propose, take_turns
from battleboard.analysis.tactics.footwork import firing_walk
from battleboard.core import turns
from battleboard.core.battle import Battle
from battleboard.core.command import Command, carry_out, unattended
from battleboard.core.commands.fight import EndTurn
from battleboard.core.creature import BEATEN, NEUTRAL, Creature
from battleboard.core.log import Step
from battleboard.core.position import Position
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.sightings import give_all_away
from battleboard.space.movement import Walker, approach

IDLE_ROUNDS = 100
"""A fight in which nobody is hurt for this long is a stalemate, as is one that lasts `MOST_ROUNDS`."""
MOST_ROUNDS = 1000


class Ending(NamedTuple):
    winner: str | None
    rounds: int
    reason: str = ""
    """Why nobody won."""


class Engage(Command, frozen=True):
    """Start a fight, or take up the running one, with nobody hidden and each side knowing where all stand."""

    def label(self, position: Position) -> str:
        return "The sides engage"

    def run(self, scene: Scene) -> None:
        for creature in fighters(scene):
            if creature.hidden:
                scene.tell("{who} comes out of hiding", who=scene.update(creature, hidden=False))
        if scene.fight is None:
            turns.start_fight(scene)
        give_all_away(scene, fighters(scene))


class CallOff(Command, frozen=True):
    reason: str

    def label(self, position: Position) -> str:
        return "End the fight"

    def run(self, scene: Scene) -> None:
        scene.note("Stalemate: {reason}", reason=self.reason)
        turns.end_fight(scene)


def fighters(position: Position) -> list[Creature]:
    return [creature for creature in position.members() if creature.side != NEUTRAL]


def obstacle(rules: RuleSet, battle: Battle) -> str:
    """Why this cannot be fought at all, or nothing where it can."""
    position = Position(rules, battle)
    sides = position.standing_sides()
    if len(sides) < 2:
        return f'only one side, "{sides[0]}", is able to fight' if sides else "nobody is able to fight"
    able = [creature for creature in fighters(position) if not creature.has_any(BEATEN)]
    if any(_can_get_at(position, each, [foe for foe in able if each.is_foe(foe)]) for each in able):
        return ""
    return "the sides cannot reach each other"


def _can_get_at(position: Position, creature: Creature, foes: list[Creature]) -> bool:
    walker = Walker(creature.at, creature.size, opens_doors=not creature.beast)
    # A condition that roots it may pass; a sheet with no movement will not.
    walks = position.rules.allowance(position, replace(creature, conditions=())).full > 0
    for foe in foes:
        if (way := approach(position.terrain, walker, foe.at, foe.size)) and (walks or not way.cost):
            return True
    offers = [offer for action in position.rules.deeds for offer in action.offers(position, creature)]
    ranged = [offer for offer in offers if offer.reach and offer.aim in ("foe", "area")]
    bow = max(ranged, key=lambda offer: offer.reach, default=None)
    way = firing_walk(position, walker, bow, foes) if bow else None
    return way is not None and (walks or not way.cost)


class _Referee:
    """Calls a stalemate."""

    def __init__(self, position: Position) -> None:
        self._first = self._round = self._last_hurt = position.fight.round if position.fight else 0
        self._health: list[object] = []

    def verdict(self, position: Position) -> str:
        if (now := position.running_fight.round) == self._round:
            return ""
        self._round = now
        if (health := [creature.sheet for creature in position.creatures.values()]) != self._health:
            self._health, self._last_hurt = health, now
        if now - self._last_hurt >= IDLE_ROUNDS:
            return f"nobody has been hurt for {IDLE_ROUNDS} rounds"
        return f"the fight has lasted {MOST_ROUNDS:,} rounds" if now - self._first >= MOST_ROUNDS else ""


def _ending(position: Position, reason: str) -> Ending:
    outcome = position.battle.maps[position.index].outcome
    assert outcome is not None
    return Ending(outcome.winner, outcome.rounds, reason or ("" if outcome.winner else "no side is left"))


def play(rules: RuleSet, battle: Battle) -> Iterator[Step | Ending]:
    """A step for each turn, on the battle's own dice, and last of all the ending."""
    if reason := obstacle(rules, battle):
        yield Ending(None, 0, reason)
        return
    yield (step := unattended(rules, battle, Engage()))
    position = Position(rules, step.battle)
    referee = _Referee(position)
    while position.slot:
        reason = referee.verdict(position)
        yield (step := unattended(rules, step.battle, CallOff(reason) if reason else _next_command(position)))
        position = Position(rules, step.battle)
    yield _ending(position, reason)


def _next_command(position: Position) -> Command:
    acting = tuple(creature.id for creature in position.acting())
    if not (position.slot and position.slot.pause):
        return TakeTurns(acting[:1])
    return TakeTurns(acting) if acting and propose(position.rules, position.battle, acting) else EndTurn()


def fight_out(scene: Scene) -> Ending:
    """The same on one scene, with no steps kept. There must be no `obstacle`."""
    carry_out(scene, Engage())
    referee, reason = _Referee(scene), ""
    while slot := scene.slot:
        if reason := referee.verdict(scene):
            carry_out(scene, CallOff(reason))
        elif acting := scene.acting():
            take_turns(scene, acting)
        else:
            assert slot.pause
            carry_out(scene, EndTurn())
    return _ending(scene, reason)
