"""What a user stored with any release opens, whole, in this one."""

import json
import shutil
from contextlib import closing

import pytest

from battleboard.core.ability import IMMUNITIES
from battleboard.core.commands.fight import WriteNote
from battleboard.game import Game
from battleboard.rules import RULE_SETS, rule_set
from battleboard.storage import schema
from battleboard.storage.library import Library
from tests.rules.scripted_battle import Bout
from tests.storage.make_format_fixtures import FOLDER, contents

FIXTURES = [
    FOLDER / f"format-{version}-{name}.battle"
    for version in range(1, schema.FORMAT + 1)
    for name in (*RULE_SETS, "solo")
]
UNFINISHED = [
    *(FOLDER / f"format-1-{key}-mid-blow.battle" for key in RULE_SETS),
    *(FOLDER / f"format-1-solo-{phase}.battle" for phase in ("exploring", "meeting", "fighting", "camp")),
]


PURSE = "gold", "torches", "tally"


def as_far_as(now, then):
    """Without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


@pytest.mark.parametrize("fixture", FIXTURES + UNFINISHED, ids=lambda path: path.stem)
def test_a_battle_of_each_format_opens_whole_and_plays_on(fixture, tmp_path):
    stored = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    for key in ("history", "waiting"):  # test_format_1.py checks these.
        stored.pop(key, None)
    if fixture.name.startswith("format-1"):
        for creature in (each for played in stored["battle"]["maps"] for each in played["creatures"]):
            creature.pop("glyph", None)  # test_released_tokens.py checks this.
            if immune := creature["sheet"].pop("immune", None):
                creature["abilities"] = [{"name": IMMUNITIES, "immune": immune}]
    if fixture.name.startswith("format-1") and (run := stored["battle"]["run"]):
        for moved in ("rooms", "bands", "chests", "met", "trodden", "undressed", "watched", *PURSE):
            del run[moved]  # test_released_solo_runs.py checks these.
    with closing(Game.open(shutil.copy(fixture, tmp_path / "old.battle"))) as game:
        assert as_far_as(contents(game.file), stored) == stored
        if not game.battle.solo and fixture in FIXTURES:
            game.answer((17,))
            assert game.file.entries()[-1].line.text.endswith("rolls 1d20: 17")
        game.submit(WriteNote("And on", public=True))
        assert game.file.entries()[-1].line.player_text == "And on"


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_party_kept_in_the_first_library_can_still_be_placed(key, home):
    shutil.copytree(FOLDER.parent / "library-1", home)
    library = Library(rule_set(key))
    kept = library.entries()[0]
    assert (kept.name, kept.own, library.problems) == ("The old company", True, [])
    heroes = Bout(key, *kept.records).map_state.side("party")
    assert [hero.name for hero in heroes] == [record["name"] for record in kept.records]
    assert len(heroes) == 4 and any(hero.light for hero in heroes)
