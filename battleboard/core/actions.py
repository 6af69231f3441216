"""What creatures do. A rule set declares each Action once; `Act` is the command that uses one."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.battle import State
from battleboard.core.census import Group
from battleboard.core.command import Command
from battleboard.core.creature import PARTY, Creature, Sheet
from battleboard.core.position import Position, heading
from battleboard.core.scene import Scene
from battleboard.core.sightings import give_away
from battleboard.core.throws import Mod
from battleboard.core.walking import check_turn, in_fight, walk
from battleboard.errors import BadInput
from battleboard.space.areas import Area, squares_in
from battleboard.space.grid import Point, distance
from battleboard.space.movement import Route, approach

if TYPE_CHECKING:
    from battleboard.core.ruleset import RuleSet

Aim = Literal["foe", "ally", "self", "area"]
MELEE = 0.0
BLAST = "blast"
"""The tag of the chip that makes an attack on one creature catch those around it too."""
BOARD_DECIDES = "in a solo run the board decides that"


class Chip(NamedTuple):
    """A circumstance that the board has worked out, and that the GM can switch."""

    tag: str
    label: str
    on: bool = False
    group: str = ""
    """At most one chip of a group is on."""
    chosen: bool = False
    """It is the actor's choice and not a fact of the board, so a solo player may switch it."""


class Offer(NamedTuple):
    """One thing that a creature could do now: an attack with one weapon, say."""

    action: str
    label: str
    aim: Aim = "foe"
    using: int = 0
    reach: float = MELEE
    """In the rule set's unit. MELEE closes in first; `inf` is anywhere."""
    detail: str = ""
    """Its numbers with their parts (C2), or what it does."""
    icon: str = "sword"
    """The name of a Material Design icon."""
    menu: str = ""
    """The submenu that it belongs in. Those with none are buttons on the sheet."""
    targets: int = 1
    shape: Literal["circle", "cone", "line"] = "circle"
    size: float = 0.0
    """For an area: its radius or length, in the rule set's unit."""
    tags: tuple[str, ...] = ()
    """Chips that it comes with."""

    def act(self, by: Sequence[int], on: Sequence[int] = (), area: Area | None = None) -> "Act":
        on = by if self.aim == "self" else on
        return Act(self.action, tuple(by), tuple(on), self.using, dict.fromkeys(self.tags, True), area=area)

    def area(self, position: Position, actor: Creature, point: Point) -> Area:
        """A circle is centred on the point; a cone or a line runs toward it."""
        size = position.scale.squares(self.size)
        if self.shape == "circle":
            return Area("circle", point, size)
        return Area(self.shape, actor.centre, size, point)


class Act(Command, frozen=True):
    action: str
    by: tuple[int, ...]
    on: tuple[int, ...] = ()
    using: int = 0
    chips: dict[str, bool] = {}
    """The chips that the GM has switched. The others are as the board has them."""
    bonus: int = 0
    """The GM's free modifier (C1). Positive helps whoever rolls."""
    area: Area | None = None
    """With an area and nobody in `on`, everyone in it is a target."""

    @property
    def gm_mods(self) -> list[Mod]:
        return [Mod(self.bonus, "GM")] if self.bonus else []

    def offer(self, position: Position, actor: Creature) -> Offer | None:
        offers = list(position.rules.action(self.action).offers(position, actor))
        if len(offers) == 1:
            return offers[0]
        alike = [offer for offer in offers if offer.using == self.using]
        tagged = [offer for offer in alike if all(self.chips.get(tag) for tag in offer.tags)]
        return next(iter(tagged or alike or offers), None)

    def aimed(self, position: Position) -> "Act":
        """With those in its area as its targets."""
        if self.area is None or self.on:
            return self
        squares = squares_in(position.terrain, self.area)
        spared = () if self.area.shape == "circle" else self.by
        caught = [c for c in position.creatures.values() if not squares.isdisjoint(c.squares)]
        return replace(self, on=tuple(c.id for c in caught if c.id not in spared and not c.has("dead")))

    def label(self, position: Position) -> str:
        offer = self.offer(position, position[self.by[0]])
        text = f"{_names(position, self.by)}: {offer.label if offer else self.action}"
        return text if self.on in ((), self.by) else f"{text} → {_names(position, self.on)}"

    def is_aside(self, rules: "RuleSet") -> bool:
        return rules.action(self.action).standing_choice

    def run(self, scene: Scene) -> None:
        action = scene.rules.action(self.action)
        act = self.aimed(scene)
        if scene.refusing:
            act = act._without_a_gm(scene, action)
        if action.takes_turn and not action.only_declared(scene, act):
            act = replace(act, by=tuple([actor for actor in act.by if act._get_ready(scene, scene[actor])]))
            if not act.by:
                return
        action.perform(scene, act)

    def _without_a_gm(self, position: Position, action: "Action") -> "Act":
        """What a solo player may not do, beyond all that draws a caution."""
        if action.needs_a_gm:
            raise BadInput("that is for a GM to call for, and a solo run has none")
        free = {chip.tag for chip in action.suggest(position, self) if chip.chosen} if self.chips else set()
        if self.bonus or (self.on and not free.issuperset(self.chips)):
            raise BadInput(BOARD_DECIDES)
        if position.fight:
            return self
        offer = self.offer(position, position[self.by[0]])
        monsters = [position[each] for each in self.on if position[each].side != PARTY]
        if (offer and offer.aim == "foe") or any(map(position.party_sees, monsters)):
            raise BadInput("no fight has begun")
        return replace(self, on=tuple(each for each in self.on if position[each].side == PARTY))

    def _get_ready(self, scene: Scene, actor: Creature) -> bool:
        """Check the turn and the range, and close in. False if the actor falls on the way."""
        if not scene.rules.action(self.action).still_open(scene, actor):
            check_turn(scene, actor)
        offer = self.offer(scene, actor)
        if offer is not None and offer.aim in ("foe", "area"):
            if actor.has("fleeing") and in_fight(scene, actor):
                scene.caution(f"{actor.name} is fleeing, and may only run or defend")
            for each in (actor.id, *self.on) if scene.fight else ():
                if each not in scene.running_fight.members:
                    turns.join(scene, scene[each])
            if offer.reach != MELEE:
                give_away(scene, actor, [scene[target].side for target in self.on])
        able, was_fleeing = scene.rules.can_act(scene, actor), actor.has("fleeing")
        route = self.closing_route(scene, actor)
        moved = scene.spent(actor).moved + (route.cost if route else 0)
        if moved and in_fight(scene, actor):
            most = scene.rules.action(self.action).move_with(scene, actor, self)
            if moved > most:
                far, limit = (scene.scale.show_squares(squares) for squares in (moved, most))
                scene.caution(f"{actor.name} would move {far}, and can move only {limit} and still do that")
        if route:
            actor = walk(scene, actor, route)
            if (able and not scene.rules.can_act(scene, actor)) or actor.has("fleeing") > was_fleeing:
                return False
        if offer is not None and offer.aim != "self":
            self._check_range(scene, actor, offer)
        if in_fight(scene, actor):
            scene.rules.before_act(scene, scene[actor])
        return True

    def closing_route(self, position: Position, actor: Creature) -> Route | None:
        """The walk that brings its target into melee reach, where one is needed and there is one."""
        if not self.on or self.on[0] == actor.id or self.area is not None:
            return None
        target = position[self.on[0]]
        if position.in_reach(actor, target):
            return None
        offer = self.offer(position, actor)
        if offer is None or offer.reach != MELEE or offer.aim == "self":
            return None
        return approach(position.terrain, position.walker(actor), target.at, target.size)

    def _check_range(self, scene: Scene, actor: Creature, offer: Offer) -> None:
        if self.area is not None:
            if distance(actor.centre, self.area.origin) > scene.scale.squares(offer.reach) + actor.size:
                scene.caution(f"That is out of range of {offer.label} ({scene.scale.show(offer.reach)})")
            return
        for target in [scene[target] for target in self.on if target != actor.id]:
            if (facing := heading(actor.centre, target.centre)) != scene[actor].facing:
                scene.update(actor, facing=facing)
            if offer.reach == MELEE:
                if not scene.in_reach(actor, target):
                    scene.caution(f"{target.name} is out of {actor.name}'s reach")
            elif scene.distance(actor, target) > offer.reach:
                scene.caution(
                    f"{target.name} is out of range of {offer.label} ({scene.scale.show(offer.reach)})"
                )
            elif offer.reach < inf and not scene.in_line(actor, target):
                scene.caution(f"There is a wall between {actor.name} and {target.name}")


class Action(Generic[Sheet, State]):
    key: str
    tags: tuple[str, ...] = ()
    """The chips that `odds --with` may name. There they are off unless named, whatever the board says."""
    outcomes: tuple[str, ...] = ()
    """What `resolve` may add to `scene.happened`. The first is the chance shown at a glance."""
    deals_damage = False
    takes_turn = True
    """False for a roll that the GM calls for, or a standing choice: no turn, reach or range is checked."""
    heros_choice = False
    """It takes no turn, and yet is the player's to choose."""
    standing_choice = False
    """It can be changed while another roll waits, and applies from that roll on."""

    @property
    def needs_a_gm(self) -> bool:
        """It is not on offer in a solo run."""
        return not (self.takes_turn or self.heros_choice)

    def offers(self, position: Position[Sheet, State], creature: Creature[Sheet]) -> Iterable[Offer]:
        raise NotImplementedError

    def suggest(self, position: Position[Sheet, State], act: Act) -> Iterable[Chip]:
        """Every chip that applies, as the board has it."""
        return ()

    def chips(self, position: Position[Sheet, State], act: Act) -> list[Chip]:
        """The board's chips with the GM's switches laid over them."""
        chips = list(self.suggest(position, act))
        if not act.chips:
            return chips
        chosen = {chip.group for chip in chips if chip.group and act.chips.get(chip.tag)}
        return [
            chip._replace(on=act.chips.get(chip.tag, chip.on and chip.group not in chosen)) for chip in chips
        ]

    def tags_on(self, position: Position[Sheet, State], act: Act) -> set[str]:
        return {chip.tag for chip in self.chips(position, act) if chip.on}

    def only_declared(self, position: Position[Sheet, State], act: Act) -> bool:
        """True where `perform` will just note it for later (T3): nobody walks, and nothing is checked."""
        return False

    def still_open(self, position: Position[Sheet, State], actor: Creature[Sheet]) -> bool:
        """True where it can be done though the actor's turn is over (H14)."""
        return False

    def move_with(self, position: Position[Sheet, State], actor: Creature[Sheet], act: Act) -> int:
        """The squares that may be moved in the same turn."""
        return position.rules.allowance(position, actor).with_action

    def resolve(self, scene: Scene[Sheet, State], act: Act) -> None:
        """The dice and their consequences, once, wherever the creatures stand. The odds enumerate this."""
        raise NotImplementedError

    def prepared(self, position: Position[Sheet, State], act: Act) -> Callable[[Scene[Sheet, State]], None]:
        """`resolve`, for the odds to run many times. Override it to work out once what no die can change."""
        return lambda scene: self.resolve(scene, act)

    def prepared_for(
        self, position: Position[Sheet, State], act: Act, target: int
    ) -> Callable[[Scene[Sheet, State]], None]:
        """Return `prepared` for one of several targets. Override it where the others change its odds."""
        return self.prepared(
            position, replace(act, by=(target,) if act.on == act.by else act.by, on=(target,))
        )

    def caught(self, position: Position[Sheet, State], act: Act) -> tuple[int, ...]:
        """Return everyone whom the act would fall on, which may be more than it is aimed at."""
        return act.on

    def patients(self, position: Position[Sheet, State]) -> Group:
        """For the tactics, where it is aimed at an ally: nobody else could be any the better for it."""
        return position.census.everyone

    def blows_worth(self, actor: Creature[Sheet], act: Act) -> float:
        """For the tactics: about what a round of it does, as a multiple of one `resolve`."""
        return 1

    def perform(self, scene: Scene[Sheet, State], act: Act) -> None:
        """Do it in its turn. Override this to declare it for later, or to strike more than once."""
        self.resolve(scene, act)
        if self.takes_turn:
            for actor in act.by:
                scene.spend(scene[actor], acted=True)


def _names(position: Position, ids: Sequence[int]) -> str:
    return ", ".join(position[each].name for each in ids) if len(ids) <= 3 else f"{len(ids)} creatures"
