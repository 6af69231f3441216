"""Commands that keep handouts, and put them on the players' screen."""

from textwrap import shorten

from msgspec.structs import replace

from battleboard import limits
from battleboard.core.command import InterruptingCommand
from battleboard.core.handout import Handout
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.errors import BadInput

_MADE_UP_TITLE = 40


def add_handout(
    scene: Scene, title: str, text: str = "", picture: str = "", room: int | None = None
) -> Handout:
    """Keep a new handout. With no title, it is called by its first words."""
    battle, text = scene.battle, text.strip()
    if bool(text) == bool(picture):
        raise BadInput("a handout needs either some text or a picture")
    if len(text) > limits.HANDOUT_TEXT:
        raise BadInput(f"that is {len(text):,} characters, and a handout holds {limits.HANDOUT_TEXT:,}")
    if len(battle.handouts) >= limits.HANDOUTS:
        raise BadInput(f"a battle holds at most {limits.HANDOUTS:,} handouts")
    title = _checked_title(title.strip() or shorten(text, _MADE_UP_TITLE, placeholder="…") or "Picture")
    handout = Handout(battle.next_id, title, text, picture, room)
    scene.battle = replace(battle, handouts=(*battle.handouts, handout), next_id=battle.next_id + 1)
    return handout


def _checked_title(title: str) -> str:
    if not (title := " ".join(title.split())):
        raise BadInput("a handout needs a name")
    if len(title) > limits.HANDOUT_TITLE:
        raise BadInput(f"a handout's name has at most {limits.HANDOUT_TITLE} characters")
    return title


def _handout(map_state: MapState, number: int) -> Handout:
    for handout in map_state.battle.handouts:
        if handout.id == number:
            return handout
    raise BadInput("that handout is no longer in the battle")


def _show(scene: Scene, handout: Handout) -> None:
    scene.battle = replace(scene.battle, shown_handout=handout.id)
    scene.note("The players are shown the handout {title}", "note", title=handout.title)


def _remove(scene: Scene, handout: Handout) -> None:
    kept, shown = tuple(each for each in scene.battle.handouts if each != handout), scene.battle.shown_handout
    scene.battle = replace(scene.battle, handouts=kept, shown_handout=None if shown == handout.id else shown)


class AddHandout(InterruptingCommand, frozen=True):
    title: str
    text: str = ""
    picture: str = ""
    show: bool = False

    def label(self, map_state: MapState) -> str:
        return "Show a handout" if self.show else "Add a handout"

    def run(self, scene: Scene) -> None:
        handout = add_handout(scene, self.title, self.text, self.picture)
        if self.show:
            _show(scene, handout)
        else:
            scene.note("The handout {title} is added", "quiet", title=handout.title)


class ShowHandout(InterruptingCommand, frozen=True):
    handout: int | None
    """With None, the handout on the players' screen is put away, and they see the map again."""

    def label(self, map_state: MapState) -> str:
        return "Put the handout away" if self.handout is None else "Show a handout"

    def run(self, scene: Scene) -> None:
        if self.handout is None:
            scene.battle = replace(scene.battle, shown_handout=None)
        else:
            _show(scene, _handout(scene, self.handout))


class ShowReadAloud(InterruptingCommand, frozen=True):
    """Show a room's read-aloud text, and keep it as that room's one handout. Nothing else is copied."""

    room: int

    def label(self, map_state: MapState) -> str:
        return f"Show the players {map_state.room(self.room).name}"

    def run(self, scene: Scene) -> None:
        room = scene.room(self.room)
        if not room.read.strip():
            raise BadInput(f"{room.name} has no text to read aloud")
        title = room.name[0].upper() + room.name[1 : limits.HANDOUT_TITLE]
        for earlier in [each for each in scene.battle.handouts if each.room == room.id]:
            _remove(scene, earlier)
            title = earlier.title
        _show(scene, add_handout(scene, title, room.read, room=room.id))


class RenameHandout(InterruptingCommand, frozen=True):
    handout: int
    title: str

    def label(self, map_state: MapState) -> str:
        return "Rename a handout"

    def run(self, scene: Scene) -> None:
        old = _handout(scene, self.handout)
        new = replace(old, title=_checked_title(self.title))
        handouts = tuple(new if each is old else each for each in scene.battle.handouts)
        scene.battle = replace(scene.battle, handouts=handouts)


class RemoveHandout(InterruptingCommand, frozen=True):
    handout: int

    def label(self, map_state: MapState) -> str:
        return f"Remove the handout {_handout(map_state, self.handout).title}"

    def run(self, scene: Scene) -> None:
        _remove(scene, handout := _handout(scene, self.handout))
        scene.note("The handout {title} is removed", "quiet", title=handout.title)
