"""Between fights: rest, Ranks, and how strong a creature is (X5)."""

from collections.abc import Sequence
from math import sqrt

from battleboard.core import turns
from battleboard.core.actions import Act, Action, Offer
from battleboard.core.clock import pass_time
from battleboard.core.dice import ways
from battleboard.core.fields import Gauge
from battleboard.rules.dragon_warriors import harm
from battleboard.rules.dragon_warriors.sheet import Sheet, Warrior, Weapon
from battleboard.rules.dragon_warriors.state import Position, Scene, State
from battleboard.rules.dragon_warriors.tables import PROFESSIONS, Scores
from battleboard.rules.effects import restore_uses

NIGHT_SECONDS = 8 * 3600
_PLAIN_KNIGHT = 11 * 4 * 0.3
"""The health and the damage a round of a knight of the first Rank, as `threat` counts them."""


def camp(scene: Scene, creatures: Sequence[Warrior]) -> None:
    """X5: a night restores half of full health, all Magic Points, and every daily use."""
    for creature in (scene[each] for each in creatures if not scene[each].has("dead")):
        hp, points = creature.sheet.hp, creature.sheet.magic_points
        if hp.now < hp.full:
            harm.heal(scene, creature, max(-(-hp.full // 2), 1 - hp.now))
        scene.update_sheet(creature, magic_points=Gauge(points.full, points.full))
        restore_uses(scene, creature)


def advance(scene: Scene, creature: Warrior) -> None:
    """X5: a Rank. Typed scores rise as the table's do; one with no profession learns as a knight."""
    sheet = scene[creature].sheet
    profession, rank = PROFESSIONS[sheet.profession or "knight"], sheet.rank + 1
    rises = zip(
        Scores._fields, sheet.scores, profession.scores(rank - 1), profession.scores(rank), strict=True
    )
    raised = {
        name: score + (after or 0) - (before or 0)
        for name, score, before, after in rises
        if score is not None and (getattr(sheet, name) is not None or not sheet.profession)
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


def threat(creature: Warrior) -> float:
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


class Rest(Action[Sheet, State]):
    key = "rest"
    takes_turn = False

    def offers(self, position: Position, creature: Warrior) -> list[Offer]:
        detail = "Eight hours pass for all of its side: half of full health comes back, and all Magic Points."
        offer = Offer(self.key, "Rest for the night", "self", detail=detail, icon="campfire", menu="Rest")
        return [] if position.fight else [offer]

    def resolve(self, scene: Scene, act: Act) -> None:
        if scene.fight:
            scene.caution("A fight is running, and this ends it")
            turns.end_fight(scene)
        sides = {scene[by].side for by in act.by}
        scene.tell("{who} rests for the night", who=scene[act.by[0]])
        camp(scene, [creature for creature in scene.creatures.values() if creature.side in sides])
        pass_time(scene, NIGHT_SECONDS)


class Advance(Action[Sheet, State]):
    key = "advance"
    takes_turn = False

    def offers(self, position: Position, creature: Warrior) -> list[Offer]:
        detail = "Its scores, Health Points and Magic Points rise with it."
        offer = Offer(self.key, "Gain a Rank", "self", detail=detail, icon="chevron-triple-up", menu="Rest")
        return [] if position.fight else [offer]

    def resolve(self, scene: Scene, act: Act) -> None:
        for by in act.by:
            advance(scene, scene[by])
