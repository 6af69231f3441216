"""What each side in a fight knows of its foes: whom it sees or hears, and where it last did (C6)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from battleboard.core.battle import Lore
from battleboard.core.creature import OUT, Creature
from battleboard.core.draft import Draft
from battleboard.core.position import Position, sides_of
from battleboard.space.grid import Square
from battleboard.space.movement import in_reach

_NOTHING = Lore()


def lore_of(position: Position, side: str) -> Lore:
    return position.fight.lore.get(side, _NOTHING) if position.fight else _NOTHING


def notices(position: Position, looker: Creature, other: Creature) -> bool:
    return position.sees(looker, other) or position.hears(looker, other)


def look_round(draft: Draft, side: str) -> list[Creature]:
    """The foes whom anyone of a side sees or hears now. It remembers where they are."""
    everyone = draft.members()
    band = [creature for creature in everyone if creature.side == side]
    before = lore = lore_of(draft, side)
    noticed, places = [], {}
    for foe in everyone if band else ():
        if not band[0].is_foe(foe):
            continue
        if foe.has_any(OUT):
            if foe.id in before.places:  # Where it fell is where to look for its friends.
                lore = replace(lore, trail=before.places[foe.id], lost_in=draft.running_fight.round)
            continue
        for looker in band:
            if draft.sees(looker, foe) or draft.hears(looker, foe):
                noticed.append(foe)
                places[foe.id] = foe.at
                break
        else:
            if (place := before.places.get(foe.id)) is None:
                continue
            if any(_has_come_to(draft, looker, place) for looker in band):
                lore = replace(lore, trail=place, lost_in=draft.running_fight.round)
            else:
                places[foe.id] = place
    if places != before.places:
        _remember(draft, side, replace(lore, places=places))
    return noticed


def keep_watch(draft: Draft) -> None:
    """After every step, so that a foe who shows itself between two turns is remembered."""
    if draft.fight:
        for side in sides_of(draft.members()):
            look_round(draft, side)


def give_away(draft: Draft, creature: Creature, sides: Iterable[str]) -> None:
    """These sides learn where it stands now: a shot shows where it came from."""
    for side in sides if draft.fight else ():
        lore = lore_of(draft, side)
        if side != creature.side and lore.places.get(creature.id) != creature.at:
            _remember(draft, side, replace(lore, places=lore.places | {creature.id: creature.at}))


def give_all_away(draft: Draft, creatures: Sequence[Creature]) -> None:
    """Each side learns where all of its foes among these stand now."""
    for side in sides_of(creatures):
        _remember(draft, side, Lore({each.id: each.at for each in creatures if each.side != side}))


def _has_come_to(position: Position, looker: Creature, place: Square) -> bool:
    return not looker.has_any(OUT) and in_reach(position.terrain, looker.at, looker.size, place, 1)


def _remember(draft: Draft, side: str, lore: Lore) -> None:
    draft.update_fight(lore=draft.running_fight.lore | {side: lore})
