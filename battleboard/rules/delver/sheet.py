"""A Delver's sheet, and what the rules remember during a fight."""

from msgspec import Struct

from battleboard.core.creature import Creature
from battleboard.core.dice import Dice
from battleboard.core.fields import Flag, Gauge, GaugeField, Length, Number, OneOf, Record, Several, Text
from battleboard.core.position import Position
from battleboard.core.scene import Scene
from battleboard.core.throws import Mod
from battleboard.rules.delver.scars import Scar, scar_rows
from battleboard.rules.delver.weapons import ATTACKS, DIE_OF_TYPE, SCORE_SPELLINGS, SCORES, UNARMED, Weapon
from battleboard.rules.effects import Effect, effects_field
from battleboard.rules.presets import presets

ARMOUR_WORN = {"none": 0, "leather": 1, "gambeson": 1, "brigandine": 1, "mail": 2, "plate": 3}
ATTRIBUTE = {"hp": "hp", "str": "strength", "dex": "dex", "wil": "wil"}
"""Where the sheet keeps each gauge, by its key."""


class Power(Effect, frozen=True, omit_defaults=True):
    save: str = ""
    score: str = ""
    ignores_armour: bool = False


class Sheet(Struct, frozen=True, omit_defaults=True):
    hp: Gauge = Gauge(4, 4)
    armour: int | None = None
    wears: str = ""
    shield: bool = False
    strength: Gauge = Gauge(10, 10)
    dex: Gauge = Gauge(10, 10)
    wil: Gauge = Gauge(10, 10)
    move: float = 40.0
    attacks: tuple[Weapon, ...] = ()
    in_hand: int = 0
    effects: tuple[Power, ...] = ()
    training: tuple[str, ...] = ()
    level: int = 1
    thief: bool = False
    alert: bool = False
    detachment: bool = False
    disposition: str = ""
    fears: str = ""
    scars: tuple[Scar, ...] = ()

    @property
    def protection(self) -> int:
        """Its Armour. A typed one is final, and a blank goes by what it wears (C2)."""
        return ARMOUR_WORN.get(self.wears, 0) + self.shield if self.armour is None else self.armour

    def gauge(self, key: str) -> Gauge:
        gauge: Gauge = getattr(self, ATTRIBUTE[key])
        return gauge

    def weapon(self, index: int) -> Weapon:
        """One of a group who has no such attack uses what is in hand."""
        if not self.attacks:
            return UNARMED
        return self.attacks[index if index < len(self.attacks) else min(self.in_hand, len(self.attacks) - 1)]


class Blow(Struct, frozen=True, omit_defaults=True):
    """One attacker's dice against one target, fixed when the attack is declared (H2)."""

    attacker: int
    target: int
    weapon: Weapon
    dice: Dice
    edge: str = ""
    """The word Impaired or Enhanced, where that is why the dice are not the weapon's."""
    mods: tuple[Mod, ...] = ()
    score: str = ""


class Fray(Struct, frozen=True, omit_defaults=True):
    first: str = "party"
    """Who opens each round: "party" or "enemy"."""
    declared: tuple[Blow, ...] = ()
    tricksters: tuple[int, ...] = ()
    """Those who have tried a Shenanigan in this turn."""
    bystanders: tuple[int, ...] = ()
    """Those who were out before it began, and so are nobody's losses."""
    frightened: tuple[str, ...] = ()
    """The sides that have been attacked by something that they fear."""
    passed: tuple[tuple[str, str], ...] = ()
    """Each (side, breaking point) that has come up."""


Fighter = Creature[Sheet]
Board = Position[Sheet, Fray]
Delve = Scene[Sheet, Fray]


def ready_effects() -> dict[str, Record]:
    return presets("effects", "delver", "effect")


_POWER_FIELDS = (
    OneOf("save", "Danger Roll", SCORES, SCORE_SPELLINGS, help="A pass resists it, and Impairs its damage."),
    OneOf("score", "Works on", SCORES, SCORE_SPELLINGS, help="It harms or heals this score, and not HP."),
    Flag("ignores_armour", "Ignores Armour"),
)
_TRAINING = OneOf(
    "training",
    "Training",
    (*DIE_OF_TYPE, "all"),
    (("fighter", "all"), ("all weapons", "all"), *((f"{kind} weapons", kind) for kind in DIE_OF_TYPE)),
)

FIELDS = (
    GaugeField("hp", "HP", 0, help="Hit Protection.", aliases=("hit protection", "hit points")),
    Number("armour", "Armour", 0, 99, help="It comes off the highest die.", aliases=("armor", "arm")),
    GaugeField(
        "str", "STR", 0, help="Damage past HP comes off it.", attribute="strength", aliases=("strength",)
    ),
    GaugeField("dex", "DEX", 0, help="At 0, paralysed.", aliases=("dexterity",)),
    GaugeField("wil", "WIL", 0, help="Reduced to 0, catatonic.", aliases=("will", "willpower", "cha")),
    ATTACKS,
    Several(
        "training",
        "Training",
        _TRAINING,
        help="Any of light, medium and heavy; a Fighter has all. It raises a weapon's die a step.",
        group="Attacks",
        aliases=("trained", "weapon training"),
    ),
    effects_field(ready_effects, Power, _POWER_FIELDS),
    Length(
        "move",
        "Move",
        help="In a round with an action; twice this without.",
        group="Details",
        aliases=("mv",),
    ),
    OneOf(
        "wears",
        "Wears",
        tuple(ARMOUR_WORN),
        (("chain", "mail"), ("chain mail", "mail"), ("plate mail", "plate")),
        help="It fills a blank Armour: leather, gambeson or brigandine 1, mail 2, plate 3.",
        group="Details",
    ),
    Flag("shield", "Shield", help="It adds 1 to a blank Armour.", group="Details"),
    Number("level", "Level", 0, 99, group="Details", aliases=("lvl",)),
    Flag("thief", "Thief", help="Good with locks, traps and secret doors.", group="Details"),
    scar_rows("Each toughens the hero at the next Full Rest, if it has a gain.", "Details"),
    Flag("alert", "Always ready", help="A sneak attack never costs it a round.", group="Behaviour"),
    Flag(
        "detachment",
        "Detachment",
        help="A troop or a giant. Against a lone foe it is Enhanced, and the foe Impaired unless it Blasts.",
        group="Behaviour",
    ),
    OneOf(
        "disposition",
        "Always",
        ("hostile", "friendly"),
        help="Blank: whoever meets it rolls WIL.",
        group="Behaviour",
    ),
    Text(
        "fears",
        "Fears",
        help="Words such as fire or troll. An attacker or weapon so named is a breaking point.",
        group="Behaviour",
    ),
)
