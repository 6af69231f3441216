"""Coming upon monsters: who notices whom, their mood (X6), and the start of a fight."""

from collections import Counter

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.creature import FOES, OUT, PARTY, Creature
from battleboard.core.position import Position
from battleboard.core.run import Band, Lull, Mood, Room
from battleboard.core.scene import Scene
from battleboard.core.sightings import give_all_away
from battleboard.solo.party import able, listed, run_of, standing, update_run
from battleboard.space.grid import distance

_POUNCE = 5
"""Squares within which a monster that sees the party, and is not seen, falls on it."""
_MANNER: dict[Mood, str] = {
    "attack": "There is no mistaking what comes next.",
    "wary": "Nobody has drawn yet, but you are being watched closely.",
    "friendly": "A hand is raised in greeting.",
}


def members(position: Position, band: Band) -> list[Creature]:
    here = (position.creatures.get(each) for each in band.members)
    return [creature for creature in here if creature and not creature.has_any(OUT)]


def unbeaten_lairs(position: Position) -> list[Room]:
    """The rooms of hostile bands that the party has met, and left standing."""
    run = run_of(position)
    hostile = (b for b in run.bands if b.mood and any(each.side == FOES for each in members(position, b)))
    return [run.rooms[band.room] for band in hostile if band.room is not None]


def set_mood(scene: Scene, index: int, mood: Mood) -> None:
    bands = run_of(scene).bands
    update_run(scene, bands=(*bands[:index], replace(bands[index], mood=mood), *bands[index + 1 :]))


def in_touch(position: Position, monster: Creature) -> bool:
    return any(
        position.sees(hero, monster)
        or position.in_reach(hero, monster)
        or (distance(hero.at, monster.at) <= _POUNCE and position.sees(monster, hero))
        for hero in standing(position)
    )


def noticed(position: Position) -> int | None:
    """A band that is in touch with the party, and is neither at peace with it nor fighting it yet."""
    fighting = position.fight.members if position.fight else ()
    for index, band in enumerate(run_of(position).bands):
        for monster in members(position, band):
            if monster.side == FOES and monster.id not in fighting and in_touch(position, monster):
                return index
    return None


def in_view(position: Position, band: Band) -> str:
    """`Goblin ×3 and Ogre`, of those that the party sees."""
    kinds = Counter(each.kind for each in members(position, band) if position.party_sees(each))
    return listed([kind if number == 1 else f"{kind} ×{number}" for kind, number in kinds.items()])


def meet(scene: Scene, index: int) -> None:
    """The party has a choice only where it sees what it has met."""
    band = run_of(scene).bands[index]
    update_run(scene, phase="meeting", met=index)
    if not (seen := in_view(scene, band)) or not able(scene):
        scene.tell("Something comes at you out of the dark", "fall")
        begin_fight(scene)
        return
    mood = band.mood or "attack"
    if band.speaks and band.mood is None:
        mood = scene.rules.reaction(scene, able(scene)[0], members(scene, band)[0], False)
    set_mood(scene, index, mood)
    scene.tell("You meet: {seen}. {manner}", "note", seen=seen, manner=_MANNER[mood])


def begin_fight(scene: Scene) -> None:
    run = run_of(scene)
    monsters = [scene.update(each, side=FOES) for each in members(scene, run.bands[run.met])]
    set_mood(scene, run.met, "attack")
    among = [creature.id for creature in (*scene.side(PARTY), *monsters)]
    # The opening depends on who sees whom, and only those who are about to fight count.
    others = [scene.take(each) for each in list(scene.creatures.values()) if each.id not in among]
    opening = scene.rules.surprise_opening(scene)
    for other in others:
        scene.put(other)
    update_run(scene, phase="fighting", lull=Lull(), undressed=True, trail=())
    turns.start_fight(scene, among, opening)
    give_all_away(scene, scene.members())
    if any(scene[each].has("surprised") and scene.party_sees(scene[each]) for each in monsters):
        scene.tell("You have caught them by surprise", "hit")
