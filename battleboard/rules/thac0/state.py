"""Define the state that THAC0 keeps during one fight."""

from msgspec import Struct

from battleboard.core.actions import Act
from battleboard.core.creature import Creature
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.rules.thac0.sheet import Sheet

SEGMENTS = 10
DECLARE, SURPRISE, TURN, EXTRA = "declare", "surprise", "turn", "extra"
"""These are the kinds of slot in a round."""


class Intent(Struct, frozen=True, omit_defaults=True):
    """An intent is what a creature means to do, with the segments that it adds to initiative (T3)."""

    words: str
    delays: tuple[tuple[int, str], ...] = ()
    act: Act | None = None
    """This act runs automatically when its segment comes, if its target is still valid."""
    spell: int | None = None
    """This is the index of the effect being cast, which a blow can spoil (T5)."""
    long: bool = False
    """The casting takes a round or more."""
    lost: bool = False
    due: int | None = None
    """This is its initiative total in the next round, if it has carried into that."""


class State(Struct, frozen=True, omit_defaults=True):
    intents: dict[int, Intent] = {}
    rolls: dict[int, int] = {}
    """This holds each creature's d10 for the round, with its own modifiers but none for its intent."""
    side_rolls: dict[str, int] = {}
    """This holds each side's bare d10 for the round, which its latecomers share."""
    surprise: dict[int, int] = {}
    """This holds the segments that each creature loses to surprise, until they have been played."""
    struck: tuple[int, ...] = ()
    """These creatures have been hit or have failed a save in this round."""
    blows: dict[int, int] = {}
    """This counts each creature's attacks in this round."""
    shot: dict[int, int] = {}
    """This holds the round in which each creature last shot a weapon that is slow to load."""
    absent: tuple[int, ...] = ()
    """These creatures had fallen before the fight began, and do not count for morale."""
    shaken: dict[str, int] = {}
    """This counts how many of its two morale tests each side is past."""


Combatant = Creature[Sheet]
RuleMapState = MapState[Sheet, State]
RuleScene = Scene[Sheet, State]


def slot_kind(map_state: RuleMapState, creature: Combatant) -> str:
    """Return the kind of the current slot, or "" if the creature is not in it."""
    slot = map_state.slot
    return slot.kind if slot and creature.id in slot.actors else ""


def is_declaring(map_state: RuleMapState, who: int) -> bool:
    """Return whether the round is waiting for intents, and this creature is in the fight (T3)."""
    slot = map_state.slot
    return bool(slot and slot.pause and slot.kind == DECLARE and who in map_state.running_fight.members)


def intent_of(map_state: RuleMapState, creature: Combatant) -> Intent | None:
    return map_state.fight.state.intents.get(creature.id) if map_state.fight else None


def set_intent(scene: RuleScene, creature: Combatant, intent: Intent | None) -> None:
    if scene.fight and (intent or creature.id in scene.fight.state.intents):
        others = {who: each for who, each in scene.fight.state.intents.items() if who != creature.id}
        scene.update_state(intents=others | {creature.id: intent} if intent else others)
