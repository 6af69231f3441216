"""Hold the default scores, which fill only what a sheet leaves blank (C2)."""

from typing import NamedTuple

from battleboard.core.dice import D6, Dice

KEY = "dragon-warriors"
ARMOUR_FACTORS = {"none": 0, "padded": 1, "leather": 2, "ring": 3, "chain": 4, "plate": 5}
POISON_DICE = {"mild": 2, "normal": 3, "strong": 4}
"""Each strength of poison is resisted by rolling this many d6 under Strength (D9)."""


class Scores(NamedTuple):
    """These are the five combat scores that a profession and a Rank give."""

    attack: int
    defence: int
    magical_attack: int | None
    magical_defence: int
    evasion: int


class Profession(NamedTuple):
    first_rank: Scores
    health: Dice
    ranks_a_step: int = 1
    """It takes this many Ranks to gain 1 Attack, 1 Defence and 1 Health Point."""
    magic_points: int = 0
    """The profession gains this many Magic Points for each Rank."""

    def steps(self, rank: int) -> int:
        return max(0, rank - 1) // self.ranks_a_step

    def scores(self, rank: int) -> Scores:
        attack, defence, magical_attack, magical_defence, evasion = self.first_rank
        gained, steps = max(0, rank - 1), self.steps(rank)
        magic = None if magical_attack is None else magical_attack + gained
        return Scores(attack + steps, defence + steps, magic, magical_defence + gained, evasion + gained // 4)


COMMONER = Scores(11, 5, None, 3, 3)
PROFESSIONS = {
    "knight": Profession(Scores(13, 7, None, 3, 4), D6.plus(7)),
    "barbarian": Profession(Scores(14, 6, None, 3, 5), D6.plus(9)),
    "sorcerer": Profession(Scores(11, 5, 15, 5, 3), D6.plus(4), ranks_a_step=3, magic_points=4),
    "mystic": Profession(Scores(12, 6, 14, 4, 3), D6.plus(5), ranks_a_step=2, magic_points=2),
    "warlock": Profession(Scores(12, 5, 13, 4, 3), D6.plus(5), ranks_a_step=2, magic_points=2),
    "elementalist": Profession(Scores(11, 5, 15, 5, 3), D6.plus(4), ranks_a_step=3, magic_points=3),
    "assassin": Profession(Scores(13, 5, None, 3, 5), D6.plus(5)),
}
