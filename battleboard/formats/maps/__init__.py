"""Maps from other programs, and from bare pictures."""
