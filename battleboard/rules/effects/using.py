"""Using an effect: whom it takes, and what it does to them. Each rule set says how it is resisted."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from battleboard.core.actions import Act, Action, Offer
from battleboard.core.battle import State
from battleboard.core.commands.lights import DropLight
from battleboard.core.creature import Condition, Creature, Flame, Sheet
from battleboard.core.dice import Dice
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.errors import BadInput
from battleboard.rules.effects.effect import Effect
from battleboard.rules.effects.offering import offer_of
from battleboard.rules.effects.uses import spend_use
from battleboard.space.areas import Area, squares_in
from battleboard.space.grid import Point
from battleboard.space.terrain import Gloom, Light

_Result = TypeVar("_Result")

_MAGIC_LIGHT = "#dfe8ff"
_VERBS = {"spell": "casts", "breath": "looses"}


class UseEffect(Action[Sheet, State]):
    """For a sheet with `effects`. In the hooks, `effect` is the rule set's own kind of Effect."""

    key = "effect"
    outcomes: tuple[str, ...] = ("affected", "resisted", "down")
    deals_damage = True

    # What a rule set says for itself

    def level(self, user: Creature[Sheet]) -> int:
        """What dice and durations grow with."""
        raise NotImplementedError

    def terms(self, effect: Any) -> tuple[str, ...]:
        """A few words each on its cost and on how it is resisted, for its button."""
        raise NotImplementedError

    def affordable(self, user: Creature[Sheet], effect: Any) -> bool:
        return bool(effect.left != 0)

    def pay(self, scene: Scene[Sheet, State], user: Creature[Sheet], using: int) -> None:
        spend_use(scene, user, using)

    def picks(
        self, scene: Scene[Sheet, State], user: Creature[Sheet], effect: Any, caught: list[Creature[Sheet]]
    ) -> list[Creature[Sheet]]:
        """Those of the caught on whom it can work."""
        return caught

    def resists(
        self,
        scene: Scene[Sheet, State],
        user: Creature[Sheet],
        target: Creature[Sheet],
        effect: Any,
        act: Act,
    ) -> bool:
        """Roll whatever stands between a harmful effect and one target."""
        raise NotImplementedError

    def is_shared(self, effect: Any) -> bool:
        """Return whether its targets share one budget, so that the odds of each depend on the others."""
        return False

    def succumbs(self, scene: Scene[Sheet, State], target: Creature[Sheet], effect: Any) -> None:
        """A harmful effect has taken full hold."""

    def mend(self, scene: Scene[Sheet, State], target: Creature[Sheet], amount: int) -> None:
        scene.rules.heal(scene, target, amount)

    def afflict(self, scene: Scene[Sheet, State], target: Creature[Sheet], condition: Condition) -> None:
        scene.tell_condition("{who} is {what}", target, condition.name)
        scene.add_condition(target, condition)

    # The same everywhere

    def offers(self, position: Position[Sheet, State], creature: Creature[Sheet]) -> Iterable[Offer]:
        return [
            offer_of(self.key, effect, using, self.level(creature), position.scale, self.terms(effect))
            for using, effect in enumerate(_effects(creature))
            if self.affordable(creature, effect)
        ]

    def users(self, position: Position[Sheet, State], act: Act) -> list[Creature[Sheet]]:
        """Those of a group who have the same effect there as the first who has any."""
        having = [position[each] for each in act.by if act.using < len(_effects(position[each]))]
        if not having:
            raise BadInput(f"{position[act.by[0]].name} has no such effect")
        name = _effects(having[0])[act.using].name
        return [user for user in having if _effects(user)[act.using].name == name]

    def prepared_for(
        self, position: Position[Sheet, State], act: Act, target: int
    ) -> Callable[[Scene[Sheet, State]], None]:
        if act.on == act.by or not self.is_shared(_effects(self.users(position, act)[0])[act.using]):
            return super().prepared_for(position, act, target)

        def resolve(scene: Scene[Sheet, State]) -> None:
            scene.odds_target = target
            self.resolve(scene, act)

        return resolve

    def resolve(self, scene: Scene[Sheet, State], act: Act) -> None:
        for user in self.users(scene, act):
            effect = _effects(user)[act.using]
            if not self.affordable(user, effect):
                scene.caution(f"{user.name} cannot use {effect.name} again yet")
            self.pay(scene, user, act.using)
            scene.tell(
                "{who} {uses} {what}", who=user, uses=_VERBS.get(effect.kind, "uses"), what=effect.name
            )
            if effect.harmful and scene.logged and scene.battle.solo and not scene.party_sees(user):
                # Otherwise a hero would save, or be hurt, for no reason that the player could read.
                for target in act.on:
                    text = "{who} lets fly at {target}"
                    scene.tell(text, unseen=text, who=user, target=scene[target])
            self.apply(scene, scene[user], effect, act)

    def apply(self, scene: Scene[Sheet, State], user: Creature[Sheet], effect: Effect, act: Act) -> None:
        """Work it on the act's targets, at no cost. Each kind of dice is rolled once for them all (T16)."""
        targets = self.picks(scene, user, effect, _caught(scene, user, effect, act))
        damage = _once(lambda: self._amount(scene, user, effect, effect.damage, "damage"))
        healing = _once(lambda: self._amount(scene, user, effect, effect.healing, "healing"))
        rounds = _once(lambda: self._rounds(scene, user, effect))
        if effect.lights_a_place:
            place = act.area.origin if act.area else scene[act.on[0] if act.on else user.id].centre
            _light_place(scene, effect, place, rounds())
        elif not targets:
            scene.note("{what} affects nobody", "miss", what=effect.name)
        if effect.damage and len(targets) > 1:
            scene.note("{what} does {amount}", what=effect.name, amount=damage())
        for target in targets:
            if scene.odds_target in (0, target.id):
                self._affect(scene, user, target, effect, act, (damage, healing, rounds))
            elif user.id != act.by[-1]:
                # Its fate changes what the next user's budget is spent on, but is not part of these odds.
                happened, dealt = set(scene.happened), scene.dealt
                self._affect(scene, user, target, effect, act, (damage, healing, rounds))
                scene.happened, scene.dealt = happened, dealt

    def _affect(
        self,
        scene: Scene[Sheet, State],
        user: Creature[Sheet],
        target: Creature[Sheet],
        effect: Effect,
        act: Act,
        rolls: tuple[Callable[[], int], Callable[[], int], Callable[[], int | None]],
    ) -> None:
        damage, healing, rounds = rolls
        resisted = effect.harmful and self.resists(scene, user, scene[target], effect, act)
        scene.happened.add("resisted" if resisted else "affected")
        if resisted and not effect.halved_by_save:
            scene.tell("{who} resists", "miss", who=target)
        elif effect.damage:
            _wound(scene, scene[target], damage() // 2 if resisted else damage(), resisted)
        if not resisted and not scene[target].has("dead"):
            if effect.healing:
                self.mend(scene, scene[target], healing())
            self._change(scene, scene[target], effect, rounds)
            if effect.harmful:
                self.succumbs(scene, scene[target], effect)

    def _amount(
        self, scene: Scene[Sheet, State], user: Creature[Sheet], effect: Effect, dice: Dice | None, why: str
    ) -> int:
        return max(0, scene.roll(effect.at_level(dice or Dice(), self.level(user)), by=user, why=why))

    def _rounds(self, scene: Scene[Sheet, State], user: Creature[Sheet], effect: Effect) -> int | None:
        grown = effect.rounds_per_level * self.level(user)
        if effect.rounds is None:
            return grown or None
        dice = effect.rounds.plus(grown)
        return max(1, scene.roll(dice, by=user, why="rounds") if dice.groups else dice.bonus)

    def _change(
        self,
        scene: Scene[Sheet, State],
        target: Creature[Sheet],
        effect: Effect,
        rounds: Callable[[], int | None],
    ) -> None:
        for cured in filter(target.has, effect.cures):
            scene.remove_condition(target, cured)
            scene.tell_condition("{who} is no longer {what}", target, cured)
        if effect.light and not effect.lights_a_place:
            _light_bearer(scene, target, effect, rounds())
        if effect.condition or any(effect.bonuses):
            name = effect.condition or f"under {effect.name.lower()}"
            self.afflict(scene, scene[target], Condition(name, rounds(), *effect.bonuses))


def _once(roll: Callable[[], _Result]) -> Callable[[], _Result]:
    """A roll that is made when it is first wanted, if ever. `functools.cache` is slow to set up."""
    made: list[_Result] = []

    def result() -> _Result:
        if not made:
            made.append(roll())
        return made[0]

    return result


def _effects(creature: Creature) -> Sequence[Effect]:
    effects: Sequence[Effect] = creature.sheet.effects
    return effects


def _caught(scene: Scene, user: Creature, effect: Effect, act: Act) -> list[Creature]:
    if effect.lights_a_place and not effect.harmful:
        return []
    if effect.size and not effect.harmful:
        squares = squares_in(scene.terrain, Area("circle", user.centre, scene.scale.squares(effect.size)))
        near = [ally for ally in scene.side(user.side) if not squares.isdisjoint(ally.squares)]
        return [ally for ally in near if not ally.has("dead")]
    if effect.aim == "self" or not (act.on or effect.harmful):
        return [user]
    if not effect.size and len(act.on) > effect.targets:
        scene.caution(f"That is {len(act.on)} targets, and {effect.name} takes {effect.targets}")
    return [scene[each] for each in act.on]


def _wound(scene: Scene, target: Creature, amount: int, resisted: bool) -> None:
    scene.dealt += amount
    text = "{who} resists, and takes {amount}" if resisted else "{who} takes {amount}"
    scene.tell(text, "hit", who=target, amount=amount)
    scene.rules.hurt(scene, target, amount)


def _light_place(scene: Scene, effect: Effect, place: Point, rounds: int | None) -> None:
    until = None if rounds is None else scene.battle.clock + rounds * scene.rules.round_seconds
    if effect.darkness:
        gloom = Gloom(place, scene.scale.squares(effect.darkness), until)
        scene.update_terrain(glooms=(*scene.terrain.glooms, gloom))
    else:
        light = Light(place, scene.scale.squares(effect.light), _MAGIC_LIGHT, until=until)
        scene.update_terrain(lights=(*scene.terrain.lights, light))


def _light_bearer(scene: Scene, bearer: Creature, effect: Effect, rounds: int | None) -> None:
    if bearer.light and bearer.light.lit:
        DropLight(bearer.id).run(scene)
    seconds = None if rounds is None else rounds * scene.rules.round_seconds
    scene.update(bearer, light=Flame("magic light", effect.light, seconds, colour=_MAGIC_LIGHT))
    scene.tell("{who} sheds light", who=bearer)
