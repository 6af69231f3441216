"""Writes what the question bar says about a line of dice, and about each die as it is typed."""

from battleboard.core.dice_line import DiceLine, TypedRolls
from battleboard.core.map_state import MapState
from battleboard.core.rolls import Faces, Roll, total
from battleboard.qt.panels.question_bar import wording
from battleboard.qt.panels.question_bar.dice_row import DieLabel


def line_text(map_state: MapState, line: DiceLine) -> wording.BarText:
    """Return the bar's words for the waiting roll, or for all the rolls of its line."""
    words = wording.question_text(map_state, line.pending)
    if len(line.rolls) > 1:
        purposes = {roll.purpose for roll in line.rolls}
        what = purposes.pop() if len(purposes) == 1 else line.rolls[0].purpose.split()[0].lower()
        how = "Type one number for each die, in order. Fewer answer the first few; Enter alone rolls them."
        words = words._replace(headline=f"{len(line.rolls)} rolls ({what})", detail=how)
    if aside := line.misdirected():
        dice = "; ".join(
            f"{each.asked.faces_text(each.faces)} ({wording.who_at_whom(map_state, each.asked)})"
            for each in aside
        )
        return words._replace(detail=f"The target has changed. Set aside, unless you type it again: {dice}")
    return words


def die_labels(map_state: MapState, typed: TypedRolls, to_come: tuple[Roll, ...]) -> list[DieLabel]:
    return [
        *(_typed_label(map_state, roll, faces) for roll, faces in typed),
        *(
            DieLabel(_who(map_state, roll), _wanted(roll), f"{_who(map_state, roll)}\n{_explained(roll)}")
            for roll in to_come
        ),
    ]


def typing_text(line: DiceLine, typed: TypedRolls, to_come: tuple[Roll, ...], problem: str) -> str:
    """Return the full sum of the last roll typed. A lone attack has no row of labels, so it says more."""
    if not typed:
        return ""
    parts = [_sum_with_verdict(*typed[-1])]
    if len(line.rolls) == 1:
        parts[:0] = [f"{roll.purpose}: {_short_sum(roll, faces)}" for roll, faces in typed[:-1]]
        parts += [f"next, {roll.who}'s {roll.purpose}: {_wanted(roll)}" for roll in to_come[:1]]
    return wording.DOT.join(filter(None, (problem, *parts)))


def _sum_with_verdict(roll: Roll, faces: Faces) -> str:
    if not roll.needs:
        return roll.sum_text(faces)
    return f"{roll.sum_text(faces)}{wording.DOT}{'success' if roll.judge(roll.result(faces)) else 'failure'}"


def _who(map_state: MapState, roll: Roll) -> str:
    if roll.context.side:
        return f"The {roll.context.side}"
    # A Delver pool names its target only in its reason.
    target = roll.purpose.partition(" to ")[2] if not roll.context.target else ""
    return wording.who_at_whom(map_state, roll) + (f" → {target}" if target else "")


def _explained(roll: Roll) -> str:
    return ", ".join(filter(None, (wording.roll_explanation(roll), roll.needs_text())))


def _wanted(roll: Roll) -> str:
    """Return text such as `d20, needs 14+`, where the number is the one that the bare die must show."""
    needs = roll.needs_text().partition(" on the ")[0].replace(" or more", "+")
    return f"{roll.dice_text()}, {needs}" if needs else roll.dice_text() + _modifier(roll)


def _modifier(roll: Roll) -> str:
    return f" {total(roll.mods):+d}".replace("-", "−") if total(roll.mods) else ""


def _typed_label(map_state: MapState, roll: Roll, faces: Faces) -> DieLabel:
    passed = bool(roll.judge(roll.result(faces))) if roll.needs else None
    return DieLabel(
        _who(map_state, roll), _short_sum(roll, faces), _sum_with_verdict(roll, faces), True, passed
    )


def _short_sum(roll: Roll, faces: Faces) -> str:
    result = roll.result(faces)
    text = " ".join(map(str, faces))
    if (amount := result + total(roll.mods)) != faces[0] or len(faces) > 1:
        bonus = f" {roll.pool[0].bonus:+d}" if len(roll.pool) == 1 and roll.pool[0].bonus else ""
        text = f"{text}{bonus}{_modifier(roll)} = {amount}".replace("-", "−")
    return f"{text}, {'success' if roll.judge(result) else 'failure'}" if roll.needs else text
