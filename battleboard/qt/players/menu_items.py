"""Declares the items of the Players menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from battleboard.qt.menu_items.menu_item import MenuItem
from battleboard.qt.players.preferences import CAMERA_NAMES, CameraMode

if TYPE_CHECKING:
    from battleboard.qt.players.projection import Projection

SCREEN_KEY, CURTAIN_KEYS, FREEZE_KEYS = "F5|Ctrl+P", "B|F6", "Z|F7"
DIRECTIONS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
SWITCHES = {
    "party_tokens": ("Party tokens", "Switch them off where miniatures stand on the screen"),
    "cards": ("Cards", "The turn, the heroes, those in sight and the last result, beside the map"),
    "grid": ("Grid", "Draw the squares on the players' screen"),
    "labels": ("Labels", "Letter the columns and number the rows on the players' screen"),
}
_CAMERA_HELP: dict[CameraMode, str] = {
    "fit": "Show the players all that they have explored",
    "turn": "Keep the players' screen on whoever is fighting, or on the party and its room",
    "gm": "Show the players the part of the map that is on your board",
    "scale": "Lock the players' screen at a real size, for miniatures",
}
_LIFT_STEP = 0.2


def projection_menu_items(projection: "Projection") -> list[MenuItem]:
    return [
        *_showing(projection),
        *projection.handouts.menu_items(),
        *_places(projection),
        *_camera(projection),
        *_picture(projection),
    ]


def _showing(projection: "Projection") -> list[MenuItem]:
    return [
        MenuItem(
            "Players",
            "Players' screen",
            projection.displays.toggle,
            "Open or close the players' screen. It starts behind the curtain",
            key=SCREEN_KEY,
            icon="monitor",
            when="always",
            checked=lambda: projection.placement.is_open,
            toolbar="Players' screen",
        ),
        MenuItem(
            "Players",
            "Curtain",
            projection.secrecy.toggle_curtain,
            "Hide the players' screen behind a curtain, or raise it",
            key=CURTAIN_KEYS,
            icon="curtains-closed",
            when="battle",
            enabled=lambda: projection.placement.is_open,
            checked=lambda: projection.placement.is_open and projection.screen_state.curtain,
            toolbar="Curtain",
            on_toolbar_when=lambda: projection.placement.is_open,
        ),
        MenuItem(
            "Players",
            "Freeze",
            projection.secrecy.toggle_freeze,
            "Hold the players' screen still while you fix something",
            key=FREEZE_KEYS,
            icon="snowflake",
            when="battle",
            enabled=lambda: projection.placement.is_open,
            checked=lambda: projection.secrecy.frozen,
            toolbar="Freeze",
            on_toolbar_when=lambda: projection.placement.is_open,
        ),
    ]


def _places(projection: "Projection") -> list[MenuItem]:
    def next_display() -> None:
        others, now = projection.displays.others(), projection.placement.display
        projection.displays.open_on(others[(others.index(now) + 1) % len(others) if now in others else 0])

    menu_item = partial(MenuItem, "Players", when="always")
    return [
        menu_item(
            "Show on another display",
            next_display,
            "Fill another display with the players' screen; with several, the next one",
            enabled=lambda: bool(projection.displays.others()),
            starts_group=True,
        ),
        menu_item(
            "Show as a window", projection.displays.open_as_window, "A players' window, to share in a call"
        ),
        menu_item(
            "Show on this display",
            projection.displays.open_here,
            "Turn this display into the player view. Esc comes back",
        ),
    ]


def _camera(projection: "Projection") -> list[MenuItem]:
    def chosen(mode: CameraMode) -> bool:
        return projection.preferences.camera == mode

    def locked() -> bool:
        return projection.screen_state.view is not None and chosen("scale")

    menu_item = partial(MenuItem, "Players/Camera", when="always")
    modes = [
        menu_item(
            name, partial(projection.prefer, camera=mode), _CAMERA_HELP[mode], checked=partial(chosen, mode)
        )
        for mode, name in CAMERA_NAMES.items()
    ]
    pans = [
        menu_item(
            f"Pan {name}",
            partial(projection.camera.pan, *step),
            f"At true scale, look one square further {name}",
            key=f"Alt+{name.title()}",
            enabled=locked,
            starts_group=name == "left",
        )
        for name, step in DIRECTIONS.items()
    ]
    centre = menu_item(
        "Centre on the party",
        projection.camera.centre_on_party,
        "At true scale, bring the party to the middle of the players' screen",
        enabled=locked,
    )
    ruler = menu_item(
        "Ruler",
        projection.camera.toggle_ruler,
        "Show a ruler on the players' screen, to match against a real one",
        enabled=lambda: projection.placement.is_open,
        checked=lambda: projection.screen_state.ruler,
    )
    return [*modes, *pans, centre, ruler]


def _picture(projection: "Projection") -> list[MenuItem]:
    def is_on(name: str) -> Callable[[], bool]:
        return lambda: bool(getattr(projection.preferences, name))

    def switch(name: str) -> None:
        projection.prefer(**{name: not is_on(name)()})

    def lift(by: float) -> None:
        projection.prefer(lift=round(min(1.0, max(0.0, projection.preferences.lift + by)), 2))

    menu_item = partial(MenuItem, "Players/Picture", when="always")
    return [
        *(
            menu_item(label, partial(switch, n), tip, checked=is_on(n))
            for n, (label, tip) in SWITCHES.items()
        ),
        menu_item(
            "Turn a quarter",
            lambda: projection.prefer(quarter_turns=(projection.preferences.quarter_turns + 1) % 4),
            "Turn the players' screen clockwise, for a TV lying flat",
            starts_group=True,
        ),
        menu_item("Brighter", partial(lift, _LIFT_STEP), "Lift the players' shadows, for a weak projector"),
        menu_item("Darker", partial(lift, -_LIFT_STEP), "Take back some of the lift on the players' screen"),
    ]
