"""The Players menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from battleboard.qt.players.preferences import CAMERA_NAMES, CameraMode
from battleboard.qt.verbs.verb import Verb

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
    "turn": "Keep the players' screen close on whoever's turn it is",
    "gm": "Show the players the part of the map that is on your board",
    "scale": "Lock the players' screen at a real size, for miniatures",
}
_LIFT_STEP = 0.2


def projection_verbs(projection: "Projection") -> list[Verb]:
    return [*_showing(projection), *_places(projection), *_camera(projection), *_picture(projection)]


def _showing(projection: "Projection") -> list[Verb]:
    return [
        Verb(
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
        Verb(
            "Players",
            "Curtain",
            projection.secrecy.toggle_curtain,
            "Hide the players' screen behind a curtain, or raise it",
            key=CURTAIN_KEYS,
            icon="curtains-closed",
            when="battle",
            enabled=lambda: projection.placement.is_open,
            checked=lambda: projection.placement.is_open and projection.stage.curtain,
            toolbar="Curtain",
        ),
        Verb(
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
        ),
    ]


def _places(projection: "Projection") -> list[Verb]:
    def next_display() -> None:
        others, now = projection.displays.others(), projection.placement.display
        projection.displays.open_on(others[(others.index(now) + 1) % len(others) if now in others else 0])

    verb = partial(Verb, "Players", when="always")
    return [
        verb(
            "Show on another display",
            next_display,
            "Fill another display with the players' screen; with several, the next one",
            enabled=lambda: bool(projection.displays.others()),
            apart=True,
        ),
        verb("Show as a window", projection.displays.open_as_window, "A players' window, to share in a call"),
        verb(
            "Show on this display",
            projection.displays.open_here,
            "Turn this display into the player view. Esc comes back",
        ),
    ]


def _camera(projection: "Projection") -> list[Verb]:
    def chosen(mode: CameraMode) -> bool:
        return projection.preferences.camera == mode

    def locked() -> bool:
        return projection.stage.view is not None and chosen("scale")

    verb = partial(Verb, "Players/Camera", when="always")
    modes = [
        verb(name, partial(projection.prefer, camera=mode), _CAMERA_HELP[mode], checked=partial(chosen, mode))
        for mode, name in CAMERA_NAMES.items()
    ]
    pans = [
        verb(
            f"Pan {name}",
            partial(projection.camera.pan, *step),
            f"At true scale, look one square further {name}",
            key=f"Alt+{name.title()}",
            enabled=locked,
            apart=name == "left",
        )
        for name, step in DIRECTIONS.items()
    ]
    centre = verb(
        "Centre on the party",
        projection.camera.centre_on_party,
        "At true scale, bring the party to the middle of the players' screen",
        enabled=locked,
    )
    ruler = verb(
        "Ruler",
        projection.camera.toggle_ruler,
        "Show a ruler on the players' screen, to match against a real one",
        enabled=lambda: projection.placement.is_open,
        checked=lambda: projection.stage.ruler,
    )
    return [*modes, *pans, centre, ruler]


def _picture(projection: "Projection") -> list[Verb]:
    def is_on(name: str) -> Callable[[], bool]:
        return lambda: bool(getattr(projection.preferences, name))

    def switch(name: str) -> None:
        projection.prefer(**{name: not is_on(name)()})

    def lift(by: float) -> None:
        projection.prefer(lift=round(min(1.0, max(0.0, projection.preferences.lift + by)), 2))

    verb = partial(Verb, "Players/Picture", when="always")
    return [
        *(verb(label, partial(switch, n), tip, checked=is_on(n)) for n, (label, tip) in SWITCHES.items()),
        verb(
            "Turn a quarter",
            lambda: projection.prefer(quarter_turns=(projection.preferences.quarter_turns + 1) % 4),
            "Turn the players' screen clockwise, for a TV lying flat",
            apart=True,
        ),
        verb("Brighter", partial(lift, _LIFT_STEP), "Lift the players' shadows, for a weak projector"),
        verb("Darker", partial(lift, -_LIFT_STEP), "Take back some of the lift on the players' screen"),
    ]
