"""The commands that are the same in every rule set."""
