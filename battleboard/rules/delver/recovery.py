"""Tending and rests (H8 to H10), and scars that heal or are waived (H7)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.actions import Act, Action, Offer
from battleboard.core.census import Group
from battleboard.core.clock import DAY, pass_time
from battleboard.core.creature import DYING, PARTY
from battleboard.core.fields import Gauge
from battleboard.rules.delver.harm import follow_scores
from battleboard.rules.delver.sheet import ATTRIBUTE, Sheet
from battleboard.rules.delver.state import Board, Fighter, Stage, State
from battleboard.rules.effects import restore_uses

SHORT_REST, FULL_REST = 600, 7 * DAY


def tend(scene: Stage, ally: Fighter, hero: Fighter) -> None:
    """H9: tending stops the timer."""
    scene.tell("{who} tends {hero}", who=ally, hero=hero)
    hero = scene.remove_condition(hero, "dying")
    if hero.has("rested"):
        _get_up(scene, hero)


def tend_all(scene: Stage, creatures: Sequence[Fighter]) -> None:
    """Given time, whoever can act tends everyone who needs it."""
    if ally := next((each for each in creatures if scene.rules.can_act(scene, scene[each])), None):
        for hero in creatures:
            if scene[hero].has("dying"):
                tend(scene, ally, scene[hero])


def _get_up(scene: Stage, hero: Fighter) -> None:
    """H8: both tended and rested, in either order. At STR 0 that is not enough (H11)."""
    if not (hero.has("down") and hero.has("injured")):
        return
    if hero.has("dying"):
        scene.add_condition(hero, "rested")
    elif hero.sheet.strength.now:
        scene.tell("{who} can act again", who=scene.remove_condition(hero, "down", "rested"))


def short_rest(scene: Stage, creature: Fighter) -> None:
    """H10: all HP comes back, unless the creature is deprived."""
    if creature.has("dead"):
        return
    if creature.has("deprived"):
        scene.tell("{who} is deprived, and regains no HP", who=creature)
    else:
        hp = creature.sheet.hp
        creature = scene.update_sheet(creature, hp=Gauge(max(hp.now, hp.full), hp.full))
    _get_up(scene, creature)


def full_rest(scene: Stage, before: Fighter) -> None:
    """H10: scores come back, and Injured ends. Scars heal, and some leave the hero tougher (H7)."""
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
    follow_scores(scene, before)


class Tend(Action[Sheet, State]):
    """H9: an adjacent ally's action."""

    key = "tend"
    _offer = Offer(key, "Tend", "ally", detail="Stop a fallen ally's hour from running out.", icon="bandage")

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        census = position.census
        needy = self.patients(position) & census.sides.get(creature.side, 0) & ~census.group([creature.id])
        return (self._offer,) if needy else ()

    def patients(self, position: Board) -> Group:
        return position.census.having(DYING)

    def resolve(self, scene: Stage, act: Act) -> None:
        for hero in [scene[each] for each in act.on]:
            if not hero.has("dying"):
                scene.caution(f"{hero.name} needs no tending")
            tend(scene, scene[act.by[0]], hero)


class Rest(Action[Sheet, State]):
    """H10: the whole side rests together, so that the time passes only once."""

    key = "rest"
    takes_turn = False
    _offers = (
        Offer(
            key,
            "Short Rest",
            "self",
            0,
            detail="Ten minutes: the side regains HP.",
            icon="coffee",
            menu="Rest",
        ),
        Offer(
            key, "Full Rest", "self", 1, detail="A week: the side regains scores.", icon="bed", menu="Rest"
        ),
    )

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return self._offers

    def resolve(self, scene: Stage, act: Act) -> None:
        turns.break_off(scene)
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
    """H7: a scar comes always, unless it is waived."""

    key = "waive-scar"
    takes_turn = False

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        if creature.sheet.scars:
            label = f"Waive the scar: {creature.sheet.scars[-1].name}"
            yield Offer(self.key, label, "self", icon="eraser", menu="Scars")

    def resolve(self, scene: Stage, act: Act) -> None:
        for hero in [scene[each] for each in act.by if scene[each].sheet.scars]:
            *kept, scar = hero.sheet.scars
            scene.update_sheet(hero, scars=tuple(kept))
            scene.remove_condition(hero, scar.condition.lower())
            if scar.mortal and hero.sheet.strength.now:
                scene.remove_condition(hero, "down", "injured", "dying")
            scene.tell("{who}'s scar is waived: {name}", who=hero, name=scar.name)
