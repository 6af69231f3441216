"""Spells, potions, poisons and breaths: casting times, saves and budgets of Hit Dice (T5, T15, T16)."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from battleboard.core.actions import Act, Offer
from battleboard.core.creature import Condition
from battleboard.core.throws import Mod
from battleboard.rules.effects import UseEffect
from battleboard.rules.thac0 import harm
from battleboard.rules.thac0.form import EFFECTS, SCALE, ready_effects
from battleboard.rules.thac0.initiative import put_off, total_of
from battleboard.rules.thac0.intents import Declarable, effect_intent
from battleboard.rules.thac0.saves import saving_throw
from battleboard.rules.thac0.sheet import Sheet, Spell, Weapon, level_of
from battleboard.rules.thac0.state import (
    EXTRA,
    SURPRISE,
    Board,
    Fighter,
    Intent,
    Stage,
    State,
    intent_of,
    set_intent,
    slot_kind,
)


class Cast(Declarable, UseEffect[Sheet, State]):
    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        """An extra attack is no time for a spell, and a weapon's venom works only on a hit."""
        sheet = creature.sheet
        if not sheet.effects or slot_kind(position, creature) == EXTRA:
            return ()
        venoms = {attack.effect.lower() for attack in sheet.attacks}
        offers = super().offers(position, creature)
        return [offer for offer in offers if sheet.effects[offer.using].name.lower() not in venoms]

    def level(self, user: Fighter) -> int:
        return max(1, level_of(user.sheet))

    def terms(self, effect: Spell) -> tuple[str, ...]:
        result = "for half" if effect.halved_by_save else "negates"
        words = (
            effect.hit_dice and f"{effect.hit_dice} Hit Dice",
            effect.save and f"save against {effect.save} {result}",
            effect.casting and f"casting time {effect.casting}",
        )
        return tuple(str(word) for word in words if word)

    def perform(self, scene: Stage, act: Act) -> None:
        users = tuple(user.id for user in self.users(scene, act))
        super().perform(scene, replace(act, by=users, on=users if act.on == act.by else act.on))

    def intent(self, scene: Stage, actor: Fighter, act: Act) -> Intent:
        return effect_intent(actor, act.using)

    def begin_turn(self, scene: Stage, actor: Fighter, act: Act) -> None:
        """A spell chosen only now has its casting time in place of the weapon's speed, so it may wait."""
        declared, intent = intent_of(scene, actor), replace(effect_intent(actor, act.using), act=act)
        slot, casting = scene.slot, actor.sheet.effects[act.using].casting
        ready = declared and declared.words == intent.words
        if slot and intent.spell is not None and actor.id in slot.actors and not ready:
            state = scene.running_fight.state
            if actor.id in state.struck:
                scene.caution(f"{actor.name} has been struck this round, which spoils a spell")
            now, due = total_of(slot), state.rolls.get(actor.id, 0) + casting
            if slot.kind == SURPRISE and casting > 1:
                scene.tell("{who} begins a spell", who=actor)
                set_intent(scene, actor, replace(intent, delays=((casting - 1, intent.words),)))
                return
            if now is not None and due > now:
                scene.tell("{who} begins a spell", who=actor)
                put_off(scene, actor, intent, due)
                return
        super().begin_turn(scene, actor, act)

    def picks(self, scene: Stage, user: Fighter, effect: Spell, caught: list[Fighter]) -> list[Fighter]:
        """T16: a budget of Hit Dice is spent on the weakest first."""
        open_to_it = []
        for target in caught:
            too_strong = 0 < effect.most_hit_dice < level_of(target.sheet)
            if too_strong or {effect.name.lower(), effect.kind, effect.condition} & set(target.sheet.immune):
                scene.tell("{who} is not affected", "miss", who=target)
            elif effect.hit_dice is None or not (target.has(effect.condition) or target.has("down")):
                open_to_it.append(target)
        if effect.hit_dice is None or not open_to_it:
            return open_to_it
        budget, taken = scene.roll(effect.hit_dice, by=user, why="Hit Dice affected"), []
        scene.note("{what} affects {budget} Hit Dice", what=effect.name, budget=budget)
        for target in sorted(open_to_it, key=lambda target: level_of(target.sheet)):
            budget -= self.level(target)
            if budget >= 0:
                taken.append(target)
        return taken

    def is_shared(self, effect: Spell) -> bool:
        return effect.hit_dice is not None

    def resists(self, scene: Stage, user: Fighter, target: Fighter, effect: Spell, act: Act) -> bool:
        if not effect.save:
            return False
        mods = [Mod(effect.save_modifier, "potency"), *act.gm_mods]
        return saving_throw(scene, target, effect.save, [mod for mod in mods if mod.amount])

    def mend(self, scene: Stage, target: Fighter, amount: int) -> None:
        harm.heal_by_magic(scene, target, amount)

    def afflict(self, scene: Stage, target: Fighter, condition: Condition) -> None:
        if condition.name == "dead":
            harm.kill(scene, target)
        else:
            super().afflict(scene, target, condition)

    def succumbs(self, scene: Stage, target: Fighter, effect: Spell) -> None:
        if effect.save or effect.condition == "asleep":
            harm.disturb(scene, target)


CAST = Cast()


def venom_of(sheet: Sheet, attack: Weapon) -> Spell | None:
    """The effect that an attack has on a hit: the sheet's own of that name, or else the ready one."""
    name = attack.effect.lower()
    return next((effect for effect in sheet.effects if effect.name.lower() == name), None) or _ready(name)


@lru_cache(maxsize=64)
def _ready(name: str) -> Spell | None:
    rows = EFFECTS.read([name], SCALE) if name in ready_effects() else ()
    return next((row for row in rows if isinstance(row, Spell)), None)
