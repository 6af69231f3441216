"""When a fight is over: the spoils, the fallen, and running away (X9)."""

from functools import cache
from itertools import islice

from battleboard.core import turns
from battleboard.core.command import Command
from battleboard.core.creature import BEATEN, FOES, OUT, PARTY, Creature
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.errors import BadInput
from battleboard.solo.contact import in_touch, members, unbeaten_lairs
from battleboard.solo.ending import end_run
from battleboard.solo.hours import TURN, keep_a_light, spend
from battleboard.solo.known import Path, Ways
from battleboard.solo.party import (
    able,
    count,
    during,
    gather,
    leader,
    marching_order,
    run_of,
    standing,
    update_run,
)
from battleboard.solo.resting import take_rest
from battleboard.space.grid import Square, centre, distance
from battleboard.space.movement import free_squares, route
from battleboard.space.sight import clear_line

_PANIC = ("fleeing", "routed", "surrendered", "cornered", "surprised")
_SAFE_DISTANCE = 8
_FARTHEST_FLIGHT = 400
_DROPPED = 4
"""One coin in this many is dropped in running from a fight."""


def is_lost(hero: Creature) -> bool:
    stone = hero.condition("petrified")
    return hero.has("dead") or (stone is not None and stone.rounds is None)


def needs_care(position: Position) -> bool:
    return not standing(position) or any(is_lost(h) or h.has("dying") for h in position.side(PARTY))


def after_the_fight(scene: Scene) -> None:
    outcome = scene.battle.map.outcome
    if outcome and outcome.winner not in (None, PARTY) and standing(scene):
        scene.tell("The party scatters", "fall")
        _calm(scene)
        _regroup(scene, _refuge(scene, standing(scene)[0], cornered=True))
    elif standing(scene):
        _clear_the_field(scene, loot=True)
        _calm(scene)
        gather(scene, marching_order(scene), marching_order(scene)[0].at)
    update_run(scene, phase="exploring")
    see_to_the_fallen(scene)


def see_to_the_fallen(scene: Scene) -> None:
    """The dead are left, and the dying have the rule set's own short rest. Anyone still down is carried."""
    if not standing(scene):
        end_run(scene)
        return
    for hero in filter(is_lost, scene.side(PARTY)):
        scene.tell("{who} is left behind, with what words there is time for", "fall", who=hero)
        scene.take(hero)
        count(scene, fallen=(hero.name,))
    if dying := [hero for hero in scene.side(PARTY) if hero.has("dying")]:
        scene.tell("The party stops for ten minutes to see to the fallen")
        take_rest(scene)
        for hero in (scene[each] for each in dying):
            if hero.has_any(OUT) and not hero.has("dying") and not hero.has("dead"):
                scene.tell("{who} will have to be carried until healed", who=hero)
    keep_a_light(scene)


def _calm(scene: Scene) -> None:
    for hero in scene.side(PARTY):
        scene.remove_condition(hero, *_PANIC)


def _clear_the_field(scene: Scene, loot: bool) -> None:
    """The beaten leave the map, and a band that is wholly gone leaves its purse."""
    gold = 0
    for band in run_of(scene).bands:
        here = [scene[each] for each in band.members if each in scene.creatures]
        beaten = [scene.take(each) for each in here if each.has_any(BEATEN)]
        count(scene, beaten=len(beaten))
        gold += band.gold if loot and beaten and len(beaten) == len(here) else 0
    if gold:
        update_run(scene, gold=run_of(scene).gold + gold)
        scene.tell("You gather {gold} gold from the field", "hit", gold=gold)


def send_home(scene: Scene) -> None:
    """Those who have been fighting go back to their room. Wanderers wander off."""
    run = run_of(scene)
    for band in (band for band in run.bands if band.mood):
        monsters = [each for each in members(scene, band) if each.side == FOES]
        if band.room is not None:
            gather(scene, monsters, run.rooms[band.room].heart)
        else:
            for monster in monsters:
                scene.take(monster)


def _foes_met(position: Position) -> list[Creature]:
    met = (band for band in run_of(position).bands if band.mood)
    return [each for band in met for each in members(position, band) if each.side == FOES]


def _refuge(position: Position, runner: Creature, cornered: bool = False) -> Path | None:
    """The nearest explored place well away from every foe and lair in play, and out of their sight."""
    foes = _foes_met(position)
    dangers = [*(room.heart for room in unbeaten_lairs(position)), *(foe.at for foe in foes)]

    def safety(at: Square) -> float:
        hidden = not any(clear_line(position.terrain, centre(at), centre(danger)) for danger in dangers)
        return hidden * min([_SAFE_DISTANCE, *(distance(at, danger) for danger in dangers)])

    barred = set() if cornered else {at for foe in foes if position.party_sees(foe) for at in foe.squares}
    ways = Ways(position, runner.at, barred)
    best = max(islice(ways.outward(), _FARTHEST_FLIGHT), key=safety)
    return ways.path(best) if safety(best) >= _SAFE_DISTANCE / 2 else None


def _hiding_place(position: Position, near: Square) -> Square:
    """The nearest with room for the whole party out of every monster's sight."""
    terrain, heroes = position.terrain, len(position.side(PARTY))
    foes = [at for foe in position.side(FOES) if not foe.has_any(OUT) for at in foe.squares]
    taken = {at for other in position.creatures.values() if other.side != PARTY for at in other.squares}

    @cache
    def exposed(at: Square) -> bool:
        return any(distance(at, foe) < 2 or clear_line(terrain, centre(at), centre(foe)) for foe in foes)

    def hides_all(at: Square) -> bool:
        return not exposed(at) and not any(map(exposed, islice(free_squares(terrain, at, 1, taken), heroes)))

    return next(filter(hides_all, Ways(position, near).outward()), near)


def _regroup(scene: Scene, path: Path | None) -> None:
    _clear_the_field(scene, loot=False)
    if path is None:
        path = (next(each.at for each in scene.terrain.features if each.kind == "stairs-up"),)
    gather(scene, marching_order(scene), path[-1])
    send_home(scene)
    gather(scene, marching_order(scene), _hiding_place(scene, path[-1]))
    update_run(scene, phase="exploring", trail=path)
    scene.tell("The party regroups, out of breath and out of sight")


def _breaks_away(scene: Scene) -> bool:
    """The hero nearest to a pursuer rolls for everyone. A failure costs the party its turn."""
    pursuers = [foe for foe in _foes_met(scene) if scene.rules.can_act(scene, foe) and in_touch(scene, foe)]
    if not pursuers:
        return True
    hindmost = min(able(scene), key=lambda hero: min(distance(hero.at, foe.at) for foe in pursuers))
    if scene.rules.shakes_off_pursuit(scene, hindmost):
        return True
    scene.tell("{who} cannot shake off the pursuit, and the party turns at bay", "fall", who=hindmost)
    for hero in [each for each in scene.acting() if each.side == PARTY]:
        turns.end_turn(scene, hero)
    return False


class RunAway(Command, frozen=True):
    """X9. From a fight it costs the rule set's parting blows, and some gold."""

    def label(self, position: Position) -> str:
        return "Run"

    def run(self, scene: Scene) -> None:
        run = during(scene, "meeting", "fighting")
        if (path := _refuge(scene, leader(scene))) is None:
            raise BadInput("there is nowhere to run to")
        if scene.fight and not _breaks_away(scene):
            return
        scene.tell("The party runs", "fall")
        if scene.fight:
            for hero in able(scene):
                walker = scene.walker(hero)._replace(taken=frozenset(), blocked=frozenset())
                if (way := route(scene.terrain, walker, path[-1])) and way.cost:
                    scene.rules.before_move(scene, scene[hero], way)
            turns.end_fight(scene)
            if dropped := run.gold // _DROPPED:
                update_run(scene, gold=run.gold - dropped)
                scene.tell("{gold} gold is dropped in the rush", "miss", gold=dropped)
        if standing(scene):
            _calm(scene)
            _regroup(scene, path)
        see_to_the_fallen(scene)
        if standing(scene):
            spend(scene, TURN)
