"""Committing text that is still being typed, before the battle is saved, exported or left."""

from PySide6.QtWidgets import QApplication


class HoldsTyping:
    """A mixin for any widget whose text reaches the battle only on Enter, on Save or on losing the focus."""

    def commit_typing(self) -> bool:
        """Put what has been typed into the battle. Return False if it is refused, and so is still here."""
        raise NotImplementedError

    def discard_typing(self) -> None:
        """Forget text that `commit_typing` could not commit."""


def commit_typing() -> list[HoldsTyping]:
    """Commit the text of every editor in every window. Return those in sight whose text was refused."""
    editors = [each for each in QApplication.allWidgets() if isinstance(each, HoldsTyping)]
    return [each for each in editors if not each.commit_typing() and each.isVisible()]
