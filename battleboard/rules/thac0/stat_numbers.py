"""A stat block's numbers. Each reader gives its keys of the record, or none and a warning."""

import re

from battleboard.core.fields import Record
from battleboard.errors import BadInput
from battleboard.rules.thac0 import tables
from battleboard.rules.thac0.hit_dice import read_hit_dice
from battleboard.rules.thac0.stat_layout import Block

_ONE_NUMBER = re.compile(r"([-+]?) ?(\d{1,2})(?![\d%]|[.,]\d| ?(?:-|to) ?\d| -?\d|d\d)(.*)")
_HIT_DICE = re.compile(
    r"([\dd-]{1,7} ?(?:hp|hit points?)\b|[½¼]|1/[248]\b|<1|\d{1,2}(?:d\d{1,2})?\**(?: ?[+-] ?\d{1,2})?)"
    r"(?!\** ?(?:[\d½/+-]|d\d|(?:,|to|or) ?\d|\.\d))",
    re.IGNORECASE,
)
_FIVE_SAVES = re.compile(r"[ ,]*".join(rf"{letter} ?(\d\d?)" for letter in "DWPBS"), re.IGNORECASE)
_SAVE_AS = re.compile(r"(?:as )?([a-z-]+)[ :]*(\d\d?)(?! ?(?:-|to) ?\d)", re.IGNORECASE)
_CLASS_INITIALS = {"f": "warrior", "d": "warrior", "e": "warrior", "h": "warrior"}
_CLASS_INITIALS |= {"c": "priest", "p": "priest", "t": "rogue", "m": "wizard"}
_CLASS_AND_LEVEL = re.compile(r"[;,] (F|Ftr|Fighter|[CP]|Cleric|Priest|T|Thief|MU?|Mage) ?(\d\d?)(?=[;,]|$)")
_MOVE = re.compile(r"(?:[a-z]+ )?(\d{1,3})(?![\d.]\d|\d|-\d) ?(\"|''|'|ft|feet)?\.?(.*)", re.IGNORECASE)
_SIZES = {"l": 2, "h": 3, "g": 4}


def unread(block: Block, key: str, what: str, warn: list[str]) -> Record:
    given = block.values.get(key)
    warn.append(f'{what} could not be read from "{given[:60]}"' if given else f"no {what} was found")
    return {}


def ascends(block: Block) -> bool:
    """Basic Fantasy and its like give no sign but an AC over 10."""
    found = _ONE_NUMBER.match(block.values.get("ac", ""))
    return bool(found and found[1] != "-" and int(found[2]) > 10 and "[" not in found[3])


def armour_class(block: Block, warn: list[str]) -> Record:
    key = "aac" if "aac" in block.values and "ac" not in block.values else "ac"
    found = _ONE_NUMBER.match(block.values.get(key, ""))
    if found is None:
        return unread(block, key, "Armour Class", warn)
    number, bracket = int(found[1] + found[2]), re.match(r" ?\[(-?\d\d?)\]", found[3])
    if re.search(r"\d", found[3][bracket.end() if bracket else 0 :].split(";")[0]):
        warn.append(f'Armour Class is given as "{block.values[key][:60]}"; the first is used')
    if number > 10 and bracket and int(bracket[1]) < 10:
        return {"ac": int(bracket[1])}
    if number > 10 or key == "aac":
        warn.append(f"Armour Class {number} ascends, and is read as {20 - number} (20 − AC)")
        return {"ac": 20 - number}
    return {"ac": number}


def hit_dice(block: Block, warn: list[str]) -> Record:
    given, points = block.values.get("hd"), block.values.get("hp", "")
    if given is None and (points or calling(block, warn)):
        return {}
    found = _HIT_DICE.match(f"{points} hp" if given == "" else given or "")
    text = re.sub(r"[ *]", "", found[1].lower()) if found else ""
    text = re.sub(r"h(?:p|itpoints?)$", " hp", text)
    try:
        dice = read_hit_dice(text)
    except BadInput:
        return unread(block, "hd", "Hit Dice", warn)
    if text.endswith("hp") and dice.points.high > 8:
        warn.append(f'Hit Dice are given as hit points ("{text}"), so its saves are not known')
        return {"hp": str(dice.points)}
    if re.fullmatch(r"1-2|[2-9]-[2-9]", text):
        warn.append(f'Hit Dice "{text}" are read as dice less a number, and may mean a range')
    return {"hd": text}


def hit_points(block: Block, warn: list[str]) -> list[int | str]:
    """One value, or one for each of a band."""
    if (given := block.values.get("hp")) is None:
        return []
    if dice := re.match(r"\d{1,2}(?:d\d{1,2}(?: ?[+-] ?\d{1,3})?|-\d{1,3})\b", given):
        return [dice[0]]
    found = re.match(r"\d{1,4}(?:(?:,? and |, ?)\d{1,4})*(?! ?[\d/x-]| ?\(x|,\d| to )", given)
    if found is None or re.match(r", ?\d", given[found.end() :]):
        unread(block, "hp", "hit points", warn)
        return []
    return [int(number) for number in re.findall(r"\d+", found[0])]


def calling(block: Block, warn: list[str]) -> Record:
    """`F3` or `MU 5`, standing alone where a monster would have Hit Dice."""
    others = ";".join(value for key, value in block.values.items() if key != "saves")
    found = None if "hd" in block.values else _CLASS_AND_LEVEL.search(others)
    return {"class": _CLASS_INITIALS[found[1][0].lower()], "level": int(found[2])} if found else {}


def thac0(block: Block, warn: list[str]) -> Record:
    if "thac0" not in block.values:
        if "hd" not in block.values and not calling(block, warn):
            warn.append("neither THAC0 nor Hit Dice was found, so THAC0 is 20")
        return {}
    found = _ONE_NUMBER.match(block.values["thac0"])
    if found is None or found[1] == "+" or re.match(r" ?(?:[+/]|or|hd|hit)", found[3], re.IGNORECASE):
        return unread(block, "thac0", "THAC0", warn)
    if re.match(r" ?[(,] ?\d", found[3]):
        warn.append(f'THAC0 is given as "{block.values["thac0"][:60]}"; the first is used')
    return {"thac0": int(found[1] + found[2])}


def move(block: Block, warn: list[str]) -> Record:
    """`9"`, `9` and `90' (30')` are all rate 9, which is 90 ft."""
    if "move" not in block.values:
        return {}
    found = _MOVE.match(block.values["move"])
    if found is None or re.match(r"\d", found[3].lstrip()):
        return unread(block, "move", "movement", warn)
    number, unit, rest = int(found[1]), found[2], found[3]
    in_feet = unit not in ('"', "''") and bool(unit or number >= 50 or rest.startswith(f" ({number // 3})"))
    feet = number if in_feet else number * 10
    if in_feet and ascends(block):
        feet *= 3
        warn.append(f"movement {number}' is for a short round, and is read as {feet} ft")
    if re.search(r"\d", re.sub(r"\([^()]*\)", "", rest).split(";")[0]):
        warn.append(f'only the first movement of "{block.values["move"][:60]}" is used')
    return {"move": f"{feet} ft"}


def saves(block: Block, warn: list[str]) -> Record:
    if (given := block.values.get("saves")) is None:
        return {}
    if five := _FIVE_SAVES.match(given):
        return {"saves": [int(number) for number in five.groups()]}
    if re.match(r"(?:as )?(?:normal|nm\b|nh\b)", given, re.IGNORECASE):
        return {"saves": list(tables.saves("warrior", 0))}
    if (like := _SAVE_AS.match(given.replace("Paladin", "Fighter"))) and (
        table := _CLASS_INITIALS.get(like[1][0].lower())
    ):
        return {"saves": list(tables.saves(table, int(like[2])))}
    if single := re.fullmatch(r"(\d\d?)\+?\.?", given):
        warn.append(f"its one saving throw, {single[1]}, is used for all five")
        return {"saves": [int(single[1])] * 5}
    return unread(block, "saves", "saving throws", warn)


def morale(block: Block, warn: list[str]) -> Record:
    """T19: 2d6 where the block comes from a game whose scores run from 2 to 12."""
    if (given := block.values.get("morale")) is None:
        return {}
    found = re.match(r"([a-z ]+\()?(\d\d?)(?![\d%])(.*)", given, re.IGNORECASE)
    if found is None:
        return unread(block, "morale", "morale", warn)
    score, values = int(found[2]), block.values
    if re.search(r"\d", found[3].split(";")[0]):
        warn.append(f'morale is given as "{given[:60]}"; the first number is used')
    basic = "saves" in values or "[" in values.get("ac", "") or "'" in values.get("move", "")
    advanced = "thac0" in values and ("size" in values or "#at" in block.labels)
    if score > 12 or found[1] or (advanced and not basic):
        return {"morale": score}
    if not basic:
        warn.append(f"morale {score} is taken to be out of 12, and is rolled on 2d6")
    return {"morale": score, "morale_dice": "2d6"}


def size(block: Block, warn: list[str]) -> Record:
    squares = _SIZES.get(block.values.get("size", "")[:1].lower())
    return {"size": squares} if squares else {}
