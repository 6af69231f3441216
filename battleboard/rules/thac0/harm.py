"""Apply damage, death's door and healing (T5, T17, T18)."""

from msgspec.structs import replace

from battleboard.core import events
from battleboard.core.creature import BEATEN, PARTY
from battleboard.core.sheet_fields import Gauge
from battleboard.rules.effects import spend_use
from battleboard.rules.thac0.options import is_basic
from battleboard.rules.thac0.state import Combatant, RuleScene, intent_of, set_intent

DEATH = -10


def hurt(scene: RuleScene, creature: Combatant, amount: int) -> None:
    if amount <= 0:
        return
    scene.emit(events.Hurt, creature.id, amount)
    creature = _set_hit_points(scene, creature, scene[creature].sheet.hp.now - amount)
    spoil_spell(scene, creature)
    if creature.sheet.hp.now <= 0:
        scene.happened.add("down")
        _fall(scene, creature)
    elif creature.has("asleep"):
        scene.tell("{who} wakes", who=scene.remove_condition(creature, "asleep"))


def spoil_spell(scene: RuleScene, creature: Combatant) -> None:
    """Spoil any spell that the creature is still casting, after a hit or a failed save (T5)."""
    if scene.fight is None or not creature.sheet.effects:
        return
    slot = scene.slot
    if slot and slot.together and creature.id in slot.actors:
        return  # T3: the blow and the spell come at the same moment.
    scene.update_state(struck=(*scene.fight.state.struck, creature.id))
    intent = intent_of(scene, creature)
    if intent and intent.spell is not None and intent.spell < len(creature.sheet.effects):
        spend_use(scene, creature, intent.spell)
        set_intent(scene, creature, replace(intent, words="spell lost", act=None, spell=None, lost=True))
        name = creature.sheet.effects[intent.spell].name
        scene.tell("{who} loses {spell}", "miss", players="{who}'s spell is lost", who=creature, spell=name)
        scene.emit(events.SpellLost, creature.id, name)


def _fall(scene: RuleScene, creature: Combatant) -> None:
    if creature.has("dead"):
        return
    at_the_door = _can_be_dying(scene, creature)
    if at_the_door and scene.options.death == "ask" and not creature.has("down"):
        at_the_door = not scene.choose(f"{creature.name} falls", ("Dying", "Dead"))
    if not at_the_door:
        kill(scene, creature)
    elif not creature.has("dying"):
        scene.tell("{who} is down, and dying", "fall", who=creature)
        scene.add_condition(scene.add_condition(creature, "down"), "dying")


def _can_be_dying(scene: RuleScene, creature: Combatant) -> bool:
    """Return whether the creature can lie at death's door. Monsters die at 0 hit points (T18)."""
    dies_at_0 = scene.options.death == "dead" or is_basic(scene.rules)
    return creature.side == PARTY and not dies_at_0 and creature.sheet.hp.now > DEATH


def kill(scene: RuleScene, creature: Combatant) -> None:
    scene.happened.add("down")
    scene.tell("{who} dies", "fall", who=creature)
    _set_hit_points(scene, creature, min(0, scene[creature].sheet.hp.now))
    scene.add_condition(scene.update(creature, conditions=()), "dead")


def bleed(scene: RuleScene, creature: Combatant, rounds: int) -> None:
    """Take 1 hit point a round from a dying creature, and kill it at -10 (T18)."""
    if rounds > 1 and _could_be_bound(scene, creature):
        prompt = f"{creature.name} is dying, and loses 1 hit point a minute"
        if not scene.choose(prompt, ("Bind the wounds first", "Let the time pass")):
            bind_wounds(scene, creature)
            return
    points = max(DEATH, creature.sheet.hp.now - rounds)
    if creature.side == PARTY:  # The players are not told that a monster bleeds.
        scene.emit(events.Hurt, creature.id, creature.sheet.hp.now - points)
    _set_hit_points(scene, creature, points)
    if points <= DEATH:
        kill(scene, creature)
    else:
        text = "{who} bleeds, and is at {points}"
        scene.tell(text, "hit", players=text if creature.side == PARTY else "", who=creature, points=points)


def _could_be_bound(scene: RuleScene, creature: Combatant) -> bool:
    return any(not ally.has_any(BEATEN) for ally in scene.side(creature.side))


def bind_wounds(scene: RuleScene, creature: Combatant) -> None:
    scene.tell("{who}'s wounds are bound", who=scene.remove_condition(creature, "dying"))


def heal(scene: RuleScene, creature: Combatant, amount: int) -> None:
    """Restore hit points. Any healing stops the bleeding, and a creature above 0 gets up again."""
    points = scene[creature].sheet.hp
    healed = max(0, min(amount, points.full - points.now))
    scene.emit(events.Healed, creature.id, healed)
    creature = scene.remove_condition(_set_hit_points(scene, creature, points.now + healed), "dying")
    wording = None if creature.side == PARTY else "{who} heals"
    text = "{who} regains {amount} hit point" + "s" * (healed != 1)
    scene.tell(text, players=wording, who=creature, amount=healed)
    if points.now <= 0 < creature.sheet.hp.now:
        scene.tell("{who} is up again", who=scene.remove_condition(creature, "down", "dead"))


def heal_by_magic(scene: RuleScene, creature: Combatant, amount: int) -> None:
    """Heal by magic, which brings a creature at death's door to 1 hit point and no further (T18)."""
    now = creature.sheet.hp.now
    heal(scene, creature, amount if now > 0 else 1 - now)


def sync_health_conditions(scene: RuleScene, before: Combatant) -> None:
    """Match the down, dying and dead conditions to hit points that were typed."""
    creature = scene[before]
    if creature.sheet.hp.now > 0:
        if before.sheet.hp.now <= 0:
            scene.remove_condition(creature, "down", "dying", "dead")
    elif not _can_be_dying(scene, creature):
        scene.add_condition(scene.remove_condition(creature, "down", "dying"), "dead")
    elif before.sheet.hp.now <= DEATH or not (creature.has("down") or creature.has("dead")):
        scene.remove_condition(creature, "dead")
        scene.add_condition(scene.add_condition(creature, "down"), "dying")


def _set_hit_points(scene: RuleScene, creature: Combatant, points: int) -> Combatant:
    return scene.update_sheet(creature, hp=Gauge(max(points, -9999), creature.sheet.hp.full))
