"""Decide who is surprised when a fight opens (D12, D13)."""

from battleboard.core.creature import OUT_OF_FIGHT, PARTY
from battleboard.core.defences import surprise_chance
from battleboard.core.dice import D6
from battleboard.core.ruleset import FightOpening
from battleboard.rules.dragon_warriors.state import RuleScene
from battleboard.rules.surprise import awareness_of

OPENINGS = (
    FightOpening("surprise", "Roll surprise", "D12. A 1 on a d6 surprises the heroes."),
    FightOpening(
        "surprise-both",
        "Roll surprise for both",
        "D13. Monsters roll too, if no light gives the heroes away. If both are surprised, neither is.",
    ),
    FightOpening(
        "heroes-surprised", "Heroes are surprised", "D12. In the first round the heroes only defend."
    ),
    FightOpening(
        "monsters-surprised", "Monsters are surprised", "D13. In the first round the monsters only defend."
    ),
)


def apply_opening(scene: RuleScene, opening: str) -> None:
    heroes = [creature for creature in scene.members() if creature.side == PARTY]
    monsters = [creature for creature in scene.members() if creature.side != PARTY]
    if not (opening and heroes and monsters):
        return
    heroes_caught, monsters_caught = opening == "heroes-surprised", opening == "monsters-surprised"
    rolled, awareness = opening in ("surprise", "surprise-both"), awareness_of(scene, monsters)
    if rolled and awareness == "asleep":
        scene.note("The monsters are caught asleep", "quiet")
        monsters_caught = True
    elif rolled:
        # The GM rolls this die, so it is a real die whenever the monsters use real dice.
        heroes_caught = bool(
            scene.check(D6, at_most=surprise_chance(monsters, 1), by=monsters[0], why="heroes surprised")
        )
    if opening == "surprise-both" and awareness == "alert":
        scene.note("The monsters are alert, and cannot be surprised", "quiet")
    elif opening == "surprise-both" and awareness == "busy":
        lit_up = scene.terrain.darkness and any(hero.light and hero.light.lit for hero in heroes)
        monsters_caught = not lit_up and bool(
            scene.check(
                D6,
                at_most=surprise_chance(heroes, 1),
                by=monsters[0],
                why="monsters surprised",
                wants_low=True,
            )
        )
    say = scene.tell if any(map(scene.party_sees, monsters)) else scene.note
    if heroes_caught == monsters_caught:
        say("Both sides are surprised, which cancels" if heroes_caught else "Nobody is surprised")
        return
    say("The heroes are surprised" if heroes_caught else "The monsters are surprised", "hit")
    for creature in heroes if heroes_caught else monsters:
        if not creature.has_any(OUT_OF_FIGHT) and not (rolled and awareness_of(scene, [creature]) == "alert"):
            scene.add_condition(creature, "surprised")
