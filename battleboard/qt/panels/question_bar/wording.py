"""What the bar says. In a solo run it names only what the party knows."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from battleboard.analysis.odds import Odds
from battleboard.analysis.preview import Preview
from battleboard.core.actions import Offer
from battleboard.core.creature import PARTY, Creature
from battleboard.core.pending import Pending
from battleboard.core.position import Position
from battleboard.core.table import Caution, Choice
from battleboard.core.throws import Throw, percent
from battleboard.qt import plain

DOT = "  ·  "
_AIMS = {"foe": "click a target", "ally": "click whom it is for", "area": "click where it falls"}
_MOST_NAMES = 3


class Words(NamedTuple):
    headline: str
    aside: str = ""
    """Quieter, on the headline's line."""
    detail: str = ""


_SOLO_PHASES = {
    "exploring": Words(
        "Exploring", "", "Click to walk, or on a door, a chest or stairs. Space does the likeliest thing."
    ),
    "meeting": Words("You are not alone", "", "Nothing happens until you choose."),
    "camp": Words("In camp", "", "Buy what you need, then go down."),
    "ended": Words("The run is over", "", "The File menu exports its log, and Undo goes back into it."),
}


def idle(position: Position) -> Words:
    if position.fight is None:
        return _between_fights(position)
    slot, acting = position.slot, position.acting()
    round_ = f"Round {position.fight.round}"
    if position.battle.solo:
        acting = [creature for creature in acting if creature.side == PARTY]
    if slot is not None and slot.pause:
        label = "" if position.battle.solo else slot.label
        how = "To declare, choose on a sheet or click a foe. " if acting else ""
        return Words(
            f"{round_}: {label}" if label else round_, "", f"{how}Press Space when ready: {slot.pause}"
        )
    if not acting:
        return Words(round_)
    others = f"then {names(position, acting[1:])}" if acting[1:] else ""
    status = "" if position.battle.solo else position.rules.status(position, acting[0])
    detail = DOT.join(filter(None, [_move_left(position, acting[0]), status]))
    if acting[0].has("fleeing") and not position.battle.solo:
        detail = DOT.join(["Fleeing: Space runs away at full speed", detail])
    return Words(f"{acting[0].name}'s turn", others, detail)


def _between_fights(position: Position) -> Words:
    if (run := position.battle.run) and run.phase in _SOLO_PHASES:
        return _SOLO_PHASES[run.phase]
    if position.battle.solo:
        return Words("Exploring", position.rules.clock_text(position))
    if (outcome := position.battle.map.outcome) is not None:
        won = f"The {outcome.winner} won" if outcome.winner else "The fight ended"
        return Words(f"{won} in round {outcome.rounds}", "", "Wounds and burning lights carry on.")
    if len(position.standing_sides()) < 2:
        return Words("No fight is running", "", "Put two sides on the board, then start one.")
    return Words("Ready to fight", "", "Everyone who is not neutral takes part.")


def _move_left(position: Position, actor: Creature) -> str:
    allowance, moved, scale = (
        position.rules.allowance(position, actor),
        position.spent(actor).moved,
        position.scale,
    )
    full, with_action = (
        max(0, most - moved) * scale.square for most in (allowance.full, allowance.with_action)
    )
    if not full:
        return "No move left"
    text = f"{scale.show(full)} of movement left"
    if with_action >= full:
        return text
    return f"{text}, or {scale.show(with_action)} and an action" if allowance.with_action >= moved else text


def name(position: Position, creature: Creature) -> str:
    return (
        (creature.known_as or creature.kind)
        if position.battle.solo and creature.side != PARTY
        else creature.name
    )


def names(position: Position, creatures: Sequence[Creature]) -> str:
    shown = ", ".join(name(position, creature) for creature in creatures[:_MOST_NAMES])
    return shown if len(creatures) <= _MOST_NAMES else f"{shown} and {len(creatures) - _MOST_NAMES} more"


def armed(position: Position, actors: Sequence[Creature], offer: Offer) -> Words:
    return Words(f"{names(position, actors)}: {offer.label}", _AIMS.get(offer.aim, ""), offer.detail)


def weighed(position: Position, preview: Preview) -> list[tuple[str, Odds]]:
    return [
        (name(position, c), preview.odds[c.id]) for c in _targets(position, preview) if c.id in preview.odds
    ]


def _targets(position: Position, preview: Preview) -> list[Creature]:
    targets = [position[each] for each in preview.targets if each in position.creatures]
    return [target for target in targets if not position.battle.solo or position.party_sees(target)]


def aiming(position: Position, preview: Preview) -> Words:
    act, targets, odds = preview.act, _targets(position, preview), weighed(position, preview)
    actors = [position[each] for each in act.by]
    offer = act.offer(position, actors[0])
    what = offer.detail if offer else ""
    if not targets:
        caught = "nobody in sight is in it" if act.area else ""
        return Words(f"{names(position, actors)}: {offer.label if offer else act.action}", caught, what)
    headline = f"{names(position, actors)} → {names(position, targets)}"
    if act.on == act.by and offer:
        headline = f"{names(position, actors)}: {offer.label}"
    if len(targets) > 1:
        each = DOT.join(f"{who} {_first_outcome(theirs)}" for who, theirs in odds)
        return Words(headline, offer.label if offer and act.on != act.by else "", each or what)
    if not odds:
        return Words(headline, offer.label if offer else "", what)
    throw = next(iter(odds[0][1].throws), None)
    if throw is not None and throw.needs:
        saving = act.on != act.by and throw.who and throw.who not in [actor.name for actor in actors]
        headline += f"{', who' if saving else ','} {throw.needs_text()}"
    return Words(headline, outcomes(odds[0][1]), reasons(throw) if throw else what)


def _first_outcome(odds: Odds) -> str:
    return next((_outcome(*each) for each in odds.outcomes.items()), f"{mean(odds.mean_damage)} damage")


def _outcome(key: str, chance: Fraction) -> str:
    return f"{key.replace('_', ' ')} {percent(chance)}"


def mean(value: Fraction) -> str:
    return f"{round(float(value), 2):g}"


def outcomes(odds: Odds) -> str:
    parts = [_outcome(key, chance) for key, chance in odds.outcomes.items() if chance]
    if odds.mean_damage:
        parts.append(f"mean damage {mean(odds.mean_damage)}")
    return DOT.join(parts)


def reasons(throw: Throw) -> str:
    """`To hit: d20 +2 behind, for 11 or more (16 THAC0 −5 AC)`"""
    dice = f"highest of {throw.dice_text()}" if len(throw.pool) > 1 else throw.dice_text()
    text = f"{plain.capitalised(throw.why)}: {dice} {throw.mods_text()}".rstrip()
    return f"{text}, for {throw.target_text()}" if throw.needs else text


def wanted(throw: Throw) -> str:
    """Short enough for the box that takes the dice."""
    return throw.dice_text() if len(throw.pool) < 3 else f"{len(throw.pool)} numbers"


def asking(position: Position, pending: Pending) -> Words:
    question = pending.question
    story = ""
    if not position.battle.solo:
        story = DOT.join(pending.story[-2:]) or pending.command.label(position)
    if isinstance(question, Caution):
        return Words(question.text, "", story)
    if isinstance(question, Choice):
        return Words(question.prompt, "", story)
    if position.battle.solo:
        question = question._replace(why=_without_strangers(position, question.why))
    # Whatever the reason has in brackets is left for the line beneath.
    why = question.purpose
    headline = f"{question.who or 'The GM'}: roll {question.dice_text()} ({why})"
    return Words(
        f"{headline}, {question.needs_text()}" if question.needs else headline, story, reasons(question)
    )


def _without_strangers(position: Position, text: str) -> str:
    """A hero's roll against something that the party has yet to see must not name it."""
    monsters = [each for each in position.creatures.values() if each.side != PARTY]
    met = {each.kind for each in monsters if each.known_as}
    for stranger in sorted({each.name for each in monsters if each.kind not in met}, key=len, reverse=True):
        if not any(stranger in kind for kind in met):
            text = text.replace(stranger, "something unseen")
    return text
