"""Starts placing creatures, so that the next click on the board puts them down."""

from collections.abc import Sequence

from battleboard.core.creature import PARTY
from battleboard.core.sheet_fields import Record
from battleboard.errors import BadInput
from battleboard.qt.controller import RulesController

PLACE_HIDDEN = "place_hidden"


def places_hidden(controller: RulesController) -> bool:
    return controller.settings.get(PLACE_HIDDEN, bool, True)


def start_placing(controller: RulesController, records: Sequence[Record]) -> None:
    game = controller.game
    if game is None or not records:
        return
    try:
        if portraits := controller.library().pictures(records):
            game.add_pictures(portraits)
    except BadInput as error:
        controller.refuse(str(error))
        return
    hidden = {"hidden": True} if places_hidden(controller) else {}
    controller.ui_state.place(
        each if str(each.get("side")).lower() == PARTY else hidden | each for each in records
    )
