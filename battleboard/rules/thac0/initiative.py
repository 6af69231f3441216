"""Roll initiative, and place each creature in its segment (T1 to T4)."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.battle import TurnSlot
from battleboard.core.creature import PARTY
from battleboard.core.dice import D10, Dice
from battleboard.core.rolls import Mod
from battleboard.core.scene import ForSide
from battleboard.rules.thac0.intents import weapon_intent
from battleboard.rules.thac0.state import SEGMENTS, TURN, Combatant, Intent, RuleScene, set_intent

TRACK = (*(str(segment) for segment in range(1, SEGMENTS + 1)), "late")
_CONDITIONS = {"hasted": -2, "slowed": 2, "higher ground": -1}


def roll_initiative(scene: RuleScene) -> None:
    """Order the round by d10 plus speed factor or casting time, lowest first. Ties are simultaneous (T2,
    T3).
    """
    fight = scene.running_fight
    placed = {actor for slot in fight.order[fight.turn + 1 :] for actor in slot.actors}
    placed.update([who for who, spent in fight.spent.items() if spent.acted])
    waiting = [c for c in scene.in_play() if c.id not in placed]
    intents = {creature.id: fight.state.intents.get(creature.id) for creature in waiting}
    carried = {who: intent.due for who, intent in intents.items() if intent and intent.due is not None}
    faces = roll_initiative_dice(scene, [creature for creature in waiting if creature.id not in carried])
    rolls: dict[int, int] = {}
    by_total: dict[int, list[Combatant]] = {}
    for creature in waiting:
        intent = intents[creature.id] or weapon_intent(creature)
        if creature.id in carried:
            total = rolls[creature.id] = carried[creature.id]
            set_intent(scene, creature, intent := replace(intent, due=None))
        else:
            face, own = faces[creature.id], _modifiers(creature)
            rolls[creature.id], total, parts = _total(face, own, intent.delays)
            if scene.logged:
                scene.log_sum(creature.name, parts)
        if total <= SEGMENTS or not _carries_into_next_round(scene, creature, intent, total):
            by_total.setdefault(total, []).append(creature)
    scene.note("The order is set", "quiet")
    slots = [_slot(by_total[total], total) for total in sorted(by_total)]
    scene.update_state(
        rolls=rolls, side_rolls={scene.creatures[who].side: face for who, face in faces.items()}
    )
    scene.update_fight(order=(*fight.order[: fight.turn + 1], *slots, *fight.order[fight.turn + 1 :]))


def place_latecomer(scene: RuleScene, creature: Combatant) -> None:
    """X11: give a latecomer the place that its initiative earns. If that has passed, it acts next round."""
    fight = scene.running_fight
    if creature.id in fight.state.rolls:
        return
    face = fight.state.side_rolls.get(creature.side) if scene.options.initiative == "side" else None
    face = face or roll_initiative_dice(scene, [creature])[creature.id]
    intent = weapon_intent(creature)
    own, total, parts = _total(face, _modifiers(creature), intent.delays)
    scene.update_state(
        rolls=fight.state.rolls | {creature.id: own},
        side_rolls=fight.state.side_rolls | {creature.side: face},
    )
    so_far = [each for each in map(initiative_total, fight.order[: fight.turn + 1]) if each is not None]
    in_time = total >= max(so_far, default=total)
    if scene.logged:
        scene.log_sum(creature.name, parts)
        text = "{who} acts on {total}" if in_time else "{who} has missed {total}, and acts next round"
        scene.note(text, "quiet", who=creature, total=total)
    if in_time:
        postpone(scene, creature, intent, total)


@lru_cache(maxsize=4096)
def _total(
    face: int, own: tuple[Mod, ...], delays: tuple[tuple[int, str], ...]
) -> tuple[int, int, Sequence[Mod]]:
    """Return the roll with the creature's own modifiers, the total with its intent's delays, and all the
    terms.
    """
    parts = (Mod(face, "rolled"), *own, *(Mod(*delay) for delay in delays))
    return face + sum(mod.amount for mod in own), sum(mod.amount for mod in parts), parts


def roll_initiative_dice(
    scene: RuleScene, creatures: Sequence[Combatant], dice: Dice = D10, wants_low: bool = True
) -> dict[int, int]:
    """Return each creature's initiative die, using any that was typed on a sheet beforehand."""
    groups: dict[str | int, list[Combatant]] = {}
    by_side = scene.options.initiative == "side"
    for creature in sorted(creatures, key=lambda creature: creature.side != PARTY):
        groups.setdefault(creature.side if by_side else creature.id, []).append(creature)
    faces: dict[int, int] = {}
    for group in groups.values():
        typed = [creature for creature in group if creature.sheet.initiative is not None]
        roller = next(filter(scene.rolls_real_dice, group), group[0]) if scene.logged else group[0]
        why = f"initiative of the {roller.side}" if by_side else "initiative"
        by = ForSide(roller) if by_side else roller
        face = (typed and typed[0].sheet.initiative) or scene.roll(dice, by=by, why=why, wants_low=wants_low)
        for creature in typed:
            scene.update_sheet(creature, initiative=None)
        if scene.logged:
            say = scene.tell if roller.side == PARTY else scene.note
            say("Initiative for {who}: {face}", who=f"the {roller.side}" if by_side else roller, face=face)
        for creature in group:
            faces[creature.id] = face
    return faces


def _modifiers(creature: Combatant) -> tuple[Mod, ...]:
    """Return the creature's initiative modifiers from its sheet and its conditions (T4)."""
    own = creature.sheet.initiative_modifier
    if not (own or creature.conditions):
        return ()
    mods = tuple(Mod(_CONDITIONS[c.name], c.name) for c in creature.conditions if c.name in _CONDITIONS)
    return (*mods, Mod(own, "quick" if own < 0 else "slow")) if own else mods


def _carries_into_next_round(scene: RuleScene, creature: Combatant, intent: Intent, total: int) -> bool:
    """Carry a total over 10 into the next round for a long casting or by house rule, and say if it did
    (T3).
    """
    if total <= SEGMENTS or not (intent.long or scene.options.late == "next round"):
        return False
    set_intent(scene, creature, replace(intent, due=total - SEGMENTS))
    scene.note("{who}'s {what} runs into the next round", "quiet", who=creature, what=intent.words)
    return True


def _slot(actors: Sequence[Combatant], total: int) -> TurnSlot:
    segment = TRACK[min(max(total, 1), len(TRACK)) - 1]
    opposed = len({actor.side for actor in actors}) > 1
    return TurnSlot(tuple([actor.id for actor in actors]), str(total), TURN, segment, together=opposed)


def initiative_total(slot: TurnSlot) -> int | None:
    """Return the slot's initiative total, or None if it was not rolled for."""
    return int(slot.label) if slot.kind == TURN and slot.label.lstrip("-").isdecimal() else None


def postpone(scene: RuleScene, creature: Combatant, intent: Intent, total: int) -> None:
    """Give a creature a later place in this round, or in a later round."""
    set_intent(scene, creature, intent)
    if _carries_into_next_round(scene, creature, intent, total):
        return
    fight = scene.running_fight
    for index in range(fight.turn + 1, len(fight.order)):
        later = initiative_total(fight.order[index])
        if later == total:
            tied = _slot([*(scene[actor] for actor in fight.order[index].actors), creature], total)
            scene.update_fight(order=(*fight.order[:index], tied, *fight.order[index + 1 :]))
            return
        if later is None or later > total:
            turns.insert_slot(scene, _slot([creature], total), index)
            return
    turns.insert_slot(scene, _slot([creature], total))
