"""What can be done with the selected creatures, for the Creature menu and for a right-click."""

from collections.abc import Callable
from functools import partial

from battleboard.core.command import Command
from battleboard.core.commands.creatures import AddCreatures, EditCreature, RemoveCreatures, SetCondition
from battleboard.core.commands.fight import ActNow, SetFighting, Wait
from battleboard.core.commands.lights import Douse, DropLight, Kindle, PickUpLight
from battleboard.core.commands.settings import SetRealDice
from battleboard.core.creature import FOES, NEUTRAL, PARTY, Condition, Creature
from battleboard.core.position import Position
from battleboard.core.records import record_of
from battleboard.errors import BadInput
from battleboard.qt.controller import RulesController
from battleboard.qt.verbs.verb import Verb, When
from battleboard.qt.widgets.typing_in_progress import commit_typing


def creature_verbs(controller: RulesController) -> list[Verb]:
    verbs = [*sheet_verbs(controller), *selection_verbs(controller)]
    return [verb for verb in verbs if verb.when != "gm" or not controller.solo]


class _Selection:
    def __init__(self, controller: RulesController) -> None:
        self.controller = controller

    @property
    def position(self) -> Position:
        assert self.controller.position is not None
        return self.controller.position

    @property
    def all(self) -> list[Creature]:
        creatures = self.position.creatures
        chosen = [creatures[each] for each in self.controller.focus.selection if each in creatures]
        return [creature for creature in chosen if self.controller.commands(creature)]

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(creature.id for creature in self.all)

    def any(self) -> bool:
        return bool(self.all)

    def every(self, test: Callable[[Creature], object]) -> Callable[[], bool]:
        return lambda: bool(self.all) and all(map(test, self.all))

    def do(self, command: Callable[[], Command]) -> Callable[[], bool]:
        return lambda: self.controller.submit(command())

    def copies(self) -> Command:
        position = self.position
        return AddCreatures(
            tuple(
                record_of(position.rules, each, position.scale) | {"at": each.at, "portrait": each.portrait}
                for each in self.all
            )
        )

    def keep(self) -> None:
        commit_typing()
        game, chosen = self.controller.game, self.all
        assert game is not None
        name = chosen[0].kind if len(chosen) == 1 else f"{chosen[0].kind} and company"
        try:
            self.controller.library().save(name, chosen, game.picture)
        except BadInput as error:
            self.controller.refuse(str(error))
        else:
            self.controller.library_changed.emit()
            self.controller.announced.emit(f"{name} is in your bestiary, for any {game.rules.title} battle")


def selection_verbs(controller: RulesController) -> list[Verb]:
    """Those that are the same in every rule set. They act on whatever is selected when they are used."""
    them = _Selection(controller)
    hidden = them.every(lambda creature: creature.hidden)
    real = them.every(lambda creature: them.position.rolls_real_dice(creature))
    fighting = them.every(lambda creature: them.position.fight and creature.id in them.position.fight.members)

    def in_a_fight() -> bool:
        return them.any() and them.position.fight is not None

    return [
        Verb(
            "Creature",
            "Hidden",
            them.do(lambda: EditCreature(them.ids, "hidden", not hidden())),
            "The party cannot see a hidden creature, however near or well lit",
            key="H",
            enabled=them.any,
            checked=hidden,
            apart=True,
        ),
        Verb(
            "Creature",
            "Real dice",
            them.do(lambda: SetRealDice(not real(), who=them.ids)),
            "It rolls at the table, whatever its side does",
            when="battle",
            enabled=them.any,
            checked=real,
        ),
        Verb(
            "Creature",
            "In the fight",
            them.do(lambda: SetFighting(them.ids, not fighting())),
            "Join the running fight late, or leave it",
            enabled=in_a_fight,
            checked=fighting,
        ),
        Verb(
            "Creature",
            "Wait",
            them.do(lambda: Wait(them.ids[0])),
            "Put off its turn until later in the round",
            key="W",
            icon="timer-sand",
            when="battle",
            enabled=lambda: them.any() and them.all[0] in them.position.acting(),
        ),
        Verb(
            "Creature",
            "Act now",
            them.do(lambda: ActNow(them.ids[0])),
            "Give it the turn at once",
            key="N",
            icon="play",
            enabled=in_a_fight,
        ),
        Verb(
            "Creature",
            "Duplicate",
            them.do(them.copies),
            "Another like it, on the nearest free square",
            key="Ctrl+D",
            icon="content-copy",
            enabled=them.any,
            apart=True,
        ),
        Verb(
            "Creature",
            "Keep in my bestiary",
            them.keep,
            "For other battles. Several are kept as a party",
            icon="book-plus-outline",
            enabled=them.any,
        ),
        Verb(
            "Creature",
            "Remove",
            them.do(lambda: RemoveCreatures(them.ids)),
            "Take it off the map",
            key="Ctrl+Del|Ctrl+Backspace",
            icon="delete-outline",
            enabled=them.any,
        ),
    ]


def sheet_verbs(controller: RulesController) -> list[Verb]:
    """Those that come from the rule set, for the selection as it is now."""
    them = _Selection(controller)
    if controller.position is None or not them.any():
        return []
    position, first, ids = them.position, them.all[0], them.ids
    verbs = [
        Verb(
            f"Creature/{offer.menu or 'Actions'}",
            offer.label,
            partial(controller.aim.choose, offer),
            offer.detail or offer.label,
            icon=offer.icon,
            when="battle",
        )
        for offer in position.rules.offers(position, first)
    ]
    for name in dict.fromkeys((*position.rules.conditions, *(each.name for each in first.conditions))):
        has = all(creature.has(name) for creature in them.all)
        change = partial(controller.submit, SetCondition(ids, Condition(name), not has))
        about = "Its sheet can give a condition a duration and modifiers"
        verbs.append(
            Verb("Creature/Conditions", name.capitalize(), change, about, checked=partial(bool, has))
        )
    for side in dict.fromkeys((PARTY, FOES, NEUTRAL, *(each.side for each in position.creatures.values()))):
        change = partial(controller.submit, EditCreature(ids, "side", side))
        on_it = partial(bool, first.side == side)
        verbs.append(Verb("Creature/Side", side.capitalize(), change, "Put it on this side", checked=on_it))
    return verbs + _light_verbs(controller, position, first)


def _light_verbs(controller: RulesController, position: Position, bearer: Creature) -> list[Verb]:
    def verb(command: Command, about: str, icon: str, when: When = "battle") -> Verb:
        run = partial(controller.submit, command)
        return Verb("Creature/Light", command.label(position), run, about, icon=icon, when=when)

    verbs = []
    if bearer.light and bearer.light.lit:
        verbs.append(verb(Douse(bearer.id), "It keeps the time that it has left", "fire-off"))
        verbs.append(verb(DropLight(bearer.id), "It burns on where it falls", "arrow-collapse-down"))
    elif bearer.light:
        verbs.append(verb(Kindle(bearer.id), "With the time that it had left", "fire"))
    if any(light.kind for light in position.terrain.lights):
        verbs.append(verb(PickUpLight(bearer.id), "The nearest that has been dropped", "hand-back-right"))
    for flame in position.rules.flames:
        about = f"A new one, which lights {position.scale.show(flame.radius)}"
        verbs.append(verb(Kindle(bearer.id, flame.kind), about, "torch", "gm"))
    return verbs
