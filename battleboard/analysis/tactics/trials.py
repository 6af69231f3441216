"""Trying something on a copy of the scene, as far as the first die, to learn how the rules take it."""

from collections.abc import Callable

from battleboard.core.actions import Act
from battleboard.core.creature import Creature
from battleboard.core.scene import Scene
from battleboard.core.table import Caution, Question, Table, Unanswered
from battleboard.core.throws import Faces, Throw
from battleboard.space.movement import Route


class _NoDice(Table):
    def faces(self, throw: Throw) -> Faces:
        raise Unanswered(throw)

    def caution(self, caution: Caution) -> None:
        raise Unanswered(caution)


NO_DICE = _NoDice(0)


def copy_of(scene: Scene) -> Scene:
    copy = scene.fork()
    copy.logged, copy.refusing, copy.table = False, False, NO_DICE
    return copy


def attempt_on(copy: Scene, rule: Callable[[Scene], object]) -> Question | None:
    """The throw or the caution at which the rule stopped, if it did."""
    try:
        rule(copy)
    except Unanswered as stop:
        return stop.question
    return None


def is_lawful(scene: Scene, creature: Creature, route: Route | None, act: Act) -> bool:
    """The board would not object to the act at the end of that walk (C1)."""
    copy = copy_of(scene)
    if route:
        copy.spend(copy.update(creature, at=route.squares[-1]), moved=route.cost)
    return not isinstance(attempt_on(copy, act.run), Caution)


def goes_free(scene: Scene, creature: Creature, route: Route) -> bool:
    """The walk would draw no blow, and leave it its action."""
    copy = copy_of(scene)
    stopped = attempt_on(copy, lambda there: there.rules.before_move(there, creature, route))
    return stopped is None and not copy.spent(creature).acted
