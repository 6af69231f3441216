"""The `battleboard play` command, which lets the tactics play one fight."""

from pathlib import Path

import click

from battleboard.cli.console import FILE, json_option, say, say_json, warn_of

seed_option = click.option("--seed", type=int, default=0, metavar="N", help="Fixes the dice. 0 unless given.")


@click.command(short_help="Let the tactics fight it out, once.")
@click.argument("file", type=FILE)
@seed_option
@click.option("--save", type=FILE, metavar="OUT.battle", help="Keep every step in a new battle file.")
@json_option
def play(file: Path, seed: int, save: Path | None, as_json: bool) -> None:
    """Let the tactics run every side of the encounter or battle in FILE to the end."""
    from battleboard import api
    from battleboard.cli.loading import load_with_grid

    contents = load_with_grid(file)
    warn_of(contents.warnings)

    def tell(number: int, text: str) -> None:
        if as_json:
            say_json({"step": number, "text": text})
        else:
            say(f"{number:>4}  " + text.replace("\n", "\n      "))

    winner, rounds, reason, _ = api.play(contents, seed, save, on_step=tell)
    if as_json:
        say_json({"winner": winner, "rounds": rounds} | ({"reason": reason} if reason else {}))
    elif winner:
        say(f"\nWinner: {winner}, in round {rounds}")
    else:
        say(f"\nNobody wins: {reason}" if rounds else f"Nobody wins: {reason}")
