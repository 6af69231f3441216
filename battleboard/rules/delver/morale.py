"""Handle morale: breaking points, routs and escape from pursuit (H18, H19)."""

import re
from collections.abc import Iterable, Sequence

from battleboard.core import events
from battleboard.core.actions import Act, Action, ActionOffer
from battleboard.core.creature import BEATEN, FALLEN, NEUTRAL, NO_MORALE_CHECK, PARTY
from battleboard.core.rolls import Mod
from battleboard.rules.delver.saves import danger_roll
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Blow, Combatant, RuleMapState, RuleScene, State
from battleboard.space.movement import reachable


def fears(map_state: RuleMapState, target: Combatant, blow: Blow) -> bool:
    named = f"{map_state[blow.attacker].name} {blow.weapon.name}".casefold()
    dreads = (dread.strip() for dread in re.split("[,;]", target.sheet.fears.casefold()))
    return any(dread and re.search(rf"\b{re.escape(dread.removesuffix('s'))}", named) for dread in dreads)


def _breaking_points(side: str, force: Sequence[Combatant], frightened: Sequence[str]) -> list[str]:
    """Return every breaking point that this side has reached (H18)."""
    standing = [creature for creature in force if not creature.has_any(BEATEN)]
    fallen = [creature for creature in force if creature.has_any(FALLEN)]
    hp = standing[0].sheet.hp if len(standing) == 1 else None
    reached = {
        "half HP lost when alone": hp is not None and hp.now < hp.full and hp.now * 2 <= hp.full,
        "the first casualty": bool(fallen),
        "half their number lost": len(standing) * 2 <= len(force),
        "their leader killed": any(creature.leader for creature in fallen),
        "attacked by what they fear": side in frightened,
    }
    return [point for point, is_so in reached.items() if is_so]


def new_breaking_points(scene: RuleScene) -> list[tuple[list[Combatant], list[str]]]:
    """Return each side with its new breaking points, and record them, as each counts once in a fight
    (H19).
    """
    state = scene.running_fight.state
    forces: dict[str, list[Combatant]] = {}
    for creature in scene.members():
        if creature.side not in (PARTY, NEUTRAL) and creature.id not in state.bystanders:
            forces.setdefault(creature.side, []).append(creature)
    due = []
    for side, force in forces.items():
        reached = _breaking_points(side, force, state.frightened)
        if points := [point for point in reached if (side, point) not in state.passed]:
            scene.update_state(passed=(*scene.running_fight.state.passed, *((side, each) for each in points)))
            due.append((force, points))
    return due


def roll_for_breaking_points(scene: RuleScene) -> None:
    """Roll morale once for each side that has reached any new breaking points (H19)."""
    for force, points in new_breaking_points(scene):
        if len(scene.standing_sides()) > 1:
            morale_roll(scene, force, ", ".join(points))


def morale_roll(scene: RuleScene, force: Sequence[Combatant], why: str, mods: Sequence[Mod] = ()) -> bool:
    """Return whether a side holds, on its leader's WIL or else its highest. The fearless stay (H18, H19,
    C12).
    """
    standing = [creature for creature in force if not creature.has_any(NO_MORALE_CHECK)]
    shaken = [creature for creature in standing if not creature.fearless]
    if not shaken:
        return True
    roller = max(standing, key=lambda creature: (creature.leader, creature.sheet.wil.now))
    holds = danger_roll(scene, roller, "wil", "Morale", mods)
    scene.emit(events.MoraleTested, tuple([creature.id for creature in shaken]), holds, scene.last_roll)
    text = "Breaking point ({why}): the {side} {do}, on {who}'s WIL"
    scene.note(text, why=why, side=roller.side, do="hold" if holds else "break", who=roller)
    if holds:
        return True
    surrender = scene.choose(f"The {roller.side} break ({why})", ("Rout", "Surrender"))
    for creature in shaken:
        scene.tell("{who} surrenders" if surrender else "{who} routs", "fall", who=creature)
        scene.add_condition(creature, "surrendered" if surrender else "fleeing")
    return False


class Morale(Action[Sheet, State]):
    """This action lets the GM call for a whole side's morale roll at any time (C12)."""

    key = "morale"
    outcomes = ("breaks",)
    takes_turn = False
    _offer = ActionOffer(
        key, "Morale", "self", detail="One WIL roll for its side.", icon="flag", menu="Rolls"
    )

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        return () if creature.side == PARTY else (self._offer,)

    def resolve(self, scene: RuleScene, act: Act) -> None:
        for side in dict.fromkeys(scene[each].side for each in act.by):
            allies = {each.id for each in scene.members()} if side != NEUTRAL else set()
            force = [each for each in scene.side(side) if each.id in allies or each.id in act.by]
            if all(each.fearless or each.has_any(NO_MORALE_CHECK) for each in force):
                scene.note("None of the {side} has morale to lose", side=side)
            elif not morale_roll(scene, force, "called by the GM", act.gm_mods):
                scene.happened.add("breaks")


def roll_to_escape(scene: RuleScene, creature: Combatant, mods: Sequence[Mod] = ()) -> bool:
    return danger_roll(scene, creature, "dex", "DEX roll to get away", mods)


class Escape(Action[Sheet, State]):
    """Escaping pursuers needs a way out and a passed DEX roll (H18)."""

    key = "escape"
    outcomes = ("escapes",)
    takes_turn = False
    _offer = ActionOffer(key, "Flee from pursuit", "self", detail="A DEX roll to get away.", icon="run-fast")
    _offers = (_offer._replace(menu="Rolls"),)

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        return (self._offer,) if creature.has("fleeing") else self._offers

    def resolve(self, scene: RuleScene, act: Act) -> None:
        for creature in [scene[each] for each in act.by]:
            if not set(reachable(scene.terrain, scene.walker(creature), 2)) - {creature.at}:
                scene.caution(f"{creature.name} has nowhere to go")
            escapes = roll_to_escape(scene, creature, act.gm_mods)
            scene.emit(events.Saved, creature.id, "pursuit", escapes, scene.last_roll)
            if escapes:
                scene.happened.add("escapes")
                scene.tell("{who} gets away", who=creature)
                creature = scene.remove_condition(creature, "fleeing")
                if scene.fight or creature.side != PARTY:
                    scene.add_condition(creature, "routed")
            else:
                scene.tell("{who} cannot shake off the pursuit", "miss", who=creature)
            if scene[creature] in scene.acting():
                scene.spend(creature, acted=True)
