"""What the party learns from a step: the ground that it has seen, and the creatures that it has met."""

from collections.abc import Sequence

from battleboard.core.creature import PARTY
from battleboard.core.scene import Scene
from battleboard.space.fog import explore
from battleboard.space.grid import Square


def discover(scene: Scene) -> None:
    """Only on the map that the players see: preparing another must explore nothing."""
    if scene.index != scene.battle.shown:
        return
    for walker, squares in scene.walks:
        if walker in scene.creatures and scene[walker].side == PARTY:
            _look_along(scene, walker, squares)
    if eyes := scene.party_eyes():
        scene.fog = explore(scene.fog, scene.lighting, eyes)
    for creature in list(scene.creatures.values()):
        if creature.side != PARTY and not creature.known_as and scene.party_sees(creature):
            scene.public_name(creature)


def _look_along(scene: Scene, walker: int, squares: Sequence[Square]) -> None:
    end = scene[walker].at
    for square in squares[1:-1]:
        if eye := scene.eye(scene.update(scene[walker], at=square)):
            scene.fog = explore(scene.fog, scene.lighting, [eye])
    scene.update(scene[walker], at=end)
