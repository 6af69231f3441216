"""Movement (D6, D12), and getting out of melee (D7, D15)."""

from battleboard.core.actions import Act, Action, Offer
from battleboard.core.creature import FALLEN, PARTY
from battleboard.core.fleeing import is_away, steps_left, way_out
from battleboard.core.ruleset import Allowance
from battleboard.core.walking import walk
from battleboard.rules.dragon_warriors.blows import strike
from battleboard.rules.dragon_warriors.sheet import Sheet
from battleboard.rules.dragon_warriors.state import Board, Fighter, Stage, State
from battleboard.space.grid import Square
from battleboard.space.movement import Route, in_reach


def allowance(position: Board, creature: Fighter) -> Allowance:
    """D6: a quarter of its movement with an attack. D12: half, against the surprised."""
    surprised = position.fight.state.surprised if position.fight else ()
    part = 2 if surprised and creature.side not in surprised else 4
    return Allowance(position.steps(creature.sheet.move / part), position.steps(creature.sheet.move))


def _engaging(position: Board, creature: Fighter, at: Square) -> list[Fighter]:
    """The foes who would hold it in melee there. A free blow must not give away what is hidden (C6)."""
    return [
        foe
        for foe in position.creatures.values()
        if foe.is_foe(creature)
        and in_reach(position.terrain, at, creature.size, foe.at, foe.size)
        and position.rules.can_act(position, foe)
        and not (foe.hidden or foe.has("fleeing"))
        and not (creature.hidden and foe.side == PARTY)
    ]


def leave_melee(scene: Stage, creature: Fighter, way: Route) -> None:
    """D7: backing off a quarter move is the whole action. Anything else is running, and draws free blows."""
    if creature.has("cornered"):
        scene.remove_condition(creature, "cornered")
    if not (here := _engaging(scene, creature, creature.at)):
        return
    there = _engaging(scene, creature, way.squares[-1])
    if not (left := [foe for foe in here if foe not in there]):
        return
    spent = scene.spent(creature)
    backs_off = spent.moved + way.cost <= scene.steps(creature.sheet.move / 4) and not spent.acted
    if backs_off and not creature.has("fleeing") and all(foe in here for foe in there):
        scene.tell("{who} retreats", "quiet", who=creature)
        scene.spend(creature, acted=True)
        return
    scene.tell("{who} turns and runs, and is open to a free blow against no Defence", who=creature)
    for foe in left:
        if not scene[creature].has_any(FALLEN):
            tags = () if scene.sees(foe, creature) else ("blind",)
            strike(scene, foe, scene[creature], foe.sheet.melee_weapon, tags, ())


def is_full_flight(position: Board, creature: Fighter, route: Route) -> bool:
    """D14: return whether a walk goes away from the fight, at full speed or as far as there is room."""
    best = way_out(position, creature, steps_left(position, creature))
    return best is not None and route.cost >= best.cost and is_away(position, creature, route)


def corner(scene: Stage, creature: Fighter) -> None:
    """D15: one who has nowhere to run turns to defend."""
    if not creature.has("fleeing") or creature.has("cornered"):
        return
    if way_out(scene, creature, scene.steps(creature.sheet.move)) is None:
        scene.tell("{who} is cornered, and can only defend", who=scene.add_condition(creature, "cornered"))


class Run(Action[Sheet, State]):
    key = "run"

    def offers(self, position: Board, creature: Fighter) -> list[Offer]:
        if position.fight is None:
            return []
        detail = "Full speed away from the fight. Each foe in melee gets a free blow."
        menu = "" if creature.has("fleeing") else "Move"
        return [Offer(self.key, "Run away", "self", detail=detail, icon="run-fast", menu=menu)]

    def move_with(self, position: Board, actor: Fighter, act: Act) -> int:
        return position.steps(actor.sheet.move)

    def resolve(self, scene: Stage, act: Act) -> None:
        for creature in (scene[by] for by in act.by):
            if way := way_out(
                scene, creature, self.move_with(scene, creature, act) - scene.spent(creature).moved
            ):
                walk(scene, creature, way)
            else:
                scene.tell("{who} can get no farther away", "quiet", who=creature)
                corner(scene, creature)


class Retreat(Run):
    key = "retreat"

    def offers(self, position: Board, creature: Fighter) -> list[Offer]:
        if position.fight is None or creature.has("fleeing"):
            return []
        detail = "Spend the turn backing away by a quarter move. It draws no free blows."
        return [Offer(self.key, "Retreat", "self", detail=detail, icon="step-backward", menu="Move")]

    def move_with(self, position: Board, actor: Fighter, act: Act) -> int:
        return position.steps(actor.sheet.move / 4)
