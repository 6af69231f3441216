"""The name of a stat block: before its numbers on their line, or on a line above them."""

import re
from typing import NamedTuple

from battleboard.core.fields import Record
from battleboard.rules.stat_bands import HOW_MANY, read_band

_NAME_IN_PROSE = re.compile(rf"(?<=[a-z,] )(?:(?:{HOW_MANY}) )?[A-Z][\w'-]*(?: (?:of |the )*[A-Z][\w'-]*)*$")
_NOT_A_NAME = re.compile(r"stats|statistics|stat block|warband scale|detachment|:::.*|\(.*\)", re.IGNORECASE)
_LONGEST = 60
_FURTHEST = 1500


class Name(NamedTuple):
    text: str
    start: int
    """Where the block begins."""
    sure: bool = True


def find_name(text: str, numbers_at: int, earliest: int) -> Name:
    """`earliest` is where the numbers of the block before this one end."""
    start = max(text.rfind("\n", earliest, numbers_at) + 1, earliest)
    shares_line = start == earliest != 0
    return _before(text, start, numbers_at, shares_line) or _above(text, start, earliest) or Name("", start)


def _before(text: str, start: int, numbers_at: int, shares_line: bool) -> Name | None:
    start = max(start, numbers_at - _FURTHEST)
    lead = text[start:numbers_at].rstrip(" -:,.;(|[")
    breaks = list(
        re.finditer(r"(?<=[a-zA-Z)]{3})[.!?;] |[)\d][.;,] (?=.*\S)(?<!^\d\. )(?<!^\d\d\. )|: | - ", lead)
    )
    if (
        breaks
        and not shares_line
        and _is_title(first := lead[: breaks[0].start()])
        and _is_capitalised(first)
    ):
        lead = first
    elif breaks:
        start, lead = start + breaks[-1].end(), lead[breaks[-1].end() :]
    lead = re.sub(r"^# |^\d{1,3}[.)] ", "", lead).strip(" .,;")
    if not _is_capitalised(lead) and len(lead.split()) > 3 and (named := _NAME_IN_PROSE.search(lead[-200:])):
        return Name(named[0][:_LONGEST], text.rfind(named[0], start, numbers_at))
    if _is_title(lead):
        return Name(lead, start, len(lead.split()) <= 3 or _is_capitalised(lead))
    return None


def _above(text: str, start: int, earliest: int) -> Name | None:
    """The nearest heading or title. A line in sentence case may be a subtitle, under the real name."""
    window = max(earliest, start - _FURTHEST)
    lines = re.compile(r"^.+$", re.MULTILINE).finditer(text, window, start)
    subtitle = None
    for line in reversed(list(lines)):
        title = re.sub(r"^\d{1,3}[.)] ", "", line[0].removeprefix("# ").rstrip(":"))
        if line[0].startswith("# ") and not _NOT_A_NAME.fullmatch(title):
            return Name(title[:_LONGEST], line.start())
        if (
            _is_title(title)
            and title[0] == title[0].upper()
            and title[-1] not in ".,!?"
            and ": " not in title
        ):
            opens_block = line.end() + 1 == start and text[max(0, line.start() - 2) : line.start()] == "\n\n"
            if _is_capitalised(title) or opens_block:
                return Name(title, line.start())
            subtitle = subtitle or Name(title, line.start())
        elif subtitle:
            break
    return subtitle


def _is_title(text: str) -> bool:
    is_short = len(text) <= _LONGEST and len(text.split()) <= 7
    return is_short and any(map(str.isalpha, text)) and not _NOT_A_NAME.fullmatch(text)


def _is_capitalised(text: str) -> bool:
    return all(not word[0].islower() or word in ("of", "the", "and", "in", "x") for word in text.split())


def name_record(name: Name) -> tuple[Record, list[str]]:
    """With warnings. A leading number is how many there are; dice for that are the GM's to roll."""
    if not name.text:
        return {"name": "Creature"}, ["No name was found"]
    band = read_band(name.text)
    warnings = [] if name.sure else [f'The name "{name.text}" is a guess']
    warnings += band.warnings
    return {"name": band.name} | ({"count": band.number} if band.number else {}), warnings
