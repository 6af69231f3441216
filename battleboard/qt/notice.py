"""What `RulesController.noticed` carries."""

from collections.abc import Callable
from typing import NamedTuple


class Notice(NamedTuple):
    text: str
    """With none, whatever is showing goes away."""
    offers: tuple[tuple[str, Callable[[], object]], ...] = ()
    alarm: bool = False
    """It stays through later steps. Other news goes at the next one."""
    busy: bool = False
