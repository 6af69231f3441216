"""Setting out: a new run, and the party's arrival on each level."""

from collections.abc import Sequence
from math import ceil

from battleboard.core.battle import Battle, Map
from battleboard.core.creature import PARTY
from battleboard.core.discovery import discover
from battleboard.core.fields import Record
from battleboard.core.ruleset import RuleSet
from battleboard.core.run import Difficulty, Run
from battleboard.core.scene import Scene
from battleboard.core.table import Table
from battleboard.errors import BadInput
from battleboard.formats.bestiary import entries
from battleboard.formats.encounter.map import scale_for
from battleboard.formats.maps.imported_map import ImportedMap
from battleboard.solo import tables
from battleboard.solo.dungeon import generate
from battleboard.solo.hours import keep_a_light
from battleboard.solo.luck import Luck
from battleboard.solo.party import enlist, flame, leader, run_of, standing, update_run
from battleboard.solo.rooms import enter, room_at
from battleboard.solo.stocking import stock
from battleboard.solo.survey import survey

LARGEST_PARTY = 8
_HOURS_OF_TORCHES = 3
_PURSE = 20


def ready_party(rules: RuleSet) -> tuple[Record, ...]:
    return next(entry.records for entry in entries(rules) if entry.kind == "party")


def new_run(
    rules: RuleSet,
    seed: int,
    party: Sequence[Record] = (),
    difficulty: Difficulty = "fair",
    imported: ImportedMap | None = None,
) -> Battle:
    """With no party, the ready one. An imported map is the first level."""
    party, luck = party or ready_party(rules), Luck(seed)
    if len(party) > LARGEST_PARTY:
        raise BadInput(f"a solo party has at most {LARGEST_PARTY} heroes, and this has {len(party)}")
    theme = luck.pick(list(tables.themes().values()))
    title = f"{luck.pick(theme.places)} {luck.pick(theme.owners)}"
    square = scale_for(imported, rules.scale).square if imported else rules.scale.square
    battle: Battle = Battle(
        rules.key,
        (Map("", square),),
        title=(imported and imported.title) or title,
        seed=seed,
        solo=True,
        run=Run(seed, theme.key, luck.pick(theme.goals), difficulty, len(party), gold=_PURSE),
    )
    scene = Scene(rules, battle, Table(seed), logged=False)
    for record in party:
        hero = enlist(scene, record, luck, side=PARTY, size=1)
        if sum(other.name == hero.name for other in scene.side(PARTY)) > 1:
            scene.update(hero, name=f"{hero.name} {hero.id}")
    if not standing(scene):
        raise BadInput("none of this party is on their feet")
    _pass_the_light_forward(scene)
    update_run(scene, torches=ceil(_HOURS_OF_TORCHES * 3600 / (flame(scene, "torch").seconds or 3600)))
    luck = Luck(seed, 1)
    stock(scene, survey(imported) if imported else generate(theme, luck), luck)
    discover(scene)
    return scene.freeze()


def _pass_the_light_forward(scene: Scene) -> None:
    """A short torch at the back of the line would not light the leader's feet."""
    heroes = scene.side(PARTY)
    bearer = next((hero for hero in heroes if hero.light), None)
    if bearer in heroes[2:] and bearer is not None:
        scene.update(heroes[1], light=bearer.light)
        scene.update(bearer, light=None)


def arrive(scene: Scene) -> None:
    run = run_of(scene)
    update_run(scene, phase="exploring")
    scene.tell("{title}, level {depth}", "heading", title=scene.battle.title, depth=run.depth)
    if run.depth == 1:
        text = "{opening} On the deepest of {levels} levels lies {goal}. Bring it out."
        opening = tables.themes()[run.theme].opening
        scene.tell(text, "note", opening=opening, levels=tables.LEVELS, goal=run.goal)
    elif run.depth == tables.LEVELS:
        scene.tell("There are no more stairs. Somewhere on this level is {goal}.", "note", goal=run.goal)
    keep_a_light(scene)
    if (index := room_at(scene, leader(scene).at)) is not None:
        enter(scene, index)
