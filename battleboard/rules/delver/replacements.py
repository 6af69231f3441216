"""H8, H9: the hour runs out, and a fresh Delver or a hireling replaces the dead hero."""

from collections.abc import Iterable

from battleboard.core.actions import Act, Action, Offer
from battleboard.core.commands.creatures import add_creatures
from battleboard.core.creature import PARTY
from battleboard.core.dice import D6, die
from battleboard.core.fields import Record
from battleboard.rules.delver.harm import kill, untended_hour
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Board, Fighter, Stage, State
from battleboard.rules.delver.weapons import SCORES

_HIRELING: Record = {"name": "Hireling", "hp": 3, "level": 0, "attacks": ["cudgel"], "glyph": "account"}
_DELVER: Record = {"name": "New Delver", "attacks": ["sword"], "glyph": "pickaxe"}


def hour_runs_out(scene: Stage, hero: Fighter) -> None:
    """H9: one question both confirms the death and chooses a replacement."""
    if hero.has("dead"):
        return
    answers = ("Dies", "Dies: roll a new Delver", "Dies: take a hireling", "Was tended", "Has another hour")
    answer = answers[scene.choose(f"{hero.name} has lain untended for an hour", answers)]
    if answer == "Was tended":
        scene.tell("{who} was tended in time", who=hero)
    elif answer == "Has another hour":
        scene.tell("{who} clings on", who=scene.add_condition(hero, untended_hour(scene)))
    else:
        kill(scene, hero)
        if answer != "Dies":
            replace_hero(scene, hero, hireling=answer == "Dies: take a hireling")


def replace_hero(scene: Stage, hero: Fighter, *, hireling: bool) -> None:
    """H9: a new level 1 Delver has 3d6 for each score, and d6 HP. Either takes the dead hero's seat."""
    record = dict(_HIRELING if hireling else _DELVER, side=hero.side)
    if not hireling:
        record |= {score: scene.roll(die(6, 3), by=hero, why=score.upper()) for score in SCORES}
        record["hp"] = scene.roll(D6, by=hero, why="HP")
    scene.tell("{what} takes {who}'s place", what="A hireling" if hireling else "A new Delver", who=hero)
    (added,) = add_creatures(scene, record, hero.at)
    scene.update(added, real_dice=hero.real_dice)
    seats = [creature for creature in scene.creatures.values() if creature.id != added.id]
    seats.insert(seats.index(scene[hero]) + 1, scene[added])
    scene.update_map(creatures=tuple(seats))


class Replace(Action[Sheet, State]):
    key = "replace"
    takes_turn = False
    _offers = (
        Offer(key, "Roll a new Delver", "self", 0, detail="3d6 for each score, d6 HP.", icon="account-plus"),
        Offer(key, "Take a hireling", "self", 1, detail="3 HP, scores of 10.", icon="account-hard-hat"),
    )

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return self._offers if creature.side == PARTY and creature.has("dead") else ()

    def resolve(self, scene: Stage, act: Act) -> None:
        for hero in [scene[each] for each in act.by if scene[each].has("dead")]:
            replace_hero(scene, hero, hireling=bool(act.using))
