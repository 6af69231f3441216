"""Who goes when (D1)."""

from collections import Counter

from battleboard.core.battle import Slot
from battleboard.core.creature import PARTY
from battleboard.core.dice import D20, die
from battleboard.core.position import sides_of
from battleboard.rules.dragon_warriors.state import Fighter, Stage


def plan_round(scene: Stage) -> list[Slot]:
    """D1: in order of Reflexes, highest first."""
    members = [creature for creature in scene.members() if not creature.has("dead")]
    places: dict[str, list[Fighter]] = {}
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
    scene.update_state(
        reflexes=rolled, roll_offs=roll_offs, surprised=surprised, guards={}, gazed=(), gaze_tests=()
    )
    return [
        Slot(tuple([creature.id for creature in places[place]]), str(reflexes[place]))
        for place in sorted(places, key=lambda place: (-reflexes[place], -roll_offs.get(place, 0)))
    ]


def _place(scene: Stage, creature: Fighter) -> str:
    """What those who act together have in common."""
    if creature.side == PARTY or scene.options.initiative == "individual":
        return f"{creature.id}"
    return f"{creature.side}/{creature.kind}/{creature.sheet.reflexes}"


def _reflexes(scene: Stage, place: str, alike: list[Fighter], rolled: dict[str, int]) -> int:
    if (typed := alike[0].sheet.reflexes) is not None:
        return typed
    if place not in rolled:
        rolled[place] = scene.roll(die(6, 3), by=alike[0], why="Reflexes")
        scene.note("{who} rolls Reflexes {n}", "quiet", who=_title(alike), n=rolled[place])
    return rolled[place]


def _title(alike: list[Fighter]) -> str:
    return alike[0].name if len(alike) == 1 else f"{alike[0].kind} ×{len(alike)}"
