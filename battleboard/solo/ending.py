"""How a run ends (X9), and its score (X5)."""

from typing import NamedTuple

from battleboard.core.command import Command
from battleboard.core.creature import PARTY
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.solo import tables
from battleboard.solo.known import known_features
from battleboard.solo.marching import march, set_out, ways
from battleboard.solo.party import able, during, listed, run_of, standing, update_run

GOAL_GOLD = 1000


class Summary(NamedTuple):
    title: str
    story: str
    score: int
    figures: tuple[tuple[str, str], ...]


def summary(position: Position) -> Summary:
    run, alive = run_of(position), bool(standing(position))
    heroes, tally = [hero.name for hero in position.side(PARTY)], run.tally
    if not alive:
        title, story = "Lost in the dark", f"The party fell on level {run.depth}, with {run.gold} gold."
    elif run.has_goal:
        title, story = "Triumph", f"{listed(heroes)} came up into daylight with {run.goal}."
    else:
        title, story = "Out alive", f"{listed(heroes)} came up into daylight, and left {run.goal} below."
    figures = (
        ("Gold", f"{run.gold}" + f", and {GOAL_GOLD} for the prize" * (run.has_goal and alive)),
        ("Deepest level", f"{run.depth} of {tables.LEVELS}"),
        ("Rooms entered", str(tally.rooms)),
        ("Foes beaten", str(tally.beaten)),
        ("Fights talked out of", str(tally.parleys)),
        ("Secrets found", str(tally.secrets)),
        ("Never came back", listed([*tally.fallen, *(() if alive else heroes)]) or "nobody"),
        ("Seed", f"{run.seed}, {run.difficulty}"),
    )
    return Summary(title, story, alive * (run.gold + GOAL_GOLD * run.has_goal), figures)


def end_run(scene: Scene) -> None:
    update_run(scene, phase="ended", trail=())
    title, story, score, figures = summary(scene)
    scene.tell("{title}", "heading", title=title)
    tally = "; ".join(f"{name.lower()}: {figure}" for name, figure in figures)
    scene.tell("{story} Score: {score} ({tally})", "note", story=story, score=score, tally=tally)


class Leave(Command, frozen=True):
    """From a camp, or by the stairs up on any level. A party that cannot move may still give up."""

    def label(self, position: Position) -> str:
        return "Leave the dungeon"

    def run(self, scene: Scene) -> None:
        run = during(scene, "exploring", "camp")
        prompt = f"Leave without {run.goal}? It ends the run."
        if not run.has_goal and scene.choose(prompt, ("Leave", "Stay"), players=True):
            return
        if run.phase == "exploring" and able(scene):
            set_out(scene)
            if not march(scene, ways(scene).to(known_features(scene, "stairs-up")[0].at)):
                return
        end_run(scene)
