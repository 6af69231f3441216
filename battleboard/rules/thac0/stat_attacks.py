"""A stat block's attacks: `2 x claw (1d4)`, or a number of attacks beside a list of damage."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from battleboard.core.dice import parse_dice
from battleboard.core.fields import Record
from battleboard.errors import BadInput
from battleboard.plurals import singular
from battleboard.rules.thac0.form import ready_weapons

_MOST_BLOWS, _MOST_USUAL_BLOWS = 12, 6
_DICE = re.compile(
    r"(?<![\w.])(?:(\d{0,3}d\d{1,3}|\d{1,3} ?- ?\d{1,3})(?: ?([+-]) ?(\d{1,3})(?![\dd-]))?"
    r"|^(\d{1,3})(?! ?x))(?![\dd])"
)
_TIMES = re.compile(r"\(? ?(?<![a-z])x ?(\d{1,2})\b ?\)?|^(\d{1,2}) ?x(?![a-z])")
_COUNT = re.compile(r"(\d{1,3})(?: ?(?:-|to) ?(\d{1,3}))?(?![\dd]) ?(?:x(?![a-z]))?")
_BY_WEAPON = re.compile(
    r"\(?\b(?:or )?(?:by|as) weapon(?: type)?(?: ?[+-] ?\d)?\)?|\bor weapon\b(?: ?[+-] ?\d)?"
)
_REMARK = re.compile(r";(?![^()]*\))(?!.*\d ?[d-] ?\d).*")
_NAMED_IN_BRACKETS = re.compile(r"(\d\d?) \(((?:\d )?[a-z][a-z ]*(?:[,/] ?(?:\d )?[a-z][a-z ]*)*)\)")
_TO_HIT = re.compile(r"^\+\d\d?, ")
_RIDER = re.compile(r"(?: ?[+,&] ?| and | plus )(?:poison|venom|paraly[sz]\w*)")

_NOT_BLOWS = {"breath", "gaze", "spray", "spit", "spell", "special"}
_FILLER = {"each", "or", "and", "see", "below", "point", "of", "damage", "hp", "weapon", "per", "attack", "a"}
_FILLER |= {"atk", "due", "to", "strength"}

_MISSILES = {"bow": "short bow", "shortbow": "short bow", "longbow": "long bow", "crossbow": "light crossbow"}


class Piece(NamedTuple):
    """One item of a list of attacks, or of damage."""

    text: str
    option: int
    """Which side of the `or`s it stands on."""
    times: int = 1
    name: str = ""
    dice: str = ""
    hurt: str = ""
    """The text of its damage, where that is listed apart."""

    @property
    def words(self) -> set[str]:
        return {singular(word) for word in re.findall(r"[a-z]{2,}", self.text)} - _FILLER


def read_attacks(attacks: str, damage: str, warn: list[str]) -> list[Record]:
    """A poisonous or paralysing one has that word as its `effect`, for `with_effects` to make good."""
    attacks, damage = (
        _REMARK.sub("", re.sub(r"[\[\]*]", "", text.lower())).rstrip(". ") for text in (attacks, damage)
    )
    rate = attacks if attacks in ("3/2", "5/2", "1/2") else ""
    claims = _claims("1" if rate else attacks, warn)
    # `1d8 + 2d8` is two attacks only where they are named, as in `1 bite + 1 hug`.
    between = r"/(?! ?r)|\+ (?=\d+d)" if any(claim.name for claim in claims) else r"/(?! ?r)"
    damage = re.sub(r"(?:,| and) (?=poison|paraly)", " + ", _BY_WEAPON.sub(" weapon", damage))
    hurts = [_damage(*piece) for piece in _pieces(damage, between)]
    if not hurts:
        blows = [_own_damage(claim, warn) for claim in claims]
    elif any(claim.name for claim in claims):
        blows = list(_matched(claims, hurts, warn))
    else:
        blows = _counted(claims, hurts, warn)
    records = _records(blows, warn)
    if not records:
        warn.append("no attack with damage could be read, so it fights unarmed")
    return [record | {"rate": rate} for record in records] if rate else records


def _claims(attacks: str, warn: list[str]) -> list[Piece]:
    if (listed := _NAMED_IN_BRACKETS.fullmatch(attacks)) and not re.search(r"\b(?:or|see)\b", attacks):
        inside = [_claim(*piece, warn) for piece in _pieces(listed[2], "/")]
        if sum(claim.times for claim in inside) == int(listed[1]):
            return inside
        if len(inside) == 1:
            return [inside[0]._replace(times=int(listed[1]))]
    slash = r"/(?= ?\d)" if attacks[:1].isdigit() and "(" not in attacks else "/"
    return [_claim(*piece, warn) for piece in _pieces(attacks, rf"{slash}|\+ (?=\d+ )")]


def _pieces(text: str, also: str) -> Iterator[tuple[str, int]]:
    """Split at commas, `and` and `or`, outside brackets."""
    masked = re.sub(r"\([^()]*\)", lambda aside: "_" * len(aside[0]), text)
    option = start = 0
    for mark in re.finditer(rf",? or |[,;&]| and |{also}|$", masked):
        if piece := text[start : mark.start()].strip():
            yield piece, option
        option, start = option + ("or" in mark[0]), mark.end()


def _dice(text: str) -> tuple[str, str]:
    """The first dice in a text, and what is left without them."""
    found = _DICE.search(text)
    if found is None:
        return "", text
    try:
        dice = parse_dice(found[1] or found[4]).plus(int(found[2] + found[3]) if found[2] else 0)
    except BadInput:
        return "", text
    return str(dice) if dice.high > 0 else "", text[: found.start()] + text[found.end() :]


def _damage(text: str, option: int) -> Piece:
    times = _TIMES.search(text)
    dice, rest = _dice(_TIMES.sub("", text).strip())
    name = " ".join(word for word in re.findall(r"[a-z]{2,}", rest.split("+")[0]) if word not in _FILLER)
    name = "" if len(name.split()) > 3 else name
    return Piece(text, option, int(times[1] or times[2]) if times else 1, name, dice)


def _claim(text: str, option: int, warn: list[str]) -> Piece:
    count, times = _COUNT.match(text), _TIMES.search(text)
    if count and count[2]:
        warn.append(f'the number of attacks varies ("{text}"); the lowest is used')
    rest = re.split(r"[(+]|\d|\bx(?![a-z])", text[count.end() :] if count else text.lstrip("+0123456789 "))[
        0
    ].split()
    rest = [word for word in rest if word not in ("by", "each", "attack", "attacks")]
    number = int(count[1]) if count else int(times[1] or times[2]) if times else 1
    name = " ".join([*rest[:-1], singular(rest[-1])]) if rest else ""
    return Piece(text, option, number, name)


def _own_damage(claim: Piece, warn: list[str]) -> Piece:
    """`2 x claw (1d4 + poison)`"""
    count = _COUNT.match(claim.text)
    inside = re.findall(r"\(([^()]*)\)", claim.text) or [claim.text[count.end() if count else 0 :]]
    for text in inside:
        text = _TO_HIT.sub("", text)
        dice, rest = _dice(_RIDER.sub("", _BY_WEAPON.sub("", text)))
        if dice:
            if re.search(r"\d", _TIMES.sub("", rest)) or Piece(rest, 0).words - Piece(claim.name, 0).words:
                warn.append(f'only the damage of "{claim.text}" was read')
            return claim._replace(dice=dice)
    return claim


def _counted(claims: list[Piece], hurts: list[Piece], warn: list[str]) -> list[Piece]:
    """`#AT 3; Dmg 1-6/1-6/2-12`"""
    first = [hurt for hurt in hurts if hurt.option == 0]
    stated, listed = claims[0].times if claims else None, sum(hurt.times for hurt in first)
    if stated and listed == 1 and len(claims) == 1:
        hurts = [hurt._replace(times=stated) if hurt.option == 0 else hurt for hurt in hurts]
    elif stated is not None and (stated != listed or len(claims) > 1):
        warn.append(f"the number of attacks does not plainly fit the damage; {listed} are used")
        if stated == 1:
            warn[-1] = "it has one attack and several kinds of damage, so each is a choice"
            hurts = [hurt._replace(option=option, times=1) for option, hurt in enumerate(hurts)]
    for hurt in hurts:
        _warn_of_riders(hurt, hurt.words, warn)
    return hurts


def _matched(claims: list[Piece], hurts: list[Piece], warn: list[str]) -> Iterator[Piece]:
    """`2 claws, 1 bite` with `1d4 claw, 1d6 bite`, by their words; or with `1d4/1d4/1d6`, by their order."""
    named = set[str]().union(*(Piece(claim.name, 0).words for claim in claims))
    spare = [hurt for hurt in hurts if not hurt.words & named]
    one_each = len(spare) == sum(claim.times for claim in claims) > len(claims)
    used: list[Piece] = []
    for claim in claims:
        if not claim.name:
            warn.append(f'"{claim.text}" among its attacks was not read')
            continue
        scores = [len(Piece(claim.name, 0).words & hurt.words) for hurt in hurts]
        best = [hurt for hurt, score in zip(hurts, scores, strict=True) if score == max(scores) > 0]
        if not best:
            take = claim.times if one_each else 1
            best, spare = spare[:take], spare[take:]
        elif len(best) not in (1, claim.times):
            warn.append(f'it is not clear which damage goes with "{claim.text}"; each is used once')
        used += best
        for hurt in best or [Piece("", 0)]:
            if not _NOT_BLOWS & claim.words:
                _warn_of_riders(hurt, named, warn)
            yield claim._replace(dice=hurt.dice, hurt=hurt.text, times=claim.times if len(best) == 1 else 1)
        if "+" in claim.text and best:
            warn.append(f'only the first part of "{claim.text}" was read')
    warn += [
        f'the damage "{hurt.text}" fits no attack, and was left out' for hurt in hurts if hurt not in used
    ]


def _warn_of_riders(hurt: Piece, names: set[str], warn: list[str]) -> None:
    rest = _dice(_RIDER.sub("", _TIMES.sub("", hurt.text)).strip())[1]
    extra = Piece(rest, 0).words - names
    if hurt.dice and (re.search(r"[+\d]|plus|poison|paraly|drain", rest) or extra):
        warn.append(f'only the dice of "{hurt.text}" were read')


def _records(blows: list[Piece], warn: list[str]) -> list[Record]:
    routines: dict[int, list[Record]] = {}
    for blow in blows:
        if "breath" in blow.name:
            continue
        if not blow.dice or blow.times > _MOST_BLOWS or _NOT_BLOWS & set(blow.name.split()):
            warn.append(f'"{blow.text}" is not a plain attack, and was left out')
            continue
        record: Record = {"name": blow.name or "attack", "damage": blow.dice}
        if rider := _RIDER.search(f"{blow.text} {blow.hurt}"):
            record["effect"] = "paralysis" if "paraly" in rider[0] else "poison"
        if _TO_HIT.match(blow.text.partition("(")[2]):
            warn.append(f'the bonus to hit of "{blow.text}" was not read')
        if magic := re.match(r"\+(\d) [a-z]", blow.text):
            record["total_bonus"] = int(magic[1])
        ranges = ready_weapons().get(_MISSILES.get(blow.name, blow.name), {}).get("ranges")
        record |= {"ranges": list(ranges)} if ranges else {}
        routines.setdefault(-blow.option - 1 if ranges else blow.option, []).extend([record] * blow.times)
    kept = [routine for routine in routines.values() if routine][:9]
    for routine in kept:
        if len(routine) > _MOST_USUAL_BLOWS and routine[0] != routine[-1]:
            warn.append(f"{len(routine)} of its attacks are taken to land together")
    if sum(map(len, kept)) == 1:
        return kept[0]
    return [record | {"routine": number} for number, routine in enumerate(kept, 1) for record in routine]
