"""Order a round by sides, with the party first unless the enemy has surprised it (H1, H16)."""

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.battle import TurnSlot
from battleboard.core.creature import BEATEN, NEUTRAL, PARTY
from battleboard.core.ruleset import MoveAllowance
from battleboard.rules.delver.attacks import has_used_shenanigan
from battleboard.rules.delver.morale import new_breaking_points
from battleboard.rules.delver.state import Combatant, RuleMapState, RuleScene
from battleboard.rules.delver.surprise import ENEMY_FIRST, ENEMY_SNEAKS, PARTY_SNEAKS, sneak_attack
from battleboard.rules.surprise import end_surprise


def fight_begins(scene: RuleScene, opening: str) -> None:
    scene.update_state(
        first="enemy" if opening in (ENEMY_FIRST.key, ENEMY_SNEAKS.key) else PARTY,
        bystanders=tuple(creature.id for creature in scene.members() if creature.has_any(BEATEN)),
    )
    # Wounds from before the fight must not count as breaking points in it.
    new_breaking_points(scene)
    if opening in (PARTY_SNEAKS.key, ENEMY_SNEAKS.key):
        for creature in scene.members():
            if (creature.side == PARTY) == (opening == ENEMY_SNEAKS.key):
                sneak_attack(scene, creature)


def plan_round(scene: RuleScene) -> list[TurnSlot]:
    """Return a slot for each side, with its creatures in seat order (H1)."""
    sides: dict[str, list[int]] = {}
    for creature in scene.members():
        sides.setdefault(creature.side, []).append(creature.id)
    party_first = scene.running_fight.state.first == PARTY
    order = sorted(sides, key=lambda side: (side == NEUTRAL, (side == PARTY) != party_first))
    return [TurnSlot(tuple(sides[side]), side, side) for side in order]


def joins(scene: RuleScene, creature: Combatant) -> None:
    """Add a newcomer to its side's slot, in this round if that side's turn is not over."""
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
        turns.insert_slot(scene, TurnSlot((creature.id,), creature.side, creature.side))


def slot_begins(scene: RuleScene, slot: TurnSlot) -> None:
    if tricksters := scene.running_fight.state.tricksters:
        scene.update_state(tricksters=tuple(each for each in tricksters if each not in slot.actors))


def round_ends(scene: RuleScene) -> None:
    """Drop any blows that are still declared, and end surprise."""
    if scene.running_fight.state.declared:
        scene.update_state(declared=())
    end_surprise(scene)


def fight_ends(scene: RuleScene) -> None:
    """Clear "routed" from heroes, since one who escaped was out of this fight only (H18)."""
    for hero in scene.side(PARTY):
        if hero.has("routed"):
            scene.remove_condition(hero, "routed")


def allowance(map_state: RuleMapState, creature: Combatant) -> MoveAllowance:
    """Allow a move and an action, or two moves. Getting up takes one move, and the lame go at half speed."""
    if creature.has("grappled"):
        return MoveAllowance(0, 0)
    move = map_state.steps(creature.sheet.move / 2 if creature.has("lame") else creature.sheet.move)
    with_action = 0 if creature.has("prone") else move
    return MoveAllowance(
        with_action, with_action if has_used_shenanigan(map_state, creature) else with_action + move
    )
