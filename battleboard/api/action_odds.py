"""The public `odds`, which gives the exact odds of a named action between named creatures."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from battleboard.analysis import odds as analysis
from battleboard.api.loading import FileSource, battle_in, loaded
from battleboard.core.actions import Act, Action
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.core.table import Table
from battleboard.errors import BadInput, error_location, unknown_name_error


class Odds(NamedTuple):
    outcomes: dict[str, Fraction]
    """This is the chance of each outcome. Outcomes can overlap."""
    damage: dict[int, Fraction] | None
    """For an attack, this is the chance of each amount of damage that gets past armour."""


def odds(
    source: FileSource,
    action: str,
    by: str | Iterable[str] = (),
    on: str | None = None,
    tags: str | Iterable[str] = (),
) -> Odds:
    """Return the exact odds of one action, where the creatures stand, as if no fight were running."""
    contents = loaded(source)
    with error_location(contents.path):
        rules, battle = battle_in(contents)
        scene = Scene(rules, battle, Table(0), logged=False)
        scene.update_map(fight=None)
        weighable = {each.key: each for each in rules.actions if each.outcomes}
        if (chosen := weighable.get(action.strip().lower())) is None:
            raise unknown_name_error(f"{rules.key} action", action, weighable)
        act = _act(scene, chosen, _several(by), on, [tag.strip().lower() for tag in _several(tags)])
        weighed = analysis.odds(rules, scene.freeze(), act)
    return Odds(weighed.outcomes, weighed.damage if chosen.deals_damage else None)


def _several(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _act(map_state: MapState, action: Action, by: Sequence[str], on: str | None, tags: Sequence[str]) -> Act:
    actors = [map_state.named(name) for name in by]
    targets = [] if on is None else [map_state.named(on)]
    if len({actor.id for actor in actors}) < len(actors):
        raise BadInput("--by names the same creature twice")
    for tag in tags:
        if tag not in action.tags:
            raise unknown_name_error(f"tag for {action.key}", tag, action.tags)
    offers = [offer for each in map_state.creatures.values() for offer in action.offers(map_state, each)]
    if offers and all(offer.tags for offer in offers) and not tags:
        raise BadInput(f"{action.key} needs --with and one of {', '.join(action.tags)}")
    if {offer.aim for offer in offers} == {"self"}:
        actors = targets = targets or actors
    if not targets or not actors:
        raise BadInput(f"{action.key} needs {'--by' if targets else '--on'} and the name of a creature")
    chips = {tag: tag in tags for tag in action.tags} | dict.fromkeys(action.assumed, True)
    act = Act(action.key, tuple(each.id for each in actors), tuple(each.id for each in targets), chips=chips)
    groups: dict[str, str] = {}
    for chip in action.chips(map_state, act):
        if chip.group and chip.tag in tags and groups.setdefault(chip.group, chip.tag) != chip.tag:
            raise BadInput(f"{groups[chip.group]} and {chip.tag} cannot both apply; choose one")
    return act
