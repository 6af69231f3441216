"""Decide which side goes first, and resolve sneak attacks (H1, H16)."""

from collections.abc import Iterable, Sequence

from battleboard.core.actions import Act, Action, ActionOffer
from battleboard.core.creature import OUT_OF_FIGHT, PARTY
from battleboard.core.defences import surprise_chance
from battleboard.core.rolls import Mod
from battleboard.core.ruleset import FightOpening
from battleboard.rules.delver.harm import inflict_condition
from battleboard.rules.delver.saves import danger_roll
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Combatant, RuleMapState, RuleScene, State
from battleboard.rules.surprise import awareness_of

ENEMY_FIRST = FightOpening("enemy-first", "Enemy first", "H1. The enemy opens every round of this fight.")
PARTY_SNEAKS = FightOpening(
    "party-sneak-attack", "Sneak attack by the party", "H16. Each foe rolls WIL, or misses the first round."
)
ENEMY_SNEAKS = FightOpening(
    "enemy-sneak-attack",
    "Sneak attack on the party",
    "H16. The enemy goes first, and each hero rolls WIL, or misses the first round.",
)

OPENINGS = (ENEMY_FIRST, PARTY_SNEAKS, ENEMY_SNEAKS)
_USUAL_SURPRISE = 2
"""Each point by which ambushers better this chance in 6 takes 2 off the WIL Danger Roll (C14)."""


def sneak_attack(scene: RuleScene, creature: Combatant, mods: Sequence[Mod] = ()) -> None:
    """Have an unready creature make a WIL Danger Roll, or miss a round (H16)."""
    if (
        creature.sheet.alert
        or creature.has("ready")
        or creature.has_any(OUT_OF_FIGHT)
        or creature.has("surprised")
    ):
        return
    if (awareness := awareness_of(scene, [creature])) == "alert":
        scene.note("{who} is alert, and cannot be surprised", "quiet", who=creature)
        return
    if better := surprise_chance(scene.foes_of(creature), _USUAL_SURPRISE) - _USUAL_SURPRISE:
        mods = [*mods, Mod(-2 * better, "ambush")]
    passed = awareness != "asleep" and danger_roll(scene, creature, "wil", "WIL Danger Roll", mods)
    if passed and scene.options.sneak_attack != "as worded":
        scene.tell("{who} is not caught out", who=creature)
    else:
        scene.happened.add("surprised")
        scene.tell("{who} is caught unready, and misses a round", "miss", who=creature)
        inflict_condition(scene, creature, "surprised", 1)


class SneakAttack(Action[Sheet, State]):
    """This action makes the sneak attack roll for a trap, or for an ambush in mid-fight (H16)."""

    key = "sneak-attack"
    outcomes = ("surprised",)
    takes_turn = False
    _offer = ActionOffer(
        key, "Caught by a trap or ambush", "self", detail="WIL, or miss a round.", icon="alert", menu="Rolls"
    )

    def offers(self, map_state: RuleMapState, creature: Combatant) -> Iterable[ActionOffer]:
        return (self._offer,)

    def resolve(self, scene: RuleScene, act: Act) -> None:
        for creature in [scene[each] for each in act.by]:
            if creature.sheet.alert or creature.has("ready"):
                scene.tell("{who} is ready for it", who=creature)
            sneak_attack(scene, creature, act.gm_mods)


def opening_from_sight(map_state: RuleMapState) -> str:
    """Return a sneak attack opening for the side that sees the other and is not itself seen (H16)."""
    pairs = [(hero, foe) for hero in map_state.side(PARTY) for foe in map_state.foes_of(hero)]
    party_sees = any(map_state.sees(hero, foe) for hero, foe in pairs)
    if party_sees == any(map_state.sees(foe, hero) for hero, foe in pairs):
        return ""
    return (PARTY_SNEAKS if party_sees else ENEMY_SNEAKS).key
