"""Intents: declared before the roll, and done when their segment comes (T3)."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.actions import MELEE, Act, Action, Offer
from battleboard.core.creature import OUT, PARTY
from battleboard.rules.thac0 import weapons
from battleboard.rules.thac0.sheet import Sheet, Weapon
from battleboard.rules.thac0.state import (
    SEGMENTS,
    Board,
    Fighter,
    Intent,
    Stage,
    State,
    declaring,
    intent_of,
    set_intent,
)


class Declarable(Action[Sheet, State]):
    """An action that is declared if it is chosen before initiative is rolled, and otherwise done."""

    def intent(self, scene: Stage, actor: Fighter, act: Act) -> Intent:
        raise NotImplementedError

    def take_turn(self, scene: Stage, actor: Fighter, act: Act) -> None:
        self.resolve(scene, act)

    def only_declared(self, position: Board, act: Act) -> bool:
        slot = position.slot
        return slot is not None and bool(slot.pause) and all(declaring(position, each) for each in act.by)

    def perform(self, scene: Stage, act: Act) -> None:
        declared = self.only_declared(scene, act)
        for number, each in enumerate(act.by):
            own = act if len(act.by) == 1 else replace(act, by=(each,), on=act.on if act.on != act.by else ())
            if declared:
                declare(scene, scene[each], replace(self.intent(scene, scene[each], own), act=own))
            elif number and own.on and all(scene[target].has("dead") for target in own.on):
                return  # The rest of the group keep their turns for another foe.
            else:
                self.begin_turn(scene, scene[each], own)
                scene.spend(scene[each], acted=True)
        if declared:
            _roll_when_all_have_declared(scene)

    def begin_turn(self, scene: Stage, actor: Fighter, act: Act) -> None:
        set_intent(scene, actor, None)
        self.take_turn(scene, actor, act)


def weapon_intent(creature: Fighter, *delays: tuple[int, str]) -> Intent:
    """T3: with nothing declared, it is last round's weapon."""
    return _weapon_intent(creature.sheet.attacks, creature.sheet.in_hand, creature.size, delays)


@lru_cache(maxsize=1024)
def _weapon_intent(
    owned: tuple[Weapon, ...], held: int, size: int, delays: tuple[tuple[int, str], ...]
) -> Intent:
    sheet = Sheet(attacks=owned, in_hand=held)
    attacks = weapons.routine(sheet, weapons.in_hand(sheet))
    name = attacks[0].name if len(attacks) == 1 else weapons.routine_name(attacks)
    return Intent(name, ((weapons.speed(size, attacks[0]), attacks[0].name), *delays))


def effect_intent(creature: Fighter, using: int) -> Intent:
    effect = creature.sheet.effects[using]
    spell = using if effect.kind == "spell" else None
    return Intent(effect.name, ((effect.casting, effect.name),), spell=spell, long=effect.casting >= SEGMENTS)


def declare(scene: Stage, actor: Fighter, intent: Intent) -> None:
    set_intent(scene, actor, intent)
    turns.end_turn(scene, actor)
    text = "{who} declares {what}"
    wording = text if actor.side == PARTY else ""
    act = intent.act
    if act and act.area is None and len(act.on) == 1 and act.on != act.by:
        scene.tell(
            text + " on {target}",
            players=wording and wording + " on {target}",
            unseen=wording,
            who=actor,
            what=intent.words,
            target=scene[act.on[0]],
        )
    else:
        scene.tell(text, players=wording, who=actor, what=intent.words)


def _roll_when_all_have_declared(scene: Stage) -> None:
    if not scene.acting():
        turns.end_slot(scene)


def carry_out(scene: Stage, actor: Fighter) -> None:
    """Its segment has come. If what it aimed at has fallen or is out of reach, it is left to choose again."""
    intent = intent_of(scene, actor)
    if intent is None:
        return
    if intent.lost:
        set_intent(scene, actor, None)
        turns.end_turn(scene, actor)
    elif intent.act and (act := _still_aimed(scene, actor, intent.act)):
        if scene.logged:
            scene.note("As declared, {what}", what=act.label(scene))
        act.run(scene)
    elif intent.act or intent.spell is not None:
        scene.note("{who} is ready with {what}, and needs a target", who=actor, what=intent.words)


def _still_aimed(scene: Stage, actor: Fighter, act: Act) -> Act | None:
    offer = act.offer(scene, actor)
    if offer is None or offer.using != act.using or actor.has("fleeing"):
        return None
    if act.area is not None:
        now = replace(act, on=()).aimed(scene)
        strayed_in = any(not actor.is_foe(scene[each]) for each in now.on if each not in act.on)
        moved = act.area.shape != "circle" and act.area.origin != actor.centre
        return None if strayed_in or moved or (act.on and not now.on) else now
    if offer.aim == "self":
        return act
    gone = OUT if offer.aim == "foe" else frozenset({"dead"})
    if any(each not in scene.creatures or scene[each].has_any(gone) for each in act.on):
        return None
    targets = [scene[each] for each in act.on if each != actor.id]
    return act if all(_within_reach(scene, actor, target, act, offer) for target in targets) else None


def _within_reach(scene: Stage, actor: Fighter, target: Fighter, act: Act, offer: Offer) -> bool:
    if offer.reach != MELEE:
        return scene.in_line(actor, target) and scene.distance(actor, target) <= offer.reach
    if scene.in_reach(actor, target):
        return True
    route, most = act.closing_route(scene, actor), scene.rules.action(act.action).move_with(scene, actor, act)
    return route is not None and scene.spent(actor).moved + route.cost <= most


class Declare(Action[Sheet, State]):
    """T3: an intent with no target yet. It sets the creature's place in the round, and no more."""

    key = "declare"
    heros_choice = True
    takes_turn = False

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        if not declaring(position, creature.id):
            return ()
        return [
            Offer(self.key, intent.words, "self", using, detail=_delay(intent), icon="flag", menu="Declare")
            for using, intent in _plain_intents(creature).items()
        ]

    def resolve(self, scene: Stage, act: Act) -> None:
        for actor in [scene[each] for each in act.by if declaring(scene, each)]:
            if intent := _plain_intents(actor).get(act.using):
                if _WEAPONS <= act.using < _EFFECTS:
                    scene.update_sheet(actor, in_hand=act.using - _WEAPONS)
                declare(scene, actor, intent)
        if declaring(scene, act.by[0]):
            _roll_when_all_have_declared(scene)


_MOVING, _SET, _CALLED, _WEAPONS, _EFFECTS = 0, 1, 2, 10, 1000
"""Where each kind of plain intent starts among the offers' numbers."""


def _plain_intents(creature: Fighter) -> dict[int, Intent]:
    sheet = creature.sheet
    intents = {
        _WEAPONS + using: weapon_intent(replace(creature, sheet=replace(sheet, in_hand=using)))
        for using in weapons.choices(sheet)
    }
    for using, effect in enumerate(sheet.effects):
        if effect.left != 0 and effect.kind != "poison":
            intents[_EFFECTS + using] = effect_intent(creature, using)
    for using, delay in ((_SET, (-2, "set against a charge")), (_CALLED, (1, "called shot"))):
        intents[using] = replace(weapon_intent(creature, delay), words=delay[1])
    return intents | {_MOVING: Intent("no attack")}


def _delay(intent: Intent) -> str:
    return f"{sum(amount for amount, _ in intent.delays):+d} to initiative"
