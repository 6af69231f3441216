"""Choosing, by a step's events, which of its log lines to repeat on a banner or a caption."""

from collections.abc import Sequence
from types import UnionType
from typing import Any, cast

from battleboard.core.battle import Battle
from battleboard.core.events import Setback
from battleboard.core.log import LogLine, Tone
from battleboard.core.step import Step
from battleboard.player_events import (
    PlayerEvent,
    SeenArrival,
    SeenFightBegin,
    SeenFightEnd,
    SeenRoundBegin,
    SeenSetback,
)
from battleboard.views.event_banner import event_banner

StepSeen = tuple[Sequence[LogLine], Sequence[PlayerEvent]]
"""These are a step's log lines and its players' events."""


def banner_lines(steps: Sequence[StepSeen], battle: Battle) -> list[LogLine]:
    """Return what the players' banner may show of the latest steps, of which it takes the last line.

    A step is told from its events. One with none to tell, such as a search, keeps the players' log lines.
    """
    fighting = battle.maps[battle.shown].fight is not None
    shown: list[LogLine] = []
    for all_lines, events in steps:
        lines = _told(all_lines)
        if banner := event_banner(events):
            shown.append(LogLine(banner.text, (), cast(Tone, banner.tone), banner.text, banner.sums))
        elif events:
            rounds = _lines_of(events, SeenRoundBegin)
            shown += [line for index, line in enumerate(lines) if index not in rounds]
        else:
            # A step from format 1 has no events. The banner shows the round already, so it needs no heading.
            shown += [line for line in lines if not (fighting and line.tone == "heading")]
    return shown


def caption_lines(step: Step) -> list[LogLine]:
    """Return what the players read of the party's exploring: before a fight, after one, or since arriving."""
    lines, events = _told(step.lines), step.player_events
    if step.battle.map.fight is not None:
        return lines[: min(_lines_of(events, SeenFightBegin), default=0)]
    return lines[max(_lines_of(events, SeenFightEnd | SeenArrival), default=-1) + 1 :]


def buried_setbacks(step: Step, lines_in_sight: int, for_players: bool) -> list[str]:
    """Return the lines on a step's falls and routs, if the rest of it has scrolled any out of the log."""
    if for_players:
        texts = [line.player_text for line in _told(step.lines)]
        setbacks = _lines_of(step.player_events, SeenSetback)
    else:
        texts, setbacks = [line.text for line in step.lines], _lines_of(step.events, Setback)
    buried = any(index < len(texts) - lines_in_sight for index in setbacks)
    return [texts[index] for index in setbacks if buried]


def _told(lines: Sequence[LogLine]) -> list[LogLine]:
    return [line for line in lines if line.player_text]


def _lines_of(events: Sequence[Any], kind: type | UnionType) -> list[int]:
    """Return the places of the lines that tell of events of this kind, in order."""
    chosen: list[Any] = [each for each in events if isinstance(each, kind)]
    return sorted({each.line for each in chosen if each.line is not None})
