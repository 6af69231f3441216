"""Builds the players' view while a command waits for dice, from what it has settled so far."""

from collections.abc import Sequence

from msgspec.structs import replace

from battleboard.core.battle import Battle
from battleboard.core.creature import PARTY
from battleboard.core.log import LogLine
from battleboard.core.look_ahead import is_told_to_players
from battleboard.core.map_state import MapState
from battleboard.core.pending_command import PendingCommand
from battleboard.core.rolls import Roll
from battleboard.core.ruleset import RuleSet
from battleboard.player_events import PlayerEvent, SeenWalk
from battleboard.views.player_view import PlayerView
from battleboard.views.player_view_builder import player_view
from battleboard.views.step_highlights import banner_lines


def waiting_view(
    rules: RuleSet, battle: Battle, pending: PendingCommand, recent: Sequence[LogLine] = ()
) -> PlayerView:
    """Return what the players would see if the step ended at its question, and whose die is awaited.

    Until its first die the command can be cancelled at no cost, so until then it shows them nothing new.
    """
    progress = pending.progress
    if progress is None or progress.freezes or progress.battle.shown != battle.shown:
        return player_view(rules, battle, recent)
    shown = progress.battle
    view = player_view(
        rules, shown, [*recent, *banner_lines([(progress.lines, progress.player_events)], shown)]
    )
    if not pending.so_far.rolls and _reveals(before := player_view(rules, battle, recent), view):
        shown, view = battle, before
    if isinstance(roll := pending.question, Roll):
        awaited = _awaited(
            MapState(rules, shown, shown.shown), MapState(rules, progress.battle, shown.shown), roll
        )
        if awaited and is_told_to_players(rules, battle, pending):
            return replace(view, awaited=awaited)
    return view


def waiting_events(battle: Battle, pending: PendingCommand, view: PlayerView) -> list[PlayerEvent]:
    """Return the events that the players may watch so far. `view` is the command's `waiting_view`.

    Until its first die these are only the walks whose end the view shows.
    """
    progress = pending.progress
    if progress is None or progress.freezes or progress.battle.shown != battle.shown:
        return []
    if pending.so_far.rolls:
        return list(progress.player_events)
    showing = {(token.name, token.at) for token in view.board.tokens}
    walks = (event for event in progress.player_events if isinstance(event, SeenWalk))
    return [walk for walk in walks if (walk.who.name, walk.who.ends_at) in showing]


def _reveals(before: PlayerView, after: PlayerView) -> bool:
    """Return whether the later view has any creature, ground or fight that the earlier one lacks."""
    was, now = before.board, after.board
    return (
        len(now.tokens) > len(was.tokens)
        or not {token.name for token in now.tokens} <= {token.name for token in was.tokens}
        or (now.ground, now.lighting.explored) != (was.ground, was.lighting.explored)
        or bool(after.round) > bool(before.round)
    )


def _awaited(shown: MapState, true: MapState, roll: Roll) -> str:
    """Say whose die is awaited, or nothing if the players do not see the roller or the attacker.

    A monster's dice are not named, because their size is one of its numbers.
    """

    def is_seen(who: int) -> bool:
        return all(who in each.creatures and each.party_sees(each[who]) for each in (shown, true))

    def name(who: int) -> str:
        creature = shown[who]
        return creature.name if creature.side == PARTY else creature.known_as or creature.kind

    context = roll.context
    rollers = [who for who in dict.fromkeys(context.rollers) if is_seen(who)]
    if not any(shown.rolls_real_dice(shown[who]) for who in rollers):
        return ""
    if context.attacker and not is_seen(context.attacker):
        return ""
    if context.side and context.side != PARTY:
        return ""
    heroes = all(true[who].side == PARTY for who in context.rollers if who in true.creatures)
    if not heroes and len(rollers) < len(set(context.rollers)):
        return ""
    if len(rollers) > 1:
        return f"Waiting for dice from {', '.join(map(name, rollers))}"
    whose = "the party" if context.side else name(rollers[0])
    against = context.attacker == rollers[0] and is_seen(context.target)
    return f"Waiting for {whose}'s {roll.dice_text() if heroes else 'roll'}" + (
        f" against {name(context.target)}" if against else ""
    )
