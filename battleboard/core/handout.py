"""A picture or a text that the GM can put on the players' screen."""

from msgspec import Struct


class Handout(Struct, frozen=True, omit_defaults=True):
    id: int
    title: str
    """Only the GM sees the title, since a file's name or a room's title can give a secret away."""
    text: str = ""
    picture: str = ""
    """This is the digest of its picture. A handout has a picture or a text, and never both."""
    room: int | None = None
    """This is the id of the room whose read-aloud text it is."""
