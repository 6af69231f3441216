"""Work out the experience that a creature is worth where its stat block gives none (X17)."""

from battleboard.rules.thac0.hit_dice import read_hit_dice

_TABLE = (
    *((0, 5, 1), (1, 10, 3), (1.5, 15, 4), (2, 20, 5), (2.5, 25, 10), (3, 35, 15), (3.5, 50, 25)),
    *((4, 75, 50), (4.5, 125, 75), (5, 175, 125), (5.5, 225, 175), (6, 275, 225), (6.5, 350, 300)),
    *((7, 450, 400), (8, 650, 550), (9, 900, 700), (11, 1100, 800), (13, 1350, 950), (17, 2000, 1150)),
    (21, 2500, 2000),
)
"""Each row is the least Hit Dice, the base, and the extra for each star. A half stands for any plus."""


def experience_for(hit_dice: str) -> int:
    """Return the experience for Hit Dice as they are written, such as `3+1**`."""
    level, points = read_hit_dice(hit_dice)
    dice = points.count + (points.bonus > 0) / 2 if level else 0
    _, base, each_star = next(row for row in reversed(_TABLE) if row[0] <= dice)
    return base + each_star * hit_dice.count("*")
