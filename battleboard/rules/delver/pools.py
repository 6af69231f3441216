"""H2: everyone who attacks one target rolls together, and only the highest die counts."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from battleboard.core.dice import D12, Dice
from battleboard.core.scene import condition_mods
from battleboard.core.throws import Mod, total
from battleboard.rules.delver.harm import drain, hurt
from battleboard.rules.delver.morale import fears
from battleboard.rules.delver.state import Blow, Board, Fighter, Stage
from battleboard.rules.delver.weapons import pool_of

OFF_BALANCE = "off balance"
"""What a Shenanigan leaves on its victim: the next pool against it is Enhanced."""


class Pool(NamedTuple):
    blows: Sequence[Blow]
    dice: tuple[Dice, ...]
    mods: tuple[Mod, ...]
    """On the highest die: those that all its attackers share, and then the target's Armour."""
    own_mods: Sequence[Sequence[Mod]]
    """For each blow, those that are on its dice alone."""
    opened: bool
    """It spends a Shenanigan's d12."""


def declared(position: Board) -> tuple[Blow, ...]:
    """Those that still stand: an attacker who has been felled since makes none."""
    if position.fight is None:
        return ()
    here, able = position.creatures, position.rules.can_act
    return tuple(
        blow
        for blow in position.fight.state.declared
        if blow.attacker in here and blow.target in here and able(position, here[blow.attacker])
    )


def gather(position: Board, blows: Iterable[Blow]) -> list[Pool]:
    """A pool for each target. Blows aimed at a score make a pool of their own."""
    grouped: dict[tuple[int, str], list[Blow]] = {}
    for blow in blows:
        grouped.setdefault((blow.target, blow.score), []).append(blow)
    pools, met = [], set()
    for (target, _), group in grouped.items():
        pools.append(make_pool(position, group, target not in met and position[target].has(OFF_BALANCE)))
        met.add(target)
    return pools


def make_pool(position: Board, blows: Sequence[Blow], opened: bool = False) -> Pool:
    target = position[blows[0].target]
    shared = blows[0].mods if all(blow.mods == blows[0].mods for blow in blows) else ()
    armour = 0 if all(blow.weapon.ignores_armour for blow in blows) else target.sheet.protection
    # In a mixed pool, a die that ignores Armour gets back what the pool will lose.
    pierce = (Mod(armour, "ignores Armour"),) if armour else ()
    own = [(() if shared else blow.mods) + (pierce if blow.weapon.ignores_armour else ()) for blow in blows]
    thrown = [(index, part) for index, blow in enumerate(blows) for part in pool_of(blow.dice)]
    if opened:
        smallest = min(range(len(thrown)), key=lambda each: thrown[each][1].high)
        index = thrown[smallest][0]
        thrown[smallest : smallest + 1] = [(index, part) for part in _enhanced(position, blows[index])]
    dice = tuple([part.plus(total(own[index])) if own[index] else part for index, part in thrown])
    guards = [Mod(-amount, why) for amount, why in condition_mods(target, "defence")]
    return Pool(blows, dice, (*shared, Mod(-armour, "Armour"), *guards), own, opened)


def _enhanced(position: Board, blow: Blow) -> tuple[Dice, ...]:
    """H15: a d12 replaces the smallest die. Where that one is Impaired, the two cancel (H4)."""
    if blow.edge == "Impaired":
        return pool_of(blow.weapon.dice(position[blow.attacker].sheet.training))
    return (D12,)


def roll_pool(scene: Stage, pool: Pool) -> None:
    """H2: the highest die, less Armour, once, and never less than 0."""
    first = pool.blows[0]
    target = scene[first.target]
    if scene.logged:
        damage = _roll_aloud(scene, pool, target)
    else:
        damage = max(0, scene.highest(pool.dice, by=None, why="damage", mods=pool.mods))
    scene.dealt += damage
    if pool.opened:
        target = scene.remove_condition(target, OFF_BALANCE)
    if scene.fight and target.sheet.fears and any(fears(scene, target, blow) for blow in pool.blows):
        scene.update_state(frightened=tuple(sorted({*scene.fight.state.frightened, target.side})))
    if first.score:
        drain(scene, target, first.score, damage)
    else:
        hurt(scene, target, damage)


def _roll_aloud(scene: Stage, pool: Pool, target: Fighter) -> int:
    attackers = {f"a{index}": scene[blow.attacker] for index, blow in enumerate(pool.blows)}
    why = f"Damage to {target.name} ({_makings(scene, pool)})"
    damage = max(0, scene.highest(pool.dice, by=list(attackers.values()), why=why, mods=pool.mods))
    *others, last = [f"{{{key}}}" for key in attackers]
    if others:
        text = ", ".join(others) + f" and {last} hit {{target}} for {{damage}}"
        unseen = "{target} is hit for {damage}"
    else:
        text, unseen = "{a0} hits {target} for {damage} ({weapon})", "{a0} hits {target} for {damage}"
    parts = {"target": target, "damage": damage, "weapon": pool.blows[0].weapon.name, **attackers}
    scene.tell(text, "hit" if damage else "miss", players=None, unseen=unseen, **parts)
    return damage


def _makings(position: Board, pool: Pool) -> str:
    """Whose die is whose, and why, in the order thrown (C10)."""
    words = []
    for blow, mods in zip(pool.blows, pool.own_mods, strict=True):
        trained = blow.weapon.total_damage is None and blow.dice != blow.weapon.own_dice
        reasons = [
            blow.edge or ("trained" if trained else ""),
            *(f"{amount:+d} {why}" for amount, why in mods),
        ]
        words.append(
            ", ".join([f"{position[blow.attacker].name}'s {blow.weapon.name}", *filter(None, reasons)])
        )
    return "; ".join([*words, "Enhanced by a Shenanigan"] if pool.opened else words)


def roll_declared(scene: Stage, attackers: Sequence[int]) -> None:
    """Roll what these attackers have declared, one pool after another."""
    standing = declared(scene)
    if scene.running_fight.state.declared:
        scene.update_state(declared=tuple(blow for blow in standing if blow.attacker not in attackers))
    for pool in gather(scene, [blow for blow in standing if blow.attacker in attackers]):
        roll_pool(scene, pool)
