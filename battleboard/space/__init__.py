"""Geometry in squares, y down. Knows walls and light, and nothing of creatures or rules."""
