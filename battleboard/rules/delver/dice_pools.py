"""Pool the dice of everyone who attacks one target, so that only the highest die counts (H2)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from battleboard.core import ability_triggers, defences, events
from battleboard.core.dice import D12, Dice
from battleboard.core.illusions import strikes_an_image
from battleboard.core.rolls import Mod, total
from battleboard.core.scene import condition_mods
from battleboard.rules.delver.harm import damage_score, hurt
from battleboard.rules.delver.morale import fears
from battleboard.rules.delver.state import Blow, Combatant, RuleMapState, RuleScene
from battleboard.rules.delver.weapons import separate_dice

OFF_BALANCE = "off balance"
"""A Shenanigan leaves this condition on its victim, and the next pool against it is Enhanced."""


class DicePool(NamedTuple):
    blows: Sequence[Blow]
    dice: tuple[Dice, ...]
    mods: tuple[Mod, ...]
    """These apply to the highest die: the modifiers that all attackers share, then the target's Armour."""
    own_mods: Sequence[Sequence[Mod]]
    """For each blow, these modifiers apply to its own dice alone."""
    off_balance: bool
    """The target is off balance from a Shenanigan, so the pool gets a d12 and ends that condition."""
    owners: Sequence[Blow]
    """This is the blow to which each of the dice belongs."""


def declared_blows(map_state: RuleMapState) -> tuple[Blow, ...]:
    """Return the declared blows, leaving out those whose attacker can no longer act."""
    if map_state.fight is None:
        return ()
    here, able = map_state.creatures, map_state.rules.can_act
    return tuple(
        blow
        for blow in map_state.fight.state.declared
        if blow.attacker in here and blow.target in here and able(map_state, here[blow.attacker])
    )


def group_into_pools(map_state: RuleMapState, blows: Iterable[Blow]) -> list[DicePool]:
    """Return a pool for each target. Blows aimed at a score, or that cannot hurt it, are pooled apart."""
    grouped: dict[tuple[int, str, bool], list[Blow]] = {}
    for blow in blows:
        victim = map_state.creatures[blow.target]
        is_futile = bool(victim.abilities) and defences.cannot_hurt(victim, blow.weapon.kinds)
        grouped.setdefault((blow.target, blow.score, is_futile), []).append(blow)
    pools, met = [], set()
    for (target, *_), group in grouped.items():
        pools.append(make_pool(map_state, group, target not in met and map_state[target].has(OFF_BALANCE)))
        met.add(target)
    return pools


def make_pool(map_state: RuleMapState, blows: Sequence[Blow], off_balance: bool = False) -> DicePool:
    target = map_state[blows[0].target]
    shared = blows[0].mods if all(blow.mods == blows[0].mods for blow in blows) else ()
    armour = 0 if all(blow.weapon.ignores_armour for blow in blows) else target.sheet.protection
    # In a mixed pool, a die that ignores Armour gets back what the pool will lose.
    pierce = (Mod(armour, "ignores Armour"),) if armour else ()
    own = [(() if shared else blow.mods) + (pierce if blow.weapon.ignores_armour else ()) for blow in blows]
    thrown = [(index, part) for index, blow in enumerate(blows) for part in separate_dice(blow.dice)]
    if off_balance:
        smallest = min(range(len(thrown)), key=lambda each: thrown[each][1].high)
        index = thrown[smallest][0]
        thrown[smallest : smallest + 1] = [(index, part) for part in _enhanced_dice(map_state, blows[index])]
    dice = tuple([part.plus(total(own[index])) if own[index] else part for index, part in thrown])
    guards = [Mod(-amount, why) for amount, why in condition_mods(target, "defence")]
    owners = [blows[index] for index, _ in thrown]
    return DicePool(blows, dice, (*shared, Mod(-armour, "Armour"), *guards), own, off_balance, owners)


def _enhanced_dice(map_state: RuleMapState, blow: Blow) -> tuple[Dice, ...]:
    """Return the d12 that replaces the smallest die, or the weapon's dice if that die was Impaired (H4,
    H15).
    """
    if blow.edge == "Impaired":
        return separate_dice(blow.weapon.dice(map_state[blow.attacker].sheet.training))
    return (D12,)


def roll_pool(scene: RuleScene, pool: DicePool) -> None:
    """Roll a pool, and deal its highest die less Armour, to a minimum of 0 (H2)."""
    first = pool.blows[0]
    target = scene[first.target]
    if (
        target.conditions
        and not first.weapon.blast
        and strikes_an_image(scene, scene[first.attacker], target)
    ):
        return
    if scene.logged:
        damage = _roll_and_log(scene, pool, target)
    else:
        damage = _past_abilities(
            scene, pool, target, scene.highest(pool.dice, by=None, why="damage", mods=pool.mods)
        )
    scene.dealt += damage
    if pool.off_balance:
        target = scene.remove_condition(target, OFF_BALANCE)
    if scene.fight and target.sheet.fears and any(fears(scene, target, blow) for blow in pool.blows):
        scene.update_state(frightened=tuple(sorted({*scene.fight.state.frightened, target.side})))
    if first.score:
        damage_score(scene, target, first.score, damage)
    else:
        hurt(scene, target, damage)
    if damage:
        _fire_abilities(scene, pool, target)


def _past_abilities(scene: RuleScene, pool: DicePool, target: Combatant, rolled: int) -> int:
    if target.abilities or target.conditions:
        rolled = defences.damage_taken(scene, target, rolled, *(blow.weapon.kinds for blow in pool.blows))
    return max(0, rolled)


def _fire_abilities(scene: RuleScene, pool: DicePool, target: Combatant) -> None:
    """Fire the abilities of each kind of attacker once, since a pool makes only one wound (C14)."""
    fired = []
    for blow in pool.blows:
        attacker, weapon = scene.creatures[blow.attacker], blow.weapon
        if attacker.abilities and not weapon.is_effect and attacker.abilities not in fired:
            fired.append(attacker.abilities)
            ability_triggers.after_hit(scene, attacker, target, weapon.name, bool(weapon.ranges))
    if target.abilities:
        ability_triggers.after_hurt(scene, target, [scene[blow.attacker] for blow in pool.blows])


def _roll_and_log(scene: RuleScene, pool: DicePool, target: Combatant) -> int:
    attackers = {f"a{index}": scene[blow.attacker] for index, blow in enumerate(pool.blows)}
    why = f"Damage to {target.name} ({_describe_pool(scene, pool)})"
    rollers = [scene[blow.attacker] for blow in pool.owners]
    damage = _past_abilities(
        scene, pool, target, scene.highest(pool.dice, by=rollers, why=why, mods=pool.mods)
    )
    dice = tuple(events.PoolDie(b.attacker, b.weapon.name, bool(b.weapon.ranges)) for b in pool.owners)
    scene.emit(events.Pooled, target.id, dice, damage, scene.last_roll)
    *others, last = [f"{{{key}}}" for key in attackers]
    if others:
        text = ", ".join(others) + f" and {last} hit {{target}} for {{damage}}"
        unseen = "{target} is hit for {damage}"
    else:
        text, unseen = "{a0} hits {target} for {damage} ({weapon})", "{a0} hits {target} for {damage}"
    parts = {"target": target, "damage": damage, "weapon": pool.blows[0].weapon.name, **attackers}
    scene.tell(text, "hit" if damage else "miss", players=None, unseen=unseen, **parts)
    defences.tell_if_unharmed(scene, target, damage, *(blow.weapon.kinds for blow in pool.blows))
    return damage


def _describe_pool(map_state: RuleMapState, pool: DicePool) -> str:
    """Describe whose each die is and what modifies it, in the order rolled (C10)."""
    words = []
    for blow, mods in zip(pool.blows, pool.own_mods, strict=True):
        trained = blow.weapon.total_damage is None and blow.dice != blow.weapon.own_dice
        reasons = [
            blow.edge or ("trained" if trained else ""),
            *(f"{amount:+d} {why}" for amount, why in mods),
        ]
        words.append(
            ", ".join([f"{map_state[blow.attacker].name}'s {blow.weapon.name}", *filter(None, reasons)])
        )
    return "; ".join([*words, "Enhanced by a Shenanigan"] if pool.off_balance else words)


def roll_declared(scene: RuleScene, attackers: Sequence[int]) -> None:
    """Roll the blows that these attackers have declared, one pool after another."""
    standing = declared_blows(scene)
    if scene.running_fight.state.declared:
        scene.update_state(declared=tuple(blow for blow in standing if blow.attacker not in attackers))
    for pool in group_into_pools(scene, [blow for blow in standing if blow.attacker in attackers]):
        roll_pool(scene, pool)
