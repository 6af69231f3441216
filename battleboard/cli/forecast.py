"""The `battleboard forecast` command, which plays a fight many times and prints the chances."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from battleboard import limits
from battleboard.cli.console import FILE, json_option, say, say_json, say_table, warn_of
from battleboard.cli.play import seed_option

if TYPE_CHECKING:
    from battleboard.api import Forecast


@click.command(short_help="Fight it out many times, and count who wins.")
@click.argument("file", type=FILE)
@click.option("--fights", type=click.IntRange(1, limits.FIGHTS), default=1000, help="1000 unless given.")
@seed_option
@click.option("--jobs", type=click.IntRange(1, limits.JOBS), help="Processes. One a core unless given.")
@click.option(
    "--room", metavar="LABEL", help="Fight only this room's creatures, with the party just inside it."
)
@json_option
def forecast(file: Path, fights: int, seed: int, jobs: int | None, room: str | None, as_json: bool) -> None:
    """Let the tactics fight the encounter or battle in FILE many times, and count what comes of it."""
    from battleboard import api
    from battleboard.analysis.forecast_workers import WorkerLost, cores
    from battleboard.cli.loading import load_with_grid

    contents = load_with_grid(file)
    warn_of(contents.warnings)
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    bar = click.progressbar(
        range(fights), label="Fighting", file=sys.stderr, hidden=not on_terminal, show_pos=True
    )
    try:
        with bar:
            result = api.forecast(
                contents,
                fights,
                seed,
                jobs or min(cores(), limits.JOBS),
                lambda done: bar.update(done - bar.pos),
                room,
            )
    except WorkerLost as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        say_json({key: value for key, value in result._asdict().items() if value is not None})
    elif result.reason:
        say(f"Nobody wins: {result.reason}")
    else:
        _say_result(result)


def _say_result(result: "Forecast") -> None:
    from textwrap import fill

    from battleboard.analysis.forecast import ASSUMPTIONS, margin, usual_rounds

    def row(name: str, count: int) -> tuple[str, ...]:
        share, error = count / result.fights, margin(count, result.fights)
        return name, str(count), f"{share:.1%}", f"±{error:.1%}"

    stalemates = [row("nobody", result.stalemates)] if result.stalemates else []
    say_table(
        [("Winner", "Fights", "Chance", "Margin"), *(row(*each) for each in result.wins.items()), *stalemates]
    )
    if result.falls:
        say()
        say_table([("Hero", "Falls", "Chance", "Margin"), *(row(*each) for each in result.falls.items())])
    shortest, longest = usual_rounds(result.rounds)
    say(f"\nRounds: {result.mean_rounds:.1f} on average, and usually {shortest} to {longest}")
    say(f"Fights: {result.fights:,}, in {result.seconds:.1f} s. The margins are for 95% confidence.\n")
    say(fill(ASSUMPTIONS, 100))
