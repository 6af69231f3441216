"""The ready-made records under resources/: bestiaries, equipment and effects."""

import tomllib
from functools import cache

from battleboard.core.fields import Record
from battleboard.paths import resource


@cache
def presets(folder: str, rules: str, table: str) -> dict[str, Record]:
    """The `[[table]]` records of resources/FOLDER/RULES.toml, by lower-case name. Copy one to change it."""
    text = resource(folder, f"{rules}.toml").read_text(encoding="utf-8")
    return {record["name"].lower(): record for record in tomllib.loads(text)[table]}


def bestiary(rules: str) -> dict[str, Record]:
    return presets("bestiary", rules, "creature")


def potions(rules: str) -> list[str]:
    """X4: the names of the ready effects that can be found in a bottle."""
    ready = presets("effects", rules, "effect").values()
    return [record["name"] for record in ready if record.get("kind") == "potion"]
