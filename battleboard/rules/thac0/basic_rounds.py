"""Surprise and initiative in the B/X edition, which has no segments (T21)."""

from collections.abc import Sequence

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.battle import TurnSlot
from battleboard.core.creature import BEATEN, OUT_OF_FIGHT, PARTY
from battleboard.core.defences import surprise_chance
from battleboard.core.dice import D6
from battleboard.core.ruleset import FightOpening
from battleboard.core.scene import ForSide
from battleboard.rules.surprise import awareness_of
from battleboard.rules.thac0 import weapons
from battleboard.rules.thac0.initiative import roll_initiative_dice
from battleboard.rules.thac0.state import TURN, Combatant, RuleScene, intent_of, is_declaring

_RULED = "T21. With no roll: the surprised lose the first round."
OPENINGS = (
    FightOpening(
        "surprise", "Roll surprise", "T21. Each side rolls d6, and on 1 or 2 loses the first round."
    ),
    FightOpening("party-surprised", "Party is surprised", _RULED),
    FightOpening("foes-surprised", "Foes are surprised", _RULED),
)
_SLOW = "last"


def apply_opening(scene: RuleScene, opening: str) -> None:
    standing = [creature for creature in scene.members() if not creature.has_any(BEATEN)]
    sides = sorted(scene.standing_sides(), key=lambda side: side != PARTY)
    if opening == "surprise":
        caught = [side for side in sides if _is_surprised(scene, [c for c in standing if c.side == side])]
    else:
        caught = [side for side in sides if (side == PARTY) == (opening == "party-surprised")]
    if len(caught) in (0, len(sides)):
        scene.note("Neither side gains by surprise")
        return
    # A surprise that hidden creatures alone have caused would give them away.
    in_view = any(scene.party_sees(other) for other in standing if other.side != PARTY)
    for side in caught:
        wording = f"Surprise costs the {'party' if side == PARTY else 'enemy'} a round" if in_view else ""
        scene.tell("Surprise costs the {side} a round", players=wording, side=side)
    for creature in standing:
        if creature.side in caught and (opening != "surprise" or awareness_of(scene, [creature]) != "alert"):
            scene.add_condition(creature, "surprised")


def _is_surprised(scene: RuleScene, side: Sequence[Combatant]) -> bool:
    name = side[0].side
    if (awareness := awareness_of(scene, side)) != "busy":
        scene.note("The {side} are {awareness}", "quiet", side=name, awareness=awareness)
        return awareness == "asleep"
    roller = ForSide(next(filter(scene.rolls_real_dice, side), side[0]))
    most = surprise_chance(scene.foes_of(side[0]), 2)
    caught = scene.check(D6, at_most=most, by=roller, why=f"surprise of the {name}", wants_low=True).passed
    scene.note(
        "Surprise {does} the {side}", "quiet", does="catches" if caught else "does not catch", side=name
    )
    return caught


def surprise_round(scene: RuleScene) -> list[TurnSlot]:
    """Return the free round of those who are not surprised, or nothing if nobody is."""
    fighters = scene.in_play()
    ready = tuple(each.id for each in fighters if not each.has("surprised"))
    is_ambush = scene.running_fight.round == 1 and 0 < len(ready) < len(fighters)
    return [TurnSlot(ready, "surprise", TURN)] if is_ambush else []


def roll_initiative(scene: RuleScene) -> None:
    """The highest d6 acts first, and ties act together. Two-handed melee weapons come after everyone else."""
    fight = scene.running_fight
    placed = {actor for slot in fight.order[fight.turn + 1 :] for actor in slot.actors}
    placed.update(who for who, spent in fight.spent.items() if spent.acted)
    waiting = [creature for creature in scene.in_play() if creature.id not in placed]
    faces = roll_initiative_dice(scene, waiting, D6, wants_low=False)
    places: dict[tuple[bool, int], list[Combatant]] = {}
    for creature in waiting:
        total = faces[creature.id] - creature.sheet.initiative_modifier
        places.setdefault((_strikes_last(scene, scene[creature]), -total), []).append(creature)
    scene.note("The order is set", "quiet")
    slots = [_slot(places[slow, total], -total, slow) for slow, total in sorted(places)]
    scene.update_state(side_rolls={scene[who].side: face for who, face in faces.items()})
    scene.update_fight(order=(*fight.order[: fight.turn + 1], *slots, *fight.order[fight.turn + 1 :]))


def _strikes_last(scene: RuleScene, creature: Combatant) -> bool:
    weapon, intent = weapons.chosen_weapon(creature.sheet, creature.sheet.in_hand), intent_of(scene, creature)
    return weapons.is_two_handed(weapon) and (intent is None or intent.words == weapon.name)


def _slot(actors: Sequence[Combatant], total: int, slow: bool) -> TurnSlot:
    opposed = len({actor.side for actor in actors}) > 1
    # The label is not a bare number, which would be taken for a segment in which a spell is still being cast.
    return TurnSlot(
        tuple(each.id for each in actors), _SLOW if slow else f"d6 {total}", TURN, together=opposed
    )


def joins(scene: RuleScene, creature: Combatant) -> None:
    """X11: a latecomer acts with its side if that is still to come, and otherwise in the next round."""
    fight, slot = scene.running_fight, scene.slot
    if slot is None or creature.has_any(OUT_OF_FIGHT):
        return
    if is_declaring(scene, creature.id):
        scene.update_slot(actors=(*slot.actors, creature.id))
        return
    slow, order = _strikes_last(scene, creature), list(fight.order)
    for index in range(fight.turn, len(order)):
        if any(scene[actor].side == creature.side for actor in order[index].actors):
            if slow and order[index].label != _SLOW:
                turns.insert_slot(scene, _slot([creature], 0, slow))
            else:
                order[index] = replace(order[index], actors=(*order[index].actors, creature.id))
                scene.update_fight(order=tuple(order))
            return
