"""Battles for measuring what a step costs: a campaign of several maps, and a fight played by the tactics."""

from msgspec.structs import replace

from battleboard import paths
from battleboard.analysis.tactics import TakeTurns
from battleboard.core.command import run_unattended
from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.commands.fight import EndTurn, StartFight
from battleboard.core.map_state import MapState
from battleboard.core.step import Step
from battleboard.formats.encounter.reader import read_encounter
from battleboard.rules import rule_set
from battleboard.storage.battle_file import BattleFile


def sample(key="thac0"):
    path = paths.resource("encounters", f"{key}.toml")
    return read_encounter(path.read_text(encoding="utf-8"), path.parent, 1).battle


def campaign(maps, creatures):
    """Return the sample's map that many times, with the creatures shared out. No two have the same sheet."""
    battle = sample()
    models, each_map = battle.map.creatures, creatures // maps

    def creature(number):
        model = models[number % each_map % len(models)]
        full = replace(model.sheet.hp, now=1000 + 500 * number, full=1000 + 500 * number)
        return replace(
            model, id=1000 + number, name=f"{model.kind} {number}", sheet=replace(model.sheet, hp=full)
        )

    copies = (
        replace(
            battle.map,
            name=f"Level {n}",
            creatures=tuple(map(creature, range(n * each_map, (n + 1) * each_map))),
        )
        for n in range(maps)
    )
    return replace(battle, maps=tuple(copies), next_id=1000 + creatures)


def bytes_per_wound(battle, wounds):
    """Return how much the whole file grows, on average, as each creature on the open map loses a point."""
    rules, everyone = rule_set(battle.rules), battle.map.creatures
    with BattleFile.in_memory(Step("Begin", battle)) as file:
        sizes = []
        # The first wound also explores the map, and is not counted.
        for count in range(wounds + 1):
            step = run_unattended(rules, battle, AdjustHealth((everyone[count % len(everyone)].id,), -1))
            file.append(step)
            battle = step.battle
            if count in (0, wounds):
                sizes.append(len(file._database.serialize()))
    return (sizes[1] - sizes[0]) / wounds


def fight_steps(battle):
    """Yield the steps of one fight, a turn at a time."""
    rules, command = rule_set(battle.rules), StartFight()
    while True:
        yield (step := run_unattended(rules, battle, command))
        battle = step.battle
        if (map_state := MapState(rules, battle)).fight is None:
            return
        command = EndTurn() if map_state.slot.pause else TakeTurns((map_state.acting()[0].id,))
