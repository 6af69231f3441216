"""Import maps from other programs and from bare pictures."""
