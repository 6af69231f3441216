"""Playing with no GM."""
