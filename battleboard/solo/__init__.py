"""Playing alone: dungeons, exploring, and monsters that act by themselves."""
