"""Tend the fallen, take rests (H8 to H10), and heal or waive scars (H7)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.actions import Act, Action, ActionOffer
from battleboard.core.clock import DAY, pass_time
from battleboard.core.creature import DYING, PARTY
from battleboard.core.creature_index import CreatureBits
from battleboard.core.sheet_fields import Gauge
from battleboard.rules.delver.harm import sync_score_conditions
from battleboard.rules.delver.sheet import ATTRIBUTE, Sheet
from battleboard.rules.delver.state import Combatant, RuleMapState, RuleScene, State
from battleboard.rules.effects import restore_uses

SHORT_REST, FULL_REST = 600, 7 * DAY


def tend(scene: RuleScene, ally: Combatant, hero: Combatant) -> None:
    """Tend a fallen hero, which stops the hour from running out (H9)."""
    scene.tell("{who} tends {hero}", who=ally, hero=hero)
    hero = scene.remove_condition(hero, "dying")
    if hero.has("rested"):
        _get_up(scene, hero)


def tend_all(scene: RuleScene, creatures: Sequence[Combatant]) -> None:
    """Have the first creature that can act tend everyone who is dying."""
    if ally := next((each for each in creatures if scene.rules.can_act(scene, scene[each])), None):
        for hero in creatures:
            if scene[hero].has("dying"):
                tend(scene, ally, scene[hero])


def _get_up(scene: RuleScene, hero: Combatant) -> None:
    """Stand a hero up once both tended and rested, in either order, unless STR is 0 (H8, H11)."""
    if not (hero.has("down") and hero.has("injured")):
        return
    if hero.has("dying"):
        scene.add_condition(hero, "rested")
    elif hero.sheet.strength.now:
        scene.tell("{who} can act again", who=scene.remove_condition(hero, "down", "rested"))


def short_rest(scene: RuleScene, creature: Combatant) -> None:
    """Restore all HP, unless the creature is deprived (H10)."""
    if creature.has("dead"):
        return
    if creature.has("deprived"):
        scene.tell("{who} is deprived, and regains no HP", who=creature)
    else:
        hp = creature.sheet.hp
        creature = scene.update_sheet(creature, hp=Gauge(max(hp.now, hp.full), hp.full))
    _get_up(scene, creature)


def full_rest(scene: RuleScene, before: Combatant) -> None:
    """Restore all scores and end Injured (H10). Scars heal, and some leave the hero tougher (H7)."""
    if before.has("dead") or before.has("dying"):
        return
    gauges = {key: before.sheet.gauge(key) for key in ATTRIBUTE}
    for scar in before.sheet.scars:
        if scar.toughens and scar.gain:
            gain = max(0, scene.roll(scar.gain, by=before, why=scar.name))
            text = "{who}'s scar heals ({scar}): {what} rises by {gain}"
            scene.tell(text, who=before, scar=scar.name, what=scar.toughens.upper(), gain=gain)
            gauges[scar.toughens] = Gauge(0, gauges[scar.toughens].full + gain)
    whole = {ATTRIBUTE[key]: Gauge(gauge.full, gauge.full) for key, gauge in gauges.items()}
    healed = tuple(replace(scar, gain=None) for scar in before.sheet.scars)
    scene.update_sheet(before, scars=healed, **whole)
    scene.remove_condition(before, "down", "injured", "rested", "deprived", "lame")
    scene.remove_condition(before, *(scar.condition.lower() for scar in before.sheet.scars if scar.gain))
    restore_uses(scene, before)
    sync_score_conditions(scene, before)


class Tend(Action[Sheet, State]):
    """An adjacent ally spends its action to tend a dying hero (H9)."""

    key = "tend"
    _offer = ActionOffer(
        key, "Tend", "ally", detail="Stop a fallen ally's hour from running out.", icon="bandage"
    )

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        creature_index = map_state.creature_index
        needy = (
            self.worth_helping(map_state)
            & creature_index.sides.get(creature.side, 0)
            & ~creature_index.group([creature.id])
        )
        return (self._offer,) if needy else ()

    def worth_helping(self, map_state: RuleMapState) -> CreatureBits:
        return map_state.creature_index.having(DYING)

    def resolve(self, scene: RuleScene, act: Act) -> None:
        for hero in [scene[each] for each in act.on]:
            if not hero.has("dying"):
                scene.caution(f"{hero.name} needs no tending")
            tend(scene, scene[act.by[0]], hero)


class Rest(Action[Sheet, State]):
    """The whole side rests together, so that the time passes only once (H10)."""

    key = "rest"
    takes_turn = False
    _offers = (
        ActionOffer(
            key,
            "Short Rest",
            "self",
            0,
            detail="Ten minutes: the side regains HP.",
            icon="coffee",
            menu="Rest",
        ),
        ActionOffer(
            key, "Full Rest", "self", 1, detail="A week: the side regains scores.", icon="bed", menu="Rest"
        ),
    )

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        return self._offers

    def resolve(self, scene: RuleScene, act: Act) -> None:
        turns.end_fight_with_caution(scene)
        sides = {scene[each].side for each in act.by}
        resting = [creature for creature in scene.creatures.values() if creature.side in sides]
        untended = ", ".join(creature.name for creature in resting if creature.has("dying"))
        able = any(scene.rules.can_act(scene, creature) for creature in resting)
        if untended and able and not scene.choose(f"Still untended: {untended}", ("Tend first", "Just rest")):
            tend_all(scene, resting)
        kind = self._offers[bool(act.using)].label
        if PARTY in sides:
            scene.tell("The party takes a {rest}", rest=kind)
        else:
            scene.note("The {sides} take a {rest}", sides=" and ".join(sorted(sides)), rest=kind)
        pass_time(scene, FULL_REST if act.using else SHORT_REST)
        for creature in resting:
            (full_rest if act.using else short_rest)(scene, scene[creature])


class WaiveScar(Action[Sheet, State]):
    """This action removes a hero's latest scar, as scars are otherwise automatic (H7)."""

    key = "waive-scar"
    takes_turn = False

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        if creature.sheet.scars:
            label = f"Waive the scar: {creature.sheet.scars[-1].name}"
            yield ActionOffer(self.key, label, "self", icon="eraser", menu="Scars")

    def resolve(self, scene: RuleScene, act: Act) -> None:
        for hero in [scene[each] for each in act.by if scene[each].sheet.scars]:
            *kept, scar = hero.sheet.scars
            scene.update_sheet(hero, scars=tuple(kept))
            scene.remove_condition(hero, scar.condition.lower())
            if scar.mortal and hero.sheet.strength.now:
                scene.remove_condition(hero, "down", "injured", "dying")
            scene.tell("{who}'s scar is waived: {name}", who=hero, name=scar.name)
