"""Gaining a Rank, and how strong a creature is (X5)."""

from math import sqrt

from battleboard.core.actions import Act, Action, Offer
from battleboard.core.dice import ways
from battleboard.core.fields import Gauge
from battleboard.rules.dragon_warriors.sheet import Sheet, Weapon
from battleboard.rules.dragon_warriors.state import Board, Fighter, Stage, State
from battleboard.rules.dragon_warriors.tables import PROFESSIONS, Scores

_PLAIN_KNIGHT = 11 * 4 * 0.3
"""The health and the damage a round of a knight of the first Rank, as `threat` counts them."""


def advance(scene: Stage, creature: Fighter) -> None:
    """X5: a Rank. Typed scores rise as the table's do; one with no table learns as a knight."""
    sheet = scene[creature].sheet
    profession, rank = PROFESSIONS.get(sheet.profession or "", PROFESSIONS["knight"]), sheet.rank + 1
    rises = zip(
        Scores._fields, sheet.scores, profession.scores(rank - 1), profession.scores(rank), strict=True
    )
    raised = {
        name: score + (after or 0) - (before or 0)
        for name, score, before, after in rises
        if score is not None and (getattr(sheet, name) is not None or sheet.profession not in PROFESSIONS)
    }
    health, magic = profession.steps(rank) - profession.steps(rank - 1), profession.magic_points
    scene.update_sheet(
        creature,
        rank=rank,
        hp=Gauge(sheet.hp.now + health, sheet.hp.full + health),
        magic_points=Gauge(sheet.magic_points.now + magic, sheet.magic_points.full + magic),
        **raised,
    )
    scene.tell("{who} rises to Rank {rank}", who=creature, rank=rank)


def threat(creature: Fighter) -> float:
    """The root of how long it lasts times how hard it hits, as in a duel with ordinary folk."""
    sheet, scores = creature.sheet, creature.sheet.scores
    hits = min(19, max(1, scores.attack - 5)) / 20 * max(map(_bite, sheet.weapons))
    # Both are 1 for Defence 7 in plate behind a shield.
    struck = (
        max(1, 14 - scores.defence)
        / 7
        * (1 + max(0, 8 - sheet.armour_factor))
        / 4
        * (1 if sheet.shield else 1.2)
    )
    tricks = sheet.hideous + 2 * bool(sheet.fright) + 2 * bool(sheet.gaze) + min(2, len(sheet.effects))
    return sqrt(max(1, sheet.hp.full) / struck * max(0.05, hits) / _PLAIN_KNIGHT) * 1.25**tricks


def _bite(weapon: Weapon) -> float:
    """The damage that a hit does on average, against Armour Factor 2."""
    faces = ways(weapon.bypass)
    through = sum(count for face, count in faces.items() if face > 2) / sum(faces.values())
    return through * (weapon.damage.low + weapon.damage.high) / 2 + (2 if weapon.poison else 0)


class Advance(Action[Sheet, State]):
    key = "advance"
    takes_turn = False

    def offers(self, position: Board, creature: Fighter) -> list[Offer]:
        detail = "Its scores, Health Points and Magic Points rise with it."
        offer = Offer(self.key, "Gain a Rank", "self", detail=detail, icon="chevron-triple-up", menu="Rest")
        return [] if position.fight else [offer]

    def resolve(self, scene: Stage, act: Act) -> None:
        for by in act.by:
            advance(scene, scene[by])
