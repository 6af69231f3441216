"""Morale against the hideous (D14, D15), and the monsters' own in a solo run (X7)."""

from collections.abc import Sequence

from battleboard.core.creature import OUT, PARTY, PAST_MORALE, Condition
from battleboard.core.dice import D20, die
from battleboard.core.position import sides_of
from battleboard.core.scene import condition_mods
from battleboard.core.throws import Mod
from battleboard.rules.dragon_warriors.state import Fighter, Stage

FLIGHT_ROUNDS = 10


def face(scene: Stage, horror: Fighter, hero: Fighter, bonus: Sequence[Mod] = ()) -> None:
    """D14: Rank, Strength and Intelligence, less its Attack, on a d20. D15: no sure 1 or 20."""
    if hero.fearless:
        scene.note("{who} is fearless", "quiet", who=hero)
        return
    if scene.fight:
        scene.update_state(faced=scene.fight.state.faced | {(hero.id, horror.kind)})
    nerve = [
        Mod(hero.sheet.rank, "Rank"),
        Mod(hero.sheet.strength, "Strength"),
        Mod(hero.sheet.intelligence, "Intelligence"),
        Mod(-horror.sheet.scores.attack, f"{horror.kind}'s Attack"),
        *condition_mods(hero, "saves"),
        *bonus,
    ]
    if scene.check(D20, at_most=nerve, by=hero, why="morale"):
        scene.tell("{hero} stands firm before {horror}", hero=hero, horror=horror)
        return
    scene.happened.add("flee")
    scene.tell("{hero} flees from {horror}", "fall", unseen="{hero} flees", hero=hero, horror=horror)
    scene.add_condition(hero, Condition("fleeing", FLIGHT_ROUNDS + _has_had_turn(scene, hero)))


def _has_had_turn(scene: Stage, creature: Fighter) -> bool:
    """If so, this round is not one of the ten."""
    if scene.fight is None:
        return False
    played = scene.fight.order[: scene.fight.turn]
    done = scene.slot.done if scene.slot else ()
    return scene.spent(creature).acted or creature.id in done or any(creature.id in s.actors for s in played)


def flight_ends(scene: Stage, hero: Fighter) -> None:
    """D15: the board has counted the rounds, and the GM releases the hero."""
    options = ("Release", "Keep fleeing")
    if scene.fight and hero.side == PARTY and scene.choose(f"{hero.name} has fled for long enough", options):
        scene.note("{who} flees on until released", "quiet", who=scene.add_condition(hero, "fleeing"))
    else:
        scene.tell("{who} stops fleeing", who=scene.remove_condition(hero, "cornered"))


def count_losses(scene: Stage) -> None:
    """X7: monsters hold on 2d6 <= 7, once, at half their number."""
    members = scene.members()
    for side in sides_of(members):
        if side == PARTY or side in scene.running_fight.state.shaken:
            continue
        band = [creature for creature in members if creature.side == side]
        if 2 * sum(creature.has_any(OUT) for creature in band) < len(band):
            continue
        scene.update_state(shaken=(*scene.running_fight.state.shaken, side))
        if not (wavering := [each for each in band if not each.fearless and not each.has_any(PAST_MORALE)]):
            continue
        if scene.check(die(6, 2), at_most=7, by=wavering[0], why="morale"):
            scene.tell("{who} fights on", "quiet", who=wavering[0])
            continue
        for creature in wavering:
            scene.tell("{who} loses heart and flees", "fall", who=scene.add_condition(creature, "fleeing"))
