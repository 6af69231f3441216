"""Resolve spells, potions, poisons and breaths. Their damage joins the pools as an attack (H13)."""

from msgspec.structs import replace

from battleboard.core.actions import Act
from battleboard.rules.delver.attacks import declare_or_roll, make_blow, roll_now
from battleboard.rules.delver.dice_pools import declared_blows
from battleboard.rules.delver.harm import restore
from battleboard.rules.delver.saves import danger_roll
from battleboard.rules.delver.sheet import Sheet, Spell
from battleboard.rules.delver.state import Combatant, RuleScene, State
from battleboard.rules.delver.weapons import Weapon
from battleboard.rules.effects import Effect, UseEffect


class Cast(UseEffect[Sheet, State]):
    outcomes = ("affected", "resisted", "critical", "scar")

    def level(self, user: Combatant) -> int:
        return max(1, user.sheet.level)

    def cost_and_save_text(self, effect: Spell) -> tuple[str, ...]:
        words = (
            effect.score and f"on {effect.score.upper()}",
            effect.ignores_armour and "ignores Armour",
            effect.save and f"{effect.save.upper()} Danger Roll",
        )
        return tuple(word for word in words if isinstance(word, str) and word)

    def resists(self, scene: RuleScene, user: Combatant, target: Combatant, effect: Spell, act: Act) -> bool:
        if not effect.save:
            return False
        return danger_roll(scene, target, effect.save, f"{effect.save.upper()} Danger Roll", act.gm_mods)

    def apply(self, scene: RuleScene, user: Combatant, effect: Effect, act: Act) -> None:
        assert isinstance(effect, Spell)
        if effect.damage:
            self._strike(scene, user, effect, act)
        elif effect.healing and effect.score:
            amount = scene.roll(effect.at_level(effect.healing, self.level(user)), by=user, why="healing")
            for target in (user.id,) if effect.aim == "self" or not act.on else act.on:
                scene.happened.add("affected")
                restore(scene, scene[target], effect.score, amount)
            super().apply(scene, user, replace(effect, healing=None, aim=effect.aim or "ally"), act)
        else:
            super().apply(scene, user, effect, act)

    def _strike(self, scene: RuleScene, user: Combatant, effect: Spell, act: Act) -> None:
        """Roll damage separately for each target. One who resists takes an Impaired die, or nothing."""
        assert effect.damage is not None
        dice = effect.at_level(effect.damage, self.level(user))
        weapon = Weapon(
            effect.name, None, "", dice, (), bool(effect.size), 0, effect.ignores_armour, effect.score
        )
        weapon = replace(weapon, damage_kind=tuple(sorted(effect.damage_kinds)), is_effect=True)
        # The GM's modifier helps whoever rolls first, which is the target where there is a Danger Roll.
        plain = replace(act, bonus=0) if effect.save else act
        blows, affected = [], []
        for target in self.open_to(scene, effect, [scene[each] for each in act.on]):
            if self.is_stopped_by_resistance(scene, target, effect):
                continue
            if not self.roll_to_resist(scene, user, target, effect, act):
                scene.happened.add("affected")
                affected.append(target.id)
                blows.append(make_blow(scene, user, weapon, target, plain))
                continue
            scene.happened.add("resisted")
            scene.tell("{who} resists", "miss", who=target)
            if effect.halved_by_save:
                blows.append(make_blow(scene, user, weapon, target, replace(plain, chips={"impaired": True})))
        if affected or effect.lights_a_place:
            # As a power, the rest meets no second roll of magic resistance.
            rest = replace(effect, kind="power", damage=None, save="", aim=effect.aim or "foe")
            super().apply(scene, user, rest, replace(act, on=tuple(affected)))
        declare_or_roll(scene, blows)

    def resolve(self, scene: RuleScene, act: Act) -> None:
        super().resolve(scene, act)
        roll_now(
            scene,
            [blow for blow in declared_blows(scene) if blow.attacker in act.by and blow.target in act.on],
        )

    def perform(self, scene: RuleScene, act: Act) -> None:
        super().resolve(scene, act)
        for user in self.users(scene, act):
            scene.spend(user, acted=True)
