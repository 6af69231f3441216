"""Blows and missiles: hitting (D2, D8), then armour and shield (D3)."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from battleboard.core.actions import MELEE, Act, Action, Chip, Offer
from battleboard.core.creature import HELPLESS
from battleboard.core.dice import D6, D20
from battleboard.core.scene import condition_mods
from battleboard.core.throws import Check, Mod
from battleboard.rules.dragon_warriors import defence, harm
from battleboard.rules.dragon_warriors.eyes import attack_penalty
from battleboard.rules.dragon_warriors.sheet import Sheet, Warrior, Weapon
from battleboard.rules.dragon_warriors.state import Guard, Position, Scene, State
from battleboard.space.lighting import Level, in_radius

_HINDRANCES = {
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


class Attack(Action[Sheet, State]):
    key = "attack"
    tags = ("small", "moving-slowly", "moving-quickly", "behind", "light-cover", "heavy-cover")
    outcomes = ("hit", "wound", "down")
    deals_damage = True

    def offers(self, position: Position, creature: Warrior) -> Sequence[Offer]:
        held = position.fight.state.in_hand.get(creature.id, 0) if position.fight else 0
        return _offers(creature.sheet.weapons, creature.sheet.scores.attack, held)

    def suggest(self, position: Position, act: Act) -> Iterator[Chip]:
        if not act.by or not act.on:
            return
        attacker, target = position[act.by[0]], position[act.on[0]]
        weapon = _weapon(attacker, act)
        tags = _circumstances(position, act, attacker, target, weapon)
        yield Chip("blind", "cannot see", "blind" in tags)
        if weapon.ranges:
            for tag, (mod, group) in _HINDRANCES.items():
                yield Chip(tag, mod.why, tag in tags, group)
            return
        yield Chip("behind", "behind", "behind" in tags)
        if _can_parry(target, weapon, tags):
            guard = defence.guard_of(
                position, target, _in_melee(position, act), act.chips.get("defender-blind")
            )
            yield Chip("defender-blind", "defender cannot see", guard.unseen)
            yield from defence.split_chips(guard, attacker, tags)

    def resolve(self, scene: Scene, act: Act) -> None:
        for on in act.on[:1]:
            guard = None
            for by in act.by:
                attacker, target = scene[by], scene[on]
                weapon = _weapon(attacker, act)
                tags = _circumstances(scene, act, attacker, target, weapon)
                against: list[Mod] = []
                if _can_parry(target, weapon, tags):
                    unseen = act.chips.get("defender-blind")
                    guard = guard or defence.guard_of(scene, target, _in_melee(scene, act, by), unseen)
                    guard = defence.shifted(guard, attacker, tags if by == act.by[0] else ())
                    guard = replace(guard, struck=(*guard.struck, by))
                    against = _defence_faced(scene, attacker, target, guard)
                strike(scene, attacker, target, weapon, tags, [*against, *act.gm_mods])
            if guard and scene.fight:
                scene.update_state(guards=scene.fight.state.guards | {on: guard})

    def perform(self, scene: Scene, act: Act) -> None:
        for attacker in (scene[by] for by in act.by):
            if attacker.has("fleeing"):
                scene.caution(f"{attacker.name} is fleeing, and may only run or defend")
            if scene.fight and scene.fight.state.in_hand.get(attacker.id, 0) != act.using:
                scene.update_state(in_hand=scene.fight.state.in_hand | {attacker.id: act.using})
        super().perform(scene, act)


@lru_cache(maxsize=512)
def _offers(weapons: tuple[Weapon, ...], attack: int, held: int) -> Sequence[Offer]:
    """The weapon in hand comes first."""
    offers = []
    for index, weapon in enumerate(weapons):
        detail = f"Attack {attack} {weapon.numbers}" + (f", {weapon.poison} poison" if weapon.poison else "")
        reach, icon = (max(weapon.ranges), "bow-arrow") if weapon.ranges else (MELEE, "sword")
        offers.append(Offer(Attack.key, weapon.name, "foe", index, reach, detail, icon))
    return tuple(sorted(offers, key=lambda offer: offer.using != held))


def _weapon(attacker: Warrior, act: Act) -> Weapon:
    weapons = attacker.sheet.weapons
    return weapons[act.using if act.using < len(weapons) else 0]


def _can_parry(target: Warrior, weapon: Weapon, tags: Collection[str]) -> bool:
    return not (weapon.ranges or "behind" in tags or target.has_any(HELPLESS))


def _in_melee(position: Position, act: Act, first: int | None = None) -> list[Warrior]:
    """Those of a group who strike hand to hand, from one of them on."""
    rest = act.by[0 if first is None else act.by.index(first) :]
    return [position[by] for by in rest if not _weapon(position[by], act).ranges]


def _defence_faced(scene: Scene, attacker: Warrior, target: Warrior, guard: Guard) -> list[Mod]:
    parts = defence.whole_defence(target, guard.unseen)
    if len(parts) > 1:
        scene.reckon("whole Defence", parts)
    share = guard.shares.get(attacker.id, 0)
    is_part = scene.logged and share < guard.whole
    return [Mod(-share, f"of Defence {guard.whole}" if is_part else "Defence")]


def _circumstances(
    position: Position, act: Act, attacker: Warrior, target: Warrior, weapon: Weapon
) -> set[str]:
    """What the board says of this one attacker, with the GM's switches laid over it."""
    tags = set() if position.sees(attacker, target) else {"blind"}
    if weapon.ranges:
        tags.update(_hindrances(position, attacker, target, weapon, seen=not tags))
    elif position.is_behind(attacker, target) and not target.has("cornered"):
        tags.add("behind")
    if not act.chips:
        return tags
    chosen = {tag for tag, on in act.chips.items() if on}
    groups = {_HINDRANCES[tag][1] for tag in chosen if tag in _HINDRANCES} - {""}
    ousted = {tag for tag, (_, group) in _HINDRANCES.items() if group in groups}
    return (tags - ousted - act.chips.keys()) | chosen


def _hindrances(
    position: Position, archer: Warrior, target: Warrior, weapon: Weapon, seen: bool
) -> Iterator[str]:
    far = position.distance(archer, target)
    if far > weapon.ranges[0]:
        yield "medium-range" if far <= weapon.ranges[1] else "long-range"
    if target.has("prone"):
        yield "small"
    if moved := position.spent(target).moved:
        yield "moving-quickly" if 2 * moved > position.steps(target.sheet.move) else "moving-slowly"
    if cover := position.cover(archer, target):
        yield f"{cover}-cover"
    dark_vision = position.scale.squares(archer.dark_vision)
    if seen and not any(
        position.lighting.level((x, y)) == Level.BRIGHT
        or in_radius(archer.centre, (x + 0.5, y + 0.5), dark_vision)
        for x, y in target.squares
    ):
        yield "dim"


def strike(
    scene: Scene,
    attacker: Warrior,
    target: Warrior,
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
    added = [mod for tag, (mod, _) in _HINDRANCES.items() if tag in tags] if weapon.ranges else []
    hit = scene.check(D20, at_most=needs, mods=added, sure=1, botch=20, by=attacker, why="to hit")
    if not hit:
        _report(scene, "{attacker} misses {target}", attacker, target)
        return
    scene.happened.add("hit")
    if not _bypasses(scene, attacker, target, weapon, hit):
        _report(scene, "{attacker} hits {target}, but the armour holds", attacker, target)
    elif _shields(scene, target, weapon):
        _report(scene, "{target} takes a blow from {attacker} on the shield", attacker, target)
    else:
        _wound(scene, attacker, target, weapon)


def _report(scene: Scene, text: str, attacker: Warrior, target: Warrior) -> None:
    scene.tell(text, "miss", unseen=text, attacker=attacker, target=target)


def _bypasses(scene: Scene, attacker: Warrior, target: Warrior, weapon: Weapon, hit: Check) -> bool:
    """D3: the bypass die must be greater than the Armour Factor. One that cannot fail is not rolled."""
    armour = target.sheet.armour_factor
    if hit.sure or weapon.bypass.low > armour:
        return True
    needs = [Mod(armour, "Armour Factor"), Mod(1, "to beat it")]
    return bool(scene.check(weapon.bypass, at_least=needs, by=attacker, why="armour bypass"))


def _shields(scene: Scene, target: Warrior, weapon: Weapon) -> bool:
    """D3: a shield stops a melee blow on a 1, even after a natural 1."""
    if not target.sheet.shield or weapon.ranges or target.has_any(HELPLESS):
        return False
    return bool(scene.check(D6, at_most=1, by=target, why="shield"))


def _wound(scene: Scene, attacker: Warrior, target: Warrior, weapon: Weapon) -> None:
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
