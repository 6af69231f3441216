"""Four veterans against six goblins in a 20x12 room: by the real engine, and by a bare loop of dice."""

from pathlib import Path
from random import Random

from battleboard.analysis.forecast import ForecastSetup, tally_of
from battleboard.analysis.forecast_workers import forecast_in_workers
from battleboard.formats.encounter.reader import read_encounter
from battleboard.paths import resource

ENCOUNTER = """
title = "Veterans and goblins"
rules = "thac0"

[map]
size = [20, 12]
walls = [[0, 0, 20, 0], [20, 0, 20, 12], [20, 12, 0, 12], [0, 12, 0, 0]]

[[creature]]
name = "Veteran"
count = 4
side = "party"
at = [3, 5]
class = "warrior"
level = 1
hp = 8
ac = 5
attacks = [{ name = "long sword", damage = "1d8", speed = 5 }]

[[creature]]
name = "Goblin"
count = 6
at = [16, 6]
hp = 4
ac = 6
thac0 = 20
attacks = [{ name = "short sword", damage = "1d6", speed = 3 }]
"""


def matchup():
    return ForecastSetup(read_encounter(ENCOUNTER, Path()).battle)


def with_casters():
    """The thac0 sample: ten creatures in the dark, of whom three cast spells and five shoot."""
    text = resource("encounters", "thac0.toml").read_text("utf-8")
    return ForecastSetup(read_encounter(text, Path()).battle)


def engine_fights(fought, count, first=0):
    """On this core. Returns how many the party wins."""
    return tally_of(fought, range(first, first + count)).wins["party"]


def seconds_on(jobs, fights):
    """By the wall clock, in worker processes, without their start-up."""
    *_, tally = forecast_in_workers(matchup(), fights, jobs)
    return tally.seconds


def bare_fights(count, seed=0):
    """Only the same fight's initiative, attacks and damage. Returns how many the party wins."""
    randint, wins = Random(seed).randint, 0
    for _ in range(count):
        veterans, goblins = [8] * 4, [4] * 6
        while veterans and goblins:
            turns = [(veterans, goblins, 14, 8), (goblins, veterans, 15, 6)]
            if randint(1, 10) + 5 > randint(1, 10) + 3:
                turns.reverse()
            for attackers, targets, needed, sides in turns:
                for _ in attackers:
                    if targets and randint(1, 20) >= needed:
                        targets[-1] -= randint(1, sides)
                        if targets[-1] <= 0:
                            targets.pop()
        wins += bool(veterans)
    return wins
