"""Commands that change the battle's own settings."""

from typing import Any

from battleboard.core.command import InterruptingCommand
from battleboard.core.map_state import MapState
from battleboard.core.scene import Scene
from battleboard.core.sheet_fields import field_for, is_blank
from battleboard.errors import BadInput, error_location


class SetOption(InterruptingCommand, frozen=True):
    key: str
    value: Any

    def label(self, map_state: MapState) -> str:
        return f"Change {field_for(map_state.rules.options, self.key).label}"

    def run(self, scene: Scene) -> None:
        field, scale = field_for(scene.rules.options, self.key), scene.rules.scale
        options = {key: value for key, value in scene.battle.options.items() if key != field.key}
        if not is_blank(self.value):
            with error_location(field.label):
                options[field.key] = field.write(field.read(self.value, scale), scale)
        scene.update_battle(options=options)
        value = field.show(getattr(scene.options, field.name), scale)
        scene.note("House rule: {label} is now {value}", "quiet", label=field.label, value=value)


class SetRealDice(InterruptingCommand, frozen=True):
    """Choose real dice for a side, or for single creatures regardless of their side's setting."""

    on: bool
    side: str = ""
    who: tuple[int, ...] = ()

    def label(self, map_state: MapState) -> str:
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


class StopAtRolls(InterruptingCommand, frozen=True):
    """C1: stop at each of the program's rolls, so that the GM can give it a modifier."""

    on: bool

    def label(self, map_state: MapState) -> str:
        return "Stop at every roll" if self.on else "Roll without stopping"

    def run(self, scene: Scene) -> None:
        scene.update_battle(stops_at_rolls=self.on)
        scene.note("The board {does} at every roll", "quiet", does="stops" if self.on else "no longer stops")


class SetTitle(InterruptingCommand, frozen=True):
    title: str

    def label(self, map_state: MapState) -> str:
        return "Rename the battle"

    def run(self, scene: Scene) -> None:
        if not self.title.strip():
            raise BadInput("a battle needs a title")
        scene.update_battle(title=self.title.strip())
