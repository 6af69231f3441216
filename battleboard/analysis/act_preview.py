"""The preview shown on pointing at a foe: the walk, the chips, and the odds from where the walk ends."""

from typing import NamedTuple

from battleboard.analysis.odds import ActOdds, odds
from battleboard.core.actions import Act, Chip
from battleboard.core.battle import Battle
from battleboard.core.defences import as_known
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.table import Table
from battleboard.core.walking import move_without_triggers
from battleboard.errors import BadInput
from battleboard.space.movement import Route


class ActPreview(NamedTuple):
    act: Act
    label: str
    routes: dict[int, Route]
    chips: tuple[Chip, ...]
    odds: dict[int, ActOdds]
    """By target. One whose dice are too many to weigh is left out."""
    targets: tuple[int, ...]


def preview(rules: RuleSet, battle: Battle, act: Act) -> ActPreview:
    scene = Scene(rules, battle, Table(0), logged=False)
    for creature in list(scene.creatures.values()):
        if (known := as_known(scene, creature)) is not creature:
            scene.put(known)
    action, label, routes = rules.action(act.action), act.label(scene), {}
    for actor in act.by if action.takes_turn else ():
        if route := act.closing_route(scene, scene[actor]):
            routes[actor] = route
            move_without_triggers(scene, scene[actor], route)
    aimed, there, weighed = act.aimed(scene), scene.freeze(), {}
    targets = action.caught(scene, aimed)
    for target in targets if action.outcomes or action.deals_damage else ():
        try:
            weighed[target] = odds(rules, there, aimed, target)
        except BadInput:
            continue
    return ActPreview(act, label, routes, tuple(action.chips(scene, aimed)), weighed, targets)
