"""The GM's commands for noise: raising an alarm, and bringing those who heard (X12)."""

from battleboard.core import turns
from battleboard.core.command import Command
from battleboard.core.contact import starting_fighters
from battleboard.core.joining import call_in, show_the_way
from battleboard.core.map_state import MapState
from battleboard.core.noise import make_noise, those_who_heard
from battleboard.core.scene import Scene
from battleboard.errors import BadInput
from battleboard.space.grid import Square


class RaiseAlarm(Command, frozen=True):
    """Make a noise, such as a shout or a gong, on a square."""

    at: Square

    def label(self, map_state: MapState) -> str:
        return "Raise an alarm"

    def run(self, scene: Scene) -> None:
        scene.note("An alarm is raised")
        make_noise(scene, [self.at], "The alarm")


class BringThoseWhoHeard(Command, frozen=True):
    """Bring the monsters who heard a noise into the fight, starting one if need be. They do not move."""

    rooms: tuple[int, ...] = ()
    """If this is empty, every room that heard comes."""

    def label(self, map_state: MapState) -> str:
        return "Bring those who heard"

    def run(self, scene: Scene) -> None:
        heard = those_who_heard(scene)
        if not (creatures := [each for room in self.rooms or heard for each in heard.get(room, ())]):
            raise BadInput("nobody who heard a noise is left to come")
        if scene.fight:
            call_in(scene, creatures, knowing=True)
        else:
            turns.start_fight(scene, [each.id for each in starting_fighters(scene, creatures)])
            show_the_way(scene, creatures)
