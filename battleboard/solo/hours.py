"""Time in the dungeon: torches burn down (X4), and monsters wander (X2)."""

from msgspec.structs import replace

from battleboard.core.clock import pass_time
from battleboard.core.creature import PARTY, Creature
from battleboard.core.dice import D6
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.core.walking import set_door
from battleboard.plurals import counted
from battleboard.solo.bands import fair_threat, muster
from battleboard.solo.contact import meet
from battleboard.solo.luck import Luck
from battleboard.solo.party import able, burning, flame, run_of, update_run
from battleboard.space.grid import Square
from battleboard.space.movement import Walker, doors_on, reachable, route

TURN = 600
WATCH = 2 * TURN
_WANDERERS = 0.55
"""Their threat, as a share of an ordinary band's."""
_NEAREST, _FARTHEST = 6, 20
_CLOSE = 3


def spend(scene: Scene, seconds: int) -> None:
    pass_time(scene, seconds)
    keep_a_light(scene)
    while (run := run_of(scene)).watched + WATCH <= scene.battle.clock:
        update_run(scene, watched=run.watched + WATCH)
        roll_for_wanderers(scene)


def keep_a_light(scene: Scene) -> None:
    """The next torch is lit from the last, unless the party has chosen to douse one."""
    if run_of(scene).torches and able(scene) and not any(hero.light for hero in scene.side(PARTY)):
        light_a_torch(scene)


def light_a_torch(scene: Scene, bearer: Creature | None = None) -> None:
    """By default for the second in line, who leaves the leader's hands free and still lights the way."""
    free = [hero for hero in able(scene) if hero.light is None] or able(scene)
    bearer, left = bearer or free[min(1, len(free) - 1)], run_of(scene).torches - 1
    update_run(scene, torches=left)
    scene.update(bearer, light=flame(scene, "torch"))
    spare = f"{counted(left, 'is', 'are')} left" if left else "It is the last"
    scene.tell("{who} lights a torch. {spare}", "plain" if left else "fall", who=bearer, spare=spare)


def light_left(position: Position) -> int | None:
    """Seconds until the last flame that is burning goes out. None is never."""
    times = [each.seconds for each in burning(position)]
    return None if None in times else max(filter(None, times), default=0)


def roll_for_wanderers(scene: Scene) -> None:
    """X2: 1 in 6; and 2 in 6 once the goal has been taken."""
    run = run_of(scene)
    if run.phase != "exploring" or not able(scene):
        return
    coming = scene.check(D6, at_most=1 + run.has_goal, by=None, why="wandering monsters")
    scene.note("Wandering monsters: {result}", "quiet", result="some come" if coming else "none")
    luck = Luck(run.seed, "wanderers", scene.battle.clock, scene.battle.next_id)
    if coming and (at := _approach(scene, luck)):
        band = muster(scene, luck, fair_threat(scene) * _WANDERERS, at, largest=1)
        update_run(scene, bands=(*run.bands, band))
        scene.tell("Something is coming", "fall")
        meet(scene, len(run.bands))


def _approach(scene: Scene, luck: Luck) -> Square | None:
    """They set out from somewhere out of sight, and come on until they are seen or very near."""
    heroes = able(scene)

    def in_sight(at: Square) -> bool:
        return any(scene.lighting.sees(eye.at, eye.dark_vision, [at]) for eye in scene.party_eyes())

    walker = Walker(heroes[0].at, opens_doors=True)
    costs = reachable(scene.terrain, walker, _FARTHEST)
    far = luck.shuffled(at for at, cost in sorted(costs.items()) if cost >= _NEAREST)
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
