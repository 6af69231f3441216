"""This package holds the players' window, which has no access to secrets, and the GM's controls for it."""
