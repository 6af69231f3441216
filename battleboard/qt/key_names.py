"""The names that this system's keyboard gives to its keys."""

import re
import sys

_ON_A_MAC = {"Ctrl": "Cmd", "Alt": "Option"}


def native_keys(text: str) -> str:
    """Return the program's own words with Cmd for Ctrl and Option for Alt on a Mac, as Qt binds them."""
    if sys.platform == "darwin":
        text = re.sub(r"\b(Ctrl|Alt)\b", lambda name: _ON_A_MAC[name[0]], text)
    return text


def easiest_first(keys: list[str]) -> list[str]:
    """Put F1 to F12 and Home last on a Mac, where they need Fn held. Menus show only the first key."""
    if sys.platform == "darwin":
        keys = sorted(keys, key=lambda key: bool(re.fullmatch(r"F\d+|Home", key)))
    return keys
