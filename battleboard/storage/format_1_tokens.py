"""Gives the creatures of a format-1 battle today's emblems and colours."""

from typing import Any

from battleboard.core.creature import PARTY
from battleboard.core.hero_colours import HERO_COLOURS

_FROM_BESTIARY = {
    "account": ("hireling",),
    "account-cowboy-hat": ("outlaw",),
    "arm-flex": ("ogre",),
    "auto-fix": ("goblin hexer",),
    "axe": ("brunna",),
    "axe-battle": ("orc", "orc chieftain", "thyra"),
    "bag-personal": ("pedlar gnome",),
    "bandage": ("mummy",),
    "bat": ("cave bat", "giant bat", "roost bat"),
    "bomb": ("goblin bomber",),
    "bow-arrow": ("goblin archer", "poacher", "sael", "skeleton archer", "wren"),
    "bridge": ("troll",),
    "bug": ("cave centipede", "giant centipede"),
    "bug-outline": ("burrowing horror",),
    "bullseye-arrow": ("arbalester", "goblin slinger"),
    "candle": ("cult priest", "lamp cultist"),
    "chess-king": ("buried king",),
    "chess-knight": ("black knight", "robber knight"),
    "church": ("gargoyle",),
    "cow": ("minotaur",),
    "cross-celtic": ("aldric", "hollow-eyed abbot"),
    "crown": ("barrow king", "goblin boss", "orc chieftain"),
    "dog": ("cinder hound", "gnoll"),
    "dog-side": ("wolf",),
    "emoticon-dead": ("ghoul", "zombie"),
    "emoticon-devil": ("goblin",),
    "emoticon-devil-outline": ("kobold",),
    "eye": ("basilisk", "slate lizard"),
    "eye-circle": ("lantern eel",),
    "fire": ("fire drake", "geyser wyrm", "young red dragon"),
    "ghost": ("keening shade", "pale mourner", "wraith"),
    "ghost-outline": ("gallows spectre", "wight"),
    "grave-stone": ("drowned miner", "ghoul", "zombie"),
    "halloween": ("troll",),
    "hammer": ("garrick",),
    "hand-heart": ("odo",),
    "human-handsup": ("flayed walker", "hill giant"),
    "human-male": ("ogre",),
    "key-variant": ("pip", "wick"),
    "knife": ("cutthroat",),
    "knife-military": ("hired knife",),
    "ladybug": ("anvil beetle", "fire beetle"),
    "liquid-spot": ("sump ooze",),
    "magic-staff": ("goblin shaman",),
    "meditation": ("brother aldhelm",),
    "mushroom": ("puffcap", "spore shambler"),
    "paw": ("cave bear", "rat tide"),
    "pickaxe": ("new delver", "tamsin"),
    "pig": ("orc",),
    "pig-variant": ("wild boar",),
    "pot-steam": ("mud witch",),
    "robber": ("bandit", "claim jumper"),
    "robot-industrial": ("pump engine",),
    "rodent": ("giant rat", "pit rat"),
    "shield-cross": ("sir osric",),
    "shield-sword": ("brenna", "dame isaut", "hobgoblin", "man-at-arms", "orc captain"),
    "sine-wave": ("grave worm",),
    "skull": ("skeleton",),
    "skull-crossbones": ("lich",),
    "skull-outline": ("skeleton archer",),
    "snake": ("adder", "gorgon", "lizard man", "vein leech"),
    "snowflake": ("frost wolf",),
    "spear": ("pikeman",),
    "spider": ("giant spider", "shaft spider"),
    "sword": ("mira",),
    "teddy-bear": ("bugbear", "cave bear"),
    "tooth": ("the undermouth",),
    "weather-fog": ("marsh hag",),
    "wizard-hat": ("hedge warlock", "isaude", "maelis", "oswin", "renegade wizard"),
    "zodiac-scorpio": ("giant scorpion",),
}
"""These are the glyphs that came with the bestiaries' creatures. Any other glyph was the user's choice."""
_DELVERS = {
    "odo": "emblem-priest",
    "wick": "emblem-rogue",
    "garrick": "emblem-hammer",
    "tamsin": "emblem-miner",
}
"""These heroes have no class from which an emblem could be chosen."""


def upgrade_tokens(creatures: list[dict[str, Any]]) -> None:
    for creature in (each for each in creatures if "glyph" in each):
        kind = creature["name"].rstrip("0123456789 ").lower()
        if kind in _FROM_BESTIARY.get(creature["glyph"], ()):
            creature["glyph"] = _DELVERS.get(kind, "")
    heroes = sorted((each for each in creatures if each.get("side") == PARTY), key=lambda each: each["id"])
    for place, hero in enumerate(heroes):
        hero["colour"] = place % HERO_COLOURS
