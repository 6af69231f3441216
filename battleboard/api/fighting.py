"""The tactics fighting it out, once or many times."""

import os
from collections.abc import Callable
from contextlib import closing, nullcontext
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from battleboard import limits
from battleboard.analysis.forecast import Matchup, hero_names, margin
from battleboard.analysis.forecast_workers import forecast_apart, forecast_here
from battleboard.analysis.play import Ending, fighters
from battleboard.analysis.play import play as playing
from battleboard.api.contents import Contents, Source, battle_in, loaded
from battleboard.core.log import Step
from battleboard.core.position import Position, sides_of
from battleboard.errors import BadInput, located
from battleboard.rules import rule_set
from battleboard.storage.recording import recording


class Played(NamedTuple):
    winner: str | None
    rounds: int
    reason: str | None
    """Why nobody won."""
    steps: tuple[str, ...]


class Forecast(NamedTuple):
    fights: int
    wins: dict[str, int]
    stalemates: int
    seconds: float
    margins: dict[str, float]
    """For each side's chance of winning, at 95% confidence."""
    falls: dict[str, int]
    """By hero: the fights that ended with them down or dead."""
    rounds: dict[int, int]
    """How many fights lasted each number of rounds."""
    mean_rounds: float
    seed: int
    reason: str | None
    """Why it could not be fought at all."""


def play(
    source: Source,
    seed: int = 0,
    save: str | os.PathLike[str] | None = None,
    on_step: Callable[[int, str], object] = lambda number, text: None,
) -> Played:
    """Let the tactics run every side to the end. With `save`, each step is on disk before `on_step`."""
    contents = loaded(source)
    matchup, texts = _matchup(contents, seed), []
    battle = replace(matchup.set_up(0), seed=matchup.seed, throws=0)
    with (
        nullcontext(lambda step: None)
        if save is None
        else recording(Path(save), battle, contents.picture) as keep
    ):
        for step in playing(rule_set(battle.rules), battle):
            if isinstance(step, Step):
                keep(step)
                texts.append("\n".join(line.text for line in step.lines) or step.label)
                on_step(len(texts), texts[-1])
    assert isinstance(step, Ending)
    return Played(step.winner, step.rounds, step.reason or None, tuple(texts))


def forecast(
    source: Source,
    fights: int = 1000,
    seed: int = 0,
    jobs: int = 1,
    on_progress: Callable[[int], object] = lambda done: None,
) -> Forecast:
    """Do as `play` does many times. With more than one job, guard your script with `if __name__ == ...`."""
    for name, number, most in (("fights", fights, limits.FIGHTS), ("jobs", jobs, limits.JOBS)):
        if not 1 <= number <= most:
            raise BadInput(f"{name} must be from 1 to {most:,}, not {number}")
    matchup = _matchup(loaded(source), seed)
    with closing(
        forecast_here(matchup, fights) if jobs == 1 else forecast_apart(matchup, fights, jobs)
    ) as tallies:
        for found in tallies:
            on_progress(found.fights)
    everyone = fighters(Position(rule_set(matchup.battle.rules), matchup.battle))
    wins = {side: found.wins[side] for side in sides_of(everyone)}
    return Forecast(
        fights,
        wins,
        found.stalemates,
        round(found.seconds, 4),
        {side: round(margin(count, fights), 4) for side, count in wins.items()},
        {name: found.falls[who] for who, name in hero_names(everyone).items()},
        dict(sorted(found.lengths.items())),
        round(found.mean_rounds, 4),
        seed,
        found.obstacle or None,
    )


def _matchup(contents: Contents, seed: int) -> Matchup:
    with located(contents.path):
        return Matchup(battle_in(contents)[1], seed % 2**63, contents.unrolled)
