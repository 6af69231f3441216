"""End surprise in the same way for every rule set (D12, T7, H16)."""

from battleboard.core.scene import Scene


def end_surprise(scene: Scene) -> None:
    """End surprise after one round, except where the condition has its own number of rounds."""
    for creature in scene.members():
        if creature.conditions and (surprise := creature.condition("surprised")) and surprise.rounds is None:
            scene.remove_condition(creature, "surprised")
