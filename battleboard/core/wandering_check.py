"""Rolling for wanderers (X2), and for what they are, how many, how far away and how they react (X15)."""

from battleboard import limits
from battleboard.core.battle import Map
from battleboard.core.creature import Mood
from battleboard.core.creature_records import make_creature
from battleboard.core.dice import D6, Dice
from battleboard.core.expedition import Wanderers, table_dice
from battleboard.core.map_state import MapState
from battleboard.core.party import able_heroes, leader, update_expedition
from battleboard.core.scene import Scene
from battleboard.core.sheet_fields import Record
from battleboard.core.travel import heroes_elsewhere

MOOD_WORDS: dict[Mood, str] = {"attack": "hostile", "wary": "wary", "friendly": "friendly"}


def _map_of(map_state: MapState) -> Map:
    return map_state.battle.maps[map_state.index]


def has_wanderers(map_state: MapState) -> bool:
    """Return whether anything wanders on this map. The program as GM needs no table."""
    can_wander = _map_of(map_state).wanderers or map_state.battle.policy.runs_dungeon
    return bool(map_state.options.expedition and can_wander)


def roll_on_every_map(scene: Scene) -> None:
    """Make a check for each map that has some of the party on it, starting with the open one."""
    roll_for_wanderers(scene)
    for index in heroes_elsewhere(battle := scene.freeze()):
        if battle.maps[index].fight is None:
            roll_for_wanderers(scene, MapState(scene.rules, battle, index))


def roll_for_wanderers(scene: Scene, elsewhere: MapState | None = None) -> None:
    """Make a secret check, unless wanderers already wait or the party is not exploring the map."""
    battle, there = scene.battle, elsewhere or scene
    if not has_wanderers(there) or battle.expedition.wanderers or battle.phase != "exploring":
        return
    if not able_heroes(there):
        return
    with scene.in_secret():
        coming = scene.check(D6, at_most=scene.options.wandering_chance, by=None, why="wandering monsters")
    text = "Wandering check on {name}: {result}" if elsewhere else "Wandering check: {result}"
    scene.note(
        text, "quiet", name=_map_of(there).name, result=f"{'something' if coming else 'nothing'} comes"
    )
    if coming:
        roll_wanderers(scene, elsewhere)


def roll_wanderers(scene: Scene, elsewhere: MapState | None = None) -> None:
    """Roll on the map's table, and leave the result waiting to be placed or dismissed."""
    there = elsewhere or scene
    if not (table := _map_of(there).wanderers):
        distance = _roll(scene, scene.options.wanderer_distance, "how many squares away")
        update_expedition(scene, wanderers=(wanderers := Wanderers(distance=distance)))
        scene.note("Wanderers: {how}", "quiet", how=distance_and_mood(scene, wanderers))
        return
    with scene.in_secret():
        face = _roll(scene, table_dice(table), "which wanderers") if len(table) > 1 else table[0].low
        row = next(row for row in table if row.low <= face <= row.high)
        records = tuple(
            group.record | {"count": _roll(scene, group.amount, f"how many: {group.record['name']}")}
            for group in row.groups
        )
        distance = _roll(scene, scene.options.wanderer_distance, "how many squares away")
        # The rule set rolls against a sheet, so one is made. It never stands on the map, to be seen there.
        first = make_creature(scene.rules, _sheet_of(records[0]), scene.scale, 0, _lowest)
        mood = scene.rules.reaction(scene, leader(there), first, False)
    update_expedition(scene, wanderers=(wanderers := Wanderers(records, distance, mood, _map_of(there).id)))
    scene.note(
        "Wanderers: {who}. {how}", "note", who=wanderers.names, how=distance_and_mood(scene, wanderers)
    )


def map_index_of(map_state: MapState, wanderers: Wanderers) -> int:
    """Return the index of the map that they are coming to. If it has been removed, they come to this one."""
    found = (index for index, each in enumerate(map_state.battle.maps) if each.id == wanderers.map)
    return next(found, map_state.index)


def distance_and_mood(map_state: MapState, wanderers: Wanderers) -> str:
    if (index := map_index_of(map_state, wanderers)) == map_state.index:
        where = f"{map_state.scale.show_squares(wanderers.distance)} away"
    else:
        where = f"On {map_state.battle.maps[index].name}"
    return f"{where}, and {MOOD_WORDS[wanderers.mood]}" if wanderers.mood else where


def _roll(scene: Scene, dice: Dice, why: str) -> int:
    rolled = scene.roll(dice, by=None, why=why) if dice.groups else dice.bonus
    return max(1, min(rolled, limits.CREATURES))


def _sheet_of(record: Record) -> Record:
    return {key: value for key, value in record.items() if key not in ("count", "portrait")}


def _lowest(dice: Dice, why: str) -> int:
    return max(1, dice.low)
