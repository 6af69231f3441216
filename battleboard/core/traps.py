"""Springing hidden traps (X3). The party steps over one that has been found or sprung."""

from msgspec.structs import replace

from battleboard.core import events
from battleboard.core.creature import OUT_OF_FIGHT, PARTY, Creature
from battleboard.core.dice import die
from battleboard.core.party import update_expedition
from battleboard.core.scene import Scene
from battleboard.space.grid import Square
from battleboard.space.terrain import FloorFeature


def reveal_feature(scene: Scene, feature: FloorFeature) -> None:
    features = (replace(each, secret=False) if each == feature else each for each in scene.terrain.features)
    scene.update_terrain(features=tuple(features))


def record_crossed_traps(scene: Scene) -> None:
    """Record the hidden traps that heroes have crossed. They spring later, so that no odds reveal them."""
    hidden = {each.at for each in scene.terrain.features if each.kind == "trap" and each.secret}
    if not hidden:
        return
    heroes = {hero.id for hero in scene.side(PARTY) if not hero.has_any(OUT_OF_FIGHT)}
    crossed = {at: who for who, at in scene.battle.expedition.crossed_traps}
    for who, squares in scene.walks:
        crossed |= {at: who for at in squares[1:] if who in heroes and at in hidden and at not in crossed}
    update_expedition(scene, crossed_traps=tuple((who, at) for at, who in crossed.items()))


def take_crossed_traps(scene: Scene) -> list[tuple[Creature, Square]]:
    """Return each hero who has crossed a trap, with its square, and forget them."""
    crossed = scene.battle.expedition.crossed_traps
    update_expedition(scene, crossed_traps=())
    return [(scene[who], at) for who, at in crossed if who in scene.creatures]


def spring_trap(scene: Scene, victim: Creature, at: Square, description: str = "") -> bool:
    """Spring any hidden trap on this square, if the GM agrees, and return whether one was sprung."""
    trap = next((f for f in scene.terrain.features if f.at == at and f.kind == "trap" and f.secret), None)
    if trap is None or (victim := scene[victim]).has_any(OUT_OF_FIGHT):
        return False
    if scene.choose(f"{victim.name} treads on a hidden trap", ("Spring it", "Nothing happens")):
        return False
    reveal_feature(scene, trap)
    scene.tell("A trap! {what}" if description else "A trap!", "fall", what=description)
    scene.emit(events.TrapSprung, victim.id, at, scene.last_line)
    resisted = scene.rules.resists_trap(scene, victim)
    scene.emit(events.Saved, victim.id, "trap", resisted, scene.last_roll)
    if resisted:
        scene.tell("{who} leaps clear", "miss", who=victim)
    else:
        damage = scene.roll(die(scene.options.trap_die), by=None, why="trap")
        scene.tell("{who} takes {damage}", "hit", who=victim, damage=damage)
        scene.rules.hurt(scene, victim, damage)
        update_expedition(scene, new_wounds=True)
    return True
