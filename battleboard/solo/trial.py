"""Whole runs by the autopilot, each step checked, and how far they got."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from battleboard.core.battle import Battle
from battleboard.core.creature import OUT
from battleboard.core.position import Position
from battleboard.core.ruleset import RuleSet
from battleboard.core.run import Difficulty
from battleboard.core.scene import Scene
from battleboard.rules import rule_set
from battleboard.solo.autopilot import play
from battleboard.solo.beginning import new_run
from battleboard.solo.level import walking_costs
from battleboard.solo.party import leader, run_of, standing
from battleboard.space.ground import ground
from battleboard.space.movement import can_stand

_MOST_COMMANDS = 1500


class Result(NamedTuple):
    levels: int
    """How many the party came through."""
    deaths: tuple[int, ...]
    """The level of each."""
    faults: tuple[str, ...]


def trial(rules: str, seed: int, difficulty: Difficulty = "fair") -> Result:
    faults: list[str] = []
    deaths: list[int] = []
    for count, scene in enumerate(
        play(rule_set(rules), new_run(rule_set(rules), seed, difficulty=difficulty))
    ):
        run = run_of(scene)
        deaths += [run.depth] * (len(run.tally.fallen) - len(deaths))
        faults += faults_in(scene)
        if count == _MOST_COMMANDS:
            faults.append("the run does not end")
            break
    if standing(scene) and not run.has_goal and any(scene.rules.can_act(scene, h) for h in standing(scene)):
        faults.append("the party could not find the way on")
    won = run.has_goal and bool(standing(scene))
    return Result(run.depth - (not won), tuple(deaths), tuple(dict.fromkeys(faults)))


def faults_in(scene: Scene) -> Iterator[str]:
    """Anyone in a wall, on top of another, or who has just walked through what cannot be walked through."""
    present = [each for each in scene.creatures.values() if not each.has_any(OUT)]
    for creature in present:
        if not can_stand(scene.terrain, creature.at, creature.size):
            yield f"{creature.name} is in a wall"
    # In a fight, one of the fallen may be healed while somebody stands over them.
    crowds = Counter(at for each in present for at in each.squares)
    if scene.fight is None and max(crowds.values(), default=0) > 1:
        yield "two creatures share a square"
    walks = [(scene[who].size, squares) for who, squares in scene.walks if who in scene.creatures]
    for size, squares in (*walks, (1, run_of(scene).trail)):
        land = ground(scene.terrain, size, False)
        for a, b in pairwise(squares):
            if a != b and not any(to == b and not doors & land.shut for to, _, _, doors in land.exits(a)):
                yield f"a walk goes through a wall from {a} to {b}"


def flaws_in(rules: RuleSet, battle: Battle) -> Iterator[str]:
    """Of a level that has just been stocked: whatever on it cannot be reached."""
    position = Position(rules, battle)
    terrain, start = position.terrain, leader(position).at
    anyhow, plainly = (walking_costs(terrain, start, secrets) for secrets in (True, False))
    for feature in terrain.features:
        if feature.kind in ("stairs-up", "stairs-down", "goal", "treasure") and feature.at not in anyhow:
            yield f"the {feature.kind} at {feature.at} cannot be reached"
        if feature.kind in ("stairs-down", "goal") and feature.at not in plainly:
            yield "a secret door is the only way on"
    if any(room.heart not in anyhow for room in run_of(position).rooms):
        yield "a room cannot be reached"
    for creature in position.creatures.values():
        if creature.at not in anyhow or not can_stand(terrain, creature.at, creature.size):
            yield f"{creature.name} is walled up"
