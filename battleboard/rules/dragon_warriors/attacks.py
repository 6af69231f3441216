"""Attacking: the weapons on offer, the chips, and the Defence that each attacker faces (D2, D5, D8)."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from battleboard.core.actions import MELEE, Act, Action, Chip, Offer
from battleboard.core.creature import HELPLESS
from battleboard.core.throws import Mod
from battleboard.rules.dragon_warriors import defence
from battleboard.rules.dragon_warriors.blows import HINDRANCES, strike
from battleboard.rules.dragon_warriors.sheet import Sheet, Weapon
from battleboard.rules.dragon_warriors.state import Board, Fighter, Guard, Stage, State
from battleboard.space.lighting import Level, in_radius


class Attack(Action[Sheet, State]):
    key = "attack"
    tags = ("small", "moving-slowly", "moving-quickly", "behind", "light-cover", "heavy-cover")
    outcomes = ("hit", "wound", "down")
    deals_damage = True

    def offers(self, position: Board, creature: Fighter) -> Sequence[Offer]:
        held = position.fight.state.in_hand.get(creature.id, 0) if position.fight else 0
        return _offers(creature.sheet.weapons, creature.sheet.scores.attack, held)

    def suggest(self, position: Board, act: Act) -> Iterator[Chip]:
        if not act.by or not act.on:
            return
        attacker, target = position[act.by[0]], position[act.on[0]]
        weapon = _weapon(attacker, act)
        tags = _circumstances(position, act, attacker, target, weapon)
        yield Chip("blind", "cannot see", "blind" in tags)
        if weapon.ranges:
            for tag, (mod, group) in HINDRANCES.items():
                yield Chip(tag, mod.why, tag in tags, group)
            return
        yield Chip("behind", "behind", "behind" in tags)
        if _can_parry(target, weapon, tags):
            guard = defence.guard_of(
                position, target, _in_melee(position, act), act.chips.get("defender-blind")
            )
            yield Chip("defender-blind", "defender cannot see", guard.unseen)
            yield from defence.split_chips(guard, attacker, tags)

    def resolve(self, scene: Stage, act: Act) -> None:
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

    def perform(self, scene: Stage, act: Act) -> None:
        for attacker in (scene[by] for by in act.by):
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


def _weapon(attacker: Fighter, act: Act) -> Weapon:
    weapons = attacker.sheet.weapons
    return weapons[act.using if act.using < len(weapons) else 0]


def _can_parry(target: Fighter, weapon: Weapon, tags: Collection[str]) -> bool:
    return not (weapon.ranges or "behind" in tags or target.has_any(HELPLESS))


def _in_melee(position: Board, act: Act, first: int | None = None) -> list[Fighter]:
    """Those of a group who strike hand to hand, from one of them on."""
    rest = act.by[0 if first is None else act.by.index(first) :]
    return [position[by] for by in rest if not _weapon(position[by], act).ranges]


def _defence_faced(scene: Stage, attacker: Fighter, target: Fighter, guard: Guard) -> list[Mod]:
    parts = defence.whole_defence(target, guard.unseen)
    if len(parts) > 1:
        scene.reckon("whole Defence", parts)
    share = guard.shares.get(attacker.id, 0)
    is_part = scene.logged and share < guard.whole
    return [Mod(-share, f"of Defence {guard.whole}" if is_part else "Defence")]


def _circumstances(position: Board, act: Act, attacker: Fighter, target: Fighter, weapon: Weapon) -> set[str]:
    """What the board says of this one attacker, with the GM's switches laid over it."""
    tags = set() if position.sees(attacker, target) else {"blind"}
    if weapon.ranges:
        tags.update(_hindrances(position, attacker, target, weapon, seen=not tags))
    elif position.is_behind(attacker, target) and not target.has("cornered"):
        tags.add("behind")
    if not act.chips:
        return tags
    chosen = {tag for tag, on in act.chips.items() if on}
    groups = {HINDRANCES[tag][1] for tag in chosen if tag in HINDRANCES} - {""}
    ousted = {tag for tag, (_, group) in HINDRANCES.items() if group in groups}
    return (tags - ousted - act.chips.keys()) | chosen


def _hindrances(
    position: Board, archer: Fighter, target: Fighter, weapon: Weapon, seen: bool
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
