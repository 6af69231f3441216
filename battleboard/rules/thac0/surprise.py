"""Roll surprise, and play the segments that it costs (T6, T7)."""

from battleboard.core.battle import TurnSlot
from battleboard.core.creature import BEATEN, PARTY
from battleboard.core.defences import surprise_chance
from battleboard.core.dice import D6
from battleboard.core.ruleset import FightOpening
from battleboard.core.scene import ForSide
from battleboard.rules.surprise import awareness_of
from battleboard.rules.thac0.sheet import is_stealthy
from battleboard.rules.thac0.state import SURPRISE, Combatant, RuleScene

OPENING = FightOpening(
    "surprise",
    "Roll surprise",
    "T6. Each side rolls d6, and on 1 or 2 loses that many segments; on 1 to 4 if its foes are all stealthy.",
)
_RULED = "T7. With no roll: you say how many segments are lost."
_PARTY_CAUGHT = FightOpening("party-surprised", "Party is surprised", _RULED)
OPENINGS = (OPENING, _PARTY_CAUGHT, FightOpening("foes-surprised", "Foes are surprised", _RULED))
_SEGMENTS = ("1 segment", "2 segments", "3 segments", "4 segments")


def apply_opening(scene: RuleScene, opening: str) -> None:
    """Set the segments lost, which are the number rolled. If all are surprised, only the difference
    counts.
    """
    standing = [creature for creature in scene.members() if not creature.has_any(BEATEN)]
    sides = sorted(scene.standing_sides(), key=lambda side: side != PARTY)
    if opening == OPENING.key:
        lost = {side: _segments_lost(scene, side, standing) for side in sides}
    else:
        ruled = 1 + scene.choose("How much does the surprise cost?", _SEGMENTS)
        lost = {side: ruled * ((side == PARTY) == (opening == _PARTY_CAUGHT.key)) for side in sides}
    least = min(lost.values(), default=0)
    if max(lost.values(), default=0) == least:
        scene.note("Neither side gains by surprise")
        return
    segments = {creature.id: lost.get(creature.side, least) - least for creature in standing}
    if opening == OPENING.key:
        segments |= {each.id: 0 for each in standing if awareness_of(scene, [each]) == "alert"}
    scene.update_state(surprise=segments)
    for creature in standing:
        if segments[creature.id]:
            scene.add_condition(creature, "surprised")
    for side, count in lost.items():
        if count > least:
            _log_segments_lost(scene, side, count - least)


def _log_segments_lost(scene: RuleScene, side: str, segments: int) -> None:
    # A surprise that hidden creatures alone have caused would give them away.
    in_view = any(scene.party_sees(other) for other in scene.members() if other.side != PARTY)
    text = "Surprise costs the {side} {count} segment{s}"
    wording = text.replace("{side}", "party" if side == PARTY else "enemy") if in_view else ""
    scene.tell(text, players=wording, side=side, count=segments, s="s" * (segments > 1))


def _segments_lost(scene: RuleScene, side: str, standing: list[Combatant]) -> int:
    own = [creature for creature in standing if creature.side == side]
    stealthy_side = own if scene.options.stealth == "as worded" else [c for c in standing if c.is_foe(own[0])]
    most = 4 if stealthy_side and all(is_stealthy(creature.sheet) for creature in stealthy_side) else 2
    most = surprise_chance([c for c in standing if c.is_foe(own[0])], most)
    if (awareness := awareness_of(scene, own)) != "busy":
        text = (
            "The {side} are alert, and cannot be surprised"
            if awareness == "alert"
            else "The {side} are caught asleep"
        )
        scene.note(text, "quiet", side=side)
        return most if awareness == "asleep" else 0
    roller = next(filter(scene.rolls_real_dice, own), own[0])
    face = max(1, scene.roll(D6, by=ForSide(roller), why=f"surprise of the {side}, on 1 to {most}"))
    text = "Surprise catches the {side}" if face <= most else "Surprise does not catch the {side}"
    scene.note(text, "quiet", side=side)
    return face if face <= most else 0


def surprise_slots(scene: RuleScene) -> list[TurnSlot]:
    lost = scene.running_fight.state.surprise
    return [
        TurnSlot(tuple(who for who in lost if lost[who] < segment), "surprise", SURPRISE, str(segment))
        for segment in range(1, max(lost.values()) + 1)
    ]


def end_expired_surprise(scene: RuleScene, segment: int) -> None:
    """End surprise for the creatures whose lost segments are over."""
    lost = scene.running_fight.state.surprise
    for creature in scene.members():
        if 0 < lost.get(creature.id, 0) < segment:
            scene.remove_condition(creature, "surprised")
