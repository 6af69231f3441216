"""An offline battle board for old-school role-playing games.

The names in `__all__` do what the commands do. Every other module is internal.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from battleboard.api import forecast, load, odds, play
    from battleboard.errors import BadInput

__all__ = ["BadInput", "forecast", "load", "odds", "play"]


def __getattr__(name: str) -> object:
    """Import the public names on first use, so that `--version` and worker processes start quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from battleboard import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
