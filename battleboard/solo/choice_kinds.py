"""Define the kinds of choice that a solo party has, each with its label, icon, help and key."""

from typing import NamedTuple


class ChoiceKind(NamedTuple):
    """This describes one kind of choice for its button and its menu entry."""

    label: str
    icon: str
    help: str
    key: str = ""


CHOICE_KINDS = {
    "explore": ChoiceKind("Explore", "compass-outline", "Walk to the nearest unexplored place", "E"),
    "take": ChoiceKind("Open the chest", "treasure-chest", "Walk to the treasure, and take it", "O"),
    "search": ChoiceKind(
        "Search", "magnify", "Ten minutes, for secret doors, traps and hidden chests near by", "S"
    ),
    "pick": ChoiceKind("Pick the lock", "key-variant", "Quiet, but each try takes ten minutes", "K"),
    "force": ChoiceKind("Force the door", "hammer", "Quick, but something may hear"),
    "heal": ChoiceKind(
        "Heal", "heart-plus", "Heal the worst hurt, with a spell if there is one, or a potion", "H"
    ),
    "rest": ChoiceKind("Rest", "campfire", "Ten minutes to get your breath back and see to new wounds", "R"),
    "light": ChoiceKind("Light a torch", "torch", "Relight what was doused, or light a new torch", "L"),
    "stairs": ChoiceKind(
        "Take the stairs", "stairs-down", "Camp, gain a level and shop. There is no way back"
    ),
    "descend": ChoiceKind("Go down", "stairs-down", "Break camp, and go down to the next level"),
    "leave": ChoiceKind("Leave the dungeon", "exit-run", "Climb out with what you have, and end the run"),
    "fight": ChoiceKind("Fight", "sword-cross", "Roll for surprise, and begin"),
    "talk": ChoiceKind(
        "Talk", "chat-outline", "The wary may let you pass, and the friendly tell secrets", "T"
    ),
    "gift": ChoiceKind("Offer a gift", "hand-coin", "Talk, with gold to help", "G"),
    "finish": ChoiceKind("Finish the fight", "fast-forward", "Play on until a hero drops below half", "F"),
    "run": ChoiceKind(
        "Run", "run-fast", "Run back and regroup. From a fight, a quarter of the gold is dropped", "X"
    ),
    "proceed": ChoiceKind("Go on", "skip-forward", "Let the monsters finish their turns at once"),
}
