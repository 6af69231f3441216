"""Blows and missiles: hitting (D2, D8), then armour and shield (D3)."""

from collections.abc import Collection, Sequence

from battleboard.core.creature import HELPLESS
from battleboard.core.dice import D6, D20
from battleboard.core.scene import condition_mods
from battleboard.core.throws import Check, Mod
from battleboard.rules.dragon_warriors import harm
from battleboard.rules.dragon_warriors.eyes import attack_penalty
from battleboard.rules.dragon_warriors.sheet import Weapon
from battleboard.rules.dragon_warriors.state import Fighter, Stage

HINDRANCES = {
    "medium-range": (Mod(3, "medium range"), "range"),
    "long-range": (Mod(7, "long range"), "range"),
    "small": (Mod(2, "small or crouching"), ""),
    "moving-slowly": (Mod(2, "moving slowly"), "moving"),
    "moving-quickly": (Mod(4, "moving quickly"), "moving"),
    "dim": (Mod(3, "dim light"), ""),
    "light-cover": (Mod(2, "light cover"), "cover"),
    "heavy-cover": (Mod(4, "heavy cover"), "cover"),
}
"""D8, C8: what is added to a missile's d20, each with its group of chips."""


def strike(
    scene: Stage,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    tags: Collection[str],
    mods: Sequence[Mod],
) -> None:
    """D2, D8: d20 no higher than Attack less Defence. A 1 always hits, and a 20 never does."""
    needs = [
        Mod(attacker.sheet.scores.attack, "Attack"),
        *attack_penalty(attacker, "blind" in tags),
        *condition_mods(attacker, "hit"),
        *mods,
    ]
    added = [mod for tag, (mod, _) in HINDRANCES.items() if tag in tags] if weapon.ranges else []
    scene.begin_attack(attacker, target)
    hit = scene.check(D20, at_most=needs, mods=added, sure=1, botch=20, by=attacker, why="to hit")
    if hit:
        scene.happened.add("hit")
    if not hit:
        _report(scene, "{attacker} misses {target}", attacker, target)
    elif not _bypasses(scene, attacker, target, weapon, hit):
        _report(scene, "{attacker} hits {target}, but the armour holds", attacker, target)
    elif _shields(scene, target, weapon):
        _report(scene, "{target} takes a blow from {attacker} on the shield", attacker, target)
    else:
        _wound(scene, attacker, target, weapon)
    scene.end_attack()


def _report(scene: Stage, text: str, attacker: Fighter, target: Fighter) -> None:
    scene.tell(text, "miss", unseen=text, attacker=attacker, target=target)


def _bypasses(scene: Stage, attacker: Fighter, target: Fighter, weapon: Weapon, hit: Check) -> bool:
    """D3: the bypass die must be greater than the Armour Factor. One that cannot fail is not rolled."""
    armour = target.sheet.armour_factor
    if hit.sure or weapon.bypass.low > armour:
        return True
    needs = [Mod(armour, "Armour Factor"), Mod(1, "to beat it")]
    return bool(scene.check(weapon.bypass, at_least=needs, by=attacker, why="armour bypass"))


def _shields(scene: Stage, target: Fighter, weapon: Weapon) -> bool:
    """D3: a shield stops a melee blow on a 1, even after a natural 1."""
    if not target.sheet.shield or weapon.ranges or target.has_any(HELPLESS):
        return False
    return bool(scene.check(D6, at_most=1, by=target, why="shield"))


def _wound(scene: Stage, attacker: Fighter, target: Fighter, weapon: Weapon) -> None:
    mods = condition_mods(attacker, "damage")
    if weapon.damage.groups:
        damage = scene.roll(weapon.damage, mods=mods, by=attacker, why="damage")
    else:
        damage = scene.reckon("damage", [Mod(weapon.damage.bonus, weapon.name), *mods])
    damage = max(0, damage)
    scene.happened.add("wound")
    scene.dealt += damage
    scene.tell(
        "{attacker} wounds {target} for {damage} ({weapon})",
        "hit",
        unseen="{attacker} wounds {target} for {damage}",
        attacker=attacker,
        target=target,
        damage=damage,
        weapon=weapon.name,
    )
    harm.hurt(scene, target, damage)
    harm.envenom(scene, attacker, scene[target], weapon)
