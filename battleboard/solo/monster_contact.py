"""Handle meeting monsters: who notices whom, their mood (X6), and the start of a fight."""

from collections import Counter

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.creature import FOES, OUT_OF_FIGHT, PARTY, Creature
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.core.sightings import reveal_all_locations
from battleboard.core.solo_run import DungeonRoom, LastDamage, MonsterBand, MonsterMood
from battleboard.solo.party import able_heroes, join_with_and, run_of, standing_heroes, update_run
from battleboard.space.grid import distance

_AMBUSH_RANGE = 5
"""An unseen monster that sees the party attacks from within this many squares."""
_MOOD_TEXT: dict[MonsterMood, str] = {
    "attack": "There is no mistaking what comes next.",
    "wary": "Nobody has drawn yet, but you are being watched closely.",
    "friendly": "A hand is raised in greeting.",
}


def band_members(map_state: MapState, band: MonsterBand) -> list[Creature]:
    here = (map_state.creatures.get(each) for each in band.members)
    return [creature for creature in here if creature and not creature.has_any(OUT_OF_FIGHT)]


def unbeaten_lairs(map_state: MapState) -> list[DungeonRoom]:
    """Return the rooms of the hostile bands that the party has met and not beaten."""
    run = run_of(map_state)
    hostile = (
        b for b in run.bands if b.mood and any(each.side == FOES for each in band_members(map_state, b))
    )
    return [run.rooms[band.room] for band in hostile if band.room is not None]


def set_mood(scene: Scene, index: int, mood: MonsterMood) -> None:
    bands = run_of(scene).bands
    update_run(scene, bands=(*bands[:index], replace(bands[index], mood=mood), *bands[index + 1 :]))


def in_contact(map_state: MapState, monster: Creature) -> bool:
    return any(
        map_state.sees(hero, monster)
        or map_state.in_reach(hero, monster)
        or (distance(hero.at, monster.at) <= _AMBUSH_RANGE and map_state.sees(monster, hero))
        for hero in standing_heroes(map_state)
    )


def newly_met_band(map_state: MapState) -> int | None:
    """Return the index of a hostile band that is in contact with the party and not yet fighting it."""
    fighting = map_state.fight.members if map_state.fight else ()
    for index, band in enumerate(run_of(map_state).bands):
        for monster in band_members(map_state, band):
            if monster.side == FOES and monster.id not in fighting and in_contact(map_state, monster):
                return index
    return None


def describe_visible(map_state: MapState, band: MonsterBand) -> str:
    """Name the members of the band that the party sees, as in `Goblin ×3 and Ogre`."""
    kinds = Counter(each.kind for each in band_members(map_state, band) if map_state.party_sees(each))
    return join_with_and([kind if number == 1 else f"{kind} ×{number}" for kind, number in kinds.items()])


def meet_band(scene: Scene, index: int) -> None:
    """Begin a meeting with a band. If the party cannot see it, the fight starts at once."""
    band = run_of(scene).bands[index]
    update_run(scene, phase="meeting", met=index)
    if not (seen := describe_visible(scene, band)) or not able_heroes(scene):
        scene.tell("Something comes at you out of the dark", "fall")
        begin_fight(scene)
        return
    mood = band.mood or "attack"
    if band.speaks and band.mood is None:
        mood = scene.rules.reaction(scene, able_heroes(scene)[0], band_members(scene, band)[0], False)
    set_mood(scene, index, mood)
    scene.tell("You meet: {seen}. {manner}", "note", seen=seen, manner=_MOOD_TEXT[mood])


def begin_fight(scene: Scene) -> None:
    run = run_of(scene)
    monsters = [scene.update(each, side=FOES) for each in band_members(scene, run.bands[run.met])]
    set_mood(scene, run.met, "attack")
    among = [creature.id for creature in (*scene.side(PARTY), *monsters)]
    # The opening depends on who sees whom, and only those who are about to fight count.
    others = [scene.take(each) for each in list(scene.creatures.values()) if each.id not in among]
    opening = scene.rules.surprise_opening(scene)
    for other in others:
        scene.put(other)
    update_run(scene, phase="fighting", lull=LastDamage(), undressed=True, trail=())
    turns.start_fight(scene, among, opening)
    reveal_all_locations(scene, scene.members())
    if any(scene[each].has("surprised") and scene.party_sees(scene[each]) for each in monsters):
        scene.tell("You have caught them by surprise", "hit")
