"""What a right-click offers, which depends on what is there."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QMenu, QWidget

from battleboard.core.actions import Offer
from battleboard.core.command import Command
from battleboard.core.commands.creatures import Face
from battleboard.core.commands.fight import StartFight
from battleboard.core.commands.maps import BringParty
from battleboard.core.commands.moves import Move, SetDoorKind, ToggleDoor
from battleboard.core.creature import PARTY, Creature
from battleboard.core.position import heading
from battleboard.qt.board.hand import Hand
from battleboard.qt.controller import RulesController
from battleboard.qt.tools.doors import DOOR_KINDS
from battleboard.qt.tools.edit import EditTool, name_of
from battleboard.qt.tools.journey import gathered
from battleboard.qt.tools.lights import LightsTool
from battleboard.qt.tools.marks import MarksTool
from battleboard.qt.tools.on_show import OnShow
from battleboard.qt.tools.tool import Pointer, Tool
from battleboard.qt.verbs.creatures import creature_verbs
from battleboard.qt.verbs.verb import Verb, fill_menu
from battleboard.space import editing
from battleboard.space.pieces import Piece, piece_at
from battleboard.space.terrain import Door

_COMPASS = {
    "North": (0, -1),
    "North-east": (1, -1),
    "East": (1, 0),
    "South-east": (1, 1),
    "South": (0, 1),
    "South-west": (-1, 1),
    "West": (-1, 0),
    "North-west": (-1, -1),
}


def _verb(label: str, run: Callable[[], object], icon: str = "", menu: str = "", help: str = "") -> Verb:
    return Verb(f"Board/{menu}" if menu else "Board", label, run, help, icon=icon)


class ContextMenu(QMenu):
    """For one showing. Its creature is selected meanwhile, since a creature's verbs work on the selection."""

    def __init__(self, controller: RulesController, hand: Hand, pointer: Pointer, board: QWidget) -> None:
        super().__init__(board)
        assert controller.position is not None
        self._controller, self._hand, self._pointer = controller, hand, pointer
        self._position = controller.position
        self._actors = [each for each in controller.aim.actors() if controller.commands(each)]
        self._borrowed: tuple[int, ...] = ()
        for group in self._groups():
            if group:
                self.addSeparator()
                fill_menu(self, group)
        self.aboutToHide.connect(self.deleteLater)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DeferredDelete:
            self._give_back()
        return super().event(event)

    def _give_back(self) -> None:
        """Marking a foe in the middle of someone's turn must not take the turn's selection away."""
        controller, position = self._controller, self._controller.position
        untouched = self._borrowed and controller.focus.selection in (self._borrowed, ())
        if position and untouched and controller.pending is None and controller.aim.armed is None:
            actors = [each.id for each in self._actors if each.id in position.creatures]
            if any(each.id in actors for each in position.acting()):
                controller.focus.select(actors)

    def _groups(self) -> Iterator[list[Verb]]:
        controller, pointer, solo = self._controller, self._pointer, self._controller.solo
        ping = (
            []
            if solo
            else [_verb("Ping here", partial(controller.focus.pinged.emit, QPointF(*pointer.at)), "target")]
        )
        if controller.revisiting is not None:
            yield [_verb("Back to now", partial(controller.revisit, None), "history")]
            return
        if controller.pending is not None:
            yield [_verb("Drop the waiting question", controller.cancel, "close"), *ping]
            return
        shown = OnShow(controller)
        door = None if solo else shown.door_at(pointer)
        if door:
            yield from self._on_door(door)
        elif creature := shown.creature_at(pointer.square):
            yield from self._on_creature(creature)
        elif not solo and self._position.terrain.holds(pointer.square):
            if piece := shown.note_at(pointer.at) or piece_at(self._position.terrain, pointer.at):
                yield self._on_piece(piece)
            yield from self._on_ground()
        yield [*self._fight(), *ping]

    def _doing(self, command: Command) -> Callable[[], bool]:
        return partial(self._controller.submit, command)

    def _on_creature(self, creature: Creature) -> Iterator[list[Verb]]:
        controller, focus = self._controller, self._controller.focus
        if self._actors and creature not in self._actors:
            yield self._offers_on(creature)
        if controller.solo and creature.side != PARTY:
            return
        if creature.id not in focus.selection:
            self._borrowed = (creature.id,)
            focus.select(self._borrowed)
        verbs = creature_verbs(controller)
        if self._position.options.facing:
            verbs += [
                _verb(way, self._doing(Face(focus.selection, step)), menu="Face")
                for way, step in _COMPASS.items()
            ]
        yield verbs
        if not controller.solo:
            yield [_verb("See through its eyes", partial(self._see_through, creature.id), "eye-outline")]

    def _see_through(self, who: int) -> None:
        self._borrowed = ()
        self._controller.focus.see_through(who)

    def _offers_on(self, target: Creature) -> list[Verb]:
        actor = self._actors[0]
        aims = ("foe", "area") if actor.is_foe(target) else ("ally",)
        name = actor.name if len(self._actors) == 1 else f"{len(self._actors)} creatures"
        return [
            _verb(
                offer.label if offer.menu else f"{name}: {offer.label}",
                partial(self._use, offer, target),
                offer.icon,
                offer.menu and f"{name.replace('/', '∕')}: {offer.menu}",
                offer.detail,
            )
            for offer in self._position.rules.offers(self._position, actor)
            if offer.aim in aims
        ]

    def _use(self, offer: Offer, target: Creature) -> None:
        controller, self._borrowed = self._controller, ()
        controller.focus.select(each.id for each in self._actors)
        controller.aim.choose(offer)
        if offer.aim == "area":
            controller.aim.strike(area=offer.area(self._position, self._actors[0], target.centre))
        else:
            controller.aim.strike([target.id])

    def _on_door(self, door: Door) -> Iterator[list[Verb]]:
        yield [_verb("Close it" if door.open else "Open it", self._doing(ToggleDoor(door.line)), "door-open")]
        yield [
            Verb(
                "Board",
                each.label,
                self._doing(SetDoorKind(door.line, kind)),
                "",
                checked=partial(bool, kind == door.kind),
            )
            for kind, each in DOOR_KINDS.items()
        ]
        yield self._on_piece(door)

    def _on_piece(self, piece: Piece) -> list[Verb]:
        tool, name = self._hand.tools[EditTool.key], name_of([piece])
        assert isinstance(tool, EditTool)

        def change() -> None:
            self._take(tool)
            tool.pick([piece])

        delete = partial(tool.edit, f"Delete {name}", lambda old: editing.remove(old, [piece]))
        return [_verb(f"Edit {name}", change, "pencil"), _verb(f"Delete {name}", delete, "delete-outline")]

    def _on_ground(self) -> Iterator[list[Verb]]:
        position, pointer, selection = self._position, self._pointer, self._controller.focus.selection
        lights, marks = self._hand.tools[LightsTool.key], self._hand.tools[MarksTool.key]

        def light() -> None:
            lights.variant = "light"
            lights.click(pointer)

        def note() -> None:
            marks.variant = "note"
            self._take(marks)
            marks.click(pointer)

        verbs = []
        if position.options.facing and selection:
            facing = heading(position[selection[0]].centre, pointer.at)
            verbs.append(_verb("Face this way", self._doing(Face(selection, facing)), "compass-outline"))
        if bring := self._bringing():
            verbs.append(_verb("Bring the party here", self._doing(bring), "account-group"))
        yield verbs
        yield [
            _verb("Put a light here", light, "torch"),
            _verb("Write a note here", note, "note-text-outline"),
        ]

    def _bringing(self) -> Command | None:
        """From the other maps if any of them is there, and else from wherever they are on this one."""
        position, square = self._position, self._pointer.square
        others = [each for index, each in enumerate(position.battle.maps) if index != position.index]
        if any(creature.side == PARTY for each in others for creature in each.creatures):
            return BringParty(square)
        party = position.side(PARTY)
        return Move(tuple(gathered(position, party, square).items()), place=True) if party else None

    def _fight(self) -> list[Verb]:
        selection = self._controller.focus.selection
        if len(selection) < 2 or self._controller.solo:
            return []
        return [
            _verb(
                "Start a fight with those selected", self._doing(StartFight(among=selection)), "sword-cross"
            )
        ]

    def _take(self, tool: Tool) -> None:
        self._controller.focus.take_tool(tool.key)
