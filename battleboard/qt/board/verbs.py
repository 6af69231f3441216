"""The board's entries in the menus and on the toolbar."""

from collections.abc import Callable
from functools import partial

from battleboard.qt.board.framing import Framing
from battleboard.qt.board.hand import Hand
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.camera import Camera
from battleboard.qt.verbs.verb import Verb

GRID, LABELS = "board_grid", "board_labels"
SCROLL_ZOOMS = "scroll_zooms"
_ZOOM = 1.4


def tool_verbs(controller: RulesController, hand: Hand) -> list[Verb]:
    focus = controller.focus

    def take(key: str) -> None:
        controller.revisit(None)
        focus.place(())
        controller.aim.clear()
        focus.take_tool(key)

    def held(key: str) -> bool:
        return focus.tool == key

    def available(key: str) -> bool:
        return controller.position is not None and hand.tools[key].available()

    return [
        Verb(
            "Map/Tools" if tool.on_toolbar else "Map",
            tool.title,
            partial(take, key),
            tool.help,
            key=tool.shortcut,
            icon=tool.icon,
            when="battle" if tool.in_solo else "gm",
            enabled=partial(available, key),
            checked=partial(held, key) if tool.on_toolbar else None,
            toolbar=tool.title if tool.on_toolbar else "",
        )
        for key, tool in hand.tools.items()
    ]


def view_verbs(
    controller: RulesController,
    framing: Framing,
    camera: Camera,
    ping: Callable[[], None],
    repaint: Callable[[], None],
) -> list[Verb]:
    focus, settings = controller.focus, controller.settings
    view = partial(Verb, "View", when="battle")

    def switch(label: str, help: str, icon: str, setting: str, default: bool) -> Verb:
        def is_on() -> bool:
            return settings.get(setting, bool, default)

        def flip() -> None:
            settings.set(setting, not is_on())
            repaint()

        return view(label, flip, help, icon=icon, checked=is_on)

    return [
        view(
            "Zoom in",
            partial(camera.zoom, _ZOOM),
            "Draw the map larger",
            key="Ctrl++|Ctrl+=",
            icon="magnify-plus-outline",
        ),
        view(
            "Zoom out",
            partial(camera.zoom, 1 / _ZOOM),
            "Draw the map smaller",
            key="Ctrl+-",
            icon="magnify-minus-outline",
        ),
        view(
            "Fit the map", framing.fit, "Show the whole map", key="Home|Ctrl+0", icon="fit-to-screen-outline"
        ),
        switch(
            "Scrolling always zooms",
            "For a mouse wheel that pans the map, because it is taken for a trackpad",
            "mouse",
            SCROLL_ZOOMS,
            False,
        ),
        switch("Grid", "Draw the lines between squares", "grid", GRID, True),
        switch(
            "Row and column labels", "Letter the columns and number the rows", "alphabetical", LABELS, False
        ),
        Verb(
            "View",
            "See through its eyes",
            lambda: focus.see_through(
                focus.selection[0] if focus.through is None and focus.selection else None
            ),
            "Show what the selected creature sees, in place of what the party sees",
            icon="eye-outline",
            enabled=lambda: bool(focus.selection) or focus.through is not None,
            checked=lambda: focus.through is not None,
        ),
        Verb(
            "Players",
            "Ping",
            ping,
            "Draw the players' eyes to the place under the pointer",
            key="P",
            icon="target",
        ),
    ]
