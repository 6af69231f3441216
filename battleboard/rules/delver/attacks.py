"""Attacks and Blasts: Impaired or Enhanced, declared in turn, and rolled as pools (H2 to H4, H11, H13)."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from battleboard.core.actions import BLAST, MELEE, Act, Action, Chip, Offer
from battleboard.core.creature import HELPLESS, PARTY
from battleboard.core.dice import D4, D12
from battleboard.core.scene import condition_mods
from battleboard.rules.delver.pools import declared, gather, roll_declared, roll_pool
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Blow, Board, Fighter, Stage, State
from battleboard.rules.delver.weapons import SCALE, SCORES, UNARMED, Weapon, pool_of
from battleboard.space.areas import Area

_HAMPERED = frozenset({"grappled", "disarmed", "held", "bound"})
_EXPOSED = HELPLESS | {"vulnerable"}
_IMPAIRING = frozenset({"impaired", "unseen", "hampered"})
_ENHANCING = frozenset({"enhanced", "helpless"})
_THEN_A_TRICK = Chip("shenanigan", "then a Shenanigan", chosen=True)


def has_tried(position: Board, creature: Fighter) -> bool:
    """H14: it has had this turn's Shenanigan."""
    return position.fight is not None and creature.id in position.fight.state.tricksters


def _has_a_trick_left(position: Board, creature: Fighter) -> bool:
    return not has_tried(position, creature) and position.is_acting(creature)


def circumstances(position: Board, attacker: Fighter, weapon: Weapon, target: Fighter) -> dict[str, str]:
    """H3, H4: all that the board finds to Impair or Enhance an attack, as each chip's tag and label."""
    found = {}
    if weapon.ranges and position.cover(attacker, target):
        found["impaired"] = "Impaired: cover"
    if target.sheet.detachment and not (attacker.sheet.detachment or weapon.blast):
        found["impaired"] = "Impaired: against a detachment"
    if attacker.sheet.detachment and not target.sheet.detachment:
        found["enhanced"] = "Enhanced: a detachment"
    if not position.sees(attacker, target):
        found["unseen"] = "Impaired: cannot see"
    if attacker.has_any(_HAMPERED):
        found["hampered"] = "Impaired: " + ("disarmed" if attacker.has("disarmed") else "grappled")
    if target.has_any(_EXPOSED):
        found["helpless"] = "Enhanced: " + ("helpless" if target.has_any(HELPLESS) else "vulnerable")
    return found


def make_blow(position: Board, attacker: Fighter, weapon: Weapon, target: Fighter, act: Act) -> Blow:
    """H3, H4: Impaired is a d4 and Enhanced a d12, whatever the weapon. Together they cancel."""
    switched = dict.fromkeys(circumstances(position, attacker, weapon, target), True) | act.chips
    tags = {tag for tag, on in switched.items() if on}
    impaired, enhanced = not tags.isdisjoint(_IMPAIRING), not tags.isdisjoint(_ENHANCING)
    if impaired == enhanced:
        dice, edge = weapon.dice(attacker.sheet.training), ""
    else:
        dice, edge = (D4, "Impaired") if impaired else (D12, "Enhanced")
    mods = (*condition_mods(attacker, "hit"), *condition_mods(attacker, "damage"), *act.gm_mods)
    score = next((score for score in SCORES if score in tags), weapon.score)
    return Blow(attacker.id, target.id, weapon, dice, edge, mods, score)


def joined(position: Board, blows: Sequence[Blow]) -> list[Blow]:
    """These blows, after those that their sides have already declared on the same targets."""
    attackers = {blow.attacker for blow in blows}
    pools = {(position[blow.attacker].side, blow.target, blow.score) for blow in blows}
    earlier = [
        blow
        for blow in declared(position)
        if blow.attacker not in attackers and (position[blow.attacker].side, blow.target, blow.score) in pools
    ]
    return [*earlier, *blows]


def launch(scene: Stage, blows: Sequence[Blow]) -> None:
    """H2: in their side's turn, blows wait for the rest of it to declare. Any others are rolled at once."""
    slot, attackers = scene.slot, {blow.attacker for blow in blows}
    if slot and all(each in slot.actors and scene.rules.can_act(scene, scene[each]) for each in attackers):
        scene.update_state(
            declared=(*(each for each in declared(scene) if each.attacker not in attackers), *blows)
        )
        for blow in blows if scene.logged else ():
            attacker = scene[blow.attacker]
            (scene.tell if attacker.side == PARTY else scene.note)(
                "{who} declares an attack on {target}", "quiet", who=attacker, target=scene[blow.target]
            )
    else:
        roll_now(scene, blows)


def roll_now(scene: Stage, blows: Sequence[Blow]) -> None:
    """With whatever has been declared on the same targets, since the target takes only one die."""
    together = joined(scene, blows)
    if scene.fight:
        scene.update_state(declared=tuple(blow for blow in declared(scene) if blow not in together))
    for pool in gather(scene, together):
        roll_pool(scene, pool)


def _detail(weapon: Weapon, training: tuple[str, ...]) -> str:
    dice = weapon.dice(training)
    words = [dice.spoken]
    if weapon.total_damage is None and dice != weapon.own_dice:
        words[0] += f" ({weapon.own_dice.spoken}, trained)"
    words += [SCALE.show(max(weapon.ranges))] if weapon.ranges else []
    words += ["ignores Armour"] if weapon.ignores_armour else []
    words += [f"off {weapon.score.upper()}"] if weapon.score else []
    return ", ".join(words)


@lru_cache(maxsize=512)
def _weapon_offers(attacks: tuple[Weapon, ...], training: tuple[str, ...], in_hand: int) -> tuple[Offer, ...]:
    offers = [
        Offer(
            "attack",
            weapon.name,
            using=index,
            reach=max(weapon.ranges, default=MELEE),
            detail=_detail(weapon, training),
            icon="bow-arrow" if weapon.ranges else "hand-back-right" if weapon is UNARMED else "sword",
        )
        for index, weapon in enumerate(attacks or (UNARMED,))
    ]
    return tuple(sorted(offers, key=lambda offer: offer.using != in_hand))


def weapon_offers(creature: Fighter) -> tuple[Offer, ...]:
    """The weapon in hand is first."""
    return _weapon_offers(creature.sheet.attacks, creature.sheet.training, creature.sheet.in_hand)


def _rolling(position: Board, blows: Sequence[Blow]) -> Callable[[Stage], None]:
    pools = gather(position, joined(position, blows))

    def roll(scene: Stage) -> None:
        for pool in pools:
            roll_pool(scene, pool)

    return roll


class Attack(Action[Sheet, State]):
    key = "attack"
    tags = ("impaired", "enhanced")
    outcomes = ("critical", "scar")
    deals_damage = True

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return weapon_offers(creature)

    def suggest(self, position: Board, act: Act) -> Iterable[Chip]:
        found: dict[str, str] = {}
        for attacker in (position[each] for each in act.by):
            for target in act.on:
                found |= circumstances(position, attacker, attacker.sheet.weapon(act.using), position[target])
        labels = {"impaired": "Impaired", "enhanced": "Enhanced"} | found
        chips = [Chip(tag, label, tag in found) for tag, label in labels.items()]
        if self._bursts(position, act):
            chips.append(Chip(BLAST, "Blast: all who are near", True, chosen=True))
        return [*chips, _THEN_A_TRICK] if _has_a_trick_left(position, position[act.by[0]]) else chips

    def _bursts(self, position: Board, act: Act) -> bool:
        """Return whether a Blast weapon is aimed at one creature, and not at an area or a counted group."""
        plain = self.key in (Attack.key, AimedAttack.key) and len(act.on) == 1
        return plain and any(position[each].sheet.weapon(act.using).blast for each in act.by)

    def _targets(self, position: Board, act: Act, attacker: Fighter) -> list[int]:
        """H13: a Blast aimed at a creature is centred on it. One that is swung spares whoever swings it."""
        weapon, targets = attacker.sheet.weapon(act.using), act.on
        if weapon.blast and act.chips.get(BLAST, True) and self._bursts(position, act):
            area = Area("circle", position[act.on[0]].centre, position.scale.squares(weapon.radius))
            targets = tuple(dict.fromkeys((*act.on, *replace(act, on=(), area=area).aimed(position).on)))
        return [each for each in targets if each != attacker.id or weapon.ranges or not weapon.blast]

    def caught(self, position: Board, act: Act) -> tuple[int, ...]:
        if not self._bursts(position, act):
            return act.on
        return tuple(dict.fromkeys(on for by in act.by for on in self._targets(position, act, position[by])))

    def blows(self, position: Board, act: Act) -> list[Blow]:
        return [
            make_blow(position, attacker, attacker.sheet.weapon(act.using), position[target], act)
            for attacker in (position[each] for each in act.by)
            for target in self._targets(position, act, attacker)
        ]

    def prepared(self, position: Board, act: Act) -> Callable[[Stage], None]:
        """The odds are for those aimed at, and leave out whoever else a Blast catches."""
        return _rolling(position, [blow for blow in self.blows(position, act) if blow.target in act.on])

    def prepared_for(self, position: Board, act: Act, target: int) -> Callable[[Stage], None]:
        return _rolling(position, [blow for blow in self.blows(position, act) if blow.target == target])

    def resolve(self, scene: Stage, act: Act) -> None:
        self.prepared(scene, act)(scene)

    def perform(self, scene: Stage, act: Act) -> None:
        blows = self.blows(scene, act)
        for attacker in [scene[each] for each in act.by]:
            if not (blows and act.chips.get(_THEN_A_TRICK.tag) and _has_a_trick_left(scene, attacker)):
                scene.spend(attacker, acted=True)
            if attacker.sheet.in_hand != act.using < len(attacker.sheet.attacks):
                scene.update_sheet(attacker, in_hand=act.using)
            if not blows:
                scene.tell("{who}'s attack catches nobody", "miss", who=attacker)
        launch(scene, blows)


class AimedAttack(Attack):
    """H11: an attack that harms a score directly."""

    key = "aimed-attack"

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return _aimed_offers(weapon_offers(creature)[0])

    def suggest(self, position: Board, act: Act) -> Iterable[Chip]:
        scores = [Chip(score, f"At {score.upper()}", group="score", chosen=True) for score in SCORES]
        return [*super().suggest(position, act), *scores]


@lru_cache(maxsize=512)
def _aimed_offers(held: Offer) -> list[Offer]:
    aimed = held._replace(action=AimedAttack.key, menu="Aim at a score", icon="target")
    return [aimed._replace(label=f"{held.label}, at {score.upper()}", tags=(score,)) for score in SCORES]


class Blast(Attack):
    """H13: a separate roll for everyone in the area, which joins that target's pool."""

    key = "blast"

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        for offer in weapon_offers(creature):
            if (weapon := creature.sheet.weapon(offer.using)).blast:
                yield offer._replace(
                    action=self.key,
                    label=f"{weapon.name} (Blast)",
                    aim="area",
                    reach=offer.reach or position.scale.square,
                    detail=f"{offer.detail}, each within {SCALE.show(weapon.radius)}",
                    icon="flare",
                    size=weapon.radius,
                )


class CountedBlast(Attack):
    """H13: a roll of the damage die says how many are caught. The nearest go first."""

    key = "counted-blast"

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        for offer in weapon_offers(creature):
            if creature.sheet.weapon(offer.using).blast:
                label = f"{offer.label}: roll for how many"
                yield offer._replace(action=self.key, label=label, icon="flare", menu="Blast")

    def perform(self, scene: Stage, act: Act) -> None:
        for attacker in [scene[each] for each in act.by] if act.on else ():
            first, weapon = scene[act.on[0]], attacker.sheet.weapon(act.using)
            dice = pool_of(weapon.dice(attacker.sheet.training))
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
    """C1: the GM need not wait for the whole side."""

    key = "roll-pools"
    heros_choice = True
    takes_turn = False

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        if position.fight and position.fight.state.declared:
            detail = "Without waiting for the rest of the side to declare."
            yield Offer(self.key, "Roll the pools now", "self", detail=detail, icon="dice-multiple")

    def resolve(self, scene: Stage, act: Act) -> None:
        if scene.fight:
            roll_declared(scene, list(scene.creatures))
