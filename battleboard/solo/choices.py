"""The things to do now, for the panel, the bar and the menu. They follow only from what the party knows."""

from collections.abc import Iterator
from typing import NamedTuple

from battleboard.core.command import Command
from battleboard.core.position import Position
from battleboard.core.run import Run
from battleboard.solo.aftermath import RunAway
from battleboard.solo.camp import Descend, MakeCamp
from battleboard.solo.deeds import DEEDS
from battleboard.solo.ending import Leave
from battleboard.solo.finding import FORCING, Search, Take, Unlock, keepers
from battleboard.solo.hours import light_left
from battleboard.solo.known import Ways, known_features, shut_doors
from battleboard.solo.level import FAR
from battleboard.solo.marching import Explore, ways
from battleboard.solo.meetings import Engage, Talk, gift_price, will_listen
from battleboard.solo.party import able, handiest, leader, run_of
from battleboard.solo.proceeding import FinishFight, Proceed, due
from battleboard.solo.resting import HealWorst, Relight, ShortRest, best_remedy, rest_would_help
from battleboard.solo.rooms import room_at
from battleboard.space.grid import Segment
from battleboard.space.terrain import FeatureKind

_LOW_LIGHT = 600
_A_STROLL = 10
_ERRANDS: tuple[FeatureKind, ...] = ("treasure", "goal", "stairs-down")


class Choice(NamedTuple):
    deed: str
    command: Command
    words: str = ""
    """In place of the deed's label."""
    detail: str = ""
    """Its odds or its cost."""

    @property
    def label(self) -> str:
        return self.words or DEEDS[self.deed].label


def choices(position: Position) -> list[Choice]:
    """The likeliest first."""
    run = position.battle.run
    if run is None or run.phase == "ended":
        return []
    if due(position):
        return [Choice("proceed", Proceed(hurry=True))]
    if run.phase == "camp":
        return [Choice("descend", Descend()), *_healing(position), Choice("leave", Leave())]
    if run.phase == "meeting":
        return list(_at_a_meeting(run))
    if run.phase == "fighting":
        return [Choice("finish", FinishFight()), Choice("run", RunAway()), *_lighting(position, run)]
    if not able(position):
        return [*[Choice("rest", ShortRest())] * rest_would_help(position), Choice("leave", Leave())]
    return list(_exploring(position, run))


def _at_a_meeting(run: Run) -> Iterator[Choice]:
    if will_listen(run):
        yield Choice("talk", Talk())
        if run.bands[run.met].mood != "friendly" and run.gold >= gift_price(run):
            yield Choice("gift", Talk(gift=True), detail=f"{gift_price(run)} gold")
    yield Choice("fight", Engage())
    yield Choice("run", RunAway())


def _exploring(position: Position, run: Run) -> Iterator[Choice]:
    here, paths = leader(position), ways(position)
    nearness = {at: rank for rank, at in enumerate(paths.outward())}
    in_reach = [each for each in known_features(position, *_ERRANDS) if each.at in nearness]
    prizes = sorted((each for each in in_reach if each.kind != "stairs-down"), key=lambda f: nearness[f.at])
    free = [each for each in prizes if keepers(position, each.at) is None]
    unexplored = paths.to_the_unknown() is not None
    lock = _nearest_lock(position, paths, within=_A_STROLL if unexplored else FAR)
    if free:
        yield Choice("take", Take(free[0].at), "Take the prize" if free[0].kind == "goal" else "")
    if run.has_goal:
        yield Choice("leave", Leave())
    if unexplored:
        yield Choice("explore", Explore())
    chances = f"{handiest(position)[1]} in 6"
    if lock:
        yield Choice("pick", Unlock(lock), detail=chances)
        yield Choice("force", Unlock(lock, force=True), detail=f"{FORCING} in 6")
    if any(each.kind == "stairs-down" for each in in_reach):
        yield Choice("stairs", MakeCamp())
    yield Choice("search", Search(), detail=chances)
    owned = [each for each in prizes if room_at(position, each.at) == room_at(position, here.at)]
    if owned and not free:
        yield Choice("take", Take(owned[0].at), "Rob them", "a fight")
    if rest_would_help(position):
        yield Choice("rest", ShortRest())
    yield from _healing(position)
    yield from _lighting(position, run)
    if not run.has_goal:
        yield Choice("leave", Leave())


def _nearest_lock(position: Position, paths: Ways, within: int) -> Segment | None:
    tried = [door.line for door in shut_doors(position) if door.line in run_of(position).tried]
    walks = [(len(path), line) for line in tried if (path := paths.to_door(line))]
    return min(walks)[1] if walks and min(walks)[0] <= within else None


def _healing(position: Position) -> Iterator[Choice]:
    if remedy := best_remedy(position):
        healer, offer, patient = remedy
        yield Choice("heal", HealWorst(), f"Heal {patient.name}", healer.sheet.effects[offer.using].name)


def _lighting(position: Position, run: Run) -> Iterator[Choice]:
    left, doused = light_left(position), any(hero.light and not hero.light.lit for hero in able(position))
    if doused:
        yield Choice("light", Relight(), "Relight")
    elif run.torches and left is not None and left < _LOW_LIGHT:
        yield Choice("light", Relight())
