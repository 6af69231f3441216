"""Commands that change darkness and carried lights (C7)."""

from msgspec.structs import replace

from battleboard.core.command import Command, InterruptingCommand
from battleboard.core.creature import CarriedLight, Creature
from battleboard.core.discovery import is_being_set_up
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.core.supplies import use_fuel
from battleboard.errors import BadInput, unknown_name_error
from battleboard.space.fog import forget
from battleboard.space.grid import distance
from battleboard.space.sight import clear_line
from battleboard.space.terrain import Light


class SetDarkness(InterruptingCommand, frozen=True):
    on: bool

    def label(self, map_state: MapState) -> str:
        return "Darkness on" if self.on else "Darkness off"

    def run(self, scene: Scene) -> None:
        scene.update_terrain(darkness=self.on)
        scene.tell("Darkness falls" if self.on else "The darkness lifts")
        # Setting a scene up in the light must not count as having explored it.
        if self.on and is_being_set_up(scene):
            scene.fog = forget(scene.fog)


class Kindle(Command, frozen=True):
    """Light a new light of this kind. With no kind, relight the doused one that the creature carries."""

    who: int
    kind: str = ""

    def label(self, map_state: MapState) -> str:
        return f"Light a {self.kind}" if self.kind else f"Relight the {_carried(map_state[self.who]).kind}"

    def run(self, scene: Scene) -> None:
        fresh = {flame.kind: flame for flame in scene.rules.flames}
        if self.kind and self.kind not in fresh:
            raise unknown_name_error("light", self.kind, fresh)
        flame = fresh[self.kind] if self.kind else replace(_carried(scene[self.who]), lit=True)
        scene.tell("{who} lights a {kind}", who=scene.update(scene[self.who], light=flame), kind=flame.kind)
        if self.kind:
            use_fuel(scene, scene[self.who], self.kind)


class Douse(Command, frozen=True):
    who: int

    def label(self, map_state: MapState) -> str:
        return f"Douse the {_carried(map_state[self.who]).kind}"

    def run(self, scene: Scene) -> None:
        flame = _carried(scene[self.who])
        scene.tell("{who} douses the {kind}", who=scene[self.who], kind=flame.kind)
        scene.update(scene[self.who], light=replace(flame, lit=False))


class DropLight(Command, frozen=True):
    who: int

    def label(self, map_state: MapState) -> str:
        return f"Drop the {_carried(map_state[self.who]).kind}"

    def run(self, scene: Scene) -> None:
        bearer = scene[self.who]
        flame = _carried(bearer)
        if not flame.lit:
            scene.caution(f"The {flame.kind} is out, and will be lost if it is dropped")
        else:
            until = None if flame.seconds is None else scene.battle.clock + flame.seconds
            light = Light(
                bearer.centre, scene.scale.squares(flame.radius), flame.colour, 1.0, flame.kind, until
            )
            scene.update_terrain(lights=(*scene.terrain.lights, light))
        scene.tell("{who} drops the {kind}", who=scene.update(bearer, light=None), kind=flame.kind)


class PickUpLight(Command, frozen=True):
    """Pick up the nearest dropped light."""

    who: int

    def label(self, map_state: MapState) -> str:
        return "Pick up a light"

    def run(self, scene: Scene) -> None:
        bearer = scene[self.who]
        dropped = [light for light in scene.terrain.lights if light.kind]
        if not dropped:
            raise BadInput("no light has been dropped on this map")
        light = min(dropped, key=lambda light: distance(light.at, bearer.centre))
        near = distance(light.at, bearer.centre) <= bearer.size + 1
        if not near or not clear_line(scene.terrain, bearer.centre, light.at):
            scene.caution(f"The {light.kind} is out of {bearer.name}'s reach")
        if bearer.light:
            scene.caution(f"It takes the place of {bearer.name}'s {bearer.light.kind}")
        seconds = None if light.until is None else light.until - scene.battle.clock
        flame = CarriedLight(light.kind, light.radius * scene.scale.square, seconds, colour=light.colour)
        scene.update_terrain(lights=tuple(other for other in scene.terrain.lights if other is not light))
        scene.tell("{who} picks up the {kind}", who=scene.update(bearer, light=flame), kind=flame.kind)


def _carried(creature: Creature) -> CarriedLight:
    if creature.light is None:
        raise BadInput(f"{creature.name} carries no light")
    return creature.light
