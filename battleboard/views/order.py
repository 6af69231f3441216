"""The GM's turn order as rows, with alike creatures folded together."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from battleboard.core.battle import Fight, Slot
from battleboard.core.creature import OUT, PARTY, Creature
from battleboard.core.position import Position
from battleboard.views.order_view import OrderRow, OrderView, TrackBox, Turn
from battleboard.views.tokens import bar_share, token_of

FEWEST_FOLDED = 3

_BY_URGENCY: tuple[Turn, ...] = ("now", "ready", "waiting", "done")


class _Place(NamedTuple):
    creature: Creature
    turn: Turn = "waiting"
    label: str = ""


def order_view(position: Position, opened: Collection[str] = ()) -> OrderView:
    clock, fight = position.rules.clock_text(position), position.fight
    rows: list[OrderRow] = []
    if fight is None:
        sides = sorted(
            dict.fromkeys(c.side for c in position.creatures.values()), key=lambda side: side != PARTY
        )
        for side in sides:
            rows += _section(position, side.capitalize(), position.side(side), opened)
        return OrderView(0, clock, tuple(rows))
    rows += _round(position, fight, opened)
    listed = {each for row in rows for each in row.ids}
    others = [creature for creature in position.creatures.values() if creature.id not in listed]
    rows += _section(position, "No turn this round", [c for c in others if c.id in fight.members], opened)
    rows += _section(position, "Not in the fight", [c for c in others if c.id not in fight.members], opened)
    return OrderView(fight.round, clock, tuple(rows), tuple(_track(position, fight)))


def _round(position: Position, fight: Fight, opened: Collection[str]) -> Iterator[OrderRow]:
    acting = [creature.id for creature in position.acting()]
    places: list[_Place] = []
    for index, slot in enumerate(fight.order):
        if slot.pause and index < fight.turn:
            continue
        actors = _alike_together(position[each] for each in slot.actors if each in position.creatures)
        # A pause, or a whole side's slot, has its label as a heading. Any other has it beside each name.
        headed = bool(slot.pause) or any(actor.side == slot.label for actor in actors)
        if headed:
            yield from _folded(position, places, opened)
            places = []
            yield OrderRow((slot.label or slot.pause).capitalize(), turn=_turn_of_slot(index, fight))
        for actor in actors:
            places.append(
                _Place(actor, _turn(actor, slot, index, fight, acting), "" if headed else slot.label)
            )
    yield from _folded(position, places, opened)


def _turn_of_slot(index: int, fight: Fight) -> Turn:
    return "done" if index < fight.turn else "now" if index == fight.turn else "waiting"


def _turn(actor: Creature, slot: Slot, index: int, fight: Fight, acting: Sequence[int]) -> Turn:
    if index != fight.turn:
        return _turn_of_slot(index, fight)
    if actor.id not in acting:
        return "done"
    return "now" if actor.id == acting[0] else "ready"


def _section(
    position: Position, title: str, creatures: list[Creature], opened: Collection[str]
) -> list[OrderRow]:
    places = [_Place(creature) for creature in _alike_together(creatures)]
    return [OrderRow(title), *_folded(position, places, opened)] if places else []


def _likeness(creature: Creature) -> str:
    return f"{creature.side}: {creature.name if creature.side == PARTY else creature.kind}"


def _alike_together(creatures: Iterable[Creature]) -> list[Creature]:
    groups: dict[str, list[Creature]] = {}
    for creature in creatures:
        groups.setdefault(_likeness(creature), []).append(creature)
    return [creature for group in groups.values() for creature in group]


def _folded(position: Position, places: Sequence[_Place], opened: Collection[str]) -> Iterator[OrderRow]:
    for fold, run in groupby(places, lambda place: _likeness(place.creature)):
        alike = list(run)
        folds = (
            len({place.creature.id for place in alike}) >= FEWEST_FOLDED and alike[0].creature.side != PARTY
        )
        if folds:
            yield _group_row(position, alike, fold, fold in opened)
        if not folds or fold in opened:
            yield from (_row(position, place, inner=folds) for place in alike)


def _row(position: Position, place: _Place, inner: bool) -> OrderRow:
    creature = place.creature
    health = position.rules.health(creature)
    return OrderRow(
        creature.name,
        token_of(position, creature),
        (creature.id,),
        place.turn,
        place.label,
        position.rules.status(position, creature),
        (bar_share(position, creature),),
        f"{health.now}/{health.full}",
        tuple(condition.name for condition in creature.conditions),
        creature.has_any(OUT),
        creature.hidden,
        inner=inner,
        seated=creature.side == PARTY,
    )


def _group_row(position: Position, alike: Sequence[_Place], fold: str, opened: bool) -> OrderRow:
    creatures = list({place.creature.id: place.creature for place in alike}.values())
    standing = [creature for creature in creatures if not creature.has_any(OUT)]
    first = min(alike, key=lambda place: (_BY_URGENCY.index(place.turn), place.creature.has_any(OUT)))
    hidden = sum(creature.hidden for creature in standing)
    notes = [first.creature.name] if first.turn == "now" and not opened else []
    if len(standing) < len(creatures):
        notes.append(f"{len(standing)} left")
    if 0 < hidden < len(standing):
        notes.append(f"{hidden} hidden")
    shared = [c.name for c in first.creature.conditions if all(each.has(c.name) for each in standing)]
    return OrderRow(
        f"{first.creature.kind} ×{len(creatures)}",
        token_of(position, first.creature),
        tuple(creature.id for creature in creatures),
        "ready" if opened and first.turn == "now" else first.turn,
        first.label,
        ", ".join(notes) or position.rules.status(position, first.creature),
        tuple(0.0 if creature.has_any(OUT) else bar_share(position, creature) for creature in creatures),
        conditions=tuple(shared),
        out=not standing,
        hidden=0 < hidden == len(standing),
        fold=fold,
        opened=opened,
    )


def _track(position: Position, fight: Fight) -> Iterator[TrackBox]:
    track, slot = position.rules.track, position.slot
    now = track.index(slot.segment) if slot and slot.segment in track else -1
    for index, name in enumerate(track):
        ids = dict.fromkeys(each for slot in fight.order if slot.segment == name for each in slot.actors)
        there = [c for each in ids if (c := position.creatures.get(each)) and not c.has_any(OUT)]
        turn: Turn = "now" if index == now else "done" if index < now else "waiting"
        names, sides = tuple(c.name for c in there), tuple(c.side for c in there)
        yield TrackBox(name, tuple(c.id for c in there), names, sides, turn)
