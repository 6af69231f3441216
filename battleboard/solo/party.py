"""The run and its heroes: who leads, how they stand, and what they carry."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from battleboard.core.creature import FALLEN, PARTY, Creature, Flame
from battleboard.core.fields import Record, field_for
from battleboard.core.position import Position
from battleboard.core.records import make_creature
from battleboard.core.run import Phase, Run
from battleboard.core.scene import Scene
from battleboard.errors import BadInput
from battleboard.solo.luck import Luck
from battleboard.space.grid import Square
from battleboard.space.movement import free_squares

_NOT_NOW: dict[Phase, str] = {
    "arriving": "the party is still on the stairs",
    "exploring": "that cannot be done while exploring",
    "meeting": "first choose: fight, talk or run",
    "fighting": "not in the middle of a fight",
    "camp": "the party is in camp",
    "ended": "this run is over",
}


def run_of(position: Position) -> Run:
    if position.battle.run is None:
        raise BadInput("this battle is not a solo run")
    return position.battle.run


def during(position: Position, *phases: Phase) -> Run:
    run = run_of(position)
    if run.phase not in phases:
        raise BadInput(_NOT_NOW[run.phase])
    return run


def update_run(scene: Scene, **changes: Any) -> None:
    scene.battle = replace(scene.battle, run=replace(run_of(scene), **changes))


def count(scene: Scene, **more: Any) -> None:
    """Add to the tally."""
    tally = run_of(scene).tally
    update_run(scene, tally=replace(tally, **{key: getattr(tally, key) + n for key, n in more.items()}))


def able(position: Position) -> list[Creature]:
    return [hero for hero in position.side(PARTY) if position.rules.can_act(position, hero)]


def standing(position: Position) -> list[Creature]:
    return [hero for hero in position.side(PARTY) if not hero.has_any(FALLEN)]


def marching_order(position: Position) -> list[Creature]:
    """X1: by seat, with those who must be carried at the back."""
    return sorted(position.side(PARTY), key=lambda hero: not position.rules.can_act(position, hero))


def leader(position: Position) -> Creature:
    if not (heroes := able(position)):
        raise BadInput("nobody can move. Rest, and it may pass")
    return heroes[0]


def handiest(position: Position) -> tuple[Creature, int]:
    """X3: who tries a lock or a search, and the chances in 6."""
    thief = next(filter(position.rules.is_thief, able(position)), None)
    return (thief, 4) if thief else (leader(position), 2)


def gather(scene: Scene, creatures: list[Creature], near: Square, avoid: Iterable[Square] = ()) -> None:
    moving = {creature.id for creature in creatures}
    taken = {at for other in scene.creatures.values() if other.id not in moving for at in other.squares}
    taken.update(avoid)
    for creature in creatures:
        at = next(free_squares(scene.terrain, near, creature.size, taken), creature.at)
        taken.update(scene.update(creature, at=at).squares)


def enlist(scene: Scene, record: Record, luck: Luck, **changes: Any) -> Creature:
    """Put one on the map, with no place yet and no line in the log."""
    number = scene.battle.next_id
    fields = {key: value for key, value in record.items() if key not in ("at", "count", "portrait")}
    creature = make_creature(scene.rules, fields, scene.scale, number, luck.roll)
    creature = replace(creature, portrait=record.get("portrait", ""), hidden=False, **changes)
    scene.battle = replace(scene.battle, next_id=number + 1)
    scene.put(creature)
    scene.rules.edited(scene, creature)
    return scene[creature]


def flame(position: Position, kind: str) -> Flame:
    return next(each for each in position.rules.flames if each.kind == kind)


def burning(position: Position) -> list[Flame]:
    return [hero.light for hero in position.side(PARTY) if hero.light and hero.light.lit]


def give_potion(scene: Scene, name: str) -> Creature:
    """To whoever carries fewest."""
    hero = min(
        standing(scene), key=lambda hero: sum(e.left for e in hero.sheet.effects if e.kind == "potion")
    )
    potion = field_for(scene.rules.fields, "effects").read([name], scene.scale)
    return scene.update_sheet(hero, effects=(*hero.sheet.effects, *potion))


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
