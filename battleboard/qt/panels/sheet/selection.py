"""The selected creatures as something that a form can edit."""

from collections.abc import Sequence
from typing import Any

from battleboard.core.commands.creatures import EditCreature, EditEach
from battleboard.core.creature import Creature
from battleboard.core.fields import Field, defaults_of
from battleboard.core.position import Position
from battleboard.core.ruleset import RuleSet
from battleboard.qt.controller import RulesController
from battleboard.qt.fields.editor import Change, Subject


def selected(controller: RulesController) -> list[Creature]:
    """Or else whoever's turn it is. In a solo run, only heroes."""
    return [each for each in controller.aim.actors() if controller.commands(each)]


def title_of(creatures: Sequence[Creature]) -> str:
    if len(creatures) == 1:
        return creatures[0].name
    alike = len({creature.kind for creature in creatures}) == 1
    return f"{creatures[0].kind} ×{len(creatures)}" if alike else f"{len(creatures)} creatures"


def value_of(rules: RuleSet, creature: Creature, field: Field) -> Any:
    on_sheet = any(field is each for each in rules.fields)
    return getattr(creature.sheet if on_sheet else creature, field.name)


def stand_ins(rules: RuleSet, creatures: Sequence[Creature]) -> dict[str, Any]:
    """C2: what the tables give for each blank, where that is the same for all of them."""
    first, *others = (rules.from_tables(creature.sheet) for creature in creatures)
    return {key: value for key, value in first.items() if all(other.get(key) == value for other in others)}


def subject_of(controller: RulesController, position: Position, creatures: Sequence[Creature]) -> Subject:
    game, ids, rules = controller.game, tuple(creature.id for creature in creatures), position.rules

    def change(field: Field, change: Change) -> str:
        now = controller.position
        if controller.game is not game or now is None or not set(ids) <= set(now.creatures):
            return f"{title_of(creatures)} is no longer on the open map"
        # They may need different things written: the same wounds on different maximums, say.
        edits: dict[str, tuple[Any, list[int]]] = {}
        for each in ids:
            raw = change(value_of(rules, now[each], field))
            edits.setdefault(repr(raw), (raw, []))[1].append(each)
        command = EditEach(tuple(EditCreature(tuple(who), field.key, raw) for raw, who in edits.values()))
        return "" if controller.submit(command) else controller.refusal

    defaults = defaults_of(Creature) | defaults_of(rules.sheet_type)
    return Subject((id(game), ids), title_of(creatures), position.scale, defaults, change)
