"""What the commands do, for Python. `battleboard` exports these names."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from battleboard import limits
from battleboard.analysis import odds as analysis
from battleboard.analysis.forecast import Matchup, hero_names, margin
from battleboard.analysis.forecast_workers import forecast_apart, forecast_here
from battleboard.analysis.play import Ending, fighters
from battleboard.analysis.play import play as playing
from battleboard.core.actions import Act, Action
from battleboard.core.battle import Battle, Map
from battleboard.core.dice import Dice
from battleboard.core.fields import GaugeField, Record
from battleboard.core.lengths import Scale
from battleboard.core.log import Step
from battleboard.core.position import Position, sides_of
from battleboard.core.records import describe, read_creature, record_of
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.table import Table
from battleboard.errors import BadInput, located, unknown
from battleboard.formats.encounter_creatures import gauge_keys, own_fields
from battleboard.formats.encounter_map import scale_for, tally
from battleboard.formats.reader import BattleFound, Creatures, Encounter, Found, ImportedMap, read_file
from battleboard.rules import RULE_SETS, rule_set
from battleboard.storage.battle_file import BattleFile
from battleboard.storage.recording import recording

__all__ = ["BadInput", "Contents", "Forecast", "Odds", "Played", "forecast", "load", "odds", "play"]

_PLAIN_CREATURE = {"hidden": False, "fearless": False, "leader": False, "dark_vision": 0}


@dataclass(frozen=True)
class Contents:
    """What a file holds. Whatever does not apply to its kind is None."""

    path: Path
    kind: Literal["map", "creatures", "encounter", "battle"]
    warnings: tuple[str, ...] = ()
    title: str | None = None
    description: str | None = None
    rules: str | None = None
    size: tuple[int, int] | None = None
    darkness: bool | None = None
    walls: int | None = None
    doors: int | None = None
    lights: int | None = None
    steps: int | None = None
    creatures: tuple[Record, ...] | None = None
    battle: Battle | None = field(default=None, repr=False)
    """Internal, as are `unrolled` and `picture`."""
    unrolled: tuple[tuple[int, str, Dice], ...] = field(default=(), repr=False)
    picture: Callable[[str], bytes | None] = field(default=lambda digest: None, repr=False, compare=False)


Source = str | os.PathLike[str] | Contents


class Odds(NamedTuple):
    outcomes: dict[str, Fraction]
    """The chance that each happens. They can overlap."""
    damage: dict[int, Fraction] | None
    """For an attack: the chance of each amount that gets past armour."""


class Played(NamedTuple):
    winner: str | None
    rounds: int
    reason: str | None
    """Why nobody won."""
    steps: tuple[str, ...]


class Forecast(NamedTuple):
    fights: int
    wins: dict[str, int]
    stalemates: int
    seconds: float
    margins: dict[str, float]
    """For each side's chance of winning, at 95% confidence."""
    falls: dict[str, int]
    """By hero: the fights that ended with them down or dead."""
    rounds: dict[int, int]
    """How many fights lasted each number of rounds."""
    mean_rounds: float
    seed: int
    reason: str | None
    """Why it could not be fought at all."""


def load(path: str | os.PathLike[str], rules: str | None = None) -> Contents:
    """Read any file that the board opens, without changing it. `rules` is for stat blocks and rosters."""
    path = Path(path)
    asked = None if rules is None else rule_set(rules)
    return contents_of(path, read_file(path, asked), asked)


def contents_of(path: Path, found: Found, asked: RuleSet | None) -> Contents:
    match found:
        case ImportedMap():
            return _of_map(path, found, asked or rule_set(RULE_SETS[0]))
        case Creatures():
            own = rule_set(found.rules)
            guesses = [f"{record['name']}: {each}" for record, warnings in found.blocks for each in warnings]
            creatures = _described(own, found.records, own.scale)
            return Contents(
                path, "creatures", (*found.warnings, *guesses), rules=own.key, creatures=creatures
            )
        case Encounter():
            facts = _facts(found.battle, found.records) | found.tally._asdict()
            facts |= {"description": found.description or None, "picture": found.pictures.get}
            return Contents(path, "encounter", found.warnings, unrolled=_unrolled(found), **facts)
        case BattleFound():
            return _of_battle(path)


def odds(
    source: Source,
    action: str,
    by: str | Iterable[str] = (),
    on: str | None = None,
    tags: str | Iterable[str] = (),
) -> Odds:
    """Weigh one action exactly, where the creatures stand, as if no fight were running."""
    contents = source if isinstance(source, Contents) else load(source)
    with located(contents.path):
        rules, battle = _fighters(contents)
        scene = Scene(rules, battle, Table(0), logged=False)
        scene.fight = None
        weighable = {each.key: each for each in rules.actions if each.outcomes}
        if (chosen := weighable.get(action.strip().lower())) is None:
            raise unknown(f"{rules.key} action", action, weighable)
        act = _act(scene, chosen, _several(by), on, [tag.strip().lower() for tag in _several(tags)])
        weighed = analysis.odds(rules, scene.freeze(), act)
    return Odds(weighed.outcomes, weighed.damage if chosen.deals_damage else None)


def play(
    source: Source,
    seed: int = 0,
    save: str | os.PathLike[str] | None = None,
    on_step: Callable[[int, str], object] = lambda number, text: None,
) -> Played:
    """Let the tactics run every side to the end. With `save`, each step is on disk before `on_step`."""
    contents = source if isinstance(source, Contents) else load(source)
    matchup, texts = _matchup(contents, seed), []
    battle = replace(matchup.set_up(0), seed=matchup.seed, throws=0)
    with (
        nullcontext(lambda step: None)
        if save is None
        else recording(Path(save), battle, contents.picture) as keep
    ):
        for step in playing(rule_set(battle.rules), battle):
            if isinstance(step, Step):
                keep(step)
                texts.append("\n".join(line.text for line in step.lines) or step.label)
                on_step(len(texts), texts[-1])
    assert isinstance(step, Ending)
    return Played(step.winner, step.rounds, step.reason or None, tuple(texts))


def forecast(
    source: Source,
    fights: int = 1000,
    seed: int = 0,
    jobs: int = 1,
    on_progress: Callable[[int], object] = lambda done: None,
) -> Forecast:
    """Do as `play` does many times. With more than one job, guard your script with `if __name__ == ...`."""
    for name, number, most in (("fights", fights, limits.FIGHTS), ("jobs", jobs, limits.JOBS)):
        if not 1 <= number <= most:
            raise BadInput(f"{name} must be from 1 to {most:,}, not {number}")
    matchup = _matchup(source if isinstance(source, Contents) else load(source), seed)
    with closing(
        forecast_here(matchup, fights) if jobs == 1 else forecast_apart(matchup, fights, jobs)
    ) as tallies:
        for found in tallies:
            on_progress(found.fights)
    everyone = fighters(Position(rule_set(matchup.battle.rules), matchup.battle))
    wins = {side: found.wins[side] for side in sides_of(everyone)}
    return Forecast(
        fights,
        wins,
        found.stalemates,
        round(found.seconds, 4),
        {side: round(margin(count, fights), 4) for side, count in wins.items()},
        {name: found.falls[who] for who, name in hero_names(everyone).items()},
        dict(sorted(found.lengths.items())),
        round(found.mean_rounds, 4),
        seed,
        found.obstacle or None,
    )


def _matchup(contents: Contents, seed: int) -> Matchup:
    with located(contents.path):
        return Matchup(_fighters(contents)[1], seed % 2**63, contents.unrolled)


def _unrolled(found: Encounter) -> tuple[tuple[int, str, Dice], ...]:
    """The gauges that the file gives as dice."""
    position = Position(rule_set(found.battle.rules), found.battle)
    gauges = [each.name for each in position.rules.fields if isinstance(each, GaugeField)]
    sheets = [
        read_creature(position.rules, own_fields(record), position.scale)[1] for record in found.records
    ]
    return tuple(
        (who, name, dice)
        for who, sheet in zip(position.creatures, sheets, strict=True)
        for name in gauges
        if isinstance(dice := sheet.get(name), Dice)
    )


def _fighters(contents: Contents) -> tuple[RuleSet, Battle]:
    if contents.battle is None or contents.rules is None:
        held = "only a map" if contents.kind == "map" else "creatures with no map"
        raise BadInput(f"this holds {held}, and an encounter or a battle is needed")
    return rule_set(contents.rules), contents.battle


def _several(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _act(position: Position, action: Action, by: Sequence[str], on: str | None, tags: Sequence[str]) -> Act:
    actors = [position.named(name) for name in by]
    targets = [] if on is None else [position.named(on)]
    if len({actor.id for actor in actors}) < len(actors):
        raise BadInput("--by names the same creature twice")
    for tag in tags:
        if tag not in action.tags:
            raise unknown(f"tag for {action.key}", tag, action.tags)
    offers = [offer for each in position.creatures.values() for offer in action.offers(position, each)]
    if offers and all(offer.tags for offer in offers) and not tags:
        raise BadInput(f"{action.key} needs --with and one of {', '.join(action.tags)}")
    if {offer.aim for offer in offers} == {"self"}:
        actors = targets = targets or actors
    if not targets or not actors:
        raise BadInput(f"{action.key} needs {'--by' if targets else '--on'} and the name of a creature")
    chips = {tag: tag in tags for tag in action.tags}
    act = Act(action.key, tuple(each.id for each in actors), tuple(each.id for each in targets), chips=chips)
    groups: dict[str, str] = {}
    for chip in action.chips(position, act):
        if chip.group and chip.tag in tags and groups.setdefault(chip.group, chip.tag) != chip.tag:
            raise BadInput(f"{groups[chip.group]} and {chip.tag} cannot both apply; choose one")
    return act


def _of_map(path: Path, found: ImportedMap, rules: RuleSet) -> Contents:
    only: Map = Map(found.title, scale_for(found, rules.scale).square, found.terrain)
    return Contents(
        path,
        "map",
        found.warnings,
        found.title,
        size=found.terrain.size,
        walls=found.walls,
        doors=found.doors,
        lights=found.lights,
        battle=Battle(rules.key, (only,), found.title),
        picture=lambda digest: found.picture,
    )


def _of_battle(path: Path) -> Contents:
    with BattleFile.open(path, read_only=True) as file, located(path):
        battle, steps = file.battle_at(file.cursor), file.cursor
    position = Position(rule_set(battle.rules), battle)
    records = [record_of(position.rules, c, position.scale) | {"at": c.at} for c in battle.map.creatures]
    facts = _facts(battle, records) | tally(position.terrain)._asdict()
    return Contents(path, "battle", steps=steps, picture=partial(_picture_in, path), **facts)


def _picture_in(path: Path, digest: str) -> bytes | None:
    with BattleFile.open(path, read_only=True) as file, located(path):
        return file.picture(digest)


def _facts(battle: Battle, records: Iterable[Record]) -> dict[str, Any]:
    position = Position(rule_set(battle.rules), battle)
    return {
        "title": battle.title,
        "rules": battle.rules,
        "size": position.terrain.size,
        "darkness": position.terrain.darkness,
        "creatures": _described(position.rules, records, position.scale),
        "battle": battle,
    }


def _described(rules: RuleSet, records: Iterable[Mapping[str, Any]], scale: Scale) -> tuple[Record, ...]:
    described = []
    for record in records:
        shown = describe(rules, own_fields(record), scale)
        shown |= {key: shown.get(key, usual) for key, usual in _PLAIN_CREATURE.items()}
        shown |= {key: shown.get(key, []) for key in ("conditions", "attacks")}
        shown["count"] = int(record.get("count", 1))
        if "at" in record:
            shown["at"] = list(record["at"])
        for key in gauge_keys(rules):
            if isinstance(record.get(key), list):
                shown[f"{key}_each"] = record[key]
            if "/" in str(shown.get(key)):
                shown[key], shown[f"max_{key}"] = map(int, shown[key].split("/"))
        described.append(shown)
    return tuple(described)
