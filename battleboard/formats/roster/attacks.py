"""Read attacks from a roster's cells: `long sword`, `bite (1d8)`, or `claw/bite` beside `1d4/1d8`."""

import re
from collections.abc import Mapping

from battleboard.core.sheet_fields import ChoiceField, DiceField, FlagField, Record, RowsField, as_list
from battleboard.errors import BadInput

_BETWEEN_NAMES = re.compile(r"(?:[,;/\n&]|\bor\b|\band\b)(?![^()]{0,80}\))")
_BETWEEN_NUMBERS = re.compile(r"[;/\n]|\bor\b")
_WITH_NUMBERS = re.compile(
    r"(.*?)\s*\(([^()]*)\)|(.*?)[\s:]*\b(\d*d\d[\dd\s+−–-]*|\d+[-–]\d+)", re.IGNORECASE
)
_NOT_A_WEAPON = re.compile(r"(?:\w+ )?(?:shield|arrows|bolts|stones|quiver)", re.IGNORECASE)
_GIVES_DAMAGE = {"damage", "total_damage", "type"}
_LONGEST = 1000


def read_attacks(cells: Mapping[str, str], rows: RowsField) -> tuple[list[Record], list[str]]:
    """Return the attacks in one set of columns, and the unknown names that were given no damage."""
    if any(len(cell) > _LONGEST for cell in cells.values()):
        raise BadInput("this is too long for a list of attacks")
    others = {key: cell for key, cell in cells.items() if key not in ("name", "damage")}
    named = [
        _named(item.strip(), rows) for item in _BETWEEN_NAMES.split(cells.get("name", "")) if item.strip()
    ]
    numbers = [
        attack
        for item in _BETWEEN_NUMBERS.split(cells.get("damage", ""))
        if item.strip()
        for attack in _damages(item, rows, paired="bypass" not in others)
    ]
    # Leave out gear, as in `Sword and shield` beside only the sword's damage.
    gear = [each for each in named if "damage" not in each and _NOT_A_WEAPON.fullmatch(each["name"])]
    gear = gear if numbers and len(named) - len(gear) == len(numbers) else []
    named = [each for each in named if each not in gear]
    if len(named) > 1 and len(numbers) not in (0, len(named)):
        raise BadInput(f"there are {len(named)} weapons, and damage for {len(numbers)}; give it for each")
    if numbers:
        named = named if len(named) > 1 else (named or [{"name": "attack"}]) * len(numbers)
        named = [attack | more for attack, more in zip(named, numbers, strict=True)]
    attacks, unknown = [], [each["name"] for each in gear]
    for attack in named:
        attack = rows.presets().get(attack["name"].lower(), {}) | attack | others
        if attack.keys() & _GIVES_DAMAGE:
            attacks.append(attack)
        else:
            unknown.append(attack["name"])
    return attacks, unknown


def _named(item: str, rows: RowsField) -> Record:
    found = None if item.lower() in rows.presets() else _WITH_NUMBERS.fullmatch(item)
    if found is None or not re.search(r"\d", numbers := found[2] or found[4] or ""):
        return {"name": item}
    return {"name": found[1] or found[3] or "attack"} | _damages(numbers, rows, paired=True)[0]


def _damages(text: str, rows: RowsField, paired: bool) -> list[Record]:
    """Read damage such as `1d8` or `d8, blast`, or `d8, 4` where an attack has other dice before its
    damage.
    """
    traits: Record = {}
    dice = []
    for part in as_list(re.sub(r"[()]", ",", text), ","):
        word = part.lower()
        for field in rows.fields:
            if isinstance(field, FlagField) and field.key == word:
                traits[field.key] = True
                break
            if isinstance(field, ChoiceField) and word in field.choices:
                traits[field.key] = word
                break
        else:
            dice.append(part)
    keys = [field.key for field in rows.fields if isinstance(field, DiceField)]
    keys = keys[: keys.index("damage") + 1]
    if paired and len(dice) == len(keys):
        return [traits | dict(zip(keys, dice, strict=True))]
    return [traits | {"damage": each} for each in dice] or [traits]
