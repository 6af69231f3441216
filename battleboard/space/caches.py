"""The small caches that sight, light, movement and painting keep."""

from typing import Any


def remember(cache: dict[Any, Any], key: object, value: Any, most: int) -> None:
    """Add to a cache that starts afresh when full, which keeps a hit as cheap as a dictionary's."""
    if len(cache) >= most:
        cache.clear()
    cache[key] = value
