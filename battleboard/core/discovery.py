"""Recording what the party learns from a step: the terrain that it sees and the creatures that it meets."""

from collections.abc import Sequence

from msgspec.structs import replace

from battleboard.core.creature import PARTY
from battleboard.core.room_entry import notice_rooms_entered
from battleboard.core.scene import Scene
from battleboard.space.fog import explore
from battleboard.space.grid import Square
from battleboard.space.lighting import Eye
from battleboard.space.remembered_terrain import notice_edits_in_sight


def discover(scene: Scene) -> None:
    """Record what the party sees. Only the map shown to the players counts, so preparation explores
    nothing.
    """
    if scene.index != scene.battle.shown:
        return
    if scene.fog.tiles == scene.fog.cleared and scene.fog.since != scene.battle.clock:
        scene.fog = replace(scene.fog, since=scene.battle.clock)
    for walker, squares in scene.walks:
        if walker in scene.creatures and scene[walker].side == PARTY:
            _look_along(scene, walker, squares)
    notice_rooms_entered(scene)
    if eyes := scene.party_eyes():
        _look(scene, eyes)
    elif scene.fog.recalled and not (scene.side(PARTY) or scene.terrain.darkness):
        scene.fog = replace(scene.fog, recalled=None)  # With no tokens, all that is uncovered is in view.
    if is_being_set_up(scene) and not scene.battle.policy.runs_dungeon:
        _renumber_seen(scene)
    seen = scene.seen_by_party()
    for creature in [each for each in scene.creatures.values() if each.id in seen]:
        if creature.side != PARTY and not creature.known_as:
            scene.public_name(creature)


def explore_from_here(scene: Scene) -> None:
    """Add what the party sees now, for a step of several turns whose later paths depend on it."""
    if eyes := scene.party_eyes():
        _look(scene, eyes)


def is_being_set_up(scene: Scene) -> bool:
    """Return whether no game time has passed since the party was put on this map."""
    return scene.fight is None and scene.battle.clock == scene.fog.since


def _renumber_seen(scene: Scene) -> None:
    """Renumber the creatures in sight, so that those hidden again during set-up leave no gap."""
    named = [creature for creature in scene.creatures.values() if creature.known_as]
    seen = [creature for creature in named if scene.party_sees(creature)]
    if len(seen) < len(named):
        for creature in named:
            scene.update(creature, known_as="")
        for creature in sorted(seen, key=lambda each: (len(each.known_as), each.known_as)):
            scene.public_name(creature)


def _look(scene: Scene, eyes: Sequence[Eye]) -> None:
    scene.fog = notice_edits_in_sight(explore(scene.fog, scene.lighting, eyes), scene.lighting, eyes)


def _look_along(scene: Scene, walker: int, squares: Sequence[Square]) -> None:
    end = scene[walker].at
    for square in squares[1:-1]:
        if eye := scene.eye(scene.update(scene[walker], at=square)):
            _look(scene, [eye])
    scene.update(scene[walker], at=end)
