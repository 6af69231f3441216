"""Who has the jump on whom, and sneak attacks (H1, H16)."""

from collections.abc import Iterable, Sequence

from battleboard.core.actions import Act, Action, Offer
from battleboard.core.creature import OUT, PARTY
from battleboard.core.ruleset import Opening
from battleboard.core.throws import Mod
from battleboard.rules.delver.harm import inflict
from battleboard.rules.delver.saves import danger_roll
from battleboard.rules.delver.sheet import Sheet
from battleboard.rules.delver.state import Board, Fighter, Stage, State

ENEMY_FIRST = Opening("enemy-first", "Enemy first", "H1. The enemy opens every round of this fight.")
PARTY_SNEAKS = Opening(
    "party-sneak-attack", "Sneak attack by the party", "H16. Each foe rolls WIL, or misses the first round."
)
ENEMY_SNEAKS = Opening(
    "enemy-sneak-attack",
    "Sneak attack on the party",
    "H16. The enemy goes first, and each hero rolls WIL, or misses the first round.",
)

OPENINGS = (ENEMY_FIRST, PARTY_SNEAKS, ENEMY_SNEAKS)


def sneak_attack(scene: Stage, creature: Fighter, mods: Sequence[Mod] = ()) -> None:
    """H16: one who is not ready makes a WIL Danger Roll, and on a failure misses a round."""
    if creature.sheet.alert or creature.has("ready") or creature.has_any(OUT) or creature.has("surprised"):
        return
    passed = danger_roll(scene, creature, "wil", "WIL Danger Roll", mods)
    if passed and scene.options.sneak_attack != "as worded":
        scene.tell("{who} is not caught out", who=creature)
    else:
        scene.happened.add("surprised")
        scene.tell("{who} is caught unready, and misses a round", "miss", who=creature)
        inflict(scene, creature, "surprised", 1)


class SneakAttack(Action[Sheet, State]):
    """H16: a trap, or an ambush sprung in mid-fight, can make one too."""

    key = "sneak-attack"
    outcomes = ("surprised",)
    takes_turn = False
    _offer = Offer(
        key, "Caught by a trap or ambush", "self", detail="WIL, or miss a round.", icon="alert", menu="Rolls"
    )

    def offers(self, position: Board, creature: Fighter) -> Iterable[Offer]:
        return (self._offer,)

    def resolve(self, scene: Stage, act: Act) -> None:
        for creature in [scene[each] for each in act.by]:
            if creature.sheet.alert or creature.has("ready"):
                scene.tell("{who} is ready for it", who=creature)
            sneak_attack(scene, creature, act.gm_mods)


def chance_opening(position: Board) -> str:
    """H16: a side that sees the other, and is not itself seen, makes a sneak attack."""
    pairs = [(hero, foe) for hero in position.side(PARTY) for foe in position.foes_of(hero)]
    party_sees = any(position.sees(hero, foe) for hero, foe in pairs)
    if party_sees == any(position.sees(foe, hero) for hero, foe in pairs):
        return ""
    return (PARTY_SNEAKS if party_sees else ENEMY_SNEAKS).key
