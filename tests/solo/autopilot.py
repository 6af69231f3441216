"""A plain, sensible player, for testing runs and for measuring how deadly they are."""

from collections.abc import Iterator

from battleboard.core.battle import Battle
from battleboard.core.command import Command, carry_out
from battleboard.core.discovery import discover
from battleboard.core.position import Position
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.table import Table
from battleboard.solo.camp import Buy, wares
from battleboard.solo.choices import choices
from battleboard.solo.party import run_of, standing
from battleboard.solo.resting import wounded

_PREFERRED = ("proceed", "finish", "talk", "fight", "rest", "heal", "take", "explore", "stairs", "pick")
_SPARE_TORCHES = 5
_SPARE_POTIONS = 2


def next_command(position: Position) -> Command:
    """It talks where it can, never runs, robs or searches, and heals whoever is below half."""
    run = run_of(position)
    if run.phase == "camp" and (name := _shopping(position)):
        return Buy(name)
    offered = {choice.deed: choice for choice in choices(position)}
    gauges = map(position.rules.health, wounded(position))
    if not any(2 * gauge.now < gauge.full for gauge in gauges):
        offered.pop("heal", None)
    if run.has_goal:
        offered = {deed: each for deed, each in offered.items() if deed not in ("explore", "pick")}
    if "take" in offered and offered["take"].detail:
        del offered["take"]
    return offered[next(deed for deed in (*_PREFERRED, "descend", "leave") if deed in offered)].command


def _shopping(position: Position) -> str | None:
    run, heroes = run_of(position), standing(position)
    torch, _, potion, *hirelings = wares(position)
    potions = sum(each.left for hero in heroes for each in hero.sheet.effects if each.name == potion.name)
    wanted = [
        *[torch] * (run.torches < _SPARE_TORCHES),
        *hirelings * (len(heroes) < run.company),
        *[potion] * (potions < _SPARE_POTIONS),
    ]
    return next((ware.name for ware in wanted if ware.price <= run.gold), None)


def play(rules: RuleSet, battle: Battle) -> Iterator[Scene]:
    """The run as it stands after each command, to its end. Nothing is logged."""
    table = Table(battle.seed)
    while battle.run and battle.run.phase != "ended":
        scene = Scene(rules, battle, table, logged=False)
        carry_out(scene, next_command(scene))
        discover(scene)
        battle = scene.freeze()
        yield scene
