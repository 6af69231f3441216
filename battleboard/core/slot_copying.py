"""Copying an object's slots quickly. The odds copy a scene for every outcome that they weigh."""

from collections.abc import Callable, Iterable
from typing import Any


def slot_copier(names: Iterable[str]) -> Callable[[Any, Any], None]:
    """Return a function that copies these attributes from its first argument to its second.

    It is compiled with a line for each, as `dataclasses` does, which is far quicker than a loop of `setattr`.
    """
    source = "def copy(source, target):\n" + "".join(f"    target.{name} = source.{name}\n" for name in names)
    defined: dict[str, Callable[[Any, Any], None]] = {}
    exec(source, {}, defined)
    return defined["copy"]
