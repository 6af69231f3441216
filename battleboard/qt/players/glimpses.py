"""Changes that could show the players what the GM has not made ready, and so drop the curtain."""

from battleboard.core.battle import Map
from battleboard.views.player_view import PlayerView

NEW_MAP = "The players have a new map, behind the curtain. See to its Darkness and fog first."
NEVER_SHOWN = "That step was never on the players' screen and gives more away, so the curtain has fallen."


def is_another_map(last: Map, shown: Map, *, moved: bool) -> bool:
    """A map that is renamed, edited or moved up the list changes in only that one way."""
    was, now = last.terrain, shown.terrain
    if _art(last) != _art(shown) or (was.size != now.size and was.walls != now.walls):
        return True
    return moved + (shown.name != last.name) + (was != now) > 1


def shows_more(before: PlayerView, after: PlayerView) -> bool:
    was, now = before.board.shade, after.board.shade
    explored = dict(was.explored or ())
    return (
        len(after.others) > len(before.others)
        or len(after.board.ground.doors) > len(before.board.ground.doors)
        or len(after.board.ground.features) > len(before.board.ground.features)
        or was.darkness > now.darkness
        or any(
            int.from_bytes(cells) & ~int.from_bytes(explored.get(key, b""))
            for key, cells in now.explored or ()
        )
    )


def _art(shown: Map) -> str:
    return shown.terrain.picture.digest if shown.terrain.picture else ""
