"""What a correction would change, in plain sentences."""

from collections.abc import Iterator, Sequence

from battleboard.core.battle import Battle, Map
from battleboard.core.creature import FALLEN, Creature
from battleboard.core.creature_records import all_fields
from battleboard.core.ruleset import RuleSet
from battleboard.corrections.dungeon_differences import (
    dungeon_differences,
    gear_differences,
    light_differences,
)
from battleboard.corrections.replay import ReplayedStep
from battleboard.plurals import join_with_and

_TOLD_APART = ("at", "light", "coins", "gear", "conditions")
_LONGEST_VALUE = 30


def differences(
    rules: RuleSet, start: Battle, old: Sequence[ReplayedStep], new: Sequence[ReplayedStep]
) -> list[str]:
    """Return who falls or no longer does, what is dropped, and how things then stand."""
    old_falls, new_falls = _falls(start, old), _falls(start, new)
    now = _creatures(new[-1].battle)
    sentences = [text for key, text in new_falls.items() if old_falls.get(key) != text]
    fallen = {who for who, _ in new_falls}
    for who in dict.fromkeys(who for who, _ in old_falls if who in now):
        if (who, True) in old_falls and (who, True) not in new_falls:
            sentences.append(f"{now[who].name} does not die")
        elif who not in fallen:
            sentences.append(f"{now[who].name} does not fall")
    sentences += _changed_orders(old, new)
    for before, after in zip(old, new, strict=True):
        sentences += [remark for remark in after.remarks if remark not in before.remarks]
    return [*sentences, *_final_differences(rules, start, old[-1].battle, new[-1].battle)]


def _creatures(battle: Battle) -> dict[int, Creature]:
    return {creature.id: creature for each in battle.maps for creature in each.creatures}


def _changed_orders(old: Sequence[ReplayedStep], new: Sequence[ReplayedStep]) -> Iterator[str]:
    """Say where a corrected initiative gives another order, since the replay keeps to the old one."""
    for before, after in zip(old, new, strict=True):
        was, now = before.battle.map.fight, after.battle.map.fight
        if was and now and was.round == now.round and _initiative_sums(before) != _initiative_sums(after):
            slots = [[slot.actors for slot in each.order if slot.actors] for each in (was, now)]
            if slots[0] != slots[1]:
                yield f"The order of round {now.round} changes, but its acts are replayed as they were played"


def _initiative_sums(step: ReplayedStep) -> list[str]:
    return [text for line in step.lines for text in line.sums if text.casefold().startswith("initiative")]


def _falls(start: Battle, steps: Sequence[ReplayedStep]) -> dict[tuple[int, bool], str]:
    """Return a sentence for each first fall or death, by the creature and whether it dies."""
    falls: dict[tuple[int, bool], str] = {}
    before = start
    for step in steps:
        here = step.battle.map
        fight = before.map.fight or here.fight
        if fallen := [each for each in here.creatures if each.conditions and each.has_any(FALLEN)]:
            were = {each.id: each for each in before.map.creatures}
            for each in fallen:
                was, dies = were.get(each.id, each), each.has("dead")
                if not (was.has("dead") if dies else was.has_any(FALLEN)):
                    when = f" in round {fight.round}" if fight else ""
                    falls.setdefault((each.id, dies), f"{each.name} {'dies' if dies else 'falls'}{when}")
        before = step.battle
    return falls


def _final_differences(rules: RuleSet, start: Battle, old: Battle, new: Battle) -> Iterator[str]:
    were, now = _creatures(old), _creatures(new)
    # A corrected die can bring other wanderers, who take the ids of those that came before.
    known = _creatures(start)
    same = [who for who in now if who in were and (who in known or now[who].kind == were[who].kind)]
    for who in same:
        if now[who] != were[who]:
            yield from _creature_differences(rules, were[who], now[who])
    yield from _said_of([now[who] for who in now if who not in same], "is", "are", "on the board")
    yield from _said_of([were[who] for who in were if who not in same], "is", "are", "not on the board")
    old_map = {each.id: level.id for level in old.maps for each in level.creatures}
    for level in new.maps:
        kept = [each for each in level.creatures if each.id in same]
        yield from _said_of(
            [each for each in kept if old_map[each.id] != level.id], "is", "are", f"on {level.name}"
        )
        moved = [each for each in kept if old_map[each.id] == level.id and each.at != were[each.id].at]
        yield from _said_of(moved, "ends up on another square", "end up on other squares")
    for before, after in zip(old.maps, new.maps, strict=False):
        yield from _map_differences(before, after)
    if len(old.maps) != len(new.maps):
        yield f"The battle has {len(new.maps)} maps, not {len(old.maps)}"
    if old.options != new.options:
        yield "The house rules change"
    yield from dungeon_differences(old, new)


def _said_of(creatures: Sequence[Creature], one: str, several: str, rest: str = "") -> Iterator[str]:
    if names := [each.name for each in creatures]:
        yield f"{join_with_and(names)} {several if names[1:] else one} {rest}".rstrip()


def _creature_differences(rules: RuleSet, old: Creature, new: Creature) -> Iterator[str]:
    was, health = rules.health(old), rules.health(new)
    if was.now != health.now and not new.has("dead"):
        yield f"{new.name} has {health.now}, not {was.now}".replace("-", "−")
    had, has = ({each.name for each in creature.conditions} - FALLEN for creature in (old, new))
    if gained := sorted(has - had):
        yield f"{new.name} is {' and '.join(gained)}"
    if lost := sorted(had - has):
        yield f"{new.name} is not {' or '.join(lost)}"
    yield from light_differences(old, new)
    yield from gear_differences(old, new)
    for field in all_fields(rules):
        owners = (old.sheet, new.sheet) if field in rules.fields else (old, new)
        before, after = (getattr(owner, field.name) for owner in owners)
        if before != after and field.key not in _TOLD_APART and after is not health:
            then, now = (field.show(value, rules.scale) or "blank" for value in (before, after))
            brief = then != now and len(then + now) <= _LONGEST_VALUE
            yield f"{new.name}: {field.label} " + (f"is {now}, not {then}" if brief else "changes")


def _map_differences(old: Map, new: Map) -> Iterator[str]:
    if old.fight and not new.fight:
        yield f"The fight ends in round {new.outcome.rounds}" if new.outcome else "There is no fight"
    elif new.fight and not old.fight:
        yield f"The fight goes on, in round {new.fight.round}"
    elif old.fight and new.fight and old.fight.round != new.fight.round:
        yield f"It is round {new.fight.round}, not {old.fight.round}"
