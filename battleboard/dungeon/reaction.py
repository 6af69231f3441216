"""Rolling how monsters react to the party (X6)."""

from collections.abc import Sequence

from battleboard.core.command import Command
from battleboard.core.creature import OUT_OF_FIGHT, PARTY, Creature, Mood
from battleboard.core.map_state import MapState
from battleboard.core.party import able_heroes, leader
from battleboard.core.scene import Scene
from battleboard.core.wandering_check import MOOD_WORDS
from battleboard.dungeon.attempts import require_gm
from battleboard.space.grid import distance

_SPEAKING_RANGE = 12


def creature_to_meet(map_state: MapState, selected: Sequence[int] = ()) -> Creature | None:
    """Return a selected monster or, with none, whoever leads the nearest that a hero sees and can call to."""
    heroes = able_heroes(map_state)
    others = [c for c in map_state.creatures.values() if c.side != PARTY and not c.has_any(OUT_OF_FIGHT)]
    if not heroes:
        return None
    if chosen := next((each for each in others if each.id in selected), None):
        return chosen
    gaps = sorted((min(distance(hero.at, each.at) for hero in heroes), each.id) for each in others)
    near = (map_state[who] for gap, who in gaps if gap <= _SPEAKING_RANGE)
    seen = next(filter(map_state.party_sees, near), None)
    return seen and next((each for each in map_state.companions(seen) if each.leader), seen)


def roll_reaction(scene: Scene, creature: Creature, gift: bool = False) -> Mood:
    """Roll the rule set's reaction to the party's leader. The caller logs the result."""
    with scene.in_secret():
        return scene.rules.reaction(scene, leader(scene), creature, gift)


class RollReaction(Command, frozen=True):
    """Tell the GM how a creature and the rest of its room or band take to the party."""

    who: int
    ruling: Mood | None = None
    gift: bool = False

    def label(self, map_state: MapState) -> str:
        return "Reaction"

    def run(self, scene: Scene) -> None:
        require_gm(scene)
        creature = scene[self.who]
        mood = self.ruling or roll_reaction(scene, creature, self.gift)
        for each in scene.companions(creature):
            scene.update(each, mood=mood)
        scene.note("Reaction of {who}: {mood}", "note", who=creature.kind, mood=MOOD_WORDS[mood])
