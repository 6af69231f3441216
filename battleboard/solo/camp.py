"""The stairs down: a safe camp, a level for each survivor, and a pedlar (X5)."""

from typing import NamedTuple

from battleboard.core.clock import duration_text, pass_time
from battleboard.core.command import Command
from battleboard.core.creature import PARTY
from battleboard.core.fields import Record
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.errors import BadInput
from battleboard.formats.bestiary import entries
from battleboard.rules.presets import potions
from battleboard.solo import tables
from battleboard.solo.dungeon import generate
from battleboard.solo.known import known_features
from battleboard.solo.luck import Luck
from battleboard.solo.marching import march, set_out, ways
from battleboard.solo.party import (
    able,
    burning,
    during,
    enlist,
    flame,
    gather,
    give_potion,
    leader,
    run_of,
    update_run,
)
from battleboard.solo.stocking import stock

NIGHT = 8 * 3600
_LARGEST_COMPANY = 6
_TORCH_PRICE = 5


class Ware(NamedTuple):
    name: str
    price: int
    icon: str
    about: str
    hireling: bool = False


def wares(position: Position) -> list[Ware]:
    run, scale = run_of(position), position.scale
    lights = (
        Ware(
            kind.capitalize(),
            price,
            icon,
            f"Lights {scale.show(light.radius)} for {duration_text(light.seconds or 0)}",
        )
        for kind, price, icon in (("torch", _TORCH_PRICE, "torch"), ("lantern", 40, "lamp"))
        for light in [flame(position, kind)]
    )
    potion = Ware(potions(position.rules.key)[0], 45, "bottle-tonic", "One dose, in a fight or out of one")
    hirelings = (
        Ware(each["name"], 90 * run.depth, each.get("glyph", "account"), each.get("notes", ""), True)
        for each in _for_hire(position)
    )
    return [*lights, potion, *hirelings]


def _for_hire(position: Position) -> list[Record]:
    heroes = position.side(PARTY)
    gone = {*(hero.name for hero in heroes), *run_of(position).tally.fallen}
    free = [e.records[0] for e in entries(position.rules) if e.kind == "hero" and e.name not in gone]
    return free[:2] if len(heroes) < _LARGEST_COMPANY else []


class MakeCamp(Command, frozen=True):
    """Walk to the stairs down, and camp on the landing."""

    def label(self, position: Position) -> str:
        return "Take the stairs"

    def run(self, scene: Scene) -> None:
        if not (stairs := known_features(scene, "stairs-down")):
            raise BadInput("the party has not found the stairs")
        set_out(scene)
        if not march(scene, ways(scene).to(stairs[0].at)):
            return
        update_run(scene, phase="camp", trail=(), undressed=False)
        scene.tell("The party camps on the stairs", "heading")
        # Nobody wastes a light on a night's sleep.
        lights = {hero.id: hero.light for hero in scene.side(PARTY)}
        for hero in scene.side(PARTY):
            scene.update(hero, light=None)
        scene.rules.camp(scene, scene.side(PARTY))
        pass_time(scene, NIGHT)
        for hero in scene.side(PARTY):
            scene.rules.advance(scene, scene.update(hero, light=lights[hero.id]))


class Buy(Command, frozen=True):
    name: str

    def label(self, position: Position) -> str:
        return f"Buy {self.name}"

    def run(self, scene: Scene) -> None:
        run = during(scene, "camp")
        ware = next((each for each in wares(scene) if each.name == self.name), None)
        if ware is None:
            raise BadInput("the pedlar has none of that")
        if ware.price > run.gold:
            raise BadInput(f"{ware.name} costs {ware.price} gold, and the party has {run.gold}")
        update_run(scene, gold=run.gold - ware.price)
        if record := next((each for each in _for_hire(scene) if each["name"] == self.name), None):
            self._hire(scene, record)
        elif self.name == "Torch":
            update_run(scene, torches=run.torches + 1)
            scene.tell("The party buys a torch")
        elif self.name == "Lantern":
            bearer = min(
                able(scene), key=lambda hero: hero.light.seconds or NIGHT if hero.light else NIGHT - 1
            )
            scene.tell("{who} buys a lantern", who=scene.update(bearer, light=flame(scene, "lantern")))
        else:
            scene.tell("{who} buys {potion}", who=give_potion(scene, self.name), potion=self.name)

    def _hire(self, scene: Scene, record: Record) -> None:
        run, near = run_of(scene), leader(scene).at
        hireling = enlist(scene, record, Luck(run.seed, self.name), side=PARTY)
        gather(scene, [hireling], near)
        scene.tell("{who} joins the party", who=hireling)
        for _ in range(run.depth):
            scene.rules.advance(scene, scene[hireling])


class Descend(Command, frozen=True):
    def label(self, position: Position) -> str:
        return "Go down"

    def run(self, scene: Scene) -> None:
        run = during(scene, "camp")
        benighted = not run.torches and not any(each.kind == "lantern" for each in burning(scene))
        if benighted and run.gold >= _TORCH_PRICE:
            prompt = "There are no spare torches, and no pedlar below. Go down all the same?"
            if not scene.choose(prompt, ("Stay", "Go down"), players=True):
                return
        update_run(scene, depth=run.depth + 1)
        luck = Luck(run.seed, run.depth + 1)
        stock(scene, generate(tables.themes()[run.theme], luck), luck)
