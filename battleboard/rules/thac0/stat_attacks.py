"""Read a stat block's attacks: `2 x claw (1d4)`, or a number of attacks beside a list of damage."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from battleboard.core.dice import parse_dice
from battleboard.core.sheet_fields import Record
from battleboard.errors import BadInput
from battleboard.plurals import singular
from battleboard.rules.thac0.sheet_fields import preset_weapons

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


class AttackItem(NamedTuple):
    """This is one item in a stat block's list of attacks or of damage."""

    text: str
    option: int
    """This numbers the alternative that the item belongs to, where `or` separates several."""
    times: int = 1
    name: str = ""
    dice: str = ""
    damage_item: str = ""
    """This is the text of its damage, if damage is listed separately."""

    @property
    def words(self) -> set[str]:
        return {singular(word) for word in re.findall(r"[a-z]{2,}", self.text)} - _FILLER


def read_attacks(attacks: str, damage: str, warn: list[str]) -> list[Record]:
    """Return the attacks as records. `effect` is "poison" or "paralysis" until `with_effects` resolves it."""
    attacks, damage = (
        _REMARK.sub("", re.sub(r"[\[\]*]", "", text.lower())).rstrip(". ") for text in (attacks, damage)
    )
    rate = attacks if attacks in ("3/2", "5/2", "1/2") else ""
    listed_attacks = _listed_attacks("1" if rate else attacks, warn)
    # `1d8 + 2d8` is two attacks only where they are named, as in `1 bite + 1 hug`.
    between = r"/(?! ?r)|\+ (?=\d+d)" if any(attack.name for attack in listed_attacks) else r"/(?! ?r)"
    damage = re.sub(r"(?:,| and) (?=poison|paraly)", " + ", _BY_WEAPON.sub(" weapon", damage))
    damage_items = [_damage(*piece) for piece in _split_list(damage, between)]
    if not damage_items:
        blows = [_with_inline_damage(attack, warn) for attack in listed_attacks]
    elif any(attack.name for attack in listed_attacks):
        blows = list(_match_damage_to_attacks(listed_attacks, damage_items, warn))
    else:
        blows = _attacks_from_count(listed_attacks, damage_items, warn)
    records = _records(blows, warn)
    if not records:
        warn.append("no attack with damage could be read, so it fights unarmed")
    return [record | {"rate": rate} for record in records] if rate else records


def _listed_attacks(attacks: str, warn: list[str]) -> list[AttackItem]:
    if (listed := _NAMED_IN_BRACKETS.fullmatch(attacks)) and not re.search(r"\b(?:or|see)\b", attacks):
        inside = [_listed_attack(*piece, warn) for piece in _split_list(listed[2], "/")]
        if sum(attack.times for attack in inside) == int(listed[1]):
            return inside
        if len(inside) == 1:
            return [inside[0]._replace(times=int(listed[1]))]
    slash = r"/(?= ?\d)" if attacks[:1].isdigit() and "(" not in attacks else "/"
    return [_listed_attack(*piece, warn) for piece in _split_list(attacks, rf"{slash}|\+ (?=\d+ )")]


def _split_list(text: str, also: str) -> Iterator[tuple[str, int]]:
    """Split a list at commas, `and` and `or` outside brackets, and yield each item with its alternative."""
    masked = re.sub(r"\([^()]*\)", lambda aside: "_" * len(aside[0]), text)
    option = start = 0
    for mark in re.finditer(rf",? or |[,;&]| and |{also}|$", masked):
        if piece := text[start : mark.start()].strip():
            yield piece, option
        option, start = option + ("or" in mark[0]), mark.end()


def _dice(text: str) -> tuple[str, str]:
    """Return the first dice in a text, and the text without them."""
    found = _DICE.search(text)
    if found is None:
        return "", text
    try:
        dice = parse_dice(found[1] or found[4]).plus(int(found[2] + found[3]) if found[2] else 0)
    except BadInput:
        return "", text
    return str(dice) if dice.high > 0 else "", text[: found.start()] + text[found.end() :]


def _damage(text: str, option: int) -> AttackItem:
    times = _TIMES.search(text)
    dice, rest = _dice(_TIMES.sub("", text).strip())
    name = " ".join(word for word in re.findall(r"[a-z]{2,}", rest.split("+")[0]) if word not in _FILLER)
    name = "" if len(name.split()) > 3 else name
    return AttackItem(text, option, int(times[1] or times[2]) if times else 1, name, dice)


def _listed_attack(text: str, option: int, warn: list[str]) -> AttackItem:
    count, times = _COUNT.match(text), _TIMES.search(text)
    if count and count[2]:
        warn.append(f'the number of attacks varies ("{text}"); the lowest is used')
    rest = re.split(r"[(+]|\d|\bx(?![a-z])", text[count.end() :] if count else text.lstrip("+0123456789 "))[
        0
    ].split()
    rest = [word for word in rest if word not in ("by", "each", "attack", "attacks")]
    number = int(count[1]) if count else int(times[1] or times[2]) if times else 1
    name = " ".join([*rest[:-1], singular(rest[-1])]) if rest else ""
    return AttackItem(text, option, number, name)


def _with_inline_damage(attack: AttackItem, warn: list[str]) -> AttackItem:
    """Read the damage that is written within an attack, as in `2 x claw (1d4 + poison)`."""
    count = _COUNT.match(attack.text)
    inside = re.findall(r"\(([^()]*)\)", attack.text) or [attack.text[count.end() if count else 0 :]]
    for text in inside:
        text = _TO_HIT.sub("", text)
        dice, rest = _dice(_RIDER.sub("", _BY_WEAPON.sub("", text)))
        if dice:
            if (
                re.search(r"\d", _TIMES.sub("", rest))
                or AttackItem(rest, 0).words - AttackItem(attack.name, 0).words
            ):
                warn.append(f'only the damage of "{attack.text}" was read')
            return attack._replace(dice=dice)
    return attack


def _attacks_from_count(
    listed_attacks: list[AttackItem], damage_items: list[AttackItem], warn: list[str]
) -> list[AttackItem]:
    """Build attacks from a bare count and a list of damage, as in `#AT 3; Dmg 1-6/1-6/2-12`."""
    first = [damage_item for damage_item in damage_items if damage_item.option == 0]
    stated, listed = (
        listed_attacks[0].times if listed_attacks else None,
        sum(damage_item.times for damage_item in first),
    )
    if stated and listed == 1 and len(listed_attacks) == 1:
        damage_items = [
            damage_item._replace(times=stated) if damage_item.option == 0 else damage_item
            for damage_item in damage_items
        ]
    elif stated is not None and (stated != listed or len(listed_attacks) > 1):
        warn.append(f"the number of attacks does not plainly fit the damage; {listed} are used")
        if stated == 1:
            warn[-1] = "it has one attack and several kinds of damage, so each is a choice"
            damage_items = [
                damage_item._replace(option=option, times=1)
                for option, damage_item in enumerate(damage_items)
            ]
    for damage_item in damage_items:
        _warn_of_riders(damage_item, damage_item.words, warn)
    return damage_items


def _match_damage_to_attacks(
    listed_attacks: list[AttackItem], damage_items: list[AttackItem], warn: list[str]
) -> Iterator[AttackItem]:
    """Match `2 claws, 1 bite` to `1d4 claw, 1d6 bite` by their words, or to `1d4/1d4/1d6` by their order."""
    named = set[str]().union(*(AttackItem(attack.name, 0).words for attack in listed_attacks))
    spare = [damage_item for damage_item in damage_items if not damage_item.words & named]
    one_each = len(spare) == sum(attack.times for attack in listed_attacks) > len(listed_attacks)
    used: list[AttackItem] = []
    for attack in listed_attacks:
        if not attack.name:
            warn.append(f'"{attack.text}" among its attacks was not read')
            continue
        scores = [len(AttackItem(attack.name, 0).words & damage_item.words) for damage_item in damage_items]
        best = [
            damage_item
            for damage_item, score in zip(damage_items, scores, strict=True)
            if score == max(scores) > 0
        ]
        if not best:
            take = attack.times if one_each else 1
            best, spare = spare[:take], spare[take:]
        elif len(best) not in (1, attack.times):
            warn.append(f'it is not clear which damage goes with "{attack.text}"; each is used once')
        used += best
        for damage_item in best or [AttackItem("", 0)]:
            if not _NOT_BLOWS & attack.words:
                _warn_of_riders(damage_item, named, warn)
            yield attack._replace(
                dice=damage_item.dice,
                damage_item=damage_item.text,
                times=attack.times if len(best) == 1 else 1,
            )
        if "+" in attack.text and best:
            warn.append(f'only the first part of "{attack.text}" was read')
    warn += [
        f'the damage "{damage_item.text}" fits no attack, and was left out'
        for damage_item in damage_items
        if damage_item not in used
    ]


def _warn_of_riders(damage_item: AttackItem, names: set[str], warn: list[str]) -> None:
    rest = _dice(_RIDER.sub("", _TIMES.sub("", damage_item.text)).strip())[1]
    extra = AttackItem(rest, 0).words - names
    if damage_item.dice and (re.search(r"[+\d]|plus|poison|paraly|drain", rest) or extra):
        warn.append(f'only the dice of "{damage_item.text}" were read')


def _records(blows: list[AttackItem], warn: list[str]) -> list[Record]:
    routines: dict[int, list[Record]] = {}
    for blow in blows:
        if "breath" in blow.name:
            continue
        if not blow.dice or blow.times > _MOST_BLOWS or _NOT_BLOWS & set(blow.name.split()):
            warn.append(f'"{blow.text}" is not a plain attack, and was left out')
            continue
        record: Record = {"name": blow.name or "attack", "damage": blow.dice}
        if rider := _RIDER.search(f"{blow.text} {blow.damage_item}"):
            record["effect"] = "paralysis" if "paraly" in rider[0] else "poison"
        if _TO_HIT.match(blow.text.partition("(")[2]):
            warn.append(f'the bonus to hit of "{blow.text}" was not read')
        if magic := re.match(r"\+(\d) [a-z]", blow.text):
            record["total_bonus"] = int(magic[1])
        ranges = preset_weapons().get(_MISSILES.get(blow.name, blow.name), {}).get("ranges")
        record |= {"ranges": list(ranges)} if ranges else {}
        routines.setdefault(-blow.option - 1 if ranges else blow.option, []).extend([record] * blow.times)
    kept = [routine for routine in routines.values() if routine][:9]
    for routine in kept:
        if len(routine) > _MOST_USUAL_BLOWS and routine[0] != routine[-1]:
            warn.append(f"{len(routine)} of its attacks are taken to land together")
    if sum(map(len, kept)) == 1:
        return kept[0]
    return [record | {"routine": number} for number, routine in enumerate(kept, 1) for record in routine]
