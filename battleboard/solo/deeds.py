"""The kinds of thing that a solo party can do: each one's name, icon, help and key."""

from typing import NamedTuple


class Deed(NamedTuple):
    label: str
    icon: str
    help: str
    key: str = ""


DEEDS = {
    "explore": Deed("Explore", "compass-outline", "Walk to the nearest unexplored place", "E"),
    "take": Deed("Open the chest", "treasure-chest", "Walk to the treasure, and take it", "O"),
    "search": Deed(
        "Search", "magnify", "Ten minutes, for secret doors, traps and hidden chests near by", "S"
    ),
    "pick": Deed("Pick the lock", "key-variant", "Quiet, but each try takes ten minutes", "K"),
    "force": Deed("Force the door", "hammer", "Quick, but something may hear"),
    "heal": Deed("Heal", "heart-plus", "Heal the worst hurt, with a spell if there is one, or a potion", "H"),
    "rest": Deed("Rest", "campfire", "Ten minutes to get your breath back and see to new wounds", "R"),
    "light": Deed("Light a torch", "torch", "Relight what was doused, or light a new torch", "L"),
    "stairs": Deed("Take the stairs", "stairs-down", "Camp, gain a level and shop. There is no way back"),
    "descend": Deed("Go down", "stairs-down", "Break camp, and go down to the next level"),
    "leave": Deed("Leave the dungeon", "exit-run", "Climb out with what you have, and end the run"),
    "fight": Deed("Fight", "sword-cross", "Roll for surprise, and begin"),
    "talk": Deed("Talk", "chat-outline", "The wary may let you pass, and the friendly tell secrets", "T"),
    "gift": Deed("Offer a gift", "hand-coin", "Talk, with gold to help", "G"),
    "finish": Deed("Finish the fight", "fast-forward", "Play on until a hero drops below half", "F"),
    "run": Deed(
        "Run", "run-fast", "Run back and regroup. From a fight, a quarter of the gold is dropped", "X"
    ),
    "proceed": Deed("Go on", "skip-forward", "Let the monsters finish their turns at once"),
}
