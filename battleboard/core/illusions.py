"""The conditions that hide a creature from blows: invisibility and mirror images."""

from msgspec.structs import replace

from battleboard.core.creature import Creature
from battleboard.core.dice import die
from battleboard.core.scene import Scene


def strikes_an_image(scene: Scene, attacker: Creature, target: Creature) -> bool:
    """Roll for which of the target and its images an attack finds. An image that is found vanishes."""
    mirror = next((each for each in scene[target].conditions if each.images), None)
    if mirror is None or scene.check(die(mirror.images + 1), at_most=1, by=attacker, why="find the real one"):
        return False
    if mirror.images > 1:
        scene.add_condition(target, replace(mirror, images=mirror.images - 1))
    else:
        scene.remove_condition(target, mirror.name)
    scene.tell("An image of {who} is struck, and vanishes", "miss", who=target)
    return True


def end_invisibility(scene: Scene, attacker: Creature) -> None:
    """Make a creature visible once it has attacked."""
    if scene[attacker].has("invisible"):
        scene.tell("{who} appears", who=scene.remove_condition(attacker, "invisible"))
