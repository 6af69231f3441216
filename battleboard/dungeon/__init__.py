"""The dungeon between and around fights, for the GM's table and solo play alike."""
