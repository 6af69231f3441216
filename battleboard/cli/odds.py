"""The `battleboard odds` command, which prints the exact odds of one action."""

from pathlib import Path

import click

from battleboard.cli.console import FILE, json_option, say, say_json, say_table, warn_of
from battleboard.errors import BadInput

_LONGEST_BAR = 30


@click.command(short_help="Give the exact odds of one action.")
@click.argument("file", type=FILE)
@click.argument("action")
@click.option("--by", metavar="NAME", multiple=True, help="Who does it. Repeat it for several.")
@click.option("--on", metavar="NAME", multiple=True, help="Who it is done to.")
@click.option("--with", "tags", metavar="TAG", multiple=True, help="A circumstance, such as behind.")
@json_option
def odds(
    file: Path, action: str, by: tuple[str, ...], on: tuple[str, ...], tags: tuple[str, ...], as_json: bool
) -> None:
    """Give the exact odds of one ACTION, such as attack, where the creatures in FILE stand."""
    from battleboard import api
    from battleboard.cli.loading import load_with_grid
    from battleboard.core.rolls import percent

    if len(on) > 1:
        raise BadInput("--on takes one creature; weigh each target by itself")
    contents = load_with_grid(file)
    outcomes, damage = api.odds(contents, action, by, on[0] if on else None, tags)
    warn_of(contents.warnings)
    if as_json:
        result = {"exact": True, "outcomes": {name: str(chance) for name, chance in outcomes.items()}}
        say_json(
            result | ({"damage": {str(n): str(chance) for n, chance in damage.items()}} if damage else {})
        )
        return
    rows = [(name, percent(chance), str(chance)) for name, chance in outcomes.items()]
    say_table([("Outcome", "Chance", "Exactly"), *rows])
    if damage:
        scale = _LONGEST_BAR / max(damage.values())
        bars = [
            (str(n), percent(chance), str(chance), "#" * round(chance * scale))
            for n, chance in damage.items()
        ]
        say()
        say_table([("Damage", "Chance", "Exactly", ""), *bars])
        say(f"\nMean damage: {float(sum(n * chance for n, chance in damage.items())):.2f}")
