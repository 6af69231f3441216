"""Find a stat block's name, and how many of the creature there are."""

import re

from battleboard.core.sheet_fields import Record
from battleboard.rules.dragon_warriors.stat_layout import ORDINAL_RANK, RawBlock, is_title
from battleboard.rules.stat_counts import read_counted_name

_SENTENCE_END = re.compile(r"(?<=[a-z)]{2})[.!?;] (?=\S)|(?<=\))[.;] ")
_AFTER_NAME = re.compile(r" ?(?:[|:]|\((?!x?\d+\)))|,? (?:an? |of (?:the )?)?\d\d?(?:st|nd|rd|th)\b| - ")


def find_title(text: str, block: RawBlock) -> tuple[str, int]:
    """Return the block's title and its index: the words before its first number, or else a heading above."""
    *above, beside = text[block.after : block.stats[0].start].split("\n")
    place = first_line = block.stats[0].start - len(beside)
    words = _SENTENCE_END.split(beside.strip(" .:|-("))[-1].strip(" ,;:.|-(#")
    if is_title(words):
        return words, place + beside.find(words)
    titles, headings = [], []
    for line in reversed(above[1:] if block.after else above):
        place -= len(line) + 1
        if is_title(words := line.removeprefix("# ").strip(" |:")):
            titles.append((words, place + line.find(words)))
            headings += titles[-1:] if line.startswith("# ") else []
    if not titles:
        return "", first_line
    if len(titles) > 1 and ORDINAL_RANK.match(titles[0][0]):
        return f"{titles[1][0]}, {titles[0][0]}", titles[1][1]
    # A title right above the numbers is the creature's, even under the heading of a room.
    prose_between = text[titles[0][1] : first_line].partition("\n")[2].strip()
    return headings[0] if headings and prose_between else titles[0]


def name_and_count(title: str, warnings: list[str]) -> Record:
    counted_name = read_counted_name(re.sub(r"^\d+\. ", "", _AFTER_NAME.split(title)[0].strip(" ,")))
    if not counted_name.name:
        warnings.append("No name was found")
    warnings += counted_name.warnings
    return {"name": counted_name.name or "Creature"} | (
        {"count": counted_name.number} if (counted_name.number or 0) > 1 else {}
    )
