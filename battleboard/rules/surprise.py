"""What being surprised comes to in every rule set, however it was rolled for (D12, T7, H16)."""

from battleboard.core.scene import Scene


def end_surprise(scene: Scene) -> None:
    """It lasts one round, unless it has been given a number of its own."""
    for creature in scene.members():
        if creature.conditions and (surprise := creature.condition("surprised")) and surprise.rounds is None:
            scene.remove_condition(creature, "surprised")
