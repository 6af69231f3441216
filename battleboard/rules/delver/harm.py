"""Apply damage and its results: scars, Critical Damage and lost scores (H5, H7 to H9, H11)."""

from msgspec.structs import replace

from battleboard.core import events
from battleboard.core.clock import HOUR
from battleboard.core.creature import PARTY, Condition
from battleboard.core.sheet_fields import Gauge
from battleboard.rules.delver.saves import danger_roll
from battleboard.rules.delver.sheet import ATTRIBUTE
from battleboard.rules.delver.state import Combatant, RuleMapState, RuleScene

ROUND_SECONDS = 10
CONDITION_AT_ZERO = {"str": "close to death", "dex": "paralysed", "wil": "catatonic"}

_FALLEN = (Condition("down"),)
_INJURED = (Condition("down"), Condition("injured"))
_ENDED_BY_DEATH = ("down", "dying", "rested", "injured", *CONDITION_AT_ZERO.values())


def set_gauge(scene: RuleScene, creature: Combatant, key: str, now: int) -> Combatant:
    full = creature.sheet.gauge(key).full
    return scene.update(creature, sheet=replace(creature.sheet, **{ATTRIBUTE[key]: Gauge(now, full)}))


def hurt(scene: RuleScene, creature: Combatant, amount: int) -> None:
    """Take damage from HP and any excess from STR, then make a Danger Roll against the lowered STR (H5)."""
    if amount <= 0 or creature.has("dead"):
        return
    scene.emit(events.Hurt, creature.id, amount)
    hp, strength = creature.sheet.hp, creature.sheet.strength
    if strength.now == 0 and creature.has("down"):
        kill(scene, creature)
    elif amount <= hp.now:
        creature = set_gauge(scene, creature, "hp", hp.now - amount)
        if amount == hp.now and creature.side == PARTY:
            _give_scar(scene, creature, amount)
    else:
        left = Gauge(max(0, strength.now + hp.now - amount), strength.full)
        creature = scene.update(creature, sheet=replace(creature.sheet, hp=Gauge(0, hp.full), strength=left))
        _roll_against_critical_damage(scene, creature, strength.now - left.now)


def _roll_against_critical_damage(scene: RuleScene, creature: Combatant, lost: int) -> None:
    _tell_loss(scene, creature, "str", lost)
    if creature.sheet.strength.now == 0:
        _score_reaches_zero(scene, creature, "str")
    elif not creature.has("down") or (creature.side == PARTY and not creature.has("dying")):
        passed = danger_roll(scene, creature, "str", "STR Danger Roll")
        scene.emit(events.Saved, creature.id, "Critical Damage", passed, scene.last_roll)
        if not passed:
            critical_damage(scene, creature)
        elif not creature.has("down"):
            scene.tell("{who} fights on", who=creature)


def damage_score(scene: RuleScene, creature: Combatant, score: str, amount: int) -> None:
    """Take damage directly from a score, with no Danger Roll (H11)."""
    if amount <= 0 or creature.has("dead"):
        return
    scene.emit(events.Hurt, creature.id, amount)
    if creature.sheet.strength.now == 0 and creature.has("down"):
        kill(scene, creature)
    elif before := creature.sheet.gauge(score).now:
        creature = set_gauge(scene, creature, score, max(0, before - amount))
        _tell_loss(scene, creature, score, min(before, amount))
        if amount >= before:
            _score_reaches_zero(scene, creature, score)


def _tell_loss(scene: RuleScene, creature: Combatant, score: str, lost: int) -> None:
    if scene.logged:
        scene.tell(
            "{who} loses {lost} {score}, and has {left} left",
            "hit",
            players=None if creature.side == PARTY else "{who} is wounded",
            who=creature,
            lost=lost,
            score=score.upper(),
            left=creature.sheet.gauge(score).now,
        )


def _score_reaches_zero(scene: RuleScene, creature: Combatant, score: str) -> None:
    """Apply a score of 0: Critical Damage for STR, paralysis for DEX, and catatonia for WIL (H11)."""
    scene.tell("{who} is {what}", "fall", who=creature, what=CONDITION_AT_ZERO[score])
    creature = scene.add_condition(creature, CONDITION_AT_ZERO[score])
    if score == "str":
        critical_damage(scene, creature)


def critical_damage(scene: RuleScene, creature: Combatant) -> None:
    """Take the creature out of the fight. A hero is Injured, and dies in an hour unless tended (H8, H9)."""
    scene.happened.update(("critical", "down"))
    if creature.side == PARTY:
        scene.tell("{who} takes Critical Damage, and must be tended within the hour", "fall", who=creature)
    else:
        scene.tell("{who} takes Critical Damage, and is out of the fight", "fall", who=creature)
    _fall(scene, creature)


def _fall(scene: RuleScene, creature: Combatant) -> None:
    gained: tuple[Condition, ...] = _FALLEN
    if creature.side == PARTY:
        gained = (*_INJURED, creature.condition("dying") or dying_condition(scene))
    kept = [each for each in creature.conditions if each not in gained and each.name != "rested"]
    scene.update(creature, conditions=(*kept, *gained))


def dying_condition(map_state: RuleMapState) -> Condition:
    """Return "dying", which ends after an hour of game time or, outside a solo run, of real time (H9, X8)."""
    return Condition(
        "dying", HOUR // ROUND_SECONDS, timer=0 if map_state.battle.policy.takes_defaults else HOUR
    )


def kill(scene: RuleScene, creature: Combatant) -> None:
    scene.tell("{who} dies", "fall", who=creature)
    scene.add_condition(scene.remove_condition(creature, *_ENDED_BY_DEATH), "dead")


def _give_scar(scene: RuleScene, hero: Combatant, lost: int) -> None:
    """Give a hero who is brought to exactly 0 HP the scar for the number of HP just lost (H7)."""
    table = scene.options.scars
    if not (scene.options.scarring and table):
        return
    scar = table[min(lost, len(table)) - 1]
    scene.happened.add("scar")
    text = "{who} is scarred: {name}. {text}" if scar.text else "{who} is scarred: {name}"
    scene.tell(text, "fall", who=hero, name=scar.name, text=scar.text)
    scene.emit(events.Scarred, hero.id, scar.name, scene.last_line)
    hero = scene.update_sheet(hero, scars=(*hero.sheet.scars, scar))
    if scar.condition:
        inflict_condition(scene, hero, scar.condition.lower(), scar.rounds)
    if scar.mortal:
        _fall(scene, scene[hero])


def inflict_condition(scene: RuleScene, creature: Combatant, name: str, rounds: int | None) -> None:
    """Give a condition for this many of the creature's own turns, never shortening one that it already
    has.
    """
    fight = scene.fight
    if rounds and fight and fight.order:
        to_come = fight.order[fight.turn :]
        rounds += not any(creature.id in slot.actors and creature.id not in slot.done for slot in to_come)
    had = scene[creature].condition(name)
    if had is None or (had.rounds is not None and (rounds is None or had.rounds < rounds)):
        scene.add_condition(creature, replace(had or Condition(name), rounds=rounds))


def restore(scene: RuleScene, creature: Combatant, key: str, amount: int) -> None:
    """Restore HP or a score, up to its full value. This does not undo Critical Damage (H8)."""
    gauge = creature.sheet.gauge(key)
    gained = 0 if creature.has("dead") else max(0, min(amount, gauge.full - gauge.now))
    scene.emit(events.Healed, creature.id, gained)
    scene.tell(
        "{who} regains {gained} {what}",
        players=None if creature.side == PARTY else "{who} recovers",
        who=set_gauge(scene, creature, key, gauge.now + gained),
        gained=gained,
        what=key.upper(),
    )
    sync_score_conditions(scene, creature)


def sync_score_conditions(scene: RuleScene, before: Combatant) -> None:
    """Match conditions to a new or edited sheet's scores. One that never had WIL is not catatonic (H11)."""
    is_new = scene[before] is before
    for score, condition in CONDITION_AT_ZERO.items():
        creature = scene[before]
        was, now = before.sheet.gauge(score).now, creature.sheet.gauge(score)
        reduced = was > 0 or (is_new and (now.full > 0 or score != "wil"))
        if now.now and not was:
            scene.remove_condition(creature, condition)
        elif reduced and not (now.now or creature.has("dead") or creature.has(condition)):
            _score_reaches_zero(scene, creature, score)
