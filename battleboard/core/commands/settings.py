"""Commands on the battle's own settings."""

from typing import Any

from battleboard.core.command import Aside
from battleboard.core.fields import field_for, is_blank
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.errors import BadInput, located


class SetOption(Aside, frozen=True):
    key: str
    value: Any

    def label(self, position: Position) -> str:
        return f"Change {field_for(position.rules.options, self.key).label}"

    def run(self, scene: Scene) -> None:
        field, scale = field_for(scene.rules.options, self.key), scene.rules.scale
        options = {key: value for key, value in scene.battle.options.items() if key != field.key}
        if not is_blank(self.value):
            with located(field.label):
                options[field.key] = field.write(field.read(self.value, scale), scale)
        scene.update_battle(options=options)
        value = field.show(getattr(scene.options, field.name), scale)
        scene.note("House rule: {label} is now {value}", "quiet", label=field.label, value=value)


class SetRealDice(Aside, frozen=True):
    """For a side, or for some creatures whatever their side does."""

    on: bool
    side: str = ""
    who: tuple[int, ...] = ()

    def label(self, position: Position) -> str:
        return "Roll at the table" if self.on else "Roll in the program"

    def run(self, scene: Scene) -> None:
        for each in self.who:
            scene.update(scene[each], real_dice=self.on)
        if self.side:
            others = [side for side in scene.battle.real_dice if side != self.side]
            scene.update_battle(real_dice=(*others, self.side) if self.on else tuple(others))
            for creature in scene.side(self.side):
                scene.update(creature, real_dice=None)
        names = self.side or ", ".join(scene[each].name for each in self.who)
        scene.note(
            "Dice for {names}: {how}", "quiet", names=names, how="real" if self.on else "the program's"
        )


class StopAtRolls(Aside, frozen=True):
    """C1: so that any of the program's rolls can be given a modifier."""

    on: bool

    def label(self, position: Position) -> str:
        return "Stop at every roll" if self.on else "Roll without stopping"

    def run(self, scene: Scene) -> None:
        scene.update_battle(stops_at_rolls=self.on)
        scene.note("The board {does} at every roll", "quiet", does="stops" if self.on else "no longer stops")


class SetTitle(Aside, frozen=True):
    title: str

    def label(self, position: Position) -> str:
        return "Rename the battle"

    def run(self, scene: Scene) -> None:
        if not self.title.strip():
            raise BadInput("a battle needs a title")
        scene.update_battle(title=self.title.strip())
