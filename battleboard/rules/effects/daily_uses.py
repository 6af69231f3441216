"""Spend and restore daily uses and doses of potions, which the sheet keeps in its `effects`."""

from msgspec.structs import replace

from battleboard.core.creature import Creature
from battleboard.core.scene import Scene


def spend_use(scene: Scene, creature: Creature, using: int) -> None:
    """Spend one use. An empty potion keeps its row until the next rest, so that the other indexes hold."""
    effects = list(scene[creature].sheet.effects)
    if effects[using].left:
        effects[using] = replace(effects[using], used=effects[using].used + 1)
        scene.update_sheet(creature, effects=tuple(effects))


def restore_uses(scene: Scene, creature: Creature) -> None:
    """Restore every daily use, and remove the empty potions."""
    effects = [
        effect if effect.kind == "potion" else replace(effect, used=0)
        for effect in scene[creature].sheet.effects
        if effect.kind != "potion" or effect.left
    ]
    scene.update_sheet(creature, effects=tuple(effects))
