"""The rule set as the engine sees it. Each rule is in the module named for it."""

from collections.abc import Callable, Sequence
from typing import Any

from battleboard.core.actions import Offer
from battleboard.core.battle import Slot
from battleboard.core.creature import COMMON_CONDITIONS, Condition, Flame
from battleboard.core.fields import Gauge
from battleboard.core.lengths import Scale
from battleboard.core.ruleset import Allowance, RuleSet, StatBlock
from battleboard.rules.dragon_warriors import (
    career,
    form,
    harm,
    horrors,
    magic,
    morale,
    recovery,
    rounds,
    running,
    saves,
    surprise,
)
from battleboard.rules.dragon_warriors.attacks import Attack
from battleboard.rules.dragon_warriors.options import OPTIONS, HouseRules
from battleboard.rules.dragon_warriors.sheet import Sheet
from battleboard.rules.dragon_warriors.state import Board, Fighter, Stage, State
from battleboard.rules.dragon_warriors.tables import KEY, PROFESSIONS
from battleboard.rules.surprise import end_surprise
from battleboard.space.movement import Route


class DragonWarriors(RuleSet[Sheet, State]):
    key = KEY
    title = "Dragon Warriors"
    blurb = "Attack against Defence. Split your guard, avert your eyes, and try not to run."
    scale = Scale("m", 1.25)
    round_seconds = 6
    sheet_type = Sheet
    state_type = State
    fields = form.FIELDS
    options_type = HouseRules
    options = OPTIONS
    openings = surprise.OPENINGS
    conditions = (*COMMON_CONDITIONS, "unconscious", "cornered")
    flames = (Flame("torch", 15, 3600), Flame("lantern", 15, 4 * 3600))
    actions = (
        Attack(),
        magic.Cast(),
        running.Run(),
        running.Retreat(),
        horrors.Avert(),
        horrors.Morale(),
        horrors.Fright(),
        horrors.Gaze(),
        saves.ResistPoison(),
        saves.Evade(),
        recovery.Rest(),
        career.Advance(),
    )

    # The sheet

    def complete(self, values: dict[str, Any]) -> dict[str, Any]:
        if (profession := PROFESSIONS.get(values.get("profession", ""))) is None:
            return values
        rank = values.get("rank", 1)
        points = profession.magic_points * rank
        return {
            "hp": profession.health.plus(profession.steps(rank)),
            "magic_points": Gauge(points, points),
        } | values

    def from_tables(self, sheet: Sheet) -> dict[str, Any]:
        filled = {**sheet.scores._asdict(), "armour": sheet.armour_factor}
        return {
            key: value for key, value in filled.items() if getattr(sheet, key) is None and value is not None
        }

    def health(self, creature: Fighter) -> Gauge:
        return creature.sheet.hp

    def headline(self, creature: Fighter) -> str:
        sheet, points = creature.sheet, creature.sheet.magic_points
        text = f"Attack {sheet.scores.attack}  Defence {sheet.scores.defence}  AF {sheet.armour_factor}"
        return text + " + shield" * sheet.shield + f"  MP {points.now}/{points.full}" * bool(points.full)

    def status(self, position: Board, creature: Fighter) -> str:
        words = []
        if (flight := creature.condition("fleeing")) and flight.rounds:
            words.append(f"flees {flight.rounds} more")
        if creature.sheet.avert:
            words.append(f"averts {10 * creature.sheet.avert}%")
        guard = position.fight.state.guards.get(creature.id) if position.fight else None
        if guard and len(guard.shares) > 1:
            words.append(f"Defence {'/'.join(map(str, guard.shares.values()))}")
        return ", ".join(words)

    def read_stat_blocks(self, text: str) -> list[StatBlock]:
        from battleboard.rules.dragon_warriors.stat_blocks import read_stat_blocks  # Slow, and seldom wanted.

        return read_stat_blocks(text, self.scale)

    # Harm

    def hurt(self, scene: Stage, creature: Fighter, amount: int) -> None:
        harm.hurt(scene, creature, amount)

    def heal(self, scene: Stage, creature: Fighter, amount: int) -> None:
        harm.heal(scene, creature, amount)

    def edited(self, scene: Stage, before: Fighter) -> None:
        harm.match_health(scene, before)

    def condition_ends(self, scene: Stage, creature: Fighter, ended: Condition) -> None:
        if ended.name == "unconscious" and creature.sheet.hp.now <= 0:
            harm.stir(scene, creature, ended)
        elif ended.name == "fleeing":
            morale.flight_ends(scene, creature)
        elif not creature.has("dead"):
            super().condition_ends(scene, creature, ended)

    # Movement and turns

    def allowance(self, position: Board, creature: Fighter) -> Allowance:
        return running.allowance(position, creature)

    def before_move(self, scene: Stage, creature: Fighter, route: Route) -> None:
        running.leave_melee(scene, creature, route)

    def after_move(self, scene: Stage, creature: Fighter, route: Route) -> None:
        horrors.first_sights(scene)
        if creature.sheet.gaze and scene.is_acting(creature):
            horrors.turn_gaze(scene, scene[creature], route.squares[1:-1])

    def before_act(self, scene: Stage, creature: Fighter) -> None:
        if creature.sheet.gaze or creature.sheet.fright or creature.sheet.hideous:
            horrors.first_sights(scene)
            horrors.turn_gaze(scene, scene[creature])

    def is_flight(self, position: Board, creature: Fighter, route: Route) -> bool:
        return running.is_full_flight(position, creature, route)

    def fight_begins(self, scene: Stage, opening: str) -> None:
        surprise.open_fight(scene, opening)

    def plan_round(self, scene: Stage) -> Sequence[Slot]:
        return rounds.plan_round(scene)

    def slot_begins(self, scene: Stage, slot: Slot) -> None:
        self._gaze(scene)

    def _gaze(self, scene: Stage) -> None:
        if (slot := scene.slot) and slot.begun:
            for actor in slot.actors:
                if scene[actor].sheet.gaze and actor not in slot.done:
                    horrors.turn_gaze(scene, scene[actor])

    def slot_ends(self, scene: Stage, slot: Slot) -> None:
        for creature in (scene[actor] for actor in slot.done if actor in scene.creatures):
            if creature.has("fleeing") and not scene.spent(creature).moved:
                running.corner(scene, creature)

    def settle(self, scene: Stage) -> None:
        horrors.first_sights(scene)
        self._gaze(scene)
        if scene.battle.solo:
            morale.count_losses(scene)

    def precaution(
        self, position: Board, creature: Fighter, foes: Callable[[], Sequence[Fighter]]
    ) -> Offer | None:
        return horrors.Avert.wisest(creature, foes())

    def round_ends(self, scene: Stage) -> None:
        end_surprise(scene)

    def fight_ends(self, scene: Stage) -> None:
        end_surprise(scene)
        for creature in scene.members():
            if creature.sheet.avert:
                scene.tell("{who} looks up again", "quiet", who=scene.update_sheet(creature, avert=0))

    # A solo run

    def advance(self, scene: Stage, creature: Fighter) -> None:
        career.advance(scene, creature)

    def camp(self, scene: Stage, creatures: Sequence[Fighter]) -> None:
        recovery.camp(scene, creatures)

    def resists_trap(self, scene: Stage, creature: Fighter) -> bool:
        """X3, D9: a trap is evaded as an area effect is."""
        return not magic.catches(scene, creature, creature, magic.TRAP_SPEED)

    def surprise_opening(self, position: Board) -> str:
        return "surprise-both"

    def is_thief(self, creature: Fighter) -> bool:
        return creature.sheet.profession == "assassin"

    def threat(self, creature: Fighter) -> float:
        return career.threat(creature)
