"""Defence, and its split among attackers (D5, D11)."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from battleboard.core.actions import Chip
from battleboard.core.scene import condition_mods
from battleboard.core.throws import Mod, total
from battleboard.rules.dragon_warriors.eyes import defence_penalty
from battleboard.rules.dragon_warriors.state import Board, Fighter, Guard
from battleboard.space.grid import gap
from battleboard.space.movement import pathfinder

MOST_PARRIED = 3
_SHARE = "defence-"
"""With a number after it, the tag of the chip that gives an attacker that share."""


def whole_defence(defender: Fighter, unseen: bool) -> list[Mod]:
    """D11: penalties come off before the split."""
    score = Mod(defender.sheet.scores.defence, "Defence")
    return [score, *condition_mods(defender, "defence"), *defence_penalty(defender, unseen)]


def guard_of(position: Board, defender: Fighter, attackers: Sequence[Fighter], unseen: bool | None) -> Guard:
    """D5: this round's split; or, at the first blow, an even one. `unseen` overrules the board's D11."""
    made = position.fight.state.guards.get(defender.id) if position.fight else None
    if made:
        threats = [foe for foe in attackers if foe.id in made.shares]
    else:
        threats = _threats(position, defender, attackers)
        made = Guard(0, dict.fromkeys([foe.id for foe in threats], 0))
    if unseen is None:
        unseen = made.unseen or not all(_sees_arrive(position, defender, foe) for foe in threats)
    # A Defence that has changed since the split is shared out again among the same attackers.
    whole = max(0, total(whole_defence(defender, unseen)))
    shares = made.shares if whole == made.whole else _evenly(whole, list(made.shares))
    return Guard(whole, shares, made.struck, unseen)


def shifted(guard: Guard, attacker: Fighter, tags: Collection[str]) -> Guard:
    """The split after a chip: those still to strike share what this attacker does not face."""
    chosen = [int(tag.removeprefix(_SHARE)) for tag in tags if tag.startswith(_SHARE)]
    if not chosen:
        return guard
    fixed = {foe: guard.shares.get(foe, 0) for foe in guard.struck if foe != attacker.id}
    left = max(0, guard.whole - sum(fixed.values()))
    room = MOST_PARRIED - sum(map(bool, fixed.values()))
    share = min(*chosen, left) if room > 0 else 0
    others = [foe for foe in guard.shares if foe != attacker.id and foe not in fixed]
    rest = _evenly(left - share, others[: max(0, room - bool(share))])
    return replace(guard, shares=fixed | {attacker.id: share} | rest)


def split_chips(guard: Guard, attacker: Fighter, tags: Collection[str]) -> list[Chip]:
    """One for every share that this attacker could be given. Against it alone, that is all or nothing."""
    even, now = (each.shares.get(attacker.id, 0) for each in (guard, shifted(guard, attacker, tags)))
    most = shifted(guard, attacker, [f"{_SHARE}{guard.whole}"]).shares[attacker.id]
    alone = guard.shares.keys() == {attacker.id}
    chips = []
    for share in sorted({0, most, now}) if alone else range(max(most, now) + 1):
        label = f"Defence {share}" if alone else str(share)
        if share == now and not alone:
            label = f"Defence {share} of {guard.whole}"
        chips.append(Chip(f"{_SHARE}{share}", label, share == even, "defence"))
    return chips


def _evenly(amount: int, foes: Sequence[int]) -> dict[int, int]:
    """Any odd points go against those who come first."""
    foes = foes[:MOST_PARRIED]
    return {foe: (amount + len(foes) - 1 - place) // len(foes) for place, foe in enumerate(foes)}


def _threats(position: Board, defender: Fighter, attackers: Sequence[Fighter]) -> list[Fighter]:
    """Those striking now, then the adjacent, then those who can close: each where it would strike from."""
    threats = list(attackers)
    if position.fight is None:
        return threats[:MOST_PARRIED]
    to_come = {actor for slot in position.fight.order[position.fight.turn :] for actor in slot.actors}
    to_come -= {*(position.slot.done if position.slot else ()), *(attacker.id for attacker in attackers)}
    near = []
    for foe in position.creatures.values():
        if foe.id in to_come and foe.is_foe(defender) and _means_to_strike(position, foe):
            near.append((max(gap(foe.at, foe.size, defender.at, defender.size)), foe.id))
    for away, number in sorted(near):
        if len(threats) < MOST_PARRIED and (there := _closed(position, position[number], defender, away)):
            threats.append(there)
    return threats[:MOST_PARRIED]


def _means_to_strike(position: Board, foe: Fighter) -> bool:
    if foe.hidden or position.spent(foe).acted:
        return False
    return not foe.conditions or (position.rules.can_act(position, foe) and not foe.has("fleeing"))


def _closed(position: Board, foe: Fighter, defender: Fighter, away: int) -> Fighter | None:
    steps = position.rules.allowance(position, foe).with_action - position.spent(foe).moved
    if away - 1 > steps:
        return None
    if position.in_reach(foe, defender):
        return foe
    if all(weapon.ranges for weapon in foe.sheet.weapons):
        return None
    way = pathfinder(position.terrain, position.walker(foe)).approach(defender.at, defender.size, steps)
    return replace(foe, at=way.squares[-1]) if way else None


def _sees_arrive(position: Board, defender: Fighter, foe: Fighter) -> bool:
    """One who is still to close brings its light with it."""
    if foe.light and foe.light.lit and foe.at != position[foe].at:
        return not defender.has("blinded")
    return position.sees(defender, foe)
