from functools import partial

from msgspec import Struct

from battleboard.core.actions import Action, ActionOffer
from battleboard.core.battle import TurnSlot
from battleboard.core.creature import CarriedLight
from battleboard.core.dice import die
from battleboard.core.lengths import MapScale
from battleboard.core.ruleset import MoveAllowance, RuleSet
from battleboard.core.sheet_fields import Gauge, GaugeField
from battleboard.rules.effects import Effect, UseEffect, effects_field
from battleboard.rules.presets import presets


class Sheet(Struct, frozen=True):
    hp: Gauge = Gauge(2, 2)
    effects: tuple[Effect, ...] = ()


class State(Struct, frozen=True):
    """This game remembers nothing during a fight."""


def wins_toss(scene, creature, why, mods=()):
    return bool(scene.check(die(6), at_least=4, by=creature, why=why, mods=mods))


class Attack(Action):
    key = "attack"
    outcomes = ("hit", "down")
    deals_damage = True

    def offers(self, map_state, creature):
        return [ActionOffer(self.key, "Strike")]

    def resolve(self, scene, act):
        for by in act.by:
            attacker, target = scene[by], scene[act.on[0]]
            if wins_toss(scene, attacker, "to hit", act.gm_mods):
                scene.happened.add("hit")
                scene.tell("{who} wins the toss against {target}", "hit", who=attacker, target=target)
                scene.rules.hurt(scene, target, 1)
            else:
                scene.tell("{who} misses", "miss", who=attacker)


class Drink(UseEffect):
    def level(self, user):
        return 1

    def cost_and_save_text(self, effect):
        return ()

    def resists(self, scene, user, target, effect, act):
        return wins_toss(scene, target, "resist")


class CoinToss(RuleSet):
    key = "coin-toss"
    title = "Coin Toss"
    blurb = "Every blow is an even chance."
    scale = MapScale("ft", 5)
    round_seconds = 10
    sheet_type = Sheet
    state_type = State
    fields = (
        GaugeField("hp", "Hit points"),
        effects_field(partial(presets, "effects", key, "effect"), Effect, ()),
    )
    actions = (Attack(), Drink())
    flames = (CarriedLight("torch", 30, 3600), CarriedLight("lantern", 30, 4 * 3600))

    def health(self, creature):
        return creature.sheet.hp

    def headline(self, creature):
        return f"{creature.sheet.hp.now} hp"

    def read_stat_blocks(self, text):
        return []

    def hurt(self, scene, creature, amount):
        scene.dealt += amount
        self._add_hit_points(scene, creature, -amount)
        if scene[creature].has("down"):
            scene.happened.add("down")

    def heal(self, scene, creature, amount):
        self._add_hit_points(scene, creature, amount)

    def _add_hit_points(self, scene, creature, amount):
        hp = scene[creature].sheet.hp
        scene.update_sheet(creature, hp=Gauge(max(0, min(hp.full, hp.now + amount)), hp.full))
        self.edited(scene, creature)

    def edited(self, scene, before):
        change = scene.remove_condition if scene[before].sheet.hp.now else scene.add_condition
        change(scene[before], "down")

    def allowance(self, map_state, creature):
        return MoveAllowance(6, 12)

    def plan_round(self, scene):
        return [TurnSlot((creature.id,)) for creature in scene.members()]

    def advance(self, scene, creature):
        hp = creature.sheet.hp
        scene.update_sheet(creature, hp=Gauge(hp.now + 1, hp.full + 1))

    def camp(self, scene, creatures):
        for creature in creatures:
            self.heal(scene, creature, creature.sheet.hp.full)

    def resists_trap(self, scene, creature):
        return wins_toss(scene, creature, "avoid the trap")

    def surprise_opening(self, map_state):
        return ""

    def is_thief(self, creature):
        return False

    def threat(self, creature):
        return creature.sheet.hp.full / 4
