"""What the party has done and gained, evening by evening (X17).

Each list has at most one entry for an id, so nothing can be counted twice. Only the fields whose
names begin with `known` may reach the players.
"""

from typing import Literal

from msgspec import Struct

from battleboard.core.creature import Item

Fate = Literal["", "slain", "knocked out", "routed", "captured", "beaten"]
"""A solo run saved in format 1 says only that a foe was beaten."""


class BeatenFoe(Struct, frozen=True, omit_defaults=True):
    id: int
    evening: int
    kind: str
    fate: Fate
    """This is empty if it has since recovered."""
    xp: int = 0
    shared: bool = False
    known_as: str = ""
    known_fate: Fate = ""
    """This is what the party last saw become of it."""


class Find(Struct, frozen=True, omit_defaults=True):
    id: int
    evening: int
    coins: tuple[Item, ...] = ()
    gear: tuple[Item, ...] = ()
    room: int | None = None
    """This is the id of the room whose treasure it was."""
    shared: bool = False
    known_as: str = ""


class FallenHero(Struct, frozen=True, omit_defaults=True):
    id: int
    evening: int
    name: str
    known_as: str = ""


class SeenRoom(Struct, frozen=True, omit_defaults=True):
    id: int
    evening: int
    name: str
    known_as: str = ""


class ShownText(Struct, frozen=True, omit_defaults=True):
    """The opening of a room's read-aloud text, which was put on the players' screen. The id is the room's."""

    id: int
    evening: int
    known_as: str


class Share(Struct, frozen=True, omit_defaults=True):
    """One sharing out of experience and treasure."""

    id: int
    evening: int
    known_as: str
    """This is the sentence that told everyone what each hero got."""


class Spoils(Struct, frozen=True, omit_defaults=True):
    evening: int = 1
    """An evening runs until the GM ends it. Whatever is still unshared then is carried over."""
    foes: tuple[BeatenFoe, ...] = ()
    finds: tuple[Find, ...] = ()
    fallen: tuple[FallenHero, ...] = ()
    rooms: tuple[SeenRoom, ...] = ()
    shown: tuple[ShownText, ...] = ()
    shares: tuple[Share, ...] = ()

    @property
    def beaten(self) -> list[BeatenFoe]:
        return [foe for foe in self.foes if foe.fate]

    @property
    def unshared_foes(self) -> list[BeatenFoe]:
        return [foe for foe in self.beaten if not foe.shared]

    @property
    def unshared_finds(self) -> list[Find]:
        return [find for find in self.finds if not find.shared]

    def has_treasure_of(self, room: int) -> bool:
        return any(find.room == room for find in self.finds)

    def has_entries(self, evening: int) -> bool:
        entries = (self.beaten, self.finds, self.fallen, self.rooms, self.shares)
        return any(each.evening == evening for listed in entries for each in listed)
