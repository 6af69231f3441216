"""What is remembered during one fight."""

from msgspec import Struct

from battleboard.core.actions import Act
from battleboard.core.creature import Creature
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.rules.thac0.sheet import Sheet

SEGMENTS = 10
DECLARE, SURPRISE, TURN, EXTRA = "declare", "surprise", "turn", "extra"
"""The kinds of slot."""


class Intent(Struct, frozen=True, omit_defaults=True):
    """T3: what a creature means to do, and the segments that it adds to the roll."""

    words: str
    delays: tuple[tuple[int, str], ...] = ()
    act: Act | None = None
    """Done by itself when its segment comes, if its aim still holds."""
    spell: int | None = None
    """The effect being cast, which a blow can spoil (T5)."""
    long: bool = False
    """It takes a round or more."""
    lost: bool = False
    due: int | None = None
    """Its total in the next round, into which it has run."""


class State(Struct, frozen=True, omit_defaults=True):
    intents: dict[int, Intent] = {}
    rolls: dict[int, int] = {}
    """This round's d10 for each creature, with its own modifiers and none for what it does."""
    surprise: dict[int, int] = {}
    """The segments that each creature loses. Empty once they have been played."""
    struck: tuple[int, ...] = ()
    """Those who have been hit or have failed a save this round."""
    blows: dict[int, int] = {}
    """The attacks made this round."""
    shot: dict[int, int] = {}
    """The round in which a weapon that is slow to load was last loosed."""
    absent: tuple[int, ...] = ()
    """Those who had fallen before it began, and do not count for morale."""
    shaken: dict[str, int] = {}
    """How many of its two tests of morale each side is past."""


Fighter = Creature[Sheet]
Board = Position[Sheet, State]
Stage = Scene[Sheet, State]


def slot_kind(position: Board, creature: Fighter) -> str:
    """The kind of the slot being played, if the creature has a part in it."""
    slot = position.slot
    return slot.kind if slot and creature.id in slot.actors else ""


def declaring(position: Board, who: int) -> bool:
    """T3: the round is waiting for intents, and this creature is in it."""
    slot = position.slot
    return bool(slot and slot.pause and slot.kind == DECLARE and who in position.running_fight.members)


def intent_of(position: Board, creature: Fighter) -> Intent | None:
    return position.fight.state.intents.get(creature.id) if position.fight else None


def set_intent(scene: Stage, creature: Fighter, intent: Intent | None) -> None:
    if scene.fight and (intent or creature.id in scene.fight.state.intents):
        others = {who: each for who, each in scene.fight.state.intents.items() if who != creature.id}
        scene.update_state(intents=others | {creature.id: intent} if intent else others)
