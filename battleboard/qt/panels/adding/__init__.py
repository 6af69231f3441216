"""Choosing creatures for the board: typed, from the bestiary, or read from a file."""
