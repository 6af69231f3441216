"""Roll a blow or a missile: to hit (D2, D8), then against armour and shield (D3), then damage."""

from collections.abc import Collection, Sequence

from battleboard.core import ability_triggers, defences, events
from battleboard.core.creature import HELPLESS
from battleboard.core.dice import D6, D20
from battleboard.core.illusions import strikes_an_image
from battleboard.core.rolls import CheckResult, Mod
from battleboard.core.scene import condition_mods
from battleboard.player_events import BlowOutcome
from battleboard.rules.dragon_warriors import harm
from battleboard.rules.dragon_warriors.sheet import Weapon
from battleboard.rules.dragon_warriors.sight_penalties import attack_penalty
from battleboard.rules.dragon_warriors.state import Combatant, RuleScene

MISSILE_PENALTIES = {
    "medium-range": (Mod(3, "medium range"), "range"),
    "long-range": (Mod(7, "long range"), "range"),
    "small": (Mod(2, "small or crouching"), ""),
    "moving-slowly": (Mod(2, "moving slowly"), "moving"),
    "moving-quickly": (Mod(4, "moving quickly"), "moving"),
    "dim": (Mod(3, "dim light"), ""),
    "light-cover": (Mod(2, "light cover"), "cover"),
    "heavy-cover": (Mod(4, "heavy cover"), "cover"),
}
"""Each tag has what it adds to a missile's d20, and its group of chips (D8, C8)."""
_NO_DAMAGE_TEXTS = {
    "miss": "{attacker} misses {target}",
    "armour": "{attacker} hits {target}, but the armour holds",
    "shield": "{target} takes a blow from {attacker} on the shield",
}


def strike(
    scene: RuleScene,
    attacker: Combatant,
    target: Combatant,
    weapon: Weapon,
    tags: Collection[str],
    mods: Sequence[Mod],
) -> None:
    """Make one attack, which hits on d20 <= Attack - Defence. A 1 always hits, and a 20 never does (D2,
    D8).
    """
    if target.conditions and strikes_an_image(scene, attacker, target):
        scene.emit(events.Struck, attacker.id, target.id, weapon.name, bool(weapon.ranges), "miss")
        return
    needs = [
        Mod(attacker.sheet.scores.attack, "Attack"),
        *attack_penalty(attacker, "blind" in tags),
        *condition_mods(attacker, "hit"),
        *mods,
    ]
    if attacker.abilities:
        needs += defences.daylight_mods(scene, attacker)
    added = [mod for tag, (mod, _) in MISSILE_PENALTIES.items() if tag in tags] if weapon.ranges else []
    scene.begin_attack(attacker, target)
    hit = scene.check(D20, at_most=needs, mods=added, auto_pass=1, auto_fail=20, by=attacker, why="to hit")
    to_hit = scene.last_roll if scene.logged else None
    if hit:
        scene.happened.add("hit")
    if not hit:
        _log_no_damage(scene, "miss", attacker, target, weapon)
    elif not _bypasses_armour(scene, attacker, target, weapon, hit):
        _log_no_damage(scene, "armour", attacker, target, weapon)
    elif _shield_blocks(scene, target, weapon):
        _log_no_damage(scene, "shield", attacker, target, weapon)
    else:
        _wound(scene, attacker, target, weapon, to_hit)
    scene.end_attack()


def _log_no_damage(
    scene: RuleScene, outcome: BlowOutcome, attacker: Combatant, target: Combatant, weapon: Weapon
) -> None:
    if scene.logged:
        missile, text = bool(weapon.ranges), _NO_DAMAGE_TEXTS[outcome]
        scene.emit(events.Struck, attacker.id, target.id, weapon.name, missile, outcome, 0, scene.last_roll)
        scene.tell(text, "miss", unseen=text, attacker=attacker, target=target)


def _bypasses_armour(
    scene: RuleScene, attacker: Combatant, target: Combatant, weapon: Weapon, hit: CheckResult
) -> bool:
    """Return whether the bypass die beats the Armour Factor. A die that cannot fail is not rolled (D3)."""
    armour = target.sheet.armour_factor
    if hit.auto_pass or weapon.bypass.low > armour:
        return True
    needs = [Mod(armour, "Armour Factor"), Mod(1, "to beat it")]
    return bool(scene.check(weapon.bypass, at_least=needs, by=attacker, why="armour bypass"))


def _shield_blocks(scene: RuleScene, target: Combatant, weapon: Weapon) -> bool:
    """Return whether a shield stops a melee blow. It does so on a 1, even against a natural 1 to hit (D3)."""
    if not target.sheet.shield or weapon.ranges or target.has_any(HELPLESS):
        return False
    return bool(scene.check(D6, at_most=1, by=target, why="shield"))


def _wound(
    scene: RuleScene, attacker: Combatant, target: Combatant, weapon: Weapon, to_hit: int | None
) -> None:
    mods = condition_mods(attacker, "damage")
    if weapon.damage.groups:
        damage = scene.roll(weapon.damage, mods=mods, by=attacker, why="damage")
    else:
        damage = scene.log_sum("damage", [Mod(weapon.damage.bonus, weapon.name), *mods])
    damage = max(0, damage)
    if target.abilities or target.conditions:
        kinds = defences.weapon_kinds(weapon.name, weapon.damage_kind)
        damage = defences.damage_taken(scene, target, damage, kinds)
        if defences.cannot_hurt(target, kinds):
            scene.emit(
                events.Struck, attacker.id, target.id, weapon.name, bool(weapon.ranges), "hit", 0, to_hit
            )
            text = "{attacker} hits {target}, who is not harmed by it"
            scene.tell(text, "miss", unseen=text, attacker=attacker, target=target)
            return
    scene.happened.add("wound")
    scene.dealt += damage
    scene.emit(events.Struck, attacker.id, target.id, weapon.name, bool(weapon.ranges), "hit", damage, to_hit)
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
    harm.apply_weapon_poison(scene, attacker, scene[target], weapon)
    if damage and attacker.abilities:
        ability_triggers.after_hit(scene, attacker, target, weapon.name, bool(weapon.ranges))
    if damage and target.abilities:
        ability_triggers.after_hurt(scene, target, [attacker])
