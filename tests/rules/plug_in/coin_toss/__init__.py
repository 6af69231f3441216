"""The smallest rule set: a blow lands on 4 or more on a d6, and takes one hit point."""

from pathlib import Path

from coin_toss.ruleset import CoinToss

RULES = CoinToss()
DATA = Path(__file__).parent
