"""End a run (X9), and work out its score (X5)."""

from typing import NamedTuple

from battleboard.core.command import Command
from battleboard.core.creature import PARTY
from battleboard.core.map_state import MapState
from battleboard.core.party import able_heroes
from battleboard.core.scene import Scene
from battleboard.plurals import join_with_and
from battleboard.solo import tables
from battleboard.solo.known_map import known_features
from battleboard.solo.marching import begin_walk, march, paths_from_leader
from battleboard.solo.party import require_phase, run_of, standing_heroes, update_run
from battleboard.solo.purse import (
    party_gold,
)

GOAL_GOLD = 1000


class RunSummary(NamedTuple):
    title: str
    story: str
    score: int
    figures: tuple[tuple[str, str], ...]


def run_summary(map_state: MapState) -> RunSummary:
    run, alive = run_of(map_state), bool(standing_heroes(map_state))
    party, spoils, gold = map_state.side(PARTY), map_state.battle.spoils, party_gold(map_state)
    heroes = [hero.name for hero in party]
    lost = {hero.id: hero.name for hero in spoils.fallen} | {
        hero.id: hero.name for hero in party if not alive
    }
    if not alive:
        title, story = "Lost in the dark", f"The party fell on level {run.depth}, with {gold} gold."
    elif run.has_goal:
        title, story = "Triumph", f"{join_with_and(heroes)} came up into daylight with {run.goal}."
    else:
        title, story = (
            "Out alive",
            f"{join_with_and(heroes)} came up into daylight, and left {run.goal} below.",
        )
    figures = (
        ("Gold", f"{gold}" + f", and {GOAL_GOLD} for the prize" * (run.has_goal and alive)),
        ("Deepest level", f"{run.depth} of {tables.LEVELS}"),
        ("Rooms entered", str(len(spoils.rooms))),
        ("Foes beaten", str(len(spoils.beaten))),
        ("Fights talked out of", str(run.parleys)),
        ("Secrets found", str(map_state.battle.expedition.secrets_found)),
        ("Never came back", join_with_and(list(lost.values())) or "nobody"),
        ("Seed", f"{run.seed}, {run.difficulty}"),
    )
    return RunSummary(title, story, alive * (gold + GOAL_GOLD * run.has_goal), figures)


def end_run(scene: Scene) -> None:
    update_run(scene, phase="ended", trail=())
    title, story, score, figures = run_summary(scene)
    scene.tell("{title}", "heading", title=title)
    tally = "; ".join(f"{name.lower()}: {figure}" for name, figure in figures)
    scene.tell("{story} Score: {score} ({tally})", "note", story=story, score=score, tally=tally)


class Leave(Command, frozen=True):
    """Leave the dungeon from a camp or by any level's stairs up. A party that cannot move may still give
    up.
    """

    def label(self, map_state: MapState) -> str:
        return "Leave the dungeon"

    def run(self, scene: Scene) -> None:
        run = require_phase(scene, "exploring", "camp")
        prompt = f"Leave without {run.goal}? It ends the run."
        if not run.has_goal and scene.choose(prompt, ("Leave", "Stay"), players=True):
            return
        if run.phase == "exploring" and able_heroes(scene):
            begin_walk(scene)
            if not march(scene, paths_from_leader(scene).to(known_features(scene, "stairs-up")[0].at)):
                return
        end_run(scene)
