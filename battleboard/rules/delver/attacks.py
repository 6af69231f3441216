"""Declare attacks and Blasts, and decide whether each is Impaired or Enhanced (H2 to H4, H11, H13)."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from battleboard.core.actions import BLAST, MELEE, Act, Action, ActionOffer, Chip
from battleboard.core.creature import HELPLESS, PARTY
from battleboard.core.defences import daylight_mods
from battleboard.core.dice import D4, D12
from battleboard.core.scene import condition_mods
from battleboard.core.supplies import use_missile
from battleboard.rules.delver.dice_pools import declared_blows, group_into_pools, roll_declared, roll_pool
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Blow, Combatant, RuleMapState, RuleScene, State
from battleboard.rules.delver.weapons import SCALE, SCORES, UNARMED, Weapon, separate_dice
from battleboard.space.areas import AreaOfEffect

_HAMPERED = frozenset({"grappled", "disarmed", "held", "bound"})
_EXPOSED = HELPLESS | {"vulnerable"}
_IMPAIRING = frozenset({"impaired", "unseen", "hampered"})
_ENHANCING = frozenset({"enhanced", "helpless"})
_THEN_SHENANIGAN = Chip("shenanigan", "then a Shenanigan", chosen=True)


def has_used_shenanigan(map_state: RuleMapState, creature: Combatant) -> bool:
    """Return whether the creature has already tried a Shenanigan in this turn (H14)."""
    return map_state.fight is not None and creature.id in map_state.fight.state.tricksters


def _can_use_shenanigan(map_state: RuleMapState, creature: Combatant) -> bool:
    return not has_used_shenanigan(map_state, creature) and map_state.is_acting(creature)


def impairments_and_enhancements(
    map_state: RuleMapState, attacker: Combatant, weapon: Weapon, target: Combatant
) -> dict[str, str]:
    """Return the tag and label of everything on the board that Impairs or Enhances this attack (H3, H4)."""
    found = {}
    if weapon.ranges and map_state.cover(attacker, target):
        found["impaired"] = "Impaired: cover"
    if target.sheet.detachment and not (attacker.sheet.detachment or weapon.blast):
        found["impaired"] = "Impaired: against a detachment"
    if attacker.sheet.detachment and not target.sheet.detachment:
        found["enhanced"] = "Enhanced: a detachment"
    if not map_state.sees(attacker, target):
        found["unseen"] = "Impaired: cannot see"
    if attacker.has_any(_HAMPERED):
        found["hampered"] = "Impaired: " + ("disarmed" if attacker.has("disarmed") else "grappled")
    if target.has_any(_EXPOSED):
        found["helpless"] = "Enhanced: " + ("helpless" if target.has_any(HELPLESS) else "vulnerable")
    return found


def make_blow(
    map_state: RuleMapState, attacker: Combatant, weapon: Weapon, target: Combatant, act: Act
) -> Blow:
    """Build one attacker's blow. Impaired rolls a d4, Enhanced rolls a d12, and together they cancel (H3,
    H4).
    """
    switched = (
        dict.fromkeys(impairments_and_enhancements(map_state, attacker, weapon, target), True) | act.chips
    )
    tags = {tag for tag, on in switched.items() if on}
    impaired, enhanced = not tags.isdisjoint(_IMPAIRING), not tags.isdisjoint(_ENHANCING)
    if impaired == enhanced:
        dice, edge = weapon.dice(attacker.sheet.training), ""
    else:
        dice, edge = (D4, "Impaired") if impaired else (D12, "Enhanced")
    mods = (*condition_mods(attacker, "hit"), *condition_mods(attacker, "damage"), *act.gm_mods)
    if attacker.abilities:
        mods = (*mods, *daylight_mods(map_state, attacker))
    score = next((score for score in SCORES if score in tags), weapon.score)
    return Blow(attacker.id, target.id, weapon, dice, edge, mods, score)


def with_declared_blows(map_state: RuleMapState, blows: Sequence[Blow]) -> list[Blow]:
    """Return these blows, preceded by those that their sides have already declared on the same targets."""
    attackers = {blow.attacker for blow in blows}
    pools = {(map_state[blow.attacker].side, blow.target, blow.score) for blow in blows}
    earlier = [
        blow
        for blow in declared_blows(map_state)
        if blow.attacker not in attackers
        and (map_state[blow.attacker].side, blow.target, blow.score) in pools
    ]
    return [*earlier, *blows]


def declare_or_roll(scene: RuleScene, blows: Sequence[Blow]) -> None:
    """Hold blows made in their side's turn until the whole side has declared, and roll others at once
    (H2).
    """
    slot, attackers = scene.slot, {blow.attacker for blow in blows}
    if slot and all(each in slot.actors and scene.rules.can_act(scene, scene[each]) for each in attackers):
        scene.update_state(
            declared=(*(each for each in declared_blows(scene) if each.attacker not in attackers), *blows)
        )
        for blow in blows if scene.logged else ():
            attacker = scene[blow.attacker]
            (scene.tell if attacker.side == PARTY else scene.note)(
                "{who} declares an attack on {target}", "quiet", who=attacker, target=scene[blow.target]
            )
    else:
        roll_now(scene, blows)


def roll_now(scene: RuleScene, blows: Sequence[Blow]) -> None:
    """Roll these blows with any already declared on the same targets, since a target takes only one die."""
    together = with_declared_blows(scene, blows)
    if scene.fight:
        scene.update_state(declared=tuple(blow for blow in declared_blows(scene) if blow not in together))
    for pool in group_into_pools(scene, together):
        roll_pool(scene, pool)


def _weapon_summary(weapon: Weapon, training: tuple[str, ...]) -> str:
    dice = weapon.dice(training)
    words = [dice.spoken]
    if weapon.total_damage is None and dice != weapon.own_dice:
        words[0] += f" ({weapon.own_dice.spoken}, trained)"
    words += [SCALE.show(max(weapon.ranges))] if weapon.ranges else []
    words += ["ignores Armour"] if weapon.ignores_armour else []
    words += [f"off {weapon.score.upper()}"] if weapon.score else []
    return ", ".join(words)


@lru_cache(maxsize=512)
def _weapon_offers(
    attacks: tuple[Weapon, ...], training: tuple[str, ...], in_hand: int
) -> tuple[ActionOffer, ...]:
    offers = [
        ActionOffer(
            "attack",
            weapon.name,
            using=index,
            reach=max(weapon.ranges, default=MELEE),
            detail=_weapon_summary(weapon, training),
            icon="bow-arrow" if weapon.ranges else "hand-back-right" if weapon is UNARMED else "sword",
        )
        for index, weapon in enumerate(attacks or (UNARMED,))
    ]
    return tuple(sorted(offers, key=lambda offer: offer.using != in_hand))


def weapon_offers(creature: Combatant) -> tuple[ActionOffer, ...]:
    """Return an offer for each of the creature's weapons, with the weapon in hand first."""
    return _weapon_offers(creature.sheet.attacks, creature.sheet.training, creature.sheet.in_hand)


def _rolling(map_state: RuleMapState, blows: Sequence[Blow]) -> Callable[[RuleScene], None]:
    pools = group_into_pools(map_state, with_declared_blows(map_state, blows))

    def roll(scene: RuleScene) -> None:
        for pool in pools:
            roll_pool(scene, pool)

    return roll


class Attack(Action[Sheet, State]):
    key = "attack"
    tags = ("impaired", "enhanced")
    outcomes = ("critical", "scar")
    deals_damage = True

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        return weapon_offers(creature)

    def suggest(self, map_state: RuleMapState, act: Act) -> Iterable[Chip]:
        found: dict[str, str] = {}
        for attacker in (map_state[each] for each in act.by):
            for target in act.on:
                found |= impairments_and_enhancements(
                    map_state, attacker, attacker.sheet.weapon(act.using), map_state[target]
                )
        labels = {"impaired": "Impaired", "enhanced": "Enhanced"} | found
        chips = [Chip(tag, label, tag in found) for tag, label in labels.items()]
        if self._bursts(map_state, act):
            chips.append(Chip(BLAST, "Blast: all who are near", True, chosen=True))
        return [*chips, _THEN_SHENANIGAN] if _can_use_shenanigan(map_state, map_state[act.by[0]]) else chips

    def _bursts(self, map_state: RuleMapState, act: Act) -> bool:
        """Return whether a Blast weapon is aimed at one creature, and not at an area or a counted group."""
        plain = self.key in (Attack.key, AimedAttack.key) and len(act.on) == 1
        return plain and any(map_state[each].sheet.weapon(act.using).blast for each in act.by)

    def _targets(self, map_state: RuleMapState, act: Act, attacker: Combatant) -> list[int]:
        """H13: a Blast aimed at a creature is centred on it. One that is swung spares whoever swings it."""
        weapon, targets = attacker.sheet.weapon(act.using), act.on
        if weapon.blast and act.chips.get(BLAST, True) and self._bursts(map_state, act):
            area = AreaOfEffect("circle", map_state[act.on[0]].centre, map_state.scale.squares(weapon.radius))
            targets = tuple(dict.fromkeys((*act.on, *replace(act, on=(), area=area).aimed(map_state).on)))
        return [each for each in targets if each != attacker.id or weapon.ranges or not weapon.blast]

    def caught(self, map_state: RuleMapState, act: Act) -> tuple[int, ...]:
        if not self._bursts(map_state, act):
            return act.on
        return tuple(
            dict.fromkeys(on for by in act.by for on in self._targets(map_state, act, map_state[by]))
        )

    def blows(self, map_state: RuleMapState, act: Act) -> list[Blow]:
        return [
            make_blow(map_state, attacker, attacker.sheet.weapon(act.using), map_state[target], act)
            for attacker in (map_state[each] for each in act.by)
            for target in self._targets(map_state, act, attacker)
        ]

    def prepared(self, map_state: RuleMapState, act: Act) -> Callable[[RuleScene], None]:
        """The odds are for those aimed at, and leave out whoever else a Blast catches."""
        return _rolling(map_state, [blow for blow in self.blows(map_state, act) if blow.target in act.on])

    def prepared_for(self, map_state: RuleMapState, act: Act, target: int) -> Callable[[RuleScene], None]:
        return _rolling(map_state, [blow for blow in self.blows(map_state, act) if blow.target == target])

    def resolve(self, scene: RuleScene, act: Act) -> None:
        self.prepared(scene, act)(scene)

    def perform(self, scene: RuleScene, act: Act) -> None:
        blows = self.blows(scene, act)
        for attacker in [scene[each] for each in act.by]:
            if not (blows and act.chips.get(_THEN_SHENANIGAN.tag) and _can_use_shenanigan(scene, attacker)):
                scene.spend(attacker, acted=True)
            if attacker.sheet.in_hand != act.using < len(attacker.sheet.attacks):
                scene.update_sheet(attacker, in_hand=act.using)
            if (weapon := attacker.sheet.weapon(act.using)).ranges:
                use_missile(scene, attacker, weapon.name)
            if not blows:
                scene.tell("{who}'s attack catches nobody", "miss", who=attacker)
        declare_or_roll(scene, blows)


class AimedAttack(Attack):
    """An aimed attack damages a score directly, and not HP (H11)."""

    key = "aimed-attack"

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        return _aimed_offers(weapon_offers(creature)[0])

    def suggest(self, map_state: RuleMapState, act: Act) -> Iterable[Chip]:
        scores = [Chip(score, f"At {score.upper()}", group="score", chosen=True) for score in SCORES]
        return [*super().suggest(map_state, act), *scores]


@lru_cache(maxsize=512)
def _aimed_offers(held: ActionOffer) -> list[ActionOffer]:
    aimed = held._replace(action=AimedAttack.key, menu="Aim at a score", icon="target")
    return [aimed._replace(label=f"{held.label}, at {score.upper()}", tags=(score,)) for score in SCORES]


class Blast(Attack):
    """A Blast rolls separately for everyone in its area, and each roll joins that target's pool (H13)."""

    key = "blast"

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        for offer in weapon_offers(creature):
            if (weapon := creature.sheet.weapon(offer.using)).blast:
                yield offer._replace(
                    action=self.key,
                    label=f"{weapon.name} (Blast)",
                    aim="area",
                    reach=offer.reach or map_state.scale.square,
                    detail=f"{offer.detail}, each within {SCALE.show(weapon.radius)}",
                    icon="flare",
                    size=weapon.radius,
                )


class CountedBlast(Attack):
    """This Blast rolls its damage die for how many foes it catches, nearest first (H13)."""

    key = "counted-blast"

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        for offer in weapon_offers(creature):
            if creature.sheet.weapon(offer.using).blast:
                label = f"{offer.label}: roll for how many"
                yield offer._replace(action=self.key, label=label, icon="flare", menu="Blast")

    def perform(self, scene: RuleScene, act: Act) -> None:
        for attacker in [scene[each] for each in act.by] if act.on else ():
            first, weapon = scene[act.on[0]], attacker.sheet.weapon(act.using)
            dice = separate_dice(weapon.dice(attacker.sheet.training))
            count = scene.highest(dice, by=attacker, why="How many are caught") if weapon.blast else 1
            scene.note(
                "{who}'s {weapon} catches up to {count}", who=attacker, weapon=weapon.name, count=count
            )
            near = [
                foe for foe in scene.foes_of(attacker) if foe.id != first.id and scene.cover(first, foe) == ""
            ]
            near.sort(key=lambda foe: scene.distance(first, foe))
            caught = (first.id, *(foe.id for foe in near[: max(0, count - 1)]))
            super().perform(scene, replace(act, by=(attacker.id,), on=caught))


class RollPools(Action[Sheet, State]):
    """This action lets the GM roll the declared pools without waiting for the whole side (C1)."""

    key = "roll-pools"
    heros_choice = True
    takes_turn = False

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        if map_state.fight and map_state.fight.state.declared:
            detail = "Without waiting for the rest of the side to declare."
            yield ActionOffer(self.key, "Roll the pools now", "self", detail=detail, icon="dice-multiple")

    def resolve(self, scene: RuleScene, act: Act) -> None:
        if scene.fight:
            roll_declared(scene, list(scene.creatures))
