"""Damage and all that follows from it: scars, Critical Damage and lost scores (H5, H7 to H9, H11)."""

from msgspec.structs import replace

from battleboard.core.clock import HOUR
from battleboard.core.creature import PARTY, Condition
from battleboard.core.fields import Gauge
from battleboard.rules.delver.saves import danger_roll
from battleboard.rules.delver.sheet import ATTRIBUTE
from battleboard.rules.delver.state import Board, Fighter, Stage

ROUND_SECONDS = 10
AT_ZERO = {"str": "close to death", "dex": "paralysed", "wil": "catatonic"}

_FALLEN = (Condition("down"),)
_INJURED = (Condition("down"), Condition("injured"))
_ENDED_BY_DEATH = ("down", "dying", "rested", "injured", *AT_ZERO.values())


def set_gauge(scene: Stage, creature: Fighter, key: str, now: int) -> Fighter:
    full = creature.sheet.gauge(key).full
    return scene.update(creature, sheet=replace(creature.sheet, **{ATTRIBUTE[key]: Gauge(now, full)}))


def hurt(scene: Stage, creature: Fighter, amount: int) -> None:
    """H5: STR takes what HP cannot, and then a Danger Roll is made against the lowered STR."""
    if amount <= 0 or creature.has("dead"):
        return
    hp, strength = creature.sheet.hp, creature.sheet.strength
    if strength.now == 0 and creature.has("down"):
        kill(scene, creature)
    elif amount <= hp.now:
        creature = set_gauge(scene, creature, "hp", hp.now - amount)
        if amount == hp.now and creature.side == PARTY:
            _scar(scene, creature, amount)
    else:
        left = Gauge(max(0, strength.now + hp.now - amount), strength.full)
        creature = scene.update(creature, sheet=replace(creature.sheet, hp=Gauge(0, hp.full), strength=left))
        _stay_up(scene, creature, strength.now - left.now)


def _stay_up(scene: Stage, creature: Fighter, lost: int) -> None:
    _tell_loss(scene, creature, "str", lost)
    if creature.sheet.strength.now == 0:
        _bottom_out(scene, creature, "str")
    elif creature.has("down") and (creature.side != PARTY or creature.has("dying")):
        return
    elif not danger_roll(scene, creature, "str", "STR Danger Roll"):
        critical_damage(scene, creature)
    elif not creature.has("down"):
        scene.tell("{who} fights on", who=creature)


def drain(scene: Stage, creature: Fighter, score: str, amount: int) -> None:
    """H11: damage aimed at a score comes straight off it, with no Danger Roll."""
    if amount <= 0 or creature.has("dead"):
        return
    if creature.sheet.strength.now == 0 and creature.has("down"):
        kill(scene, creature)
    elif before := creature.sheet.gauge(score).now:
        creature = set_gauge(scene, creature, score, max(0, before - amount))
        _tell_loss(scene, creature, score, min(before, amount))
        if amount >= before:
            _bottom_out(scene, creature, score)


def _tell_loss(scene: Stage, creature: Fighter, score: str, lost: int) -> None:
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


def _bottom_out(scene: Stage, creature: Fighter, score: str) -> None:
    """H11: no STR left is Critical Damage, no DEX is paralysis, and no WIL is catatonia."""
    scene.tell("{who} is {what}", "fall", who=creature, what=AT_ZERO[score])
    creature = scene.add_condition(creature, AT_ZERO[score])
    if score == "str":
        critical_damage(scene, creature)


def critical_damage(scene: Stage, creature: Fighter) -> None:
    """H8, H9: a hero is Injured, and dies in an hour unless tended. Anyone else is out of the fight."""
    scene.happened.update(("critical", "down"))
    if creature.side == PARTY:
        scene.tell("{who} takes Critical Damage, and must be tended within the hour", "fall", who=creature)
    else:
        scene.tell("{who} takes Critical Damage, and is out of the fight", "fall", who=creature)
    _fall(scene, creature)


def _fall(scene: Stage, creature: Fighter) -> None:
    gained: tuple[Condition, ...] = _FALLEN
    if creature.side == PARTY:
        gained = (*_INJURED, creature.condition("dying") or untended_hour(scene))
    kept = [each for each in creature.conditions if each not in gained and each.name != "rested"]
    scene.update(creature, conditions=(*kept, *gained))


def untended_hour(position: Board) -> Condition:
    """H9: an hour of game time or of real time, whichever ends first. A solo run has only the first (X8)."""
    return Condition("dying", HOUR // ROUND_SECONDS, timer=0 if position.battle.solo else HOUR)


def kill(scene: Stage, creature: Fighter) -> None:
    scene.tell("{who} dies", "fall", who=creature)
    scene.add_condition(scene.remove_condition(creature, *_ENDED_BY_DEATH), "dead")


def _scar(scene: Stage, hero: Fighter, lost: int) -> None:
    """H7: brought to exactly 0 HP, a hero takes the scar of the HP just lost."""
    table = scene.options.scars
    if not (scene.options.scarring and table):
        return
    scar = table[min(lost, len(table)) - 1]
    scene.happened.add("scar")
    text = "{who} is scarred: {name}. {text}" if scar.text else "{who} is scarred: {name}"
    scene.tell(text, "fall", who=hero, name=scar.name, text=scar.text)
    hero = scene.update_sheet(hero, scars=(*hero.sheet.scars, scar))
    if scar.condition:
        inflict(scene, hero, scar.condition.lower(), scar.rounds)
    if scar.mortal:
        _fall(scene, scene[hero])


def inflict(scene: Stage, creature: Fighter, name: str, rounds: int | None) -> None:
    """A condition that covers this many of the creature's own turns, and never shortens one that it has."""
    fight = scene.fight
    if rounds and fight and fight.order:
        to_come = fight.order[fight.turn :]
        rounds += not any(creature.id in slot.actors and creature.id not in slot.done for slot in to_come)
    had = scene[creature].condition(name)
    if had is None or (had.rounds is not None and (rounds is None or had.rounds < rounds)):
        scene.add_condition(creature, replace(had or Condition(name), rounds=rounds))


def restore(scene: Stage, creature: Fighter, key: str, amount: int) -> None:
    """Give back HP or a score, as far as its full value. It does not undo Critical Damage (H8)."""
    gauge = creature.sheet.gauge(key)
    gained = 0 if creature.has("dead") else max(0, min(amount, gauge.full - gauge.now))
    scene.tell(
        "{who} regains {gained} {what}",
        players=None if creature.side == PARTY else "{who} recovers",
        who=set_gauge(scene, creature, key, gauge.now + gained),
        gained=gained,
        what=key.upper(),
    )
    follow_scores(scene, creature)


def follow_scores(scene: Stage, before: Fighter) -> None:
    """H11 for a new or changed sheet. What never had any WIL is mindless, and not catatonic."""
    is_new = scene[before] is before
    for score, condition in AT_ZERO.items():
        creature = scene[before]
        was, now = before.sheet.gauge(score).now, creature.sheet.gauge(score)
        reduced = was > 0 or (is_new and (now.full > 0 or score != "wil"))
        if now.now and not was:
            scene.remove_condition(creature, condition)
        elif reduced and not (now.now or creature.has("dead") or creature.has(condition)):
            _bottom_out(scene, creature, score)
