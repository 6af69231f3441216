"""Whatever happens by itself: monsters' turns, a band joining in, the end of a fight (X8)."""

from collections.abc import Callable
from functools import partial

from battleboard.analysis.tactics import take_turns
from battleboard.core import turns
from battleboard.core.command import Command
from battleboard.core.creature import BEATEN, FALLEN, PARTY, Creature
from battleboard.core.discovery import explore_from_here, tread_on_traps
from battleboard.core.position import Position
from battleboard.core.run import Lull
from battleboard.core.scene import Scene
from battleboard.core.sightings import give_away, keep_watch, notices
from battleboard.errors import BadInput
from battleboard.solo.aftermath import after_the_fight, needs_care, see_to_the_fallen, send_home
from battleboard.solo.beginning import arrive
from battleboard.solo.contact import in_touch, meet, members, noticed, set_mood
from battleboard.solo.party import able, during, run_of, standing, update_run
from battleboard.solo.traps import spring_the_trodden

OUT_OF_TOUCH = 3
STALEMATE = 12
"""Rounds with nobody hurt after which a fight is over: with the sides out of touch, and in any case."""
LONGEST_FIGHT = 60

Event = Callable[[Scene], None]


def due(position: Position) -> Event | None:
    """None where it is for the player to choose."""
    run = position.battle.run
    if run is None or run.phase in ("meeting", "camp", "ended"):
        return None
    if run.trodden:
        return spring_the_trodden
    if run.phase == "arriving":
        return arrive
    if run.phase == "fighting":
        return _due_in_a_fight(position) if position.fight else after_the_fight
    if needs_care(position):
        return see_to_the_fallen
    band = noticed(position)
    return None if band is None else partial(meet, index=band)


def automatic(position: Position) -> list[Creature]:
    """Those of this slot whom the player does not command: the monsters, and heroes who have panicked."""
    if position.slot and position.slot.pause:
        return []
    return [each for each in position.acting() if each.side != PARTY or each.has("fleeing")]


def _due_in_a_fight(position: Position) -> Event | None:
    if (band := noticed(position)) is not None:
        return partial(_join, index=band)
    if _has_petered_out(position):
        return _break_off
    if position.slot and position.slot.pause:
        monsters = [each for each in position.acting() if each.side != PARTY]
        if monsters:
            return partial(take_turns, creatures=monsters)
        return None if any(not hero.has("fleeing") for hero in able(position)) else turns.end_slot
    return partial(take_turns, creatures=first) if (first := automatic(position)[:1]) else None


def _join(scene: Scene, index: int) -> None:
    set_mood(scene, index, "attack")
    newcomers = members(scene, run_of(scene).bands[index])
    for monster in newcomers:
        turns.join(scene, monster)
    for hero in standing(scene):
        give_away(scene, hero, [newcomers[0].side])
    if any(map(scene.party_sees, newcomers)):
        scene.tell("The noise has brought others", "fall")


def _health(position: Position) -> int:
    """A figure that changes whenever anyone in the fight is hurt or healed."""
    return sum(position.rules.health(each).now - each.has_any(BEATEN) for each in position.members())


def _has_petered_out(position: Position) -> bool:
    lull, round_ = run_of(position).lull, position.running_fight.round
    quiet = round_ - lull.round if lull.health == _health(position) else 0
    if quiet >= STALEMATE or round_ > LONGEST_FIGHT:
        return True
    pairs = ((hero, foe) for hero in standing(position) for foe in position.foes_of(hero))
    return quiet >= OUT_OF_TOUCH and not any(
        notices(position, h, f) or in_touch(position, f) for h, f in pairs
    )


def _break_off(scene: Scene) -> None:
    """Foes who are still in touch give up and leave for good. The others go back to their room."""
    foes = [each for each in scene.members() if each.side != PARTY and not each.has_any(BEATEN)]
    leaving = any(in_touch(scene, foe) for foe in foes)
    scene.tell("Your foes tire of this, and slink away" if leaving else "The dark is quiet again")
    turns.end_fight(scene)
    for foe in foes if leaving else ():
        scene.take(foe)
    send_home(scene)


def _happen(scene: Scene, event: Event) -> None:
    scene.refusing = False
    event(scene)
    tread_on_traps(scene)
    explore_from_here(scene)
    turns.settle(scene)
    keep_watch(scene)
    if scene.fight and (health := _health(scene)) != run_of(scene).lull.health:
        update_run(scene, lull=Lull(scene.fight.round, health))


class Proceed(Command, frozen=True):
    """The next thing that is due; or, in a hurry, all of them until the player has a choice."""

    hurry: bool = False

    def label(self, position: Position) -> str:
        return "The dungeon's turn"

    def run(self, scene: Scene) -> None:
        if (event := due(scene)) is None:
            raise BadInput("it is your move")
        _happen(scene, event)
        while (self.hurry or _unwatched(scene)) and (event := due(scene)):
            _happen(scene, event)


def _unwatched(position: Position) -> bool:
    """The next turn is that of something unseen, and a pause for it would give it away."""
    return any(not position.party_sees(each) for each in automatic(position)[:1])


class FinishFight(Command, frozen=True):
    """The tactics play the heroes too, until one of them is hurt and left below half."""

    def label(self, position: Position) -> str:
        return "Finish the fight"

    def run(self, scene: Scene) -> None:
        during(scene, "fighting")
        while run_of(scene).phase == "fighting":
            before = standing(scene)
            _happen(scene, due(scene) or _play_the_heroes)
            if scene.fight and (worst := next((h for h in before if _has_dropped(scene, h)), None)):
                if able(scene):
                    scene.tell("{who} is in danger, and the fight is yours again", "fall", who=worst)
                return


def _play_the_heroes(scene: Scene) -> None:
    slot, fight = scene.slot, scene.running_fight
    pause = slot is not None and slot.pause
    take_turns(scene, scene.acting() if pause else scene.acting()[:1])
    if pause and scene.fight and (scene.fight.round, scene.fight.turn) == (fight.round, fight.turn):
        turns.end_slot(scene)


def _has_dropped(position: Position, before: Creature) -> bool:
    hero = position[before]
    was, gauge = position.rules.health(before).now, position.rules.health(hero)
    return hero.has_any(FALLEN) or (gauge.now < was and 2 * gauge.now < gauge.full)
