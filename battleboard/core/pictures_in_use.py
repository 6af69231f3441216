"""Listing the pictures that must go with a battle when it is copied or exported."""

from battleboard.core.battle import Battle


def picture_digests(battle: Battle) -> list[str]:
    """Return the digests of the battle's map pictures, portraits and handouts, in a fixed order."""
    digests = {creature.portrait for each in battle.maps for creature in each.creatures}
    digests |= {each.terrain.picture.digest for each in battle.maps if each.terrain.picture}
    digests |= {handout.picture for handout in battle.handouts}
    return sorted(digests - {""})
