"""Pay for spells, breaths, potions and poisons, and roll to resist them (D9)."""

from collections.abc import Sequence

from battleboard.core.actions import Act
from battleboard.core.creature import HELPLESS, PARTY
from battleboard.core.dice import die
from battleboard.core.rolls import Mod
from battleboard.core.scene import condition_mods
from battleboard.core.sheet_fields import Gauge
from battleboard.plurals import counted
from battleboard.rules.dragon_warriors import harm
from battleboard.rules.dragon_warriors.sheet import Sheet, Spell
from battleboard.rules.dragon_warriors.state import Combatant, RuleScene, State
from battleboard.rules.effects import UseEffect

DEFAULT_POWER = 12
"""This Speed or Magical Attack is used where neither the effect nor the sheet gives one."""
TRAP_SPEED = 14
_TWO_D10 = die(10, 2)


def beats_magical_defence(
    scene: RuleScene, caster: Combatant, target: Combatant, power: int, bonus: Sequence[Mod] = ()
) -> bool:
    """Return whether a direct spell works, which it does on 2d10 <= Magical Attack - Magical Defence (D9)."""
    against = Mod(-target.sheet.scores.magical_defence, "Magical Defence")
    needs = [Mod(power, "Magical Attack"), against, *_saves_against(target), *bonus]
    return bool(scene.check(_TWO_D10, at_most=needs, by=caster, why="Magical Attack"))


def beats_evasion(
    scene: RuleScene, source: Combatant, target: Combatant, speed: int, bonus: Sequence[Mod] = ()
) -> bool:
    """D9: an area effect is dodged on 2d10 + Evasion >= Speed. The helpless cannot evade."""
    evasion = 0 if target.has_any(HELPLESS) else target.sheet.scores.evasion
    needs = [
        Mod(speed, "Speed"),
        Mod(-evasion, "Evasion"),
        Mod(-1, "as a tie dodges"),
        *_saves_against(target),
        *bonus,
    ]
    own = source.id == target.id
    return bool(scene.check(_TWO_D10, at_most=needs, by=source, why="Speed against Evasion", wants_low=own))


def _saves_against(target: Combatant) -> list[Mod]:
    return [Mod(-amount, why) for amount, why in condition_mods(target, "saves")]


class Cast(UseEffect[Sheet, State]):
    def level(self, user: Combatant) -> int:
        return max(1, user.sheet.rank)

    def cost_and_save_text(self, effect: Spell) -> tuple[str, ...]:
        cost = (counted(effect.cost, "Magic Point"),) if effect.cost else ()
        if not effect.harmful:
            return cost
        if effect.poison_strength:
            return (*cost, f"{effect.poison_strength} poison")
        return (
            *cost,
            f"Speed {effect.speed or DEFAULT_POWER}" if effect.is_evaded else "against Magical Defence",
        )

    def affordable(self, user: Combatant, effect: Spell) -> bool:
        return effect.cost <= user.sheet.magic_points.now and super().affordable(user, effect)

    def pay(self, scene: RuleScene, user: Combatant, using: int) -> None:
        points, cost = user.sheet.magic_points, user.sheet.effects[using].cost
        if cost:
            # A solo player reads every sum, and must not learn what an enemy has left.
            if user.side == PARTY or not scene.battle.policy.hides_secrets:
                scene.log_sum("Magic Points", [Mod(points.now, ""), Mod(-cost, "cost")])
            scene.update_sheet(user, magic_points=Gauge(max(0, points.now - cost), points.full))
        super().pay(scene, user, using)

    def resists(self, scene: RuleScene, user: Combatant, target: Combatant, effect: Spell, act: Act) -> bool:
        if effect.poison_strength:
            return harm.resists_poison(scene, target, effect.poison_strength, act.gm_mods)
        if effect.is_evaded:
            return not beats_evasion(scene, user, target, effect.speed or DEFAULT_POWER, act.gm_mods)
        given = (effect.magical_attack, user.sheet.scores.magical_attack, DEFAULT_POWER)
        return not beats_magical_defence(
            scene, user, target, next(n for n in given if n is not None), act.gm_mods
        )


def resists_ability(scene: RuleScene, owner: Combatant, victim: Combatant, save: str) -> bool:
    """Roll against a normal poison, a breath of the usual Speed, or else the owner's Magical Attack (D9)."""
    if save in ("poison", "paralysis"):
        return harm.resists_poison(scene, victim, "normal", [])
    if save == "breath":
        return not beats_evasion(scene, owner, victim, DEFAULT_POWER)
    return not beats_magical_defence(scene, owner, victim, owner.sheet.scores.magical_attack or DEFAULT_POWER)
