"""Find the stat blocks in a text, with the labels, extent and name of each."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from battleboard.cancellation import cancellable
from battleboard.rules.stat_text import (
    LONGEST_NOTES,
    contains_any,
    inline_label_rows,
    labelled_numbers,
    on_one_line,
    tidy,
)
from battleboard.rules.thac0.stat_columns import split_columns

_NUMBER = r"[-+]? ?[\d½¼<]"
_LABELS = {
    "ac": (r"armou?r\sclass|a\.?c\.?|dac", _NUMBER),
    "aac": (r"aac", _NUMBER),
    "hd": (r"hit\sdi[c]?e|h\.?d\.?", _NUMBER + r"|hp|[a-z]{1,3}\d"),
    "hp": (r"hit\spoints|h\.?p\.?|htk", _NUMBER),
    "thac0": (r"thac[0oø]", _NUMBER),
    "damage": (r"damage(?: ?/ ?attacks?| per attack)?|dmg|dam|dg|da|d", r"\d|d\d|by\s|weapon|special|nil"),
    "attacks": (
        r"(?:no\.?|number|#) ?(?:of\s)?at(?:tacks?|t|k)?s?|attacks?|at[tk]?s?",
        r"[\d\[a-z]|\+\d (?!to )[a-z]",
    ),
    "move": (r"movement(?: rate)?|move|mv|speed", r"\(?\d|fly|swim|fl |sw "),
    "saves": (r"saving\sthrows?|saves?\sas|saves?|sv", r"\d|[a-z]{1,2} ?\d|nm|normal|fighter|cleric"),
    "morale": (r"morale|ml|mor", r"\d|[a-z]+ \(\d"),
    "size": (r"size|sz", r"[tsmlhg]\b|tiny|small|medium|large|huge|gargantuan"),
    "special": (r"special(?: (?:attacks?|defen[cs]es?|abilities))?|sa|sd|magic resistance|mr", r"[\w+-]"),
    "other": (
        r"no\.? (?:appearing|enc\.?|encountered)|number appearing|na|treasure(?: type)?|tt|hoard class"
        r"|(?:level/|cl/|challenge level/)?x\.?p\.?(?: value)?|alignment|al|intelligence|int|frequency"
        r"|% in lair|lair probability|climate(?:/terrain)?|terrain|rarity|organi[sz]ation|activity cycle|diet"
        r"|psionic ability|attack/defen[cs]e modes|attack bonus|ab|str|dex|con|wis|cha|equipment"
        r"|s(?= [+-]?\d[\d/]{0,5},? [idw] [+-]?\d)",
        r"[\w+]",
    ),
}
_REPEATABLE = ("special", "other")
_LABEL = re.compile(
    r"(?<![\w'])(?=[a-z#%])(?:{})(?![a-z'])(?: ?[:=|])* ?".format(
        "|".join(f"(?P<{key}>{_LABELS[key][0]})" for key in sorted(_LABELS, key=lambda key: key != "other"))
    ),
    re.IGNORECASE,
)
_VALUES = {key: re.compile(rf"\s?(?:{value})", re.IGNORECASE) for key, (_, value) in _LABELS.items()}
_EITHER_WAY = {
    "ac": "ac|armou?r class",
    "hd": "hd|hit dice",
    "hp": "hp",
    "thac0": "thac[0o]",
    "other": "ml|mv|xp|dmg|damage|#at|morale|move|movement|level|lvl",
}
_EITHER_NUMBER = r"\d{0,2}d\d{1,2}|1/[248]|[½¼]|\d{1,3}(?:[+-]\d{1,2})?"
_SHORT_FORMS = ("AC", "HD", "THAC0", "THACO", "MV", "ML")
_ANY_VALUE = re.compile(r"(?<= )[\w-]")
_BOXES = "☐□❑❏◻▢○"
_TICK_BOXES = re.compile(rf"(?<=\d) ?[{_BOXES}](?:\s?[{_BOXES}])*+(\n? ?(?=\d{{1,3}} ?[{_BOXES}]))?")
_NOT_A_NAME = re.compile(
    r"(?:level|lvl) \d+$|(?:tiny|small|medium|large|huge|gargantuan) .*(?:lawful|neutral|chaotic|align)",
    re.IGNORECASE,
)
_LONGEST_GAP, _LONGEST_NAME = 240, 60
_IN_A_SENTENCE = re.compile(r"\b(?:ha(?:s|ve|ving)|with|is|are|of|as|to|an?) $")
_BREAK = re.compile(r"\n.*\n|\n.*\w|\. +\d* ?[A-Z][a-z]")


class StatLabel(NamedTuple):
    key: str
    start: int
    end: int


class RawBlock(NamedTuple):
    heading: str
    """This is the creature's name, perhaps with a count. It is empty if none was found."""
    values: dict[str, str]
    labels: str
    """These are the labels as they were written, which tell one game's blocks from another's."""
    text: str


def find_blocks(pasted: str) -> Iterator[RawBlock]:
    shown = tidy(pasted)
    if not contains_any(shown, "ac", "a.c", "class", "hd", "h.d", "hit"):
        return
    shown = inline_label_rows(_rejoin_columns(shown), {key: label for key, (label, _) in _LABELS.items()})
    # Some adventures give each creature in a group a row of boxes to tick off.
    shown = _TICK_BOXES.sub(lambda boxes: "" if boxes[1] is None else ", ", shown)
    text = _labels_first(shown)
    runs = [run for run in _label_groups(text) if len(run) > 1 and _is_block(text, run)]
    ends = [_last_value_end(text, run[-1]) for run in runs]
    ends = [min(end, run[0].start) for end, run in zip(ends, runs[1:], strict=False)] + ends[-1:]
    headings = [_heading(shown, floor, run[0].start) for floor, run in zip([0, *ends], runs, strict=False)]
    for index, run in cancellable(enumerate(runs)):
        heading, start = headings[index]
        stop = headings[index + 1][1] if index + 1 < len(runs) else len(text)
        values: dict[str, str] = {}
        for label, end in zip(run, [*(label.start for label in run[1:]), ends[index]], strict=True):
            value = on_one_line(text[label.end : end].strip().split("\n\n")[0]).strip(" ,;/|")
            if label.key == "special":
                value = f"{values.get('special', '')}; {value}"
            values[label.key] = value
        labels = " ".join(text[label.start : label.end].lower() for label in run)
        notes = shown[start : min(stop, start + LONGEST_NOTES)].strip("\n @")
        above = shown[max(0, start - _LONGEST_NAME) : start].rstrip().rpartition("\n")[2]
        for name, column in split_columns(heading, above if _is_title(above) else "", values):
            yield RawBlock(name, column, labels, notes)


def _rejoin_columns(text: str) -> str:
    """Rejoin labels and values where a PDF gave all of a table's labels, and then all of its values."""
    lines, index = text.split("\n"), 0
    while index < len(lines):
        count = 0
        while index + count < len(lines) and _LABEL.fullmatch(lines[index + count]):
            count += 1
        first = index + count + (lines[index + count : index + count + 1] == [""])
        values = lines[first : first + count]
        if count >= 4 and len(values) == count and all(values):
            for row, value in enumerate(values):
                lines[index + row], lines[first + row] = f"{lines[index + row].rstrip(':')}: {value}", ""
        index += count + 1
    return "\n".join(lines)


def _labels_first(text: str) -> str:
    """Rewrite `10 hp` as `hp10`, keeping the text's length, so that every value follows its label."""
    parts, done = [], 0
    for key, value, start, end in labelled_numbers(text, _EITHER_WAY, _EITHER_NUMBER):
        if value and key != "other" and start >= done and text.startswith(value, start):
            sign = "-" if key == "ac" and text[start - 1 : start] == "-" else ""
            label = text[start + len(value) : end].strip()
            if len(label) <= 5:
                start -= len(sign)
                parts += [text[done:start], f"{label}{sign}{value}".ljust(end - start)]
                done = end
    return "".join([*parts, text[done:]])


def _labels(text: str) -> Iterator[StatLabel]:
    """Yield the labels. Each has a colon, or else a fitting value and a place where prose would not stand."""
    for found in cancellable(_LABEL.finditer(text)):
        key = str(found.lastgroup)
        word, before = found[key], text[max(0, found.start() - 3) : found.start()].rstrip(" ")
        opens = not before or before[-1] in "\n,;:(|./["
        fits = _VALUES[key].match(text, found.end()) is not None
        stands_out = word.isupper() or word.startswith("#") or (word.lower() in ("hp", "ac", "hd", "thac0"))
        if len(word) == 1:
            is_label = word == "S" or (word == "D" and opens and _is_damage(text, found, fits))
        elif word in _SHORT_FORMS and before[-1:] in (";", ",") and _ANY_VALUE.match(text, found.end()):
            is_label = True
        elif _has_mark(found):
            is_label = opens or not word.islower()
        else:
            alone = before[-1:] in ("", "\n") and text.startswith("\n", found.end()) and not word.islower()
            worded = key in ("attacks", *_REPEATABLE) and not text[found.end() : found.end() + 1].isdigit()
            titled = not word.islower() and (opens or not before[-1].isalpha())
            is_label = alone or (fits and (stands_out or titled or (opens and not worded)))
            if worded and word in ("At", "Special") and before[-1:] not in (";", ","):
                is_label = False
        if is_label:
            yield StatLabel(key, found.start(), found.end())


def _has_mark(label: re.Match[str]) -> bool:
    return label[0].rstrip().endswith((":", "=", "|"))


def _is_damage(text: str, label: re.Match[str], fits: bool) -> bool:
    """Return whether a lone D means damage, and not the save against death or Dexterity."""
    before, after = text[max(0, label.start() - 8) : label.start()], text[label.end() : label.end() + 8]
    if re.match(r"\d+,? ?(?:[WR] ?\d|C[no]? \d)", after) or re.search(r"\b[IW] \d+, $", before):
        return False
    return fits or _has_mark(label) or (before.endswith("; ") and after[:2].islower())


def _label_groups(text: str) -> Iterator[list[StatLabel]]:
    """Yield groups of labels that stand close together and repeat none."""
    run: list[StatLabel] = []
    for label in cancellable(_labels(text)):
        gap = text[run[-1].end : label.start] if run else ""
        repeated = label.key not in _REPEATABLE and any(other.key == label.key for other in run)
        if len(gap) > _LONGEST_GAP or _has_prose(gap) or len(run) > 60 or (run and _closes(text, run, label)):
            yield run
            run = []
        elif gap.count("(") > gap.count(")") and _is_bracketed_remark(text, label, repeated):
            continue
        elif repeated and (run[-1].key, label.key) == ("thac0", "hd") and gap.rstrip(" +")[-1:].isdigit():
            continue  # `THAC0: 4 HD: 17` has a line for each size of the creature.
        elif repeated:
            cut = _last_break(text, [*run, label])
            yield run[:cut]
            run = run[cut:]
        run.append(label)
    yield run


def _is_bracketed_remark(text: str, label: StatLabel, repeated: bool) -> bool:
    """Return whether a label is in a remark such as `AC 6 (AC 4 with a shield)`.

    Hit points in brackets are not a remark, and nor is a whole block.
    """
    if label.key == "hp" and not repeated:
        return False
    inside = _labels(text[label.end : label.end + _LONGEST_GAP].partition(")")[0])
    return len(list(islice(inside, 2))) < 2


def _has_prose(gap: str) -> bool:
    return any(len(paragraph.split()) > 6 for paragraph in gap.split("\n\n")[1:])


def _closes(text: str, run: list[StatLabel], label: StatLabel) -> bool:
    return (
        ")" in text[run[-1].end : label.start]
        and _closing_bracket(text[run[0].end : label.start]) is not None
    )


def _closing_bracket(gap: str) -> int | None:
    """Return where a bracket that was opened before the block closes, or None."""
    depth = 0
    for bracket in re.finditer(r"[()]", gap):
        depth += 1 if bracket[0] == "(" else -1
        if depth < 0:
            return bracket.start()
    return None


def _last_break(text: str, labels: list[StatLabel]) -> int:
    """Return where a new block starts, given that the last label repeats: at the last gap that fits a
    name.
    """
    twin = next(index for index, label in enumerate(labels) if label.key == labels[-1].key)
    for cut in range(len(labels) - 1, twin, -1):
        if _BREAK.search(text[labels[cut - 1].end : labels[cut].start].lstrip()):
            return cut
    return len(labels) - 1


def _is_block(text: str, run: list[StatLabel]) -> bool:
    keys = {label.key for label in run}
    if 0 < len(keys) < 4 and _IN_A_SENTENCE.search(text[max(0, run[0].start - 12) : run[0].start]):
        return False
    telling = keys & {"ac", "aac", "hd", "thac0"}
    numbered = any(label.key in telling and _VALUES[label.key].match(text, label.end) for label in run)
    return numbered and len(telling | (keys & {"hp", "damage", "attacks"})) >= 2


def _last_value_end(text: str, label: StatLabel) -> int:
    """Return where a block's last value ends: with its sentence or line, unless the line plainly goes on."""
    rest = text[label.end : label.end + _LONGEST_GAP]
    for stop in re.finditer(r"\n|\.(?= |$)", rest):
        said = rest[: stop.start()].rstrip()
        if said and not said.endswith(("/", ",", " or", " x", "+")) and said.count("(") <= said.count(")"):
            rest = said
            break
    closing = _closing_bracket(rest)
    return label.end + (len(rest) if closing is None else closing)


def _heading(text: str, floor: int, first_label: int) -> tuple[str, int]:
    """Return the block's heading and its index: the text before it on its line, or else the nearest title."""
    start = max(floor, first_label - 1500)
    *above, prefix = text[start:first_label].split("\n")
    place = first_label - len(prefix)
    sentence = re.split(r"(?<=[a-z)]{3})[.!?] +|; |^\d{1,3}[.)] ", prefix.rstrip(" :(-,.|["))[-1].lstrip(
        " ).,;"
    )
    if re.search(r"[^\W\d]{2}", sentence) and not _NOT_A_NAME.match(sentence):
        return sentence, place + prefix.rfind(sentence)
    fallback = "", first_label
    for line in reversed(above):
        place -= len(line) + 1
        if _is_title(line):
            return line.rstrip(" :(-"), place
        if not fallback[0] and len(line.split()) <= 4 and line[-1:] in ".!?," and _is_title(line[:-1]):
            fallback = line[:-1], place
    return fallback


def _is_title(line: str) -> bool:
    if len(line) > _LONGEST_NAME or len(line.split()) > (12 if "|" in line else 7) or ": " in line:
        return False
    opens = re.match(r"(?:\d+d)?[|\d -]*[^\W\d]", line) and not line[0].islower()
    return bool(opens) and not line.endswith((".", "!", "?", ",")) and not _NOT_A_NAME.match(line)
