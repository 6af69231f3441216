"""Stat blocks in the manner of Cairn, Into the Odd, Electric Bastionland and Mausritter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from battleboard import limits
from battleboard.core.fields import Record
from battleboard.core.ruleset import StatBlock
from battleboard.rules.delver.stat_attacks import DIE, read_attacks
from battleboard.rules.stat_text import Labelled, labelled_numbers, tidy, unwrapped

_LABELS = {
    "hp": r"hp|hit protection|gd",
    "armour": r"armou?r(?! class| factor)|arm",
    "str": r"str|strength|vig",
    "dex": r"dex|dexterity|cla",
    "wil": r"will?|willpower|cha|spi",
}
_NUMBER = r"\d{0,2}d\d{1,2}(?:\+\d{1,2})?|\d{1,3}/\d{1,3}|\d{1,3}"
_SCORES = ("str", "dex", "wil")
_OTHER_GAMES = re.compile(
    r"(?-i:\b(?:AC|HD|THAC0|THACO|CON|INT|WIS|DEFEN[CS]E|EVASION)\b)|#AT|armou?r (?:class|factor)|hit dice",
    re.IGNORECASE,
)
_PAGE_REFERENCE = re.compile(r"\b(?:with|has|have|had|at|to|of|by|than|and|regains?|loses?|gains?) $", re.I)
_COUNT = re.compile(r"(\d{0,2}d\d{1,3}(?:\+\d)?|\d{1,3}-\d{1,3}|\d{1,4}) ?x? +(?=\D)")
_LONGEST_GAP = 90
_LONGEST_NAME = 60


class _Block(NamedTuple):
    numbers: list[Labelled]
    name: str
    start: int
    """Where its text begins: at its name, if it has one."""


def read_stat_blocks(pasted: str) -> list[StatBlock]:
    text = tidy(pasted, headings=True)
    blocks: list[_Block] = []
    for numbers in _runs(text):
        if _is_block(text, numbers):
            name, start = _name(text, numbers[0].start, blocks[-1].numbers[-1].end if blocks else 0)
            blocks.append(_Block(numbers, name, start))
    ends = [block.start for block in blocks[1:]] + [len(text)]
    return [_read(text, block, end) for block, end in zip(blocks, ends, strict=False)]


def _runs(text: str) -> Iterator[list[Labelled]]:
    """Labelled numbers that stand together, each label once."""
    run: list[Labelled] = []
    for each in labelled_numbers(text, _LABELS, _NUMBER):
        if each.value is None and not _is_bare_label(text, each):
            continue
        if run and not _continues(text, run, each):
            yield run
            run = []
        run.append(each)
    if run:
        yield run


def _is_bare_label(text: str, label: Labelled) -> bool:
    """A label whose number cannot be read, as against a word of prose such as "will" or "a STR save"."""
    before, word, after = (
        text[max(0, label.start - 3) : label.start],
        text[label.start : label.end],
        text[label.end :][:4],
    )
    beside = re.search(r"[\d?] ?$", before) or re.match(r":|:? ?[\d?]|:? -", after)
    return bool(beside) and (word != word.lower() or label.key == "hp")


def _continues(text: str, run: list[Labelled], new: Labelled) -> bool:
    gap = text[run[-1].end : new.start]
    if len(gap) > _LONGEST_GAP or "\n#" in gap or any(old.key == new.key for old in run):
        return False
    if re.match(r" (?:damage|loss|save)", text[new.end : new.end + 7], re.IGNORECASE):
        return False
    if new.key != "armour" and "d" in (new.value or "") and re.search("[a-z]", gap):
        return False
    words = re.findall(r"[A-Za-z]+", re.sub(r"\([^()]*\)", "", gap))
    # Only Armour is written after the weapons, and only on the same line or the next.
    return len(words) <= (8 if new.key == "armour" else 2) and not (words and "\n\n" in gap)


def _is_block(text: str, numbers: list[Labelled]) -> bool:
    keys = {each.key for each in numbers if each.value}
    start, end = numbers[0].start, numbers[-1].end
    before = text[max(0, start - 120) : start].rpartition("\n")[2]
    after = text[end : end + 120].partition("\n")[0]
    nearby = (
        text[max(0, start - 40) : start].rpartition("\n\n")[2] + text[end : end + 40].partition("\n\n")[0]
    )
    if _OTHER_GAMES.search(before + text[start:end] + after + "\n" + nearby):
        return False
    if keys.issuperset(_SCORES) or ("hp" in keys and len(keys) > 2):
        return True
    if "hp" not in keys or _PAGE_REFERENCE.search(before):
        return False
    return len(keys) > 1 or bool(re.match(rf"[,;.] [^.]{{0,50}}{DIE}", after))


def _name(text: str, numbers_at: int, earliest: int) -> tuple[str, int]:
    """What stands before the numbers on their line, or else the nearest heading or title above them."""
    start = max(text.rfind("\n", earliest, numbers_at) + 1, earliest)
    lead = text[start:numbers_at].rstrip(" -:,.;(|[")
    if sentence := list(re.finditer(r"(?<=[a-z)]{3})[.!?;] |\)[.;] |: ", lead)):
        first = lead[: sentence[0].start()]
        if start == earliest != 0 or not _is_title(first) or sentence[0][0] == ": ":
            start, lead = start + sentence[-1].end(), lead[sentence[-1].end() :]
        else:
            lead = first
    lead = lead.removeprefix("# ").strip(" .,;")
    if lead and lead.lower() not in ("stats", "statistics") and _is_title(lead):
        return lead, start
    window = max(earliest, start - 1500)
    lines = list(re.finditer(r"(?m)^.+$", text[window:start]))[1 if window else 0 :]
    for line in reversed(lines):
        title = line[0].removeprefix("# ").rstrip(":")
        if line[0].startswith("# ") or (
            _is_title(title) and title[0] == title[0].upper() and title[-1] not in ".,!?"
        ):
            return title[:_LONGEST_NAME], window + line.start()
    return "", start


def _is_title(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_NAME and len(text.split()) <= 7 and any(map(str.isalpha, text))


def _read(text: str, block: _Block, end: int) -> StatBlock:
    first, last = block.numbers[0].start, block.numbers[-1].end
    heading = text.find("\n# ", last, end)
    end = end if heading < 0 else heading
    record, warnings = _named(block.name)
    for key, value, label_start, label_end in block.numbers:
        if value is not None and value.isdecimal() and (key != "armour" or int(value) < 100):
            record[key] = int(value)
        elif value is not None and key != "armour" and not re.search(r"^0+d|d0+(?!\d)", value.lower()):
            record[key] = value.lower()
        else:
            warnings.append(
                f"The number for {text[label_start:label_end]} could not be read, and is left blank"
            )
    if all(each.key != "hp" for each in block.numbers):
        warnings.append("No HP was found")
    for score in ("str", "dex"):
        if record.get(score) == 0:
            warnings.append(f"At {score.upper()} 0 it starts helpless (H11); clear that if it is its nature")

    # The attacks are whatever is left of the block's own lines once the numbers are taken out.
    lines_end = _end_of_lines(text, last, end)
    cuts = [first, *(edge for each in block.numbers for edge in (each.start, each.end)), lines_end]
    rest = ", ".join(text[start:stop] for start, stop in zip(cuts[::2], cuts[1::2], strict=True))
    attacks, doubts = read_attacks(rest)
    if attacks:
        record["attacks"] = attacks
    elif not doubts:
        doubts = ["No attack was found, so it fights unarmed"]
    if re.search(r"\b(?:detachment|warband scale)\b", text[block.start : lines_end], re.IGNORECASE):
        record["detachment"] = True
    if re.search(r"\b(?:cannot|can't|never) (?:be )?surprised", text[last:end], re.IGNORECASE):
        record["alert"] = True
    if "armour" not in record and re.search(r"\barmou?r \(?\d|\d armou?r", rest, re.IGNORECASE):
        doubts.append("Its Armour could not be read, and is left blank")
    record["notes"] = re.sub(r"\n{2,}", "\n", text[block.start : end]).removeprefix("# ").strip()
    return StatBlock(record, (*warnings, *doubts))


def _named(name: str) -> tuple[Record, list[str]]:
    """A leading number is how many there are. Dice for that are the GM's to roll."""
    if not name:
        return {"name": "Creature"}, ["No name was found"]
    name = unwrapped(re.sub(r"^\d{1,3}[.)] ", "", name))
    record: Record = {}
    warnings = []
    if count := _COUNT.match(name):
        name = name[count.end() :]
        if count[1].isdecimal() and 0 < int(count[1]) <= limits.CREATURES:
            record["count"] = int(count[1])
        else:
            warnings.append(f"There are {count[1]} of them: roll for how many")
    return {"name": name.title() if name.isupper() else name, **record}, warnings


def _end_of_lines(text: str, last: int, end: int) -> int:
    """The numbers' line goes on where a PDF broke it, and into any line that lists attacks."""
    place = last
    while (stop := text.find("\n", place, end)) >= 0:
        so_far = text[last:stop]
        following = re.match(r"(\n+)(.*)", text[stop : min(end, stop + 300)])
        assert following is not None
        line, is_next = following[2], len(following[1]) == 1
        is_open = so_far.count("(") > so_far.count(")") or re.search(r"(?:,|\bor|\band)$", so_far[-5:])
        lists_attacks = re.match(r"(?:attacks?|weapons?|damage) ?[:|]", line, re.IGNORECASE)
        has_weapon = re.match(
            rf"[\w' -]{{0,30}}\( ?{DIE}|{DIE} [a-z]+(?: [a-z]+)?(?:[,.]| ?\(|$)", line, re.I
        )
        is_wrapped = is_next and (is_open or (has_weapon and not line[0].isupper()))
        if len(so_far) > 600 or not (
            lists_attacks or is_wrapped or (has_weapon and not re.search(DIE, so_far))
        ):
            return stop
        place = stop + len(following[1])
    return end
