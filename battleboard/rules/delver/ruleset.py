"""The rule set as the engine sees it. Each rule is in the module named for it."""

from collections.abc import Sequence
from typing import Any

from battleboard.core.battle import Slot
from battleboard.core.clock import DAY
from battleboard.core.creature import COMMON_CONDITIONS, UNABLE, Condition, Flame
from battleboard.core.fields import Gauge
from battleboard.core.ruleset import Allowance, RuleSet, StatBlock
from battleboard.core.run import Mood
from battleboard.rules.delver import (
    career,
    harm,
    morale,
    pools,
    reactions,
    recovery,
    replacements,
    rounds,
    saves,
    surprise,
)
from battleboard.rules.delver.attacks import AimedAttack, Attack, Blast, CountedBlast, RollPools
from battleboard.rules.delver.form import FIELDS
from battleboard.rules.delver.magic import Cast
from battleboard.rules.delver.options import OPTIONS, HouseRules
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.shenanigans import Shenanigan
from battleboard.rules.delver.state import Board, Fighter, Stage, State
from battleboard.rules.delver.weapons import SCALE, SCORES
from battleboard.rules.effects import restore_uses

_UNABLE_AT_PEACE = UNABLE - {"surprised"}


class Delver(RuleSet[Sheet, State]):
    key = "delver"
    title = "Delver"
    blurb = "No roll to hit. Attackers pool their dice, and only the highest counts."
    scale = SCALE
    round_seconds = harm.ROUND_SECONDS
    sheet_type = Sheet
    state_type = State
    fields = FIELDS
    options_type = HouseRules
    options = OPTIONS
    flames = (Flame("torch", 40, 3600), Flame("lantern", 40, 4 * 3600), Flame("candle", 10, 3600))
    conditions = (
        *COMMON_CONDITIONS,
        *("grappled", "disarmed", "vulnerable", pools.OFF_BALANCE, "ready", "lame", "deprived"),
        *("injured", "dying", "rested", "close to death", "catatonic"),
    )
    openings = surprise.OPENINGS
    actions = (
        *(Attack(), Blast(), Cast(), recovery.Tend(), RollPools()),
        *(Shenanigan(), CountedBlast(), AimedAttack()),
        *(saves.DangerRoll(), surprise.SneakAttack(), reactions.MakeContact()),
        *(morale.Morale(), morale.Escape(), recovery.Rest(), recovery.WaiveScar(), replacements.Replace()),
    )

    # The sheet

    def from_tables(self, sheet: Sheet) -> dict[str, Any]:
        return {"armour": sheet.protection} if sheet.armour is None else {}

    def health(self, creature: Fighter) -> Gauge:
        return creature.sheet.hp

    def headline(self, creature: Fighter) -> str:
        gauges = {score.upper(): creature.sheet.gauge(score) for score in SCORES}
        scores = [f"{name} {g.now}" + (f"/{g.full}" if g.now != g.full else "") for name, g in gauges.items()]
        return "  ".join([f"Armour {creature.sheet.protection}", *scores])

    def status(self, position: Board, creature: Fighter) -> str:
        blows = [blow for blow in pools.declared(position) if blow.attacker == creature.id]
        if not blows:
            return ""
        whom = position[blows[0].target].name if len(blows) == 1 else f"{len(blows)} targets"
        return f"{blows[0].dice.spoken} → {whom}"

    def declared(self, position: Board) -> Sequence[tuple[int, int]]:
        return [(blow.attacker, blow.target) for blow in pools.declared(position)]

    def read_stat_blocks(self, text: str) -> list[StatBlock]:
        from battleboard.rules.delver.stat_blocks import read_stat_blocks  # Slow, and seldom wanted.

        return read_stat_blocks(text)

    # Harm

    def hurt(self, scene: Stage, creature: Fighter, amount: int) -> None:
        harm.hurt(scene, scene[creature], amount)

    def heal(self, scene: Stage, creature: Fighter, amount: int) -> None:
        harm.restore(scene, scene[creature], "hp", amount)

    def edited(self, scene: Stage, before: Fighter) -> None:
        harm.follow_scores(scene, before)

    def time_passes(self, scene: Stage, seconds: int) -> None:
        """Uses a day come back with each new day."""
        now = scene.battle.clock
        if now // DAY > (now - seconds) // DAY:
            for creature in list(scene.creatures.values()):
                restore_uses(scene, creature)

    def condition_ends(self, scene: Stage, creature: Fighter, ended: Condition) -> None:
        if ended.name == "dying":
            replacements.hour_runs_out(scene, creature)
        elif not creature.has("dead"):
            super().condition_ends(scene, creature, ended)

    # Turns

    def allowance(self, position: Board, creature: Fighter) -> Allowance:
        return rounds.allowance(position, creature)

    def can_act(self, position: Board, creature: Fighter) -> bool:
        """H16: surprise costs a round, and there are none outside a fight."""
        return not (creature.conditions and creature.has_any(UNABLE if position.fight else _UNABLE_AT_PEACE))

    def fight_begins(self, scene: Stage, opening: str) -> None:
        rounds.fight_begins(scene, opening)

    def plan_round(self, scene: Stage) -> Sequence[Slot]:
        return rounds.plan_round(scene)

    def slot_begins(self, scene: Stage, slot: Slot) -> None:
        rounds.slot_begins(scene, slot)

    def slot_ends(self, scene: Stage, slot: Slot) -> None:
        pools.roll_declared(scene, slot.actors)

    def round_ends(self, scene: Stage) -> None:
        rounds.round_ends(scene)

    def fight_ends(self, scene: Stage) -> None:
        rounds.fight_ends(scene)

    def joins(self, scene: Stage, creature: Fighter) -> None:
        rounds.joins(scene, creature)

    def settle(self, scene: Stage) -> None:
        morale.raise_breaking_points(scene)

    # A solo run

    short_rest_heals = True

    def advance(self, scene: Stage, creature: Fighter) -> None:
        career.advance(scene, creature)

    def camp(self, scene: Stage, creatures: Sequence[Fighter]) -> None:
        """X5: the safe camp between levels counts as a Full Rest."""
        recovery.tend_all(scene, creatures)
        for creature in creatures:
            recovery.full_rest(scene, scene[creature])

    def short_rest(self, scene: Stage, creatures: Sequence[Fighter]) -> None:
        recovery.tend_all(scene, creatures)
        for creature in creatures:
            recovery.short_rest(scene, scene[creature])

    def resists_trap(self, scene: Stage, creature: Fighter) -> bool:
        return saves.danger_roll(scene, creature, "dex", "DEX Danger Roll")

    def shakes_off_pursuit(self, scene: Stage, creature: Fighter) -> bool:
        return morale.gets_away(scene, creature)

    def reaction(self, scene: Stage, hero: Fighter, creature: Fighter, gift: bool) -> Mood:
        return reactions.reaction(scene, hero, creature, gift)

    def surprise_opening(self, position: Board) -> str:
        return surprise.chance_opening(position)

    def is_thief(self, creature: Fighter) -> bool:
        return creature.sheet.thief

    def threat(self, creature: Fighter) -> float:
        return career.threat(creature)
