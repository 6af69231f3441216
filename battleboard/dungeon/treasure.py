"""Reading treasure from a GM's words, and taking it (X17)."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from battleboard.core.coins import AMOUNT, coins_text, purse_of, read_coins
from battleboard.core.command import Command
from battleboard.core.creature import Item
from battleboard.core.dice import Dice, parse_dice
from battleboard.core.gear import (
    BRACKETED,
    NUMBER,
    item_text,
    read_count,
    read_item,
    split_entries,
    with_items,
)
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.core.sheet_fields import storable_text
from battleboard.core.spoils import Find
from battleboard.core.spoils_tally import update_spoils
from battleboard.errors import BadInput
from battleboard.plurals import counted, singular

_SENTENCE_END = re.compile(r"(?<=[a-z)][.!]) (?=[A-Z0-9])")
_LEADING_WORDS = re.compile(
    r"^.{0,200}?(?:\b(?:holds?|holding|contains?|containing|has|is|are|lies?)|:) (?=\d|an? )"
)
_DICE = re.compile(rf"^(\d*d\d+(?:[+-]\d+)?)(?: ?[x×*] ?({NUMBER}))?(?= ?[^\W\d])", re.I)
_WHERE = r"(?:in|inside|under|beneath|behind|on|among|hidden|buried|scattered)\b"
_COINS_IN_WORDS = re.compile(rf"(?:.* (?:of|with) )?({AMOUNT})(?: {_WHERE}.*)?", re.I)
_WORTH = re.compile(r" (?:each )?(?:with a )?(?:worth|valued?)\b.*", re.I)
_NOTHING = ("none", "nothing", "nil", "-")


class Treasure(NamedTuple):
    coins: tuple[Item, ...] = ()
    gear: tuple[Item, ...] = ()

    @property
    def text(self) -> str:
        return ", ".join(filter(None, [coins_text(self.coins), *map(item_text, self.gear)]))

    @property
    def text_for_players(self) -> str:
        """Return the text without anything in brackets, or what anything is worth."""
        names = (_WORTH.sub("", BRACKETED.sub("", item.name)) or "something" for item in self.gear)
        return Treasure(self.coins, tuple(map(Item, names, (item.count for item in self.gear)))).text

    @property
    def text_without_names(self) -> str:
        things = counted(len(self.gear), "other thing" if self.coins else "thing") if self.gear else ""
        return " and ".join(filter(None, [coins_text(self.coins), things]))


def read_treasure(text: str, roll: Callable[[Dice], int]) -> Treasure:
    """Read text such as `120 gp, 2d6 x 10 sp and a silver dagger`. Whatever is not coins is gear."""
    coins: list[Item] = []
    gear: list[Item] = []

    def rolled(found: re.Match[str]) -> str:
        return str(max(0, roll(parse_dice(found[1]))) * read_count(found[2] or "1"))

    for written in split_entries(_SENTENCE_END.sub("\n", storable_text(text).replace("**", ""))):
        # Words in brackets stay whole, since they are the GM's secret.
        head = re.split(r"[(\[]", written, maxsplit=1)[0]
        entry = _DICE.sub(rolled, _LEADING_WORDS.sub("", head) + written[len(head) :])
        plain = BRACKETED.sub("", entry)
        in_words = None if _WORTH.search(plain) else _COINS_IN_WORDS.fullmatch(plain)
        if found := read_coins(in_words[1] if in_words else plain):
            coins += found
        elif entry.casefold() not in _NOTHING:
            item = read_item(entry)
            # One potion that is found must not become a supply that never runs out.
            is_one = singular(item.name) == item.name and not item.name.casefold().startswith("the ")
            gear.append(Item(item.name, 1) if item.count is None and is_one else item)
    return Treasure(purse_of(coins), with_items((), gear))


def add_find(scene: Scene, treasure: Treasure, known_as: str, room: int | None = None) -> None:
    """Add treasure to the spoils. `known_as` is what the players are told of it."""
    number, spoils = scene.battle.next_id, scene.battle.spoils
    scene.battle = replace(scene.battle, next_id=number + 1)
    find = Find(number, spoils.evening, treasure.coins, treasure.gear, room, known_as=known_as)
    update_spoils(scene, finds=(*spoils.finds, find))


class TakeTreasure(Command, frozen=True):
    text: str
    room: int | None = None
    """This is the id of the room whose treasure it is, which can be taken only once."""
    named: bool = False
    """The GM has seen what the players will read. Otherwise they learn only the coins and a count."""

    def label(self, map_state: MapState) -> str:
        return "Take treasure"

    def run(self, scene: Scene) -> None:
        if self.room is not None and scene.battle.spoils.has_treasure_of(self.room):
            raise BadInput(f"the treasure of {scene.room(self.room).name} has been taken already")
        treasure = read_treasure(self.text, lambda dice: scene.roll(dice, by=None, why="treasure"))
        if not treasure.text:
            raise BadInput('there is no treasure in that; write it as "120 gp, a silver dagger"')
        told = treasure.text_for_players if self.named else treasure.text_without_names
        add_find(scene, treasure, told, self.room)
        scene.tell(
            "The party takes {what}", "hit", players="The party takes {told}", what=treasure.text, told=told
        )
