"""Fight or talk (X6)."""

from battleboard.core.command import Command
from battleboard.core.creature import NEUTRAL
from battleboard.core.position import Position
from battleboard.core.run import Run
from battleboard.core.scene import Scene
from battleboard.errors import BadInput
from battleboard.solo.contact import begin_fight, members, set_mood
from battleboard.solo.known import known_features, middle_of, reveal, secret_doors, unmask
from battleboard.solo.party import count, during, leader, run_of, update_run
from battleboard.solo.rooms import compass
from battleboard.space.grid import Point, centre, distance


def gift_price(run: Run) -> int:
    return 15 * run.depth


def will_listen(run: Run) -> bool:
    band = run.bands[run.met]
    return band.speaks and band.mood != "attack"


class Engage(Command, frozen=True):
    def label(self, position: Position) -> str:
        return "Fight"

    def run(self, scene: Scene) -> None:
        during(scene, "meeting")
        begin_fight(scene)


class Talk(Command, frozen=True):
    gift: bool = False

    def label(self, position: Position) -> str:
        return "Offer a gift" if self.gift else "Talk"

    def run(self, scene: Scene) -> None:
        run = during(scene, "meeting")
        band, hero = run.bands[run.met], leader(scene)
        if not will_listen(run):
            raise BadInput("they are past talking to")
        if self.gift:
            if run.gold < gift_price(run):
                raise BadInput(f"a gift takes {gift_price(run)} gold")
            update_run(scene, gold=run.gold - gift_price(run))
            scene.tell("{who} holds out {gold} gold", who=hero, gold=gift_price(run))
        monsters, mood = members(scene, band), band.mood
        if mood != "friendly":
            mood = scene.rules.reaction(scene, hero, monsters[0], self.gift)
        if mood == "attack":
            scene.tell("{who} says the wrong thing", "fall", who=hero)
            begin_fight(scene)
            return
        set_mood(scene, run.met, mood)
        for monster in monsters:
            scene.update(monster, side=NEUTRAL)
        update_run(scene, phase="exploring")
        count(scene, parleys=1)
        if mood == "wary":
            scene.tell("They stand aside. You may pass, if you touch nothing of theirs.", "note")
        else:
            scene.tell("They are glad of the company, and {news}.", "note", news=_news(scene, hero.centre))


def _news(scene: Scene, here: Point) -> str:
    """The nearest secret door or trap, which is then no secret; or else the way to the last room."""
    traps = [feature for feature in scene.terrain.features if feature.secret and feature.kind == "trap"]
    faces = [middle_of(door.line) for door in secret_doors(scene)]
    face = min(faces, key=lambda face: distance(here, face), default=None)
    trap = min(traps, key=lambda trap: distance(here, trap.at), default=None)
    if face and (trap is None or distance(here, face) <= distance(here, trap.at)):
        unmask(scene, face, opened=False)
        return f"tell you how to know a secret door to the {compass(here, face)}"
    if trap:
        reveal(scene, trap)
        return f"warn you of a trap to the {compass(here, centre(trap.at))}"
    if known_features(scene, "stairs-down", "goal"):
        return "have no news that you have not found for yourselves"
    return f"say that the way on lies to the {compass(here, centre(run_of(scene).rooms[-1].heart))}"
