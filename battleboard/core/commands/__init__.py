"""The commands that are the same in every rule set."""

from battleboard.core.commands import creatures, fight, lights, maps, moves, settings

__all__ = ["creatures", "fight", "lights", "maps", "moves", "settings"]
