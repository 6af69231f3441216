"""The rule set as the engine sees it. Each rule is in the module named for it."""

from collections.abc import Sequence
from typing import Any

from battleboard.core.actions import Offer
from battleboard.core.battle import Slot
from battleboard.core.clock import DAY
from battleboard.core.creature import COMMON_CONDITIONS, FALLEN, Condition, Flame
from battleboard.core.fields import Gauge
from battleboard.core.ruleset import Allowance, RuleSet, StatBlock
from battleboard.errors import located, unknown
from battleboard.rules.effects import restore_uses
from battleboard.rules.surprise import end_surprise
from battleboard.rules.thac0 import career, harm, pace, rounds, surprise
from battleboard.rules.thac0.attacks import Attack, parting_blows
from battleboard.rules.thac0.form import FIELDS, SCALE, ready_effects
from battleboard.rules.thac0.hit_dice import read_hit_dice
from battleboard.rules.thac0.initiative import TRACK
from battleboard.rules.thac0.intents import Declare, weapon_intent
from battleboard.rules.thac0.magic import CAST
from battleboard.rules.thac0.morale import Morale, raise_morale
from battleboard.rules.thac0.options import OPTIONS, HouseRules
from battleboard.rules.thac0.recovery import Bind, Rest, Resurrect, sleep
from battleboard.rules.thac0.saves import Save, saving_throw
from battleboard.rules.thac0.sheet import Sheet, ac_of, is_stealthy, level_of, saves_of, thac0_of
from battleboard.rules.thac0.state import Board, Fighter, Stage, State, intent_of, slot_kind
from battleboard.space.areas import Area
from battleboard.space.movement import Route

_ROUNDS_IN_A_TURN = 10


class Thac0(RuleSet[Sheet, State]):
    key = "thac0"
    title = "THAC0"
    blurb = "Descending Armour Class, ten segments to the round, and spells that a blow can spoil."
    scale = SCALE
    round_seconds = 60
    sheet_type = Sheet
    state_type = State
    fields = FIELDS
    actions = (Attack(), CAST, Bind(), Resurrect(), Declare(), Save(), Morale(), Rest())
    flames = (
        Flame("torch", 15, 1800),
        Flame("lantern", 30, 4 * 3600),
        Flame("candle", 5, 3600),
        Flame("campfire", 35),
    )
    options_type = HouseRules
    options = OPTIONS
    conditions = (*COMMON_CONDITIONS, "unconscious", "dying", "hasted", "slowed", "higher ground", "charging")
    openings = surprise.OPENINGS
    track = TRACK

    def offers(self, position: Board, creature: Fighter) -> list[Offer]:
        """A spell that is ready to go off comes before the weapon in hand."""
        offers, intent = super().offers(position, creature), intent_of(position, creature)
        if intent and intent.spell is not None and slot_kind(position, creature):
            offers.sort(key=lambda offer: (offer.action, offer.using) != (CAST.key, intent.spell))
        return offers

    # The sheet

    def complete(self, values: dict[str, Any]) -> dict[str, Any]:
        known = [*ready_effects(), *(effect.name.lower() for effect in values.get("effects", ()))]
        for attack in values.get("attacks", ()):
            if attack.effect and attack.effect.lower() not in known:
                with located(f"attacks: {attack.name}"):
                    raise unknown("effect", attack.effect, known)
        if "hp" not in values and "hd" in values:
            points = read_hit_dice(values["hd"]).points
            return values | {"hp": points if points.groups else Gauge(points.bonus, points.bonus)}
        return values

    def from_tables(self, sheet: Sheet) -> dict[str, Any]:
        filled = {"ac": ac_of(sheet), "thac0": thac0_of(sheet), "saves": saves_of(sheet)}
        return filled | {"stealthy": is_stealthy(sheet)}

    def health(self, creature: Fighter) -> Gauge:
        return creature.sheet.hp

    def headline(self, creature: Fighter) -> str:
        sheet = creature.sheet
        rank = f"{sheet.calling} {level_of(sheet)}" if sheet.calling else sheet.hd and f"HD {sheet.hd}"
        return f"AC {ac_of(sheet)}  THAC0 {thac0_of(sheet)}  {rank}".rstrip()

    def status(self, position: Board, creature: Fighter) -> str:
        if position.fight is None or not self.can_act(position, creature):
            return ""
        intent = intent_of(position, creature) or weapon_intent(creature)
        if intent.due is not None:
            return f"{intent.words}, still under way"
        aimed = intent.act.on if intent.act and intent.act.area is None else ()
        names = [position[each].name for each in aimed if each in position.creatures and each != creature.id]
        return f"{intent.words} → {', '.join(names)}" if names else intent.words

    def declared(self, position: Board) -> list[tuple[int, int]]:
        intents = position.fight.state.intents.values() if position.fight else ()
        acts = [intent.act for intent in intents if intent.act and intent.act.area is None]
        pairs = [(act.by[0], target) for act in acts for target in act.on if target != act.by[0]]
        return [pair for pair in pairs if all(_standing(position, each) for each in pair)]

    def declared_areas(self, position: Board) -> list[Area]:
        intents = position.fight.state.intents.values() if position.fight else ()
        acts = [intent.act for intent in intents if intent.act and not intent.lost]
        return [act.area for act in acts if act.area and _standing(position, act.by[0])]

    def read_stat_blocks(self, text: str) -> list[StatBlock]:
        from battleboard.rules.thac0.stat_blocks import read_stat_blocks  # Slow, and seldom wanted.

        return read_stat_blocks(self, text)

    # Harm

    def hurt(self, scene: Stage, creature: Fighter, amount: int) -> None:
        harm.hurt(scene, creature, amount)

    def heal(self, scene: Stage, creature: Fighter, amount: int) -> None:
        harm.heal(scene, creature, amount)

    def edited(self, scene: Stage, before: Fighter) -> None:
        harm.match_points(scene, before)

    # Movement

    def allowance(self, position: Board, creature: Fighter) -> Allowance:
        return pace.allowance(position, creature)

    def before_move(self, scene: Stage, creature: Fighter, route: Route) -> None:
        parting_blows(scene, creature, route)

    # Turns

    def fight_begins(self, scene: Stage, opening: str) -> None:
        scene.update_state(absent=tuple(c.id for c in scene.members() if c.has_any(FALLEN)))
        if opening:
            surprise.open_fight(scene, opening)

    def plan_round(self, scene: Stage) -> Sequence[Slot]:
        return rounds.plan_round(scene)

    def slot_begins(self, scene: Stage, slot: Slot) -> None:
        rounds.slot_begins(scene, slot)

    def slot_ends(self, scene: Stage, slot: Slot) -> None:
        rounds.slot_ends(scene, slot)

    def round_ends(self, scene: Stage) -> None:
        rounds.round_ends(scene)

    def fight_ends(self, scene: Stage) -> None:
        end_surprise(scene)

    def joins(self, scene: Stage, creature: Fighter) -> None:
        rounds.joins(scene, creature)

    def settle(self, scene: Stage) -> None:
        raise_morale(scene)

    # Time

    def time_passes(self, scene: Stage, seconds: int) -> None:
        passed = seconds // self.round_seconds
        for creature in list(scene.creatures.values()):
            if passed and creature.has("dying") and not creature.has("dead"):
                harm.bleed(scene, creature, passed)
            if seconds >= DAY:
                restore_uses(scene, creature)

    def condition_ends(self, scene: Stage, creature: Fighter, ended: Condition) -> None:
        if ended.name != "charging":
            super().condition_ends(scene, creature, ended)

    def clock_text(self, position: Board) -> str:
        """T1: ten rounds are a turn. A fight counts its own rounds, which are shown beside this."""
        days, seconds = divmod(position.battle.clock, DAY)
        turn, minute = divmod(seconds // self.round_seconds, _ROUNDS_IN_A_TURN)
        text = f"Day {days + 1}, turn {turn + 1}"
        if position.fight is None:
            return f"{text}, round {minute + 1}"
        segment = slot.segment if (slot := position.slot) else ""
        return text + ("" if not segment else f", segment {segment}" if segment.isdecimal() else ", late")

    # A solo run

    def advance(self, scene: Stage, creature: Fighter) -> None:
        career.advance(scene, creature)

    def camp(self, scene: Stage, creatures: Sequence[Fighter]) -> None:
        """T18: as a day in bed; or as many as it takes for the fallen to stand."""
        for creature in creatures:
            sleep(scene, [creature], max(3, 1 - scene[creature].sheet.hp.now))

    def short_rest(self, scene: Stage, creatures: Sequence[Fighter]) -> None:
        for creature in creatures:
            if scene[creature].has("dying"):
                harm.bind(scene, creature)

    def resists_trap(self, scene: Stage, creature: Fighter) -> bool:
        return saving_throw(scene, creature, "death")

    def surprise_opening(self, position: Board) -> str:
        return surprise.OPENING.key

    def is_thief(self, creature: Fighter) -> bool:
        return creature.sheet.calling == "rogue"

    def threat(self, creature: Fighter) -> float:
        return career.threat(creature)


def _standing(position: Board, who: int) -> bool:
    return who in position.creatures and not position[who].has_any(FALLEN)
