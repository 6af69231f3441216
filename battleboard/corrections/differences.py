"""What a correction would change, in plain sentences."""

from collections.abc import Iterator, Sequence

from battleboard.core.battle import Battle, Map
from battleboard.core.creature import FALLEN, Creature
from battleboard.core.creature_records import all_fields
from battleboard.core.ruleset import RuleSet
from battleboard.corrections.replay import ReplayedStep

_TOLD_APART = ("at", "conditions")
_LONGEST_VALUE = 30


def differences(
    rules: RuleSet, start: Battle, old: Sequence[ReplayedStep], new: Sequence[ReplayedStep]
) -> list[str]:
    """Return who falls or no longer does, what is dropped, and how things then stand."""
    old_falls, new_falls = _falls(start, old), _falls(start, new)
    now = _creatures(new[-1].battle)
    sentences = [text for key, text in new_falls.items() if old_falls.get(key) != text]
    fallen = {who for who, _ in new_falls}
    for who in dict.fromkeys(who for who, _ in old_falls):
        if who not in fallen and who in now:
            sentences.append(f"{now[who].name} does not fall")
    for before, after in zip(old, new, strict=True):
        sentences += [remark for remark in after.remarks if remark not in before.remarks]
    return [*sentences, *_final_differences(rules, old[-1].battle, new[-1].battle)]


def _creatures(battle: Battle) -> dict[int, Creature]:
    return {creature.id: creature for each in battle.maps for creature in each.creatures}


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


def _final_differences(rules: RuleSet, old: Battle, new: Battle) -> Iterator[str]:
    were, now = _creatures(old), _creatures(new)
    for who, creature in now.items():
        if who not in were:
            yield f"{creature.name} is on the board"
        elif creature != were[who]:
            yield from _creature_differences(rules, were[who], creature)
    yield from (f"{creature.name} is not on the board" for who, creature in were.items() if who not in now)
    for before, after in zip(old.maps, new.maps, strict=False):
        yield from _map_differences(before, after)
    if len(old.maps) != len(new.maps):
        yield f"The battle has {len(new.maps)} maps, not {len(old.maps)}"
    if old.options != new.options:
        yield "The house rules change"


def _creature_differences(rules: RuleSet, old: Creature, new: Creature) -> Iterator[str]:
    was, health = rules.health(old), rules.health(new)
    if was.now != health.now and not new.has("dead"):
        yield f"{new.name} has {health.now}, not {was.now}".replace("-", "−")
    had, has = ({each.name for each in creature.conditions} - FALLEN for creature in (old, new))
    if gained := sorted(has - had):
        yield f"{new.name} is {' and '.join(gained)}"
    if lost := sorted(had - has):
        yield f"{new.name} is not {' or '.join(lost)}"
    if old.at != new.at:
        yield f"{new.name} ends up on another square"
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
    if old.terrain != new.terrain:
        yield f"Doors, walls or lights change on {new.name}"
