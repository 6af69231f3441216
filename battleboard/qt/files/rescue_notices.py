"""Telling the user that their latest play is in a rescue copy, and not in the file that they named."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from battleboard.qt.controller import RulesController
from battleboard.qt.notice import Notice
from battleboard.storage.untitled import is_rescue_copy, later_rescue_copy

_DECLINED = "declined_rescue_copies"


def offer_last_rescue_copy(controller: RulesController, open_path: Callable[[Path], None]) -> None:
    """At launch, say so if the last battle played was left in a rescue copy."""
    for recent in controller.settings.recent()[:1]:
        if is_rescue_copy(copy := Path(recent.path)):
            text = (
                f"{recent.title} could not be saved to its own file, and was last played in a rescue copy. "
                "Open the copy, and use Save As to keep it."
            )
            offers = (("Open the rescue copy", partial(open_path, copy)),)
            controller.notice_posted.emit(Notice(text, offers, alarm=True))


def warn_if_stale(controller: RulesController, battle: Path, open_path: Callable[[Path], None]) -> None:
    """Warn each time that a battle with a later rescue copy is opened, until the user declines the copy."""
    declined = controller.settings.get(_DECLINED, list[str], [])
    if (copy := later_rescue_copy(battle)) is None or copy.name in declined:
        return
    text = f"{battle.name} lacks steps that were played in a rescue copy, {copy}."
    offers = (
        ("Open the rescue copy", partial(open_path, copy)),
        ("Keep to this file", partial(controller.settings.set, _DECLINED, [*declined, copy.name])),
    )
    controller.notice_posted.emit(Notice(text, offers, alarm=True))
