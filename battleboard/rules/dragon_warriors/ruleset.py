"""The rules of this package, as the engine asks for them."""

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
    order,
    running,
    trials,
)
from battleboard.rules.dragon_warriors.blows import Attack
from battleboard.rules.dragon_warriors.sheet import Sheet, Warrior
from battleboard.rules.dragon_warriors.state import Position, Scene, State
from battleboard.rules.dragon_warriors.tables import KEY, PROFESSIONS
from battleboard.rules.effects import potion_names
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
    options_type = form.Options
    options = form.OPTIONS
    openings = order.OPENINGS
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
        trials.ResistPoison(),
        trials.Evade(),
        career.Rest(),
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

    def health(self, creature: Warrior) -> Gauge:
        return creature.sheet.hp

    def headline(self, creature: Warrior) -> str:
        sheet, points = creature.sheet, creature.sheet.magic_points
        text = f"Attack {sheet.scores.attack}  Defence {sheet.scores.defence}  AF {sheet.armour_factor}"
        return text + " + shield" * sheet.shield + f"  MP {points.now}/{points.full}" * bool(points.full)

    def status(self, position: Position, creature: Warrior) -> str:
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

    def hurt(self, scene: Scene, creature: Warrior, amount: int) -> None:
        harm.hurt(scene, creature, amount)

    def heal(self, scene: Scene, creature: Warrior, amount: int) -> None:
        harm.heal(scene, creature, amount)

    def edited(self, scene: Scene, before: Warrior) -> None:
        harm.match_health(scene, before)

    def condition_ends(self, scene: Scene, creature: Warrior, ended: Condition) -> None:
        if ended.name == "unconscious" and creature.sheet.hp.now <= 0:
            harm.stir(scene, creature, ended)
        elif ended.name == "fleeing":
            morale.flight_ends(scene, creature)
        elif not creature.has("dead"):
            super().condition_ends(scene, creature, ended)

    # Movement and turns

    def allowance(self, position: Position, creature: Warrior) -> Allowance:
        return running.allowance(position, creature)

    def before_move(self, scene: Scene, creature: Warrior, route: Route) -> None:
        running.leave_melee(scene, creature, route)

    def fight_begins(self, scene: Scene, opening: str) -> None:
        order.open_fight(scene, opening)

    def plan_round(self, scene: Scene) -> Sequence[Slot]:
        return order.plan_round(scene)

    def can_act(self, position: Position, creature: Warrior) -> bool:
        """D12: the surprised only defend."""
        return not creature.conditions or (
            super().can_act(position, creature) and not creature.has("surprised")
        )

    def slot_begins(self, scene: Scene, slot: Slot) -> None:
        for actor in slot.actors:
            if scene[actor].sheet.gaze:
                horrors.turn_gaze(scene, scene[actor])

    def slot_ends(self, scene: Scene, slot: Slot) -> None:
        for creature in (scene[actor] for actor in slot.done if actor in scene.creatures):
            if creature.has("fleeing") and not scene.spent(creature).moved:
                running.corner(scene, creature)

    def settle(self, scene: Scene) -> None:
        horrors.first_sights(scene)
        if scene.battle.solo:
            morale.count_losses(scene)

    def precaution(
        self, position: Position, creature: Warrior, foes: Callable[[], Sequence[Warrior]]
    ) -> Offer | None:
        return horrors.Avert.wisest(creature, foes())

    def round_ends(self, scene: Scene) -> None:
        order.end_surprise(scene)

    def fight_ends(self, scene: Scene) -> None:
        order.end_surprise(scene)
        for creature in scene.members():
            if creature.sheet.avert:
                scene.tell("{who} looks up again", "quiet", who=scene.update_sheet(creature, avert=0))

    # A solo run

    def advance(self, scene: Scene, creature: Warrior) -> None:
        career.advance(scene, creature)

    def camp(self, scene: Scene, creatures: Sequence[Warrior]) -> None:
        career.camp(scene, creatures)

    def resists_trap(self, scene: Scene, creature: Warrior) -> bool:
        """X3, D9: a trap is evaded as an area effect is."""
        return not magic.catches(scene, creature, creature, magic.TRAP_SPEED)

    def surprise_opening(self, position: Position) -> str:
        return "surprise-both"

    def is_thief(self, creature: Warrior) -> bool:
        return creature.sheet.profession == "assassin"

    def threat(self, creature: Warrior) -> float:
        return career.threat(creature)

    def potions(self) -> list[str]:
        return potion_names(form.ready_effects())
