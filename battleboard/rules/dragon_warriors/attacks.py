"""Offer attacks with their chips, and work out the Defence that each attacker faces (D2, D5, D8)."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from battleboard.core.actions import MELEE, Act, Action, ActionOffer, Chip
from battleboard.core.creature import HELPLESS
from battleboard.core.rolls import Mod
from battleboard.core.supplies import use_missile
from battleboard.rules.dragon_warriors import defence
from battleboard.rules.dragon_warriors.hit_and_damage import MISSILE_PENALTIES, strike
from battleboard.rules.dragon_warriors.sheet import Sheet, Weapon
from battleboard.rules.dragon_warriors.state import Combatant, DefenceSplit, RuleMapState, RuleScene, State
from battleboard.space.lighting import LightLevel, in_radius


class Attack(Action[Sheet, State]):
    key = "attack"
    tags = ("small", "moving-slowly", "moving-quickly", "behind", "light-cover", "heavy-cover")
    outcomes = ("hit", "wound", "down")
    deals_damage = True

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Sequence[ActionOffer]:
        held = map_state.fight.state.in_hand.get(creature.id, 0) if map_state.fight else 0
        return _offers(creature.sheet.weapons, creature.sheet.scores.attack, held)

    def suggest(self, map_state: RuleMapState, act: Act) -> Iterator[Chip]:
        if not act.by or not act.on:
            return
        attacker, target = map_state[act.by[0]], map_state[act.on[0]]
        weapon = _weapon(attacker, act)
        tags = _circumstances(map_state, act, attacker, target, weapon)
        yield Chip("blind", "cannot see", "blind" in tags)
        if weapon.ranges:
            for tag, (mod, group) in MISSILE_PENALTIES.items():
                yield Chip(tag, mod.why, tag in tags, group)
            return
        yield Chip("behind", "behind", "behind" in tags)
        if _can_parry(target, weapon, tags):
            split = defence.current_split(
                map_state, target, _melee_attackers(map_state, act), act.chips.get("defender-blind")
            )
            yield Chip("defender-blind", "defender cannot see", split.unseen)
            yield from defence.split_chips(split, attacker, tags)

    def resolve(self, scene: RuleScene, act: Act) -> None:
        for on in act.on[:1]:
            split = None
            for by in act.by:
                attacker, target = scene[by], scene[on]
                weapon = _weapon(attacker, act)
                tags = _circumstances(scene, act, attacker, target, weapon)
                against: list[Mod] = []
                if _can_parry(target, weapon, tags):
                    unseen = act.chips.get("defender-blind")
                    split = split or defence.current_split(
                        scene, target, _melee_attackers(scene, act, by), unseen
                    )
                    split = defence.adjusted_split(split, attacker, tags if by == act.by[0] else ())
                    split = replace(split, struck=(*split.struck, by))
                    against = _defence_faced(scene, attacker, target, split)
                strike(scene, attacker, target, weapon, tags, [*against, *act.gm_mods])
            if split and scene.fight:
                scene.update_state(guards=scene.fight.state.guards | {on: split})

    def perform(self, scene: RuleScene, act: Act) -> None:
        for attacker in (scene[by] for by in act.by):
            if scene.fight and scene.fight.state.in_hand.get(attacker.id, 0) != act.using:
                scene.update_state(in_hand=scene.fight.state.in_hand | {attacker.id: act.using})
            if (weapon := _weapon(attacker, act)).ranges:
                use_missile(scene, attacker, weapon.name)
        super().perform(scene, act)


@lru_cache(maxsize=512)
def _offers(weapons: tuple[Weapon, ...], attack: int, held: int) -> Sequence[ActionOffer]:
    """Return an offer for each weapon, with the weapon in hand first."""
    offers = []
    for index, weapon in enumerate(weapons):
        detail = f"Attack {attack} {weapon.numbers}" + (f", {weapon.poison} poison" if weapon.poison else "")
        reach, icon = (max(weapon.ranges), "bow-arrow") if weapon.ranges else (MELEE, "sword")
        offers.append(ActionOffer(Attack.key, weapon.name, "foe", index, reach, detail, icon))
    return tuple(sorted(offers, key=lambda offer: offer.using != held))


def _weapon(attacker: Combatant, act: Act) -> Weapon:
    weapons = attacker.sheet.weapons
    return weapons[act.using if act.using < len(weapons) else 0]


def _can_parry(target: Combatant, weapon: Weapon, tags: Collection[str]) -> bool:
    return not (weapon.ranges or "behind" in tags or target.has_any(HELPLESS))


def _melee_attackers(map_state: RuleMapState, act: Act, first: int | None = None) -> list[Combatant]:
    """Return the act's attackers who use melee weapons, starting from `first` if it is given."""
    rest = act.by[0 if first is None else act.by.index(first) :]
    return [map_state[by] for by in rest if not _weapon(map_state[by], act).ranges]


def _defence_faced(
    scene: RuleScene, attacker: Combatant, target: Combatant, split: DefenceSplit
) -> list[Mod]:
    parts = defence.whole_defence(target, split.unseen)
    if len(parts) > 1:
        scene.log_sum("whole Defence", parts)
    share = split.shares.get(attacker.id, 0)
    is_part = scene.logged and share < split.whole
    return [Mod(-share, f"of Defence {split.whole}" if is_part else "Defence")]


def _circumstances(
    map_state: RuleMapState, act: Act, attacker: Combatant, target: Combatant, weapon: Weapon
) -> set[str]:
    """Return the tags that the board gives this attacker, overridden by the chips that the GM has
    switched.
    """
    tags = set() if map_state.sees(attacker, target) else {"blind"}
    if weapon.ranges:
        tags.update(_missile_penalty_tags(map_state, attacker, target, weapon, seen=not tags))
    elif map_state.is_behind(attacker, target) and not target.has("cornered"):
        tags.add("behind")
    if not act.chips:
        return tags
    chosen = {tag for tag, on in act.chips.items() if on}
    groups = {MISSILE_PENALTIES[tag][1] for tag in chosen if tag in MISSILE_PENALTIES} - {""}
    ousted = {tag for tag, (_, group) in MISSILE_PENALTIES.items() if group in groups}
    return (tags - ousted - act.chips.keys()) | chosen


def _missile_penalty_tags(
    map_state: RuleMapState, archer: Combatant, target: Combatant, weapon: Weapon, seen: bool
) -> Iterator[str]:
    far = map_state.distance(archer, target)
    if far > weapon.ranges[0]:
        yield "medium-range" if far <= weapon.ranges[1] else "long-range"
    if target.has("prone"):
        yield "small"
    if moved := map_state.spent(target).moved:
        yield "moving-quickly" if 2 * moved > map_state.steps(target.sheet.move) else "moving-slowly"
    if cover := map_state.cover(archer, target):
        yield f"{cover}-cover"
    dark_vision = map_state.scale.squares(archer.dark_vision)
    if seen and not any(
        map_state.lighting.level((x, y)) == LightLevel.BRIGHT
        or in_radius(archer.centre, (x + 0.5, y + 0.5), dark_vision)
        for x, y in target.squares
    ):
        yield "dim"
