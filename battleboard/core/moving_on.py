"""What is cleared away when the party moves on: the last fight's result, and a room's read-aloud text."""

from msgspec.structs import replace

from battleboard.core.creature import PARTY
from battleboard.core.scene import Scene


def clear_what_is_past(scene: Scene) -> None:
    """After a command, drop whatever the party has left behind. Nothing that the command made is dropped."""
    began, battle = scene.began, scene.battle
    result = battle.map.outcome
    reading = battle.handout if battle.shown_handout == began.shown_handout else None
    if battle.policy.runs_dungeon or not (result or reading):
        return
    heroes = {hero.id for hero in scene.side(PARTY)}
    walked = any(who in heroes for who, _ in scene.walks)
    same_map = began.map.id == battle.map.id
    fight_began = same_map and scene.fight is not None and began.map.fight is None
    # The text covers the whole of the players' screen, which would hide the walk or the fight from them.
    if reading and reading.room is not None and (walked or fight_began or battle.shown != began.shown):
        scene.battle = replace(battle, shown_handout=None)
    if result and same_map and began.map.outcome is result and (walked or battle.clock > began.clock):
        scene.update_map(outcome=None)
