"""Rolling for wanderers (X2), and for what they are, how many, how far away and how they react (X15)."""

from battleboard import limits
from battleboard.core.creature import Mood
from battleboard.core.creature_records import make_creature
from battleboard.core.dice import D6, Dice
from battleboard.core.expedition import Wanderers, table_dice
from battleboard.core.map_state import MapState
from battleboard.core.party import able_heroes, leader, update_expedition
from battleboard.core.scene import Scene
from battleboard.core.sheet_fields import Record

MOOD_WORDS: dict[Mood, str] = {"attack": "hostile", "wary": "wary", "friendly": "friendly"}


def has_wanderers(map_state: MapState) -> bool:
    """Return whether anything wanders on this map. The program as GM needs no table."""
    battle = map_state.battle
    return bool(map_state.options.expedition and (battle.map.wanderers or battle.policy.runs_dungeon))


def roll_for_wanderers(scene: Scene) -> None:
    """Make a secret check, unless wanderers already wait or the party is not exploring this map."""
    battle = scene.battle
    if not has_wanderers(scene) or battle.expedition.wanderers or battle.phase != "exploring":
        return
    if not able_heroes(scene):
        return
    with scene.in_secret():
        coming = scene.check(D6, at_most=scene.options.wandering_chance, by=None, why="wandering monsters")
    scene.note("Wandering check: {result}", "quiet", result="something comes" if coming else "nothing comes")
    if coming:
        roll_wanderers(scene)


def roll_wanderers(scene: Scene) -> None:
    """Roll on the map's table, and leave the result waiting to be placed or dismissed."""
    if not (table := scene.battle.map.wanderers):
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
        mood = scene.rules.reaction(scene, leader(scene), first, False)
    update_expedition(scene, wanderers=(wanderers := Wanderers(records, distance, mood)))
    scene.note(
        "Wanderers: {who}. {how}", "note", who=wanderers.names, how=distance_and_mood(scene, wanderers)
    )


def distance_and_mood(map_state: MapState, wanderers: Wanderers) -> str:
    far = map_state.scale.show_squares(wanderers.distance)
    return f"{far} away, and {MOOD_WORDS[wanderers.mood]}" if wanderers.mood else f"{far} away"


def _roll(scene: Scene, dice: Dice, why: str) -> int:
    rolled = scene.roll(dice, by=None, why=why) if dice.groups else dice.bonus
    return max(1, min(rolled, limits.CREATURES))


def _sheet_of(record: Record) -> Record:
    return {key: value for key, value in record.items() if key not in ("count", "portrait")}


def _lowest(dice: Dice, why: str) -> int:
    return max(1, dice.low)
