"""Run solo play: generated dungeons, exploring, and monsters that act by themselves."""
