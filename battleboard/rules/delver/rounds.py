"""H1, H16: a slot for each side, the players' first unless the enemy has the jump on them."""

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.battle import Slot
from battleboard.core.creature import BEATEN, NEUTRAL, PARTY
from battleboard.core.ruleset import Allowance
from battleboard.rules.delver.attacks import has_tried
from battleboard.rules.delver.morale import new_breaking_points
from battleboard.rules.delver.state import Board, Fighter, Stage
from battleboard.rules.delver.surprise import ENEMY_FIRST, ENEMY_SNEAKS, PARTY_SNEAKS, sneak_attack
from battleboard.rules.surprise import end_surprise


def fight_begins(scene: Stage, opening: str) -> None:
    scene.update_state(
        first="enemy" if opening in (ENEMY_FIRST.key, ENEMY_SNEAKS.key) else PARTY,
        bystanders=tuple(creature.id for creature in scene.members() if creature.has_any(BEATEN)),
    )
    # Wounds that were brought to the fight are no breaking point in it.
    new_breaking_points(scene)
    if opening in (PARTY_SNEAKS.key, ENEMY_SNEAKS.key):
        for creature in scene.members():
            if (creature.side == PARTY) == (opening == ENEMY_SNEAKS.key):
                sneak_attack(scene, creature)


def plan_round(scene: Stage) -> list[Slot]:
    """H1: within a side, seat order."""
    sides: dict[str, list[int]] = {}
    for creature in scene.members():
        sides.setdefault(creature.side, []).append(creature.id)
    party_first = scene.running_fight.state.first == PARTY
    order = sorted(sides, key=lambda side: (side == NEUTRAL, (side == PARTY) != party_first))
    return [Slot(tuple(sides[side]), side, side) for side in order]


def joins(scene: Stage, creature: Fighter) -> None:
    """It goes with its side, in this round if that side's turn is not over."""
    fight = scene.running_fight
    if creature.has_any(BEATEN):
        scene.update_state(bystanders=(*fight.state.bystanders, creature.id))
    order = list(fight.order)
    for index in range(fight.turn, len(order)):
        if order[index].kind == creature.side:
            order[index] = replace(order[index], actors=(*order[index].actors, creature.id))
            scene.update_fight(order=tuple(order))
            return
    if all(slot.kind != creature.side for slot in order):
        turns.insert_slot(scene, Slot((creature.id,), creature.side, creature.side))


def slot_begins(scene: Stage, slot: Slot) -> None:
    if tricksters := scene.running_fight.state.tricksters:
        scene.update_state(tricksters=tuple(each for each in tricksters if each not in slot.actors))


def round_ends(scene: Stage) -> None:
    """Nothing declared outlives its round."""
    if scene.running_fight.state.declared:
        scene.update_state(declared=())
    end_surprise(scene)


def fight_ends(scene: Stage) -> None:
    """A hero who got away was out of this fight only (H18)."""
    for hero in scene.side(PARTY):
        if hero.has("routed"):
            scene.remove_condition(hero, "routed")


def allowance(position: Board, creature: Fighter) -> Allowance:
    """A move and an action, or two moves. Getting up takes one move, and the lame go at half speed."""
    if creature.has("grappled"):
        return Allowance(0, 0)
    move = position.steps(creature.sheet.move / 2 if creature.has("lame") else creature.sheet.move)
    with_action = 0 if creature.has("prone") else move
    return Allowance(with_action, with_action if has_tried(position, creature) else with_action + move)
