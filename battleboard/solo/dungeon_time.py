"""Pass time in the dungeon, so that torches burn down (X4) and wandering monsters come (X2)."""

from msgspec.structs import replace

from battleboard.core.clock import pass_time
from battleboard.core.creature import PARTY, Creature
from battleboard.core.dice import D6
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.core.walking import set_door
from battleboard.plurals import counted
from battleboard.solo.monster_bands import band_threat_budget, spawn_band
from battleboard.solo.monster_contact import meet_band
from battleboard.solo.party import able_heroes, flame_of_kind, lit_flames, run_of, update_run
from battleboard.solo.seeded_random import SeededRandom
from battleboard.space.grid import Square
from battleboard.space.movement import Walker, doors_on, reachable, route

DUNGEON_TURN = 600
WANDERER_INTERVAL = 2 * DUNGEON_TURN
_WANDERER_THREAT = 0.55
"""Wandering monsters have this share of an ordinary band's threat."""
_NEAREST, _FARTHEST = 6, 20
_CLOSE = 3


def spend_time(scene: Scene, seconds: int) -> None:
    pass_time(scene, seconds)
    light_next_torch(scene)
    while (run := run_of(scene)).watched + WANDERER_INTERVAL <= scene.battle.clock:
        update_run(scene, watched=run.watched + WANDERER_INTERVAL)
        roll_for_wanderers(scene)


def light_next_torch(scene: Scene) -> None:
    """Light a spare torch if nobody carries a light. A doused light counts, since the party chose that."""
    if run_of(scene).torches and able_heroes(scene) and not any(hero.light for hero in scene.side(PARTY)):
        light_a_torch(scene)


def light_a_torch(scene: Scene, bearer: Creature | None = None) -> None:
    """Light a spare torch, by default for the second in line, who lights the way and frees the leader's
    hands.
    """
    free = [hero for hero in able_heroes(scene) if hero.light is None] or able_heroes(scene)
    bearer, left = bearer or free[min(1, len(free) - 1)], run_of(scene).torches - 1
    update_run(scene, torches=left)
    scene.update(bearer, light=flame_of_kind(scene, "torch"))
    spare = f"{counted(left, 'is', 'are')} left" if left else "It is the last"
    scene.tell("{who} lights a torch. {spare}", "plain" if left else "fall", who=bearer, spare=spare)


def light_seconds_left(map_state: MapState) -> int | None:
    """Return the seconds until the last lit flame goes out, or None if one never does."""
    times = [each.seconds for each in lit_flames(map_state)]
    return None if None in times else max(filter(None, times), default=0)


def roll_for_wanderers(scene: Scene) -> None:
    """Roll for wandering monsters: 1 in 6, or 2 in 6 once the goal has been taken (X2)."""
    run = run_of(scene)
    if run.phase != "exploring" or not able_heroes(scene):
        return
    coming = scene.check(D6, at_most=1 + run.has_goal, by=None, why="wandering monsters")
    scene.note("Wandering monsters: {result}", "quiet", result="some come" if coming else "none")
    rng = SeededRandom(run.seed, "wanderers", scene.battle.clock, scene.battle.next_id)
    if coming and (at := _wanderer_square(scene, rng)):
        band = spawn_band(scene, rng, band_threat_budget(scene) * _WANDERER_THREAT, at, largest=1)
        scene.tell("Something is coming", "fall")
        meet_band(scene, band[0])


def _wanderer_square(scene: Scene, rng: SeededRandom) -> Square | None:
    """Return where wanderers appear. They start out of sight, and approach until they are seen or very
    near.
    """
    heroes = able_heroes(scene)

    def in_sight(at: Square) -> bool:
        return any(scene.lighting.sees(eye.at, eye.dark_vision, [at]) for eye in scene.party_eyes())

    walker = Walker(heroes[0].at, opens_doors=True)
    costs = reachable(scene.terrain, walker, _FARTHEST)
    far = rng.shuffled(at for at, cost in sorted(costs.items()) if cost >= _NEAREST)
    start = next((at for at in far if not in_sight(at)), None)
    if start is None or (way := route(scene.terrain, walker._replace(at=start), heroes[0].at)) is None:
        return None
    doors = dict(doors_on(scene.terrain, way.squares, 1))
    for index, at in enumerate(way.squares):
        if in_sight(at) or (costs.get(at, _FARTHEST) <= _CLOSE and all(i < index for i in doors)):
            return at
        if door := doors.get(index):
            set_door(scene, door, replace(door, open=True))
    return start
