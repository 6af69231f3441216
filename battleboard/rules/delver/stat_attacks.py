"""The attacks of a stat block: `claws (d6+d6) or wail (d8, blast)`, or `d6 bite, d8 spear`."""

import re

from battleboard.core.dice import parse_dice
from battleboard.core.fields import Record
from battleboard.errors import BadInput
from battleboard.rules.stat_text import unwrapped

DIE = r"(?<![a-zA-Z\d])\d{0,3}[dD]\d{1,4}(?: ?\+ ?\d{0,3}[dD]\d{1,4})*(?: ?[+-] ?\d{1,3})?(?![\d]|[a-zA-Z])"
_PIECE = re.compile(r"(?:\([^()]*\)|(?![,;|\n]|\.(?: |$)| or | and ).)+", re.DOTALL)
_LABEL = re.compile(
    r"^(?:or |and )?(?:(?:attacks?|weapons?|damage) ?:|armed with|wields|with)? *(?:an? )?", re.I
)
_MISSILE = re.compile(
    r"\b(?:\w*bows?|slings?|darts?|javelins?|muskets?|pistols?|rifles?|\w*guns?|cannons?|thrown|ranged)\b",
    re.I,
)
_SCORE = re.compile(r"\b(STR|DEX|WIL|CHA)L?\b(?! save)", re.IGNORECASE)
_UNDERSTOOD = re.compile(
    r"blast|ignor\w+ armou?r|bulky|ranged|thrown|melee|light|medium|heavy|damage|dmg|each|\bto\b|\W", re.I
)
_MISSILE_RANGE = "120 ft"


def read_attacks(text: str) -> tuple[list[Record], list[str]]:
    """The attacks, and a warning for whatever has dice in it and was not wholly understood."""
    attacks: list[Record] = []
    warnings: list[str] = []
    lines = re.sub(r"\n+(?=[A-Z][a-z]+ ?[:|])", ", ", text)
    for found in _PIECE.finditer(
        re.sub(r"\b (?:or|and) ", ", ", unwrapped(lines)).replace(") or ", "), ").replace(") and ", "), ")
    ):
        for piece in re.split(r"(?<=\)) (?=[^()]+\()", found[0].strip()):
            if attack := _attack(piece, warnings):
                attacks.append(attack)
    return attacks, warnings


def _attack(piece: str, warnings: list[str]) -> Record | None:
    dice = list(re.finditer(DIE, piece))
    if not dice:
        if re.search(r"\bd ?\d|\(\d+(?:-\d+)?\)", piece) and re.search("[a-z]{3}", piece):
            warnings.append(f'"{piece}" was not read as an attack')
        return None
    die = dice[0]
    before, after = _LABEL.sub("", piece[: die.start()]), piece[die.end() :]
    if "(" in before:
        name, _, qualities = before.rpartition("(")
        qualities += " " + after
    elif before.strip():
        name, qualities = before, after
    else:
        name, _, qualities = after.partition("(")
    name = re.sub(r"^(?:damage|dmg)\b ?", "", name.strip(" :-)")) or "attack"
    try:
        damage = str(parse_dice(die[0]))
    except BadInput:
        damage = ""
    if not damage or len(name.split()) > 5 or re.search(r"\b(?:rounds?|days?|hours?|gp|pips|save)\b", name):
        warnings.append(f'"{piece}" was not read as an attack')
        return None
    attack: Record = {"name": name, "damage": damage}
    said = f"{name} {qualities}".lower()
    if re.search(r"\bblast\b", qualities, re.IGNORECASE) or (not before.strip() and "blast" in said):
        attack["blast"] = True
    if re.search(r"ignor\w+ armou?r", said):
        attack["ignores_armour"] = True
    if kind := re.search(r"\b(light|medium|heavy)\b", qualities.lower()):
        attack["type"] = kind[1]
    if score := _SCORE.match(after.strip().removeprefix("to ").removeprefix("damage to ")):
        attack["score"] = score[1].lower().replace("cha", "wil")
        qualities = _SCORE.sub("", qualities, count=1)
    if reach := re.search(r"(?<![\dd])(\d{1,4}) ?(?:ft\b|')", qualities):
        attack["ranges"] = [f"{reach[1]} ft"]
        qualities = qualities.replace(reach[0], "")
    elif _MISSILE.search(said):
        attack["ranges"] = [_MISSILE_RANGE]
    if _UNDERSTOOD.sub("", qualities):
        warnings.append(f'"{piece}" is read as {damage}; the rest of it is for the GM')
    return attack
