"""Read a stat block's numbers. Each reader returns its keys of the record, or none and a warning."""

import re

from battleboard.core.sheet_fields import Record
from battleboard.errors import BadInput
from battleboard.rules.thac0 import tables
from battleboard.rules.thac0.experience import experience_for
from battleboard.rules.thac0.hit_dice import read_hit_dice
from battleboard.rules.thac0.stat_layout import RawBlock

_ANY_CASE = re.IGNORECASE | re.ASCII
_ONE_NUMBER = re.compile(r"([-+]?) ?(\d{1,2})(?![\d%]|[.,]\d| ?(?:-|to) ?\d| -?\d|d\d)(.*)")
_HIT_DICE = re.compile(
    r"([\dd-]{1,7} ?(?:hp|hit points?)\b|[½¼]|1/[248]\b|<1|\d{1,2}(?:d\d{1,2})?\**(?: ?[+-] ?\d{1,2})?)"
    r"(?!\** ?(?:[\d½/+-]|d[\d+-]|(?:,|to|or) ?\d|\.\d))",
    re.IGNORECASE,
)
_GIANTS_DICE = re.compile(r"(\d\d?) ?\+ ?(\d)-(\d\d?)\b")
_FIVE_SAVES = re.compile(
    r"[ ,/]*".join(rf"{letter}?:? ?(\d\d?)(?!\d)" for letter in ("D", "[WR]", "[PH]", "B", "S")),
    re.IGNORECASE,
)
_CLASS_SPELLINGS = {
    word: calling
    for calling, words in {
        "warrior": "f ftr fighter warrior pal paladin rgr ranger d dwarf e elf h halfling",
        "priest": "c clr cleric p priest drd druid",
        "rogue": "t thf thief rogue asn assassin",
        "wizard": "m mu m-u mage magic-user wizard illusionist",
    }.items()
    for word in words.split()
}
_CLASS_AND_LEVEL = rf"({'|'.join(_CLASS_SPELLINGS)})[ :]{{0,2}}(\d\d?)"
_SAVE_AS = re.compile(rf"(?:as )?{_CLASS_AND_LEVEL}(?!\d| ?(?:-|to) ?\d|,? [a-z] ?\d)", _ANY_CASE)
_CLASS_ALONE = re.compile(rf"[;,] (?![deh] ?\d)(?=(?-i:[A-Z])){_CLASS_AND_LEVEL}(?=[;,]|$)", _ANY_CASE)
CLASS_IN_TITLE = re.compile(rf" ?\((?:[a-z-]+ ){{0,3}}?(?![de]\d){_CLASS_AND_LEVEL}\)", _ANY_CASE)
_RANKED = re.compile(
    rf"\b(\d\d?)(?:st|nd|rd|th)[ -]level (?:[a-z]+ )?({'|'.join(_CLASS_SPELLINGS)})\b", _ANY_CASE
)
_MOVE = re.compile(r"(?:[a-z]+ )?(\d{1,3})(?![\d.]\d|\d|-\d) ?(\"|''|'|ft|feet)?\.?(.*)", re.IGNORECASE)
_OLDER_MOVE = re.compile(r"\d+ ?(?:\"|'')|(?:60|90|1[258]0)' ?\([2-6]0'\)")
_BASIC_FANTASY_LABELS = (re.compile(r"saves?\sas"), re.compile(r"no\.? ?of\sattacks"))
_FASTEST_USUAL_RATE = 24
_SCORES = re.compile(r"[\d/]+,? [IDW] \d")
_EXPERIENCE = re.compile(
    r"(?:/ ?x\.?p\.?(?: value)?[: |]*\w{1,4} ?/ ?|(?<![/\w])x\.?p\.?(?: value)?[: |]*)"
    r"(\d{1,3}(?:,\d{3})+|\d{1,7})(?!,?\d| ?[-+/|] ?\d|,? \d|[a-z])",
    _ANY_CASE,
)
_SIZES = {"l": 2, "h": 3, "g": 4}


def warn_unread(block: RawBlock, key: str, what: str, warn: list[str]) -> Record:
    given = block.values.get(key)
    warn.append(f'{what} could not be read from "{given[:60]}"' if given else f"no {what} was found")
    return {}


def has_ascending_ac(block: RawBlock) -> bool:
    """Return whether Armour Class ascends. Blocks do not say so; the signs are an AC over 10, or the
    labels.
    """
    if "aac" in block.values and "ac" not in block.values:
        return True
    found = _ONE_NUMBER.match(block.values.get("ac", ""))
    if found is None or found[1] == "-" or "[" in found[3]:
        return False
    return int(found[2]) > 10 or _is_basic_fantasy(block)


def _is_basic_fantasy(block: RawBlock) -> bool:
    """Return whether the block has both Basic Fantasy labels. Either alone also occurs with descending AC."""
    if "thac0" in block.values or _OLDER_MOVE.match(block.values.get("move", "")):
        return False
    return all(label.search(block.labels) for label in _BASIC_FANTASY_LABELS)


def armour_class(block: RawBlock, warn: list[str]) -> Record:
    key = "aac" if "aac" in block.values and "ac" not in block.values else "ac"
    found = _ONE_NUMBER.match(block.values.get(key, ""))
    if found is None:
        return warn_unread(block, key, "Armour Class", warn)
    number, bracket = int(found[1] + found[2]), re.match(r" ?\[(-?\d\d?)\]", found[3])
    if re.search(r"\d", _CLASS_ALONE.sub("", found[3][bracket.end() if bracket else 0 :]).split(";")[0]):
        warn.append(f'Armour Class is given as "{block.values[key][:60]}"; the first is used')
    if number > 10 and bracket and int(bracket[1]) < 10:
        return {"ac": int(bracket[1])}
    if number > 10 or has_ascending_ac(block):
        warn.append(f"Armour Class {number} ascends, and is read as {20 - number} (20 − AC)")
        return {"ac": 20 - number}
    return {"ac": number}


def hit_dice(block: RawBlock, warn: list[str]) -> Record:
    given, points = block.values.get("hd"), block.values.get("hp", "")
    if (given is None and points) or class_and_level(block, warn):
        return {}
    if giant := _GIANTS_DICE.match(given or ""):
        given = f"{giant[1]}+{(int(giant[2]) + int(giant[3])) // 2}"
        warn.append(f'Hit Dice "{giant[0]}" are read as {given}')
    found = _HIT_DICE.match(f"{points} hp" if given == "" else given or "")
    text = re.sub(r"[ *]", "", found[1].lower()) if found else ""
    text = re.sub(r"h(?:p|itpoints?)$", " hp", text)
    try:
        dice = read_hit_dice(text)
    except BadInput:
        return warn_unread(block, "hd", "Hit Dice", warn)
    if text.endswith("hp") and dice.points.high > 8:
        warn.append(f'Hit Dice are given as hit points ("{text}"), so its saves are not known')
        return {"hp": str(dice.points)}
    if re.fullmatch(r"1-2|[2-9]-[2-9]", text):
        warn.append(f'Hit Dice "{text}" are read as dice less a number, and may mean a range')
    return {"hd": text}


def experience(block: RawBlock, warn: list[str]) -> Record:
    """X17: read one plain number of experience points, or else count the stars after the Hit Dice."""
    given = _EXPERIENCE.findall(block.text)
    if len(given) == 1:
        return {"xp": int(given[0].replace(",", ""))}
    stars = re.match(r"[\d½¼/+ -]+(\*+)", block.values.get("hd", ""))
    if stars and (plain := hit_dice(block, []).get("hd")):
        return {"xp": experience_for(plain + stars[1])}
    return {}


def hit_points(block: RawBlock, warn: list[str]) -> list[int | str]:
    """Return one hit point value, or one for each creature in a group."""
    if (given := block.values.get("hp")) is None:
        return []
    if dice := re.match(r"\d{1,2}(?:d\d{1,2}(?: ?[+-] ?\d{1,3})?|-\d{1,3})\b", given):
        return [dice[0]]
    found = re.match(r"\d{1,4}(?:(?:,? and |, ?)\d{1,4})*(?! ?[\d/x-]| ?\(x|,\d| to )", given)
    in_thousands = re.match(r"\d\d?,\d00\b", given)
    if found is None or in_thousands or re.match(r", ?\d| ?(?:per|a) ", given[found.end() :]):
        warn_unread(block, "hp", "hit points", warn)
        return []
    return [int(number) for number in re.findall(r"\d+", found[0])]


def class_and_level(block: RawBlock, warn: list[str]) -> Record:
    """Read a class and level such as `F3` or `MU 5`, in place of Hit Dice or in brackets after the name."""
    if "hd" in block.values:
        found = _CLASS_ALONE.match(f"; {block.values['hd']}")
    else:
        others = ";".join(
            value for key, value in block.values.items() if key != "saves" and not _SCORES.match(value)
        )
        found = _CLASS_ALONE.search(others) or CLASS_IN_TITLE.search(block.heading)
        if not found and (ranked := _RANKED.search(block.heading)):
            return {"class": _CLASS_SPELLINGS[ranked[2].lower()], "level": int(ranked[1])}
    return {"class": _CLASS_SPELLINGS[found[1].lower()], "level": int(found[2])} if found else {}


def thac0(block: RawBlock, warn: list[str]) -> Record:
    if "thac0" not in block.values:
        if "hd" not in block.values and not class_and_level(block, warn):
            warn.append("neither THAC0 nor Hit Dice was found, so THAC0 is 20")
        return {}
    found = _ONE_NUMBER.match(block.values["thac0"])
    if found is None or found[1] == "+" or re.match(r" ?(?:[+/]|or|hd|hit)", found[3], re.IGNORECASE):
        return warn_unread(block, "thac0", "THAC0", warn)
    if re.match(r" ?[(,] ?\d", found[3]):
        warn.append(f'THAC0 is given as "{block.values["thac0"][:60]}"; the first is used')
    return {"thac0": int(found[1] + found[2])}


def move(block: RawBlock, warn: list[str]) -> Record:
    """Read the movement. `9"`, `9` and `90' (30')` are all rate 9, which is 90 ft."""
    if "move" not in block.values:
        return {}
    if short := re.fullmatch(r"\((\d{1,3})'\)", block.values["move"]):
        return {"move": f"{int(short[1]) * 3} ft"}
    found = _MOVE.match(block.values["move"])
    if found is None or re.match(r"\d", found[3].lstrip()):
        return warn_unread(block, "move", "movement", warn)
    number, unit, rest = int(found[1]), found[2], found[3]
    # `30 (10)` is feet a turn and feet a round, but `9 (3)` is a rate and a second one, such as burrowing.
    has_round = number > _FASTEST_USUAL_RATE and rest.lstrip().startswith(f"({number // 3})")
    in_feet = unit not in ('"', "''") and bool(unit or number >= 50 or has_round)
    if not unit and not in_feet and number > (_FASTEST_USUAL_RATE if number % 10 else 10):
        in_feet = has_ascending_ac(block)
        warn += [] if in_feet else [f"movement {number} has no unit, and is read as {number * 10} ft"]
    feet = number if in_feet else number * 10
    if in_feet and has_ascending_ac(block):
        feet *= 3
        warn.append(f"movement {number}' is for a short round, and is read as {feet} ft")
    if re.search(r"\d", re.sub(r"\([^()]*\)", "", rest).split(";")[0]):
        warn.append(f'only the first movement of "{block.values["move"][:60]}" is used')
    return {"move": f"{feet} ft"}


def saves(block: RawBlock, warn: list[str]) -> Record:
    if (given := block.values.get("saves")) is None:
        return {}
    if five := _FIVE_SAVES.match(given):
        return {"saves": [int(number) for number in five.groups()]}
    if re.match(r"(?:as )?(?:normal|nm\b|nh\b)", given, re.IGNORECASE):
        return {"saves": list(tables.saves("warrior", 0))}
    if like := _SAVE_AS.match(given):
        return {"saves": list(tables.saves(_CLASS_SPELLINGS[like[1].lower()], int(like[2])))}
    if single := re.fullmatch(r"(\d\d?)\+?\.?", given):
        warn.append(f"its one saving throw, {single[1]}, is used for all five")
        return {"saves": [int(single[1])] * 5}
    return warn_unread(block, "saves", "saving throws", warn)


def morale(block: RawBlock, warn: list[str]) -> Record:
    """Read the morale, which is rolled on 2d6 if the block's game has scores from 2 to 12 (T19)."""
    if (given := block.values.get("morale", "-")).lower().rstrip(".") in ("-", "n/a", "nil"):
        return {}
    found = re.match(r"([a-z ]+\()?(\d\d?)(?![\d%])(.*)", given, re.IGNORECASE)
    if found is None:
        return warn_unread(block, "morale", "morale", warn)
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


def size(block: RawBlock, warn: list[str]) -> Record:
    squares = _SIZES.get(block.values.get("size", "")[:1].lower())
    return {"size": squares} if squares else {}
