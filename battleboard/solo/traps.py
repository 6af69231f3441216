"""Spring traps (X3). The party steps over one that has been found or sprung."""

from battleboard.core import events
from battleboard.core.creature import OUT_OF_FIGHT, Creature
from battleboard.core.dice import die
from battleboard.core.scene import Scene
from battleboard.solo import tables
from battleboard.solo.known_map import reveal_feature
from battleboard.solo.party import run_of, update_run
from battleboard.solo.seeded_random import SeededRandom
from battleboard.space.grid import Square


def spring_trap(scene: Scene, victim: Creature, at: Square) -> bool:
    """Spring any hidden trap on this square, and return whether there was one."""
    trap = next((f for f in scene.terrain.features if f.at == at and f.kind == "trap" and f.secret), None)
    if trap is None:
        return False
    run = run_of(scene)
    reveal_feature(scene, trap)
    scene.tell("A trap! {what}", "fall", what=SeededRandom(run.seed, at).pick(tables.traps()))
    scene.emit(events.TrapSprung, victim.id, at, scene.last_line)
    resisted = scene.rules.resists_trap(scene, victim)
    scene.emit(events.Saved, victim.id, "trap", resisted, scene.last_roll)
    if resisted:
        scene.tell("{who} leaps clear", "miss", who=victim)
    else:
        damage = scene.roll(die(2 + 2 * run.depth), by=None, why="trap")
        scene.tell("{who} takes {damage}", "hit", who=victim, damage=damage)
        scene.rules.hurt(scene, victim, damage)
        update_run(scene, undressed=True)
    return True


def spring_pending_traps(scene: Scene) -> None:
    """Spring the traps that a move in a fight crossed. They wait until now, so no path or odds reveal
    them.
    """
    trodden = run_of(scene).trodden
    update_run(scene, trodden=())
    for who, at in trodden:
        if not scene[who].has_any(OUT_OF_FIGHT):
            spring_trap(scene, scene[who], at)
