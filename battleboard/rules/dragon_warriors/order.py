"""Who goes when (D1), and surprise (D12, D13)."""

from collections import Counter

from battleboard.core.battle import Slot
from battleboard.core.creature import OUT, PARTY
from battleboard.core.dice import D6, D20, die
from battleboard.core.position import sides_of
from battleboard.core.ruleset import Opening
from battleboard.rules.dragon_warriors.sheet import Warrior
from battleboard.rules.dragon_warriors.state import Scene

OPENINGS = (
    Opening("surprise", "Roll surprise", "D12. The heroes are surprised on a d6 roll of 1."),
    Opening(
        "surprise-both",
        "Roll surprise for both",
        "D13. The monsters roll too, unless the heroes carry a light in the dark. Both surprised cancels.",
    ),
    Opening("heroes-surprised", "Heroes are surprised", "D12. In the first round the heroes only defend."),
    Opening(
        "monsters-surprised", "Monsters are surprised", "D13. In the first round the monsters only defend."
    ),
)


def open_fight(scene: Scene, opening: str) -> None:
    heroes = [creature for creature in scene.members() if creature.side == PARTY]
    monsters = [creature for creature in scene.members() if creature.side != PARTY]
    if not (opening and heroes and monsters):
        return
    heroes_caught, monsters_caught = opening == "heroes-surprised", opening == "monsters-surprised"
    if opening in ("surprise", "surprise-both"):
        # The GM throws this die, so it is a real one where the monsters' are.
        heroes_caught = bool(scene.check(D6, at_most=1, by=monsters[0], why="heroes surprised"))
    if opening == "surprise-both":
        lit_up = scene.terrain.darkness and any(hero.light and hero.light.lit for hero in heroes)
        monsters_caught = not lit_up and bool(
            scene.check(D6, at_most=1, by=monsters[0], why="monsters surprised")
        )
    say = scene.tell if any(map(scene.party_sees, monsters)) else scene.note
    if heroes_caught == monsters_caught:
        say("Both sides are surprised, which cancels" if heroes_caught else "Nobody is surprised")
        return
    say("The heroes are surprised" if heroes_caught else "The monsters are surprised", "hit")
    for creature in heroes if heroes_caught else monsters:
        if not creature.has_any(OUT):
            scene.add_condition(creature, "surprised")


def end_surprise(scene: Scene) -> None:
    """D12: it lasts one round, unless the GM has given it a number of its own."""
    for creature in scene.members():
        if creature.conditions and (surprise := creature.condition("surprised")) and surprise.rounds is None:
            scene.remove_condition(creature, "surprised")


def plan_round(scene: Scene) -> list[Slot]:
    """D1: in order of Reflexes, highest first."""
    members = [creature for creature in scene.members() if not creature.has("dead")]
    places: dict[str, list[Warrior]] = {}
    for creature in members:
        places.setdefault(_place(scene, creature), []).append(creature)
    state = scene.running_fight.state
    rolled, roll_offs = dict(state.reflexes), dict(state.roll_offs)
    reflexes = {place: _reflexes(scene, place, alike, rolled) for place, alike in places.items()}
    sharing = Counter(reflexes.values())
    for place, alike in places.items():
        if sharing[reflexes[place]] > 1 and place not in roll_offs:
            roll_offs[place] = scene.roll(D20, by=alike[0], why="roll-off")
            scene.note("{who} rolls off a tie at Reflexes {n}", "quiet", who=_title(alike), n=reflexes[place])
    surprised = tuple(sides_of(creature for creature in members if creature.has("surprised")))
    scene.update_state(reflexes=rolled, roll_offs=roll_offs, surprised=surprised, guards={}, gazed=())
    return [
        Slot(tuple([creature.id for creature in places[place]]), str(reflexes[place]))
        for place in sorted(places, key=lambda place: (-reflexes[place], -roll_offs.get(place, 0)))
    ]


def _place(scene: Scene, creature: Warrior) -> str:
    """What those who act together have in common."""
    if creature.side == PARTY or scene.options.initiative == "individual":
        return f"{creature.id}"
    return f"{creature.side}/{creature.kind}/{creature.sheet.reflexes}"


def _reflexes(scene: Scene, place: str, alike: list[Warrior], rolled: dict[str, int]) -> int:
    if (typed := alike[0].sheet.reflexes) is not None:
        return typed
    if place not in rolled:
        rolled[place] = scene.roll(die(6, 3), by=alike[0], why="Reflexes")
        scene.note("{who} rolls Reflexes {n}", "quiet", who=_title(alike), n=rolled[place])
    return rolled[place]


def _title(alike: list[Warrior]) -> str:
    return alike[0].name if len(alike) == 1 else f"{alike[0].kind} ×{len(alike)}"
