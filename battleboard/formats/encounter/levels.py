"""Read and write what joins an encounter file's maps: their names, and the `[[stairs]]` between them."""

from collections.abc import Sequence
from dataclasses import replace

from battleboard import limits
from battleboard.core.battle import Battle
from battleboard.core.lengths import MapScale
from battleboard.core.sheet_fields import Record, TextField
from battleboard.core.stairs import linked_stairs, stairs_from, with_stairs_linked
from battleboard.errors import BadInput, error_location, unknown_name_error
from battleboard.formats.encounter.lenient_toml import repeated_tables
from battleboard.formats.encounter.map_fields import SQUARE, SubTableField

_STAIRS = SubTableField(
    "", "", (SQUARE, replace(SQUARE, key="arrives"), TextField("map", ""), TextField("to", "")), required=2
)


def map_named(names: Sequence[str], name: object) -> int:
    """Return the index of the map that a `map` or `to` key names. With no name, it is the first map."""
    if name is None:
        return 0
    folded = [each.casefold() for each in names]
    if (wanted := str(name).strip().casefold()) not in folded:
        raise unknown_name_error("map", str(name), names)
    return folded.index(wanted)


def distinct_map_names(battle: Battle) -> list[str]:
    """Return the maps' names, with a number after any repeat, so that a file can refer to each."""
    names: dict[str, str] = {}
    for each in battle.maps:
        name, copy = each.name, 1
        while name.casefold() in names:
            name = f"{each.name} ({(copy := copy + 1)})"
        names[name.casefold()] = name
    return list(names.values())


def with_stairs(battle: Battle, tables: object, scale: MapScale) -> Battle:
    """Return the battle with the links that the `[[stairs]]` tables describe."""
    names = [each.name for each in battle.maps]
    for number, table in enumerate(repeated_tables(tables, "stairs", limits.STAIRS), start=1):
        with error_location(f"stairs {number}"):
            values = _STAIRS.read(table, scale)
            if "to" not in values:
                raise BadInput("`to` is missing; it names the map that the stairs lead to")
            start = map_named(names, values.get("map")), values["at"]
            end = map_named(names, values["to"]), values["arrives"]
            for index, square in (start, end):
                if square in stairs_from(battle, index):
                    raise BadInput(f"{list(square)} on {names[index]} already leads somewhere else")
            battle = with_stairs_linked(battle, start, end)
    return battle


def stairs_tables(battle: Battle, names: Sequence[str]) -> list[Record]:
    return [
        {"map": names[start.map], "at": start.stairs.at, "to": names[end.map], "arrives": end.stairs.at}
        for start, end in linked_stairs(battle)
    ]
