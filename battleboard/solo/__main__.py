"""`python -m battleboard.solo`: play whole runs with the autopilot, and report how deadly they were."""

import sys
from typing import get_args

import click

from battleboard.core.run import Difficulty
from battleboard.rules import RULE_SETS, rule_set
from battleboard.solo.beginning import new_run
from battleboard.solo.tables import LEVELS
from battleboard.solo.trial import flaws_in, trial


@click.command(help=__doc__)
@click.option("--runs", default=30, type=click.IntRange(0), help="In each rule set, from seed 1 upward.")
@click.option("--dungeons", default=200, type=click.IntRange(0), help="To check for being connected.")
@click.option("--rules", "keys", multiple=True, default=RULE_SETS, type=click.Choice(RULE_SETS))
@click.option("--difficulty", default="fair", type=click.Choice(get_args(Difficulty)))
def main(runs: int, dungeons: int, keys: tuple[str, ...], difficulty: Difficulty) -> None:
    faults = []
    for key in keys:
        rules = rule_set(key)
        for seed in range(1, dungeons + 1):
            flaws = flaws_in(rules, new_run(rules, seed, difficulty=difficulty))
            faults += [f"{key}, seed {seed}: {flaw}" for flaw in flaws]
        results = {seed: trial(key, seed, difficulty) for seed in range(1, runs + 1)}
        faults += [f"{key}, seed {seed}: {fault}" for seed, each in results.items() for fault in each.faults]
        for level in range(1, LEVELS + 1) if runs else ():
            through = [each for each in results.values() if each.levels >= level]
            whole = sum(min(each.deaths, default=LEVELS + 1) > level for each in through)
            click.echo(
                f"{key}, level {level}: {len(through)} of {runs} came through, {whole} with nobody dead"
            )
    click.echo("\n".join(faults) or "No faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
