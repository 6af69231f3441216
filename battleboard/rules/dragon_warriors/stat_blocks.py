"""Reading pasted stat blocks. What is unclear is left blank, with a warning."""

import re

from battleboard.core.fields import Record, field_for
from battleboard.core.lengths import Scale
from battleboard.core.ruleset import StatBlock
from battleboard.errors import BadInput
from battleboard.rules.dragon_warriors.form import FIELDS, ready_weapons
from battleboard.rules.dragon_warriors.stat_layout import WEAPON, Block, Stat, find_blocks, is_title
from battleboard.rules.dragon_warriors.tables import POISON_DICE, PROFESSIONS
from battleboard.rules.stat_text import tidy, unwrapped

_EXPECTED = ("attack", "defence", "armour", "hp")
_KEYS = frozenset(field.key for field in FIELDS)
_LONGEST_NOTES = 4000
_DARK_VISION = "30 m"
_SPECIALS = {
    "gaze": r"\bgaze",
    "fright": r"\bfright\b",
    "hideous": r"\bhideous|\bmorale\b",
    "effects": r"\bspells?\b",
}
_ORDINAL_RANK = re.compile(
    rf"\b(\d\d?)(?:st|nd|rd|th)[- ]rank\b(?![ -]equiv)(?: ({'|'.join(PROFESSIONS)}))?", re.I
)
_QUALIFIED = re.compile(
    r" ?\([^()]{0,80}\d| ?(?:,|/|or|to|and|per|each) ?\d{1,3}(?![\w ]{0,2}[a-z]{2})| per ", re.I
)


def read_stat_blocks(text: str, scale: Scale) -> list[StatBlock]:
    text = tidy(text, headings=True)
    return [_read(text, block, scale) for block in find_blocks(text)]


def _read(text: str, block: Block, scale: Scale) -> StatBlock:
    warnings: list[str] = []
    title, start = _title(text, block)
    record = _name(title, warnings)
    weapons = [stat for stat in block.stats if stat.key == "weapon"]
    seen: dict[str, str | None] = {}
    for stat in block.stats:
        if stat.key in _KEYS and stat.key not in seen:
            record |= _number(text, stat, scale, warnings)
        elif stat.key in _KEYS and stat.value != seen[stat.key]:
            warnings.append(f"{field_for(FIELDS, stat.key).label} is given twice; the first is used")
        seen.setdefault(stat.key, stat.value)
    for key in dict.fromkeys((*_EXPECTED, *block.unread)):
        if key in _KEYS and key not in seen:
            warnings.append(f"{field_for(FIELDS, key).label} could not be read, and is left blank")
    record["attacks"] = [row for stat in weapons if (row := _weapon(text, stat, scale, warnings))]
    if not record["attacks"]:
        del record["attacks"]
        warnings.append("No weapon with (bypass, damage) was found, so it fights unarmed")
    record = _mentions(f"{title}\n{text[block.stats[0].start : block.end]}", warnings) | record
    notes = re.sub(r"(?m)^# ", "", text[start : block.end]).strip()
    for key, pattern in _SPECIALS.items():
        if re.search(pattern, text[start : block.until], re.I):
            warnings.append(f"The text may call for `{key}`, which is left for you to set")
    return StatBlock(record | {"notes": notes[-_LONGEST_NOTES:]}, tuple(dict.fromkeys(warnings)))


def _title(text: str, block: Block) -> tuple[str, int]:
    """The words before its first number; or else the heading or title above it. And where that starts."""
    place = block.stats[0].start
    *above, beside = text[block.after : place].split("\n")
    place -= len(beside)
    sentence = re.split(r"(?<=[a-z)]{2})[.!?;] (?=\S)|(?<=\))[.;] ", beside.strip(" .:|-("))[-1].strip(
        " ,;:.|-(#"
    )
    if is_title(sentence):
        return sentence, place + beside.find(sentence)
    first, found = place, []
    for line in reversed(above[1:] if block.after else above):
        place -= len(line) + 1
        if is_title(line.removeprefix("# ").strip(" |:")):
            found.append((not line.startswith("# "), -place, line.removeprefix("# ").strip(" |:")))
    if not found:
        return "", first
    if len(found) > 1 and _ORDINAL_RANK.match(found[0][2]):
        return f"{found[1][2]}, {found[0][2]}", -found[1][1]
    # A title right above the numbers is the creature's, even under the heading of a room.
    nearest = found[0] if not text[-found[0][1] : first].partition("\n")[2].strip() else min(found)
    return nearest[2], -nearest[1]


def _name(title: str, warnings: list[str]) -> Record:
    title = re.split(r" ?[(|:]|,? (?:an? |of (?:the )?)?\d\d?(?:st|nd|rd|th)\b| - ", title)[0].strip(" ,")
    number, name = re.findall(r"^(?:(\d{0,3}d\d{1,3}(?:[+-]\d+)?|\d+(?:-\d+)?) (?:x )?|\d+\. )?(.*)", title)[
        0
    ]
    if not name:
        warnings.append("No name was found")
    name = " ".join(word.capitalize() for word in name.split()) if name.isupper() else name
    record: Record = {"name": name or "Creature"}
    if number.isdecimal() and len(number) < 4 and int(number) > 1:
        record |= {"name": _singular(record["name"]), "count": int(number)}
    return record


def _singular(name: str) -> str:
    for plural, one in (("lves", "lf"), ("rves", "rf"), ("men", "man"), ("pies", "py"), ("mmies", "mmy")):
        if name.endswith(plural):
            return name.removesuffix(plural) + one
    return name if name.endswith(("ss", "us", "is", "ches", "xes")) else name.removesuffix("s")


def _number(text: str, stat: Stat, scale: Scale, warnings: list[str]) -> Record:
    field, written = field_for(FIELDS, stat.key), str(stat.value).lower()
    value: str | int = re.sub(r"(?<=\d)(st|nd|rd|th)$| ", "", written)
    if str(value).isdecimal():
        value = f"{value} m" if stat.key == "move" else int(value)
    try:
        field.read(value, scale)
    except BadInput:
        warnings.append(f'{field.label} "{written}" could not be read, and is left blank')
        return {}
    if stat.key != "move" and text[stat.start].isalpha() and _QUALIFIED.match(text, stat.end):
        warnings.append(f"{field.label} has more than one value; {written} is used")
    return {stat.key: value}


def _weapon(text: str, stat: Stat, scale: Scale, warnings: list[str]) -> Record:
    found = WEAPON.match(text, stat.start)
    assert found is not None
    name, damage = stat.value or "weapon", found["damage"].replace(" ", "")
    row: Record = {
        "name": name,
        "bypass": found["bypass"],
        "damage": int(damage) if damage.isdecimal() else damage,
    }
    usual = next(
        (each for key, each in ready_weapons().items() if name.endswith(key) and "ranges" in each), None
    )
    if usual and not name.endswith("elbow"):
        row["ranges"] = usual["ranges"]
        warnings.append(f"The ranges of the {name} are our usual ones")
    after = found["rest"] + re.split(r"[\n,;]| or ", text[stat.end : stat.end + 40])[0]
    if re.search("poison|venom", f"{name} {after}", re.I):
        row["poison"] = next((word for word in POISON_DICE if word in f"{name} {after}".lower()), "normal")
        warnings.append(f"The {name} is taken to carry {row['poison']} poison; set what that does")
    elif not re.fullmatch(r" ?(?:points?|pts?|hp|damage)?\.? ?", found["rest"], re.I):
        warnings.append(f'"{unwrapped(found["rest"]).strip(", ")}" on the {name} is left for you to rule on')
    if re.match(r" ?x ?\d| ?twice", after) or re.search(r"\d", name):
        warnings.append(f"The {name} may strike more than once, which is left for you to rule on")
    try:
        field_for(FIELDS, "attacks").read([row], scale)
    except BadInput:
        warnings.append(f"The numbers of the {name} could not be read, and it is left out")
        return {}
    return row


def _mentions(stats: str, warnings: list[str]) -> Record:
    """What is said in words among the numbers."""
    record: Record = {}
    if rank := _ORDINAL_RANK.search(stats):
        record["rank"] = int(rank[1])
        if rank[2]:
            record["profession"] = rank[2].lower()
    if re.search(r"(?<!no )(?<!without )(?<!without a )\bshield\b(?![:| ]{1,3}(?:no\b|none|-))", stats, re.I):
        record["shield"] = True
    if re.search(r"dark ?sight|panoptical|gloom ?sight", stats, re.I):
        record["dark_vision"] = _DARK_VISION
        warnings.append(f"It sees in the dark, and is given {_DARK_VISION} of dark vision")
    return record
