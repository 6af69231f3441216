"""Between fights: a short rest (X1), healing, and a fresh torch (X4)."""

from battleboard.core.actions import Offer
from battleboard.core.command import Command
from battleboard.core.commands.lights import Kindle
from battleboard.core.creature import FALLEN, HELPLESS, PARTY, Creature
from battleboard.core.dice import die
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.errors import BadInput
from battleboard.solo.hours import TURN, light_a_torch, spend
from battleboard.solo.party import able, during, leader, run_of, update_run

DRESSING = die(4)
_PASSING = (HELPLESS - FALLEN) | {"stunned"}


def wounded(position: Position) -> list[Creature]:
    """The worst first."""
    shares = ((hero, position.rules.health(hero)) for hero in position.side(PARTY) if not hero.has("dead"))
    hurt = [(gauge.now / max(1, gauge.full), hero.id) for hero, gauge in shares if gauge.now < gauge.full]
    return [position[who] for _, who in sorted(hurt)]


def rest_would_help(position: Position) -> bool:
    stricken = (hero for hero in position.side(PARTY) if not position.rules.can_act(position, hero))
    waiting = any(each.rounds for hero in stricken for each in hero.conditions if each.name in _PASSING)
    mends = position.rules.short_rest_heals or run_of(position).undressed
    return waiting or (mends and any(not hero.has("deprived") for hero in wounded(position)))


def take_rest(scene: Scene) -> None:
    """X1: where the rule set's short rest heals nothing, new wounds can be dressed once."""
    scene.rules.short_rest(scene, scene.side(PARTY))
    if run_of(scene).undressed and not scene.rules.short_rest_heals and able(scene):
        for hero in wounded(scene):
            scene.rules.heal(scene, hero, scene.roll(DRESSING, by=hero, why="dressing wounds"))
    update_run(scene, undressed=False)
    spend(scene, TURN)


class ShortRest(Command, frozen=True):
    def label(self, position: Position) -> str:
        return "Rest"

    def run(self, scene: Scene) -> None:
        during(scene, "exploring")
        scene.tell("The party rests for ten minutes")
        take_rest(scene)


def best_remedy(position: Position) -> tuple[Creature, Offer, Creature] | None:
    """Who would heal whom, and with what. Spells come back in camp, so they go before potions."""
    for patient in wounded(position):
        remedies = [
            (effect.kind == "potion", effect.healing.high, hero.id, offer)
            for hero in able(position)
            for offer in position.rules.action("effect").offers(position, hero)
            if (effect := hero.sheet.effects[offer.using]).healing
            if offer.aim == "ally" or (offer.aim == "self" and hero.id == patient.id)
        ]
        if remedies:
            *_, healer, offer = min(remedies)
            return position[healer], offer, patient
    return None


class HealWorst(Command, frozen=True):
    def label(self, position: Position) -> str:
        return "Heal"

    def run(self, scene: Scene) -> None:
        during(scene, "exploring", "camp")
        if (remedy := best_remedy(scene)) is None:
            raise BadInput("nobody is both hurt and able to be healed")
        healer, offer, patient = remedy
        scene.rules.action(offer.action).resolve(scene, offer.act([healer.id], [patient.id]))


class Relight(Command, frozen=True):
    """A doused flame, or else a new torch. In a fight it is the action of whoever's turn it is."""

    def label(self, position: Position) -> str:
        return "Light a torch"

    def run(self, scene: Scene) -> None:
        run = during(scene, "exploring", "meeting", "fighting")
        doused = next((hero for hero in able(scene) if hero.light and not hero.light.lit), None)
        if doused:
            Kindle(doused.id).run(scene)
        elif not run.torches:
            raise BadInput("there are no torches left")
        elif scene.fight is None:
            leader(scene)  # Somebody must be able to.
            light_a_torch(scene)
        else:
            hero = next((each for each in scene.acting() if each.side == PARTY), None)
            if hero is None or (scene.slot and scene.slot.pause):
                raise BadInput("a torch can be lit on a hero's turn")
            light_a_torch(scene, hero)
            scene.spend(hero, acted=True)
