"""Traps going off (X3). One that has been found, or sprung, is stepped over."""

from battleboard.core.creature import OUT, Creature
from battleboard.core.dice import die
from battleboard.core.scene import Scene
from battleboard.solo import tables
from battleboard.solo.known import reveal
from battleboard.solo.luck import Luck
from battleboard.solo.party import run_of, update_run
from battleboard.space.grid import Square


def spring_trap(scene: Scene, victim: Creature, at: Square) -> bool:
    """Whether there was one."""
    trap = next((f for f in scene.terrain.features if f.at == at and f.kind == "trap" and f.secret), None)
    if trap is None:
        return False
    run = run_of(scene)
    reveal(scene, trap)
    scene.tell("A trap! {what}", "fall", what=Luck(run.seed, at).pick(tables.traps()))
    if scene.rules.resists_trap(scene, victim):
        scene.tell("{who} leaps clear", "miss", who=victim)
    else:
        damage = scene.roll(die(2 + 2 * run.depth), by=None, why="trap")
        scene.tell("{who} takes {damage}", "hit", who=victim, damage=damage)
        scene.rules.hurt(scene, victim, damage)
        update_run(scene, undressed=True)
    return True


def spring_the_trodden(scene: Scene) -> None:
    """In a fight a trap goes off once the move is made, so that no path or odds can give it away."""
    trodden = run_of(scene).trodden
    update_run(scene, trodden=())
    for who, at in trodden:
        if not scene[who].has_any(OUT):
            spring_trap(scene, scene[who], at)
