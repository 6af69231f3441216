"""List what the party can do now, for the panel, the bar and the menu, using only what the party knows."""

from collections.abc import Iterator
from typing import NamedTuple

from battleboard.core.command import Command
from battleboard.core.map_state import MapState
from battleboard.core.solo_run import SoloRun
from battleboard.solo.after_fight import RunAway
from battleboard.solo.automatic_events import FinishFight, Proceed, due_event
from battleboard.solo.camp import Descend, MakeCamp
from battleboard.solo.choice_kinds import CHOICE_KINDS
from battleboard.solo.dungeon_time import light_seconds_left
from battleboard.solo.known_map import KnownPaths, known_features, shut_doors
from battleboard.solo.level_layout import FAR
from battleboard.solo.marching import Explore, paths_from_leader
from battleboard.solo.parley import Engage, Talk, gift_price, will_listen
from battleboard.solo.party import able_heroes, best_searcher, leader, run_of
from battleboard.solo.resting import HealWorst, Relight, ShortRest, best_healing, rest_would_help
from battleboard.solo.run_end import Leave
from battleboard.solo.search_and_loot import FORCE_DOOR_CHANCE, Search, Take, Unlock, owner_of
from battleboard.space.grid import Segment
from battleboard.space.terrain import FeatureKind

_LOW_LIGHT = 600
_NEARBY_LOCK_SQUARES = 10
_GOAL_FEATURES: tuple[FeatureKind, ...] = ("treasure", "goal", "stairs-down")


class SoloChoice(NamedTuple):
    """This is one thing that the party can do now. `kind` is its key in `CHOICE_KINDS`."""

    kind: str
    command: Command
    words: str = ""
    """If given, this replaces the label of the choice's kind."""
    detail: str = ""
    """This gives the choice's odds or its cost."""

    @property
    def label(self) -> str:
        return self.words or CHOICE_KINDS[self.kind].label


def choices(map_state: MapState) -> list[SoloChoice]:
    """Return the choices that are open to the party, with the likeliest first."""
    run = map_state.battle.run
    if run is None or run.phase == "ended":
        return []
    if due_event(map_state):
        return [SoloChoice("proceed", Proceed(hurry=True))]
    if run.phase == "camp":
        return [SoloChoice("descend", Descend()), *_healing_choices(map_state), SoloChoice("leave", Leave())]
    if run.phase == "meeting":
        return list(_meeting_choices(map_state, run))
    if run.phase == "fighting":
        return [
            SoloChoice("finish", FinishFight()),
            SoloChoice("run", RunAway()),
            *_light_choices(map_state, run),
        ]
    if not able_heroes(map_state):
        return [*[SoloChoice("rest", ShortRest())] * rest_would_help(map_state), SoloChoice("leave", Leave())]
    return list(_exploring_choices(map_state, run))


def _meeting_choices(map_state: MapState, run: SoloRun) -> Iterator[SoloChoice]:
    if will_listen(map_state):
        yield SoloChoice("talk", Talk())
        if map_state[run.met].mood != "friendly" and run.gold >= gift_price(run):
            yield SoloChoice("gift", Talk(gift=True), detail=f"{gift_price(run)} gold")
    yield SoloChoice("fight", Engage())
    yield SoloChoice("run", RunAway())


def _exploring_choices(map_state: MapState, run: SoloRun) -> Iterator[SoloChoice]:
    here, paths = leader(map_state), paths_from_leader(map_state)
    nearness = {at: rank for rank, at in enumerate(paths.nearest_first())}
    in_reach = [each for each in known_features(map_state, *_GOAL_FEATURES) if each.at in nearness]
    prizes = sorted((each for each in in_reach if each.kind != "stairs-down"), key=lambda f: nearness[f.at])
    free = [each for each in prizes if owner_of(map_state, each.at) is None]
    unexplored = paths.to_unexplored() is not None
    lock = _nearest_lock(map_state, paths, within=_NEARBY_LOCK_SQUARES if unexplored else FAR)
    if free:
        yield SoloChoice("take", Take(free[0].at), "Take the prize" if free[0].kind == "goal" else "")
    if run.has_goal:
        yield SoloChoice("leave", Leave())
    if unexplored:
        yield SoloChoice("explore", Explore())
    chances = f"{best_searcher(map_state)[1]} in 6"
    if lock:
        yield SoloChoice("pick", Unlock(lock), detail=chances)
        yield SoloChoice("force", Unlock(lock, force=True), detail=f"{FORCE_DOOR_CHANCE} in 6")
    if any(each.kind == "stairs-down" for each in in_reach):
        yield SoloChoice("stairs", MakeCamp())
    yield SoloChoice("search", Search(), detail=chances)
    owned = [each for each in prizes if map_state.room_at(each.at) == map_state.room_at(here.at)]
    if owned and not free:
        yield SoloChoice("take", Take(owned[0].at), "Rob them", "a fight")
    if rest_would_help(map_state):
        yield SoloChoice("rest", ShortRest())
    yield from _healing_choices(map_state)
    yield from _light_choices(map_state, run)
    if not run.has_goal:
        yield SoloChoice("leave", Leave())


def _nearest_lock(map_state: MapState, paths: KnownPaths, within: int) -> Segment | None:
    tried = [door.line for door in shut_doors(map_state) if door.line in run_of(map_state).tried]
    walks = [(len(path), line) for line in tried if (path := paths.to_door(line))]
    return min(walks)[1] if walks and min(walks)[0] <= within else None


def _healing_choices(map_state: MapState) -> Iterator[SoloChoice]:
    if healing := best_healing(map_state):
        healer, offer, patient = healing
        yield SoloChoice("heal", HealWorst(), f"Heal {patient.name}", healer.sheet.effects[offer.using].name)


def _light_choices(map_state: MapState, run: SoloRun) -> Iterator[SoloChoice]:
    left, doused = (
        light_seconds_left(map_state),
        any(hero.light and not hero.light.lit for hero in able_heroes(map_state)),
    )
    if doused:
        yield SoloChoice("light", Relight(), "Relight")
    elif run.torches and left is not None and left < _LOW_LIGHT:
        yield SoloChoice("light", Relight())
