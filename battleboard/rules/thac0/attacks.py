"""Attacking: the chips, routines and extra attacks, and the free blow at someone who runs (T9, T10, T14)."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.actions import MELEE, Act, Chip, Offer
from battleboard.core.battle import Slot
from battleboard.core.creature import FALLEN, Condition
from battleboard.core.lengths import Scale
from battleboard.core.throws import Mod, Switch, terms, total
from battleboard.core.walking import in_fight
from battleboard.errors import BadInput
from battleboard.rules.thac0 import pace, weapons
from battleboard.rules.thac0.blows import CIRCUMSTANCES, strike
from battleboard.rules.thac0.intents import Declarable, weapon_intent
from battleboard.rules.thac0.sheet import Sheet, Weapon
from battleboard.rules.thac0.state import (
    EXTRA,
    SURPRISE,
    Board,
    Fighter,
    Intent,
    Stage,
    intent_of,
    set_intent,
    slot_kind,
)
from battleboard.space.movement import Route, in_reach

_UNHURT = Sheet().hp
_LABELS = {tag: mod.why for tag, mod in CIRCUMSTANCES.items()} | {"two-weapons": "two weapons"}
_CHOICES = ("called-shot", "two-weapons")
_GROUPS = {"light-cover": "cover", "heavy-cover": "cover", "medium-range": "range", "long-range": "range"}


class Attack(Declarable):
    key = "attack"
    tags = ("behind", "charging", "high-ground", "light-cover", "heavy-cover", "called-shot", "moving")
    outcomes = ("hit", "down")
    deals_damage = True

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return _offers(creature.sheet, position.scale)

    def suggest(self, position: Board, act: Act) -> Iterable[Chip]:
        if not act.on:
            return ()
        facts = self._facts(position, act, position[act.by[0]], position[act.on[0]])
        return _chips(self.tags, tuple(facts.items()))

    def _facts(self, position: Board, act: Act, attacker: Fighter, target: Fighter) -> dict[str, bool]:
        attack = weapons.chosen(attacker.sheet, act.using)
        behind = position.is_behind(attacker, target)
        facts = {"behind": behind}
        if attacker.conditions:
            facts["high-ground"] = attacker.has("higher ground") and not target.has("higher ground")
        if attack.ranges:
            far, (short, medium, _) = position.distance(attacker, target), attack.ranges
            facts["medium-range"], facts["long-range"] = short < far <= medium, far > medium
            facts["moving"] = position.spent(target).moved > pace.allowance(position, target).with_action
            if cover := position.cover(attacker, target):
                facts[f"{cover}-cover"] = True
        else:
            moved = position.spent(attacker).moved
            ran = moved > 0 and moved > pace.allowance(position, attacker).with_action
            facts["charging"] = ran and slot_kind(position, attacker) not in (EXTRA, SURPRISE)
            if attacker.sheet.calling == "rogue":
                facts["backstab"] = act.chips.get("behind", behind)
        if weapons.off_hand(attacker.sheet, attack):
            facts["two-weapons"] = True
        return facts

    def move_with(self, position: Board, actor: Fighter, act: Act) -> int:
        if weapons.chosen(actor.sheet, act.using).ranges or act.chips.get("charging") is False:
            return pace.allowance(position, actor).with_action
        return pace.charge(position, actor)

    def resolve(self, scene: Stage, act: Act) -> None:
        for attacker in [scene[each] for each in act.by]:
            attack = weapons.chosen(attacker.sheet, act.using)
            target = scene[_targets(act)[0]]
            strike(scene, attacker, target, attack, self._tags(scene, act, attacker, target), act.gm_mods)

    def prepared(self, position: Board, act: Act) -> Callable[[Stage], None]:
        if len(act.by) > 1:
            return super().prepared(position, act)
        attacker, target = position[act.by[0]], position[_targets(act)[0]]
        attack, tags = weapons.chosen(attacker.sheet, act.using), self._tags(position, act, attacker, target)
        return lambda scene: strike(scene, attacker, target, attack, tags, act.gm_mods)

    def blows_worth(self, actor: Fighter, act: Act) -> float:
        """T14: the rest of its routine and its extra attacks, each by its mean damage."""
        attacks = weapons.routine(actor.sheet, weapons.in_hand(actor.sheet, act.using))
        first = weapons.chosen(actor.sheet, act.using)
        whole = sum(weapons.mean_damage(actor.sheet, attack) for attack in attacks)
        rate = weapons.blows_in_two_rounds(actor.sheet, attacks[0]) / 2
        return rate * whole / weapons.mean_damage(actor.sheet, first)

    def intent(self, scene: Stage, actor: Fighter, act: Act) -> Intent:
        using = weapons.in_hand(actor.sheet, act.using)
        actor = scene.update_sheet(actor, in_hand=using)
        delays = ((1, "called shot"),) if act.chips.get("called-shot") else ()
        if act.chips.get("high-ground") and not actor.has("higher ground"):
            return weapon_intent(actor, *delays, (-1, "higher ground"))
        return weapon_intent(actor, *delays)

    def begin_turn(self, scene: Stage, actor: Fighter, act: Act) -> None:
        intent = intent_of(scene, actor)
        set_intent(scene, actor, None)
        self.take_turn(scene, actor, act, declared=intent is not None and intent.act == act)

    def _reconsidered(self, scene: Stage, act: Act) -> Act:
        """C1: the chips of a declared attack can be switched when its first die is asked for."""
        act = replace(act, chips=act.chips | scene.table.switched(act.by[0]))
        scene.switches = tuple(Switch(c.tag, c.label, c.on, c.group) for c in self.chips(scene, act))
        return act

    def take_turn(self, scene: Stage, actor: Fighter, act: Act, declared: bool = False) -> None:
        """T14: a routine lands together, shared among the targets, with any off-hand weapon beside it."""
        using, targets = weapons.in_hand(actor.sheet, act.using), _targets(act)
        if using != actor.sheet.in_hand:
            actor = scene.update_sheet(actor, in_hand=using)
        attacks = list(weapons.routine(actor.sheet, using))
        if _reloads(scene, actor, attacks[0]):
            return
        if declared and scene.logged and scene.is_asked_to_roll(actor) and not scene.battle.solo:
            act = self._reconsidered(scene, act)
        tags = self._tags(scene, act, actor, scene[targets[0]])
        second = weapons.off_hand(actor.sheet, attacks[0])
        if second and "two-weapons" in tags and slot_kind(scene, actor) != EXTRA:
            attacks.append(second)
        if "charging" in tags and in_fight(scene, actor):
            scene.add_condition(actor, Condition("charging", rounds=1))
        for number, attack in enumerate(attacks):
            target = scene[targets[number % len(targets)]]
            if number and target.has_any(FALLEN):
                continue
            if number and len(targets) > 1:
                tags = self._tags(scene, act, actor, target)
            strike(scene, actor, target, attack, tags, act.gm_mods)
        scene.switches = ()
        _owe_extra_attack(scene, actor, attacks[0])

    def _tags(self, position: Board, act: Act, attacker: Fighter, target: Fighter) -> set[str]:
        if not act.chips:
            facts = self._facts(position, act, position[attacker], position[target])
            return {tag for tag, on in facts.items() if on}
        return self.tags_on(position, Act(self.key, (attacker.id,), (target.id,), act.using, act.chips))


@lru_cache(maxsize=256)
def _chips(always: tuple[str, ...], facts: tuple[tuple[str, bool], ...]) -> tuple[Chip, ...]:
    return tuple(
        Chip(tag, _LABELS[tag], on, _GROUPS.get(tag, ""), tag in _CHOICES)
        for tag, on in (dict.fromkeys(always, False) | dict(facts)).items()
    )


def _targets(act: Act) -> tuple[int, ...]:
    if not act.on:
        raise BadInput("an attack needs a target")
    return act.on


def _reloads(scene: Stage, archer: Fighter, attack: Weapon) -> bool:
    """A weapon that shoots every other round takes the one between to load."""
    if attack.rate != "1/2" or scene.fight is None:
        return False
    shot, now = scene.fight.state.shot, scene.fight.round
    unloaded = shot.get(archer.id, -1) >= now - 1
    if unloaded and not scene.choose(f"{archer.name}'s {attack.name} is empty", ("Load it", "Shoot anyway")):
        scene.tell("{who} reloads", who=archer)
        return True
    scene.update_state(shot=shot | {archer.id: now})
    return False


def _owe_extra_attack(scene: Stage, attacker: Fighter, attack: Weapon) -> None:
    """T14: it comes after everyone's first. Three in two rounds are one, then two."""
    rate = weapons.blows_in_two_rounds(attacker.sheet, attack) * (1 + attacker.has("hasted"))
    fight = scene.fight
    if rate <= 2 or fight is None or slot_kind(scene, attacker) in ("", SURPRISE):
        return
    made = fight.state.blows.get(attacker.id, 0) + 1
    scene.update_state(blows=fight.state.blows | {attacker.id: made})
    if made < (rate + (fight.round % 2 == 0)) // 2 and not intent_of(scene, attacker):
        turns.insert_slot(scene, Slot((attacker.id,), "again", EXTRA, scene.rules.track[-1]))


def parting_blows(scene: Stage, runner: Fighter, route: Route) -> None:
    """T14: running from melee gives each foe left behind a free attack from behind. A withdrawal does not."""
    withdraws = scene.spent(runner).moved + route.cost <= pace.withdrawal(scene, runner)
    if withdraws and not runner.has("fleeing"):
        return
    for foe in scene.adjacent_foes(runner):
        left_behind = not in_reach(scene.terrain, route.squares[-1], runner.size, foe.at, foe.size)
        willing = scene.rules.can_act(scene, foe) and not (foe.hidden or foe.has("fleeing"))
        aware = scene.sees(foe, runner) or scene.hears(foe, runner)
        attacks = weapons.attacks_of(foe.sheet)
        melee = [attacks[using] for using in weapons.choices(foe.sheet) if not attacks[using].ranges]
        if left_behind and willing and aware and melee and not scene[runner].has_any(FALLEN):
            scene.tell("{who} runs from {foe}, who has a free attack", who=runner, foe=foe)
            strike(scene, foe, scene[runner], melee[0], ("behind",), ())


@lru_cache(maxsize=2048)
def _offers(sheet: Sheet, scale: Scale) -> tuple[Offer, ...]:
    # Wounds and spent spells change no attack, so each sheet is worked out only once.
    if sheet.hp != _UNHURT or sheet.effects:
        return _offers(replace(sheet, hp=_UNHURT, effects=()), scale)
    offers = []
    for using in weapons.choices(sheet):
        attacks = weapons.routine(sheet, using)
        ranges, rate = attacks[0].ranges, Fraction(weapons.blows_in_two_rounds(sheet, attacks[0]), 2)
        details = [
            *dict.fromkeys(_detail(sheet, attack, named=len(attacks) > 1) for attack in attacks),
            *([f"{rate} a round"] if rate != 1 else []),
            *([" / ".join(map(scale.show, ranges))] if ranges else []),
        ]
        icon = "bow-arrow" if ranges else "paw" if len(attacks) > 1 else "sword"
        reach = max(ranges, default=MELEE)
        name = weapons.routine_name(attacks)
        offers.append(Offer(Attack.key, name, "foe", using, reach, "; ".join(details), icon))
    return tuple(offers)


def _detail(sheet: Sheet, attack: Weapon, named: bool) -> str:
    """C2: `+2 to hit (1 Strength +1 magic), 1d8+2 damage (1d8 +1 Strength +1 magic)`."""
    hit, (dice, extra) = weapons.hit_parts(sheet, attack), weapons.damage_parts(sheet, attack)
    hit_parts = f" ({terms(hit)})" if hit and attack.total_bonus is None else ""
    damage_parts = f" ({dice}{terms([Mod(0, ''), *extra])[1:]})" if extra and not attack.total_damage else ""
    text = f"{total(hit):+d} to hit{hit_parts}, {dice.plus(total(extra))} damage{damage_parts}"
    return (f"{attack.name}: " if named else "") + text + (f" and {attack.effect}" if attack.effect else "")
