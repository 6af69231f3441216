"""The engine that every rule set shares: dice, the battle, commands and steps."""
