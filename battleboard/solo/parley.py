"""Let the party fight or talk to the monsters that it meets (X6)."""

from battleboard.core.command import Command
from battleboard.core.creature import NEUTRAL
from battleboard.core.map_state import MapState
from battleboard.core.party import leader
from battleboard.core.scene import Scene
from battleboard.core.solo_run import SoloRun
from battleboard.core.traps import reveal_feature
from battleboard.dungeon.reaction import roll_reaction
from battleboard.dungeon.secrets import compass_direction, middle_of, reveal_secret_door, secret_doors
from battleboard.errors import BadInput
from battleboard.solo.known_map import known_features
from battleboard.solo.monster_contact import band_being_met, begin_fight, set_mood
from battleboard.solo.party import require_phase, run_of, update_run
from battleboard.solo.purse import (
    party_gold,
    pay_gold,
)
from battleboard.space.grid import Point, centre, distance


def gift_price(run: SoloRun) -> int:
    return 15 * run.depth


def will_listen(map_state: MapState) -> bool:
    monster = map_state[run_of(map_state).met]
    return monster.speaks and monster.mood != "attack"


class Engage(Command, frozen=True):
    """Start a fight with the monsters that the party has met."""

    def label(self, map_state: MapState) -> str:
        return "Fight"

    def run(self, scene: Scene) -> None:
        require_phase(scene, "meeting")
        begin_fight(scene)


class Talk(Command, frozen=True):
    gift: bool = False

    def label(self, map_state: MapState) -> str:
        return "Offer a gift" if self.gift else "Talk"

    def run(self, scene: Scene) -> None:
        run = require_phase(scene, "meeting")
        monsters, hero = band_being_met(scene), leader(scene)
        if not will_listen(scene):
            raise BadInput("they are past talking to")
        if self.gift:
            if party_gold(scene) < gift_price(run):
                raise BadInput(f"a gift takes {gift_price(run)} gold")
            pay_gold(scene, gift_price(run))
            scene.tell("{who} holds out {gold} gold", who=hero, gold=gift_price(run))
        mood = monsters[0].mood
        if mood != "friendly":
            mood = roll_reaction(scene, monsters[0], self.gift)
        if mood == "attack":
            scene.tell("{who} says the wrong thing", "fall", who=hero)
            begin_fight(scene)
            return
        set_mood(scene, monsters, mood)
        for monster in monsters:
            scene.update(monster, side=NEUTRAL)
        update_run(scene, phase="exploring")
        update_run(scene, parleys=run_of(scene).parleys + 1)
        if mood == "wary":
            scene.tell("They stand aside. You may pass, if you touch nothing of theirs.", "note")
        else:
            scene.tell(
                "They are glad of the company, and {news}.", "note", news=_share_a_secret(scene, hero.centre)
            )


def _share_a_secret(scene: Scene, here: Point) -> str:
    """Reveal the nearest secret door or trap, or else the way to the last room, and return the words for
    it.
    """
    traps = [feature for feature in scene.terrain.features if feature.secret and feature.kind == "trap"]
    faces = [middle_of(door.line) for door in secret_doors(scene)]
    face = min(faces, key=lambda face: distance(here, face), default=None)
    trap = min(traps, key=lambda trap: distance(here, trap.at), default=None)
    if face and (trap is None or distance(here, face) <= distance(here, trap.at)):
        reveal_secret_door(scene, face, opened=False)
        return f"tell you how to know a secret door to the {compass_direction(here, face)}"
    if trap:
        reveal_feature(scene, trap)
        return f"warn you of a trap to the {compass_direction(here, centre(trap.at))}"
    if known_features(scene, "stairs-down", "goal"):
        return "have no news that you have not found for yourselves"
    return f"say that the way on lies to the {compass_direction(here, centre(scene.rooms[-1].at))}"
