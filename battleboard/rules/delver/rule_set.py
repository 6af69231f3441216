"""The rule set as the engine sees it."""

from collections.abc import Sequence
from typing import Any

from battleboard.core.battle import Slot
from battleboard.core.creature import COMMON_CONDITIONS, PARTY, Condition, Flame
from battleboard.core.dice import D6, ways_highest
from battleboard.core.fields import Gauge
from battleboard.core.ruleset import Allowance, Reaction, RuleSet, StatBlock
from battleboard.core.throws import Mod
from battleboard.rules.delver import harm, meetings, morale, pools, recovery, replacements, rounds
from battleboard.rules.delver.attacks import AimedAttack, Attack, Blast, CountedBlast, RollPools, dice_text
from battleboard.rules.delver.danger import danger_roll
from battleboard.rules.delver.powers import UsePower
from battleboard.rules.delver.scars import OPTIONS, HouseRules
from battleboard.rules.delver.sheet import FIELDS, Board, Delve, Fighter, Fray, Sheet, ready_effects
from battleboard.rules.delver.shenanigans import Shenanigan
from battleboard.rules.delver.weapons import SCALE, SCORES, UNARMED, pool_of
from battleboard.rules.effects import potion_names, restore_uses

_ORDINARY_FIGHTER = (4 + 11 / 3) * 1.3 * 4.5
"""4 HP, 11 STR, Armour 1 and a d8, reckoned as `threat` does."""


class Delver(RuleSet[Sheet, Fray]):
    key = "delver"
    title = "Delver"
    blurb = "No roll to hit. Attackers pool their dice, and only the highest counts."
    scale = SCALE
    round_seconds = harm.ROUND_SECONDS
    sheet_type = Sheet
    state_type = Fray
    fields = FIELDS
    options_type = HouseRules
    options = OPTIONS
    flames = (Flame("torch", 40, 3600), Flame("lantern", 40, 4 * 3600), Flame("candle", 10, 3600))
    conditions = (
        *COMMON_CONDITIONS,
        *("grappled", "disarmed", "vulnerable", pools.OFF_BALANCE, "ready", "lame", "deprived"),
        *("injured", "dying", "rested", "close to death", "catatonic"),
    )
    openings = (rounds.ENEMY_FIRST, rounds.PARTY_SNEAKS, rounds.ENEMY_SNEAKS)
    actions = (
        *(Attack(), Blast(), UsePower(), recovery.Tend(), RollPools()),
        *(Shenanigan(), CountedBlast(), AimedAttack()),
        *(meetings.DangerRoll(), meetings.SneakAttack(), meetings.MakeContact()),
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
        return f"{dice_text(blows[0].dice)} → {whom}"

    def declared(self, position: Board) -> Sequence[tuple[int, int]]:
        return [(blow.attacker, blow.target) for blow in pools.declared(position)]

    def read_stat_blocks(self, text: str) -> list[StatBlock]:
        from battleboard.rules.delver.stat_blocks import read_stat_blocks  # Slow, and seldom wanted.

        return read_stat_blocks(text)

    # Harm

    def hurt(self, scene: Delve, creature: Fighter, amount: int) -> None:
        harm.hurt(scene, scene[creature], amount)

    def heal(self, scene: Delve, creature: Fighter, amount: int) -> None:
        harm.restore(scene, scene[creature], "hp", amount)

    def edited(self, scene: Delve, before: Fighter) -> None:
        harm.follow_scores(scene, before)

    def time_passes(self, scene: Delve, seconds: int) -> None:
        """Uses a day come back with each new day."""
        now = scene.battle.clock
        if now // recovery.DAY > (now - seconds) // recovery.DAY:
            for creature in list(scene.creatures.values()):
                restore_uses(scene, creature)

    def condition_ends(self, scene: Delve, creature: Fighter, ended: Condition) -> None:
        if ended.name == "dying":
            replacements.hour_runs_out(scene, creature)
        elif not creature.has("dead"):
            super().condition_ends(scene, creature, ended)

    # Turns

    def allowance(self, position: Board, creature: Fighter) -> Allowance:
        return rounds.allowance(position, creature)

    def can_act(self, position: Board, creature: Fighter) -> bool:
        if not creature.conditions:
            return True
        return super().can_act(position, creature) and not (position.fight and creature.has("surprised"))

    def fight_begins(self, scene: Delve, opening: str) -> None:
        rounds.fight_begins(scene, opening)

    def plan_round(self, scene: Delve) -> Sequence[Slot]:
        return rounds.plan_round(scene)

    def slot_begins(self, scene: Delve, slot: Slot) -> None:
        rounds.slot_begins(scene, slot)

    def slot_ends(self, scene: Delve, slot: Slot) -> None:
        pools.roll_declared(scene, slot.actors)

    def round_ends(self, scene: Delve) -> None:
        rounds.round_ends(scene)

    def fight_ends(self, scene: Delve) -> None:
        rounds.fight_ends(scene)

    def joins(self, scene: Delve, creature: Fighter) -> None:
        rounds.joins(scene, creature)

    def settle(self, scene: Delve) -> None:
        morale.raise_breaking_points(scene)

    # A solo run

    short_rest_heals = True

    def advance(self, scene: Delve, creature: Fighter) -> None:
        """X5: a level brings d6 HP."""
        level, hp = scene[creature].sheet.level, scene[creature].sheet.hp
        gain = scene.roll(D6, by=creature, why="HP")
        scene.update_sheet(creature, level=level + 1, hp=Gauge(hp.now + gain, hp.full + gain))
        scene.tell(
            "{who} reaches level {level}, and gains {gain} HP", who=creature, level=level + 1, gain=gain
        )

    def camp(self, scene: Delve, creatures: Sequence[Fighter]) -> None:
        """X5: the safe camp between levels counts as a Full Rest."""
        recovery.tend_all(scene, creatures)
        for creature in creatures:
            recovery.full_rest(scene, scene[creature])

    def short_rest(self, scene: Delve, creatures: Sequence[Fighter]) -> None:
        recovery.tend_all(scene, creatures)
        for creature in creatures:
            recovery.short_rest(scene, scene[creature])

    def resists_trap(self, scene: Delve, creature: Fighter) -> bool:
        return danger_roll(scene, creature, "dex", "DEX Danger Roll")

    def reaction(self, scene: Delve, hero: Fighter, creature: Fighter, gift: bool) -> Reaction:
        """H17. With no GM to play it, one that is not hostile is won over unless its own WIL holds."""
        if not meetings.is_favourable(scene, hero, creature, [Mod(2, "gift")] if gift else []):
            return "attack"
        stays_wary = not creature.sheet.disposition and danger_roll(scene, creature, "wil", "Staying wary")
        return "wary" if stays_wary else "friendly"

    def surprise_opening(self, position: Board) -> str:
        """H16: a side that sees the other, and is not itself seen, makes a sneak attack."""
        pairs = [(hero, foe) for hero in position.side(PARTY) for foe in position.foes_of(hero)]
        party_sees = any(position.sees(hero, foe) for hero, foe in pairs)
        if party_sees == any(position.sees(foe, hero) for hero, foe in pairs):
            return ""
        return (rounds.PARTY_SNEAKS if party_sees else rounds.ENEMY_SNEAKS).key

    def is_thief(self, creature: Fighter) -> bool:
        return creature.sheet.thief

    def threat(self, creature: Fighter) -> float:
        """From what it can take and what it deals, flattened because pools blunt the strong."""
        sheet = creature.sheet
        spreads = [
            ways_highest(pool_of(weapon.dice(sheet.training))) for weapon in sheet.attacks or (UNARMED,)
        ]
        deals = max(sum(face * ways for face, ways in each.items()) / sum(each.values()) for each in spreads)
        takes = (sheet.hp.full + sheet.strength.full / 3) * 1.3 ** min(sheet.protection, 6)
        size = 3 if sheet.detachment else 1.5 if any(weapon.blast for weapon in sheet.attacks) else 1
        return float((max(deals, 1) * max(takes, 1) * size / _ORDINARY_FIGHTER) ** 0.7)

    def potions(self) -> list[str]:
        return potion_names(ready_effects())
