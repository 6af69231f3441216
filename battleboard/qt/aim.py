"""An act being lined up: what with, on whom, with which chips, and at what odds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from battleboard.analysis.preview import Preview, preview
from battleboard.core.actions import BOARD_DECIDES, Act, Chip, Offer
from battleboard.core.creature import Creature
from battleboard.core.throws import Switch, Throw
from battleboard.errors import BadInput
from battleboard.space.areas import Area

if TYPE_CHECKING:
    from battleboard.qt.controller import RulesController


def _switching(chips: Sequence[Chip | Switch], tag: str, on: bool) -> dict[str, bool]:
    """One that goes on turns off the rest of its group."""
    group = next((chip.group for chip in chips if chip.tag == tag), "")
    return {chip.tag: False for chip in chips if on and group and chip.group == group} | {tag: on}


class Aim(QObject):
    """The board points it, the sheet arms it, and the bar shows it and switches its chips."""

    changed = Signal()

    def __init__(self, controller: "RulesController") -> None:
        super().__init__(controller)
        self._controller = controller
        self.armed: Offer | None = None
        """Chosen from the sheet or a menu. Without one, a foe is met with the actor's first attack."""
        self.preview: Preview | None = None
        """It stays when the pointer leaves the target, so that its chips can be reached."""
        self._chips: dict[str, bool] = {}
        self._bonus = 0
        self._struck: Act | None = None
        controller.stepped.connect(self._hand_back)
        controller.focus.selection_changed.connect(self.clear)
        controller.question_changed.connect(self._follow_question)

    @property
    def bonus(self) -> int:
        game = self._controller.game
        return game.modifier if game and game.pending else self._bonus

    @property
    def switches(self) -> tuple[Switch, ...]:
        """The chips of a declared act whose die is being asked for."""
        pending = self._controller.pending
        return pending.question.chips if pending and isinstance(pending.question, Throw) else ()

    @property
    def awaits_the_word(self) -> bool:
        """A roll that needs no target is showing its odds."""
        return self.armed is not None and self.armed.aim == "self" and self.preview is not None

    @property
    def _in_a_run(self) -> bool:
        return self._controller.game is not None and self._controller.game.battle.run is not None

    def actors(self) -> list[Creature]:
        """The selection; or else whoever's turn it is."""
        if (position := self._controller.position) is None:
            return []
        selected = [position[each] for each in self._controller.focus.selection if each in position.creatures]
        return selected or position.acting()[:1]

    def offer(self) -> Offer | None:
        position, actors = self._controller.position, self.actors()
        if self.armed is not None or position is None or not actors:
            return self.armed
        return next((each for each in position.rules.offers(position, actors[0]) if each.aim == "foe"), None)

    def choose(self, offer: Offer) -> None:
        """One that needs a target waits for the board to give it one."""
        self.armed, self.preview = offer, None
        if offer.aim != "self":
            self.changed.emit()
        elif self._is_called_roll(offer):
            self.point()
        else:
            self.strike()

    def _is_called_roll(self, offer: Offer) -> bool:
        """The program's dice wait, so that the GM sees the odds and can add a modifier. Real ones ask."""
        if (position := self._controller.position) is None or self._controller.pending is not None:
            return False
        action = position.rules.action(offer.action)
        real = all(map(position.is_asked_to_roll, self.actors()))
        return bool(action.outcomes) and not (action.takes_turn or real)

    def point(self, on: Sequence[int] = (), area: Area | None = None) -> None:
        act = self._act(on, area)
        if self._waiting() is None and act is not None and (self.preview is None or act != self.preview.act):
            self._show(act)

    def strike(self, on: Sequence[int] = (), area: Area | None = None) -> bool:
        """Do it: on these, or else on what it was last pointed at."""
        act = self.preview.act if self.preview and not on and area is None else self._act(on, area)
        if act is None or not (act.on or act.area):
            return False
        self._struck = act
        return self._controller.submit(act)

    def switch(self, tag: str, on: bool) -> None:
        if self.switches:
            self._controller.switch(_switching(self.switches, tag, on))
            return
        chips = self.preview.chips if self.preview else ()
        if self._in_a_run and not any(chip.tag == tag and chip.chosen for chip in chips):
            self._controller.refuse(BOARD_DECIDES)
            return
        self._chips = self._chips | _switching(chips, tag, on)
        self._revise()

    def set_bonus(self, bonus: int) -> None:
        if self._controller.pending is not None:
            self._controller.modify(bonus)
        else:
            self._bonus = bonus
            self._revise()

    def clear(self) -> None:
        if self._waiting() is not None:
            return
        self._struck = None
        if self.armed or self.preview or self._chips or self._bonus:
            self.armed, self.preview, self._chips, self._bonus = None, None, {}, 0
            self.changed.emit()

    def _hand_back(self) -> None:
        """Once someone has acted out of turn, the next click is again for whoever's turn it is."""
        position, act = self._controller.position, self._struck
        if position and act and self._waiting() is None and position.rules.action(act.action).takes_turn:
            acting = {creature.id for creature in position.acting()}
            if acting.isdisjoint(act.by):
                self._controller.focus.return_to_turn()

    def _act(self, on: Sequence[int], area: Area | None) -> Act | None:
        offer, actors = self.offer(), self.actors()
        if offer is None or not actors:
            return None
        return self._switched(offer.act([actor.id for actor in actors], on, area))

    def _switched(self, act: Act) -> Act:
        return replace(act, chips=act.chips | self._chips, bonus=self._bonus)

    def _waiting(self) -> Act | None:
        pending = self._controller.pending
        return pending.command if pending and isinstance(pending.command, Act) else None

    def _revise(self) -> None:
        if waiting := self._waiting():
            self._controller.amend(self._switched(waiting))
        elif self.preview:
            self._show(self._switched(self.preview.act))
        else:
            self.changed.emit()

    def _follow_question(self) -> None:
        if waiting := self._waiting():
            self._chips, self._bonus = dict(waiting.chips), waiting.bonus
            self._show(waiting)

    def _show(self, act: Act) -> None:
        game = self._controller.game
        try:
            self.preview = preview(game.rules, game.battle, act) if game else None
            if self.preview and self._in_a_run:
                chips = tuple(chip for chip in self.preview.chips if chip.on or chip.chosen)
                self.preview = self.preview._replace(chips=chips)
        except BadInput as error:
            self.preview = None
            self._controller.refuse(str(error))
        self.changed.emit()
