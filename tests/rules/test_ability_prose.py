"""Proposing abilities from a stat block's own words."""

import pytest

from battleboard.core.ability_fields import ABILITIES
from battleboard.rules import rule_set
from battleboard.rules.ability_prose import propose_abilities


def proposed(text, name="Thing", **record):
    return ABILITIES.read(propose_abilities({"name": name, **record}, text), rule_set("thac0").scale)


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("It is only harmed by silver or magic.", "hurt_only_by", ("silver", "magic")),
        ("Hit only by magical weapons; never sleeps", "hurt_only_by", ("magic",)),
        ("SD +1 or better weapon to hit; MR nil", "hurt_only_by", ("magic",)),
        ("Immune to non-magical weapons.", "hurt_only_by", ("magic",)),
        ("Can only be damaged by fire or cold.", "hurt_only_by", ("fire", "cold")),
        ("Immune to sleep, charm and hold spells.", "immune", ("asleep", "charmed", "held")),
        ("Unharmed by fire, but takes double from cold.", "immune", ("fire",)),
        ("Takes half damage from cold and lightning.", "half", ("cold", "lightning")),
        ("Undead: it makes no sound.", "undead", True),
        ("It regenerates 2 hp a round, except from fire.", "regenerates", 2),
        ("It regenerates 2 hp a round, except from fire.", "stopped_by", ("fire",)),
        ("Its bite carries poison (save or die).", "condition", "dead"),
        ("Its touch paralyses for a while.", "condition", "paralysed"),
        ("Dmg 1d4 + 5% chance of disease", "chance", 5),
        ("A hit drains two experience levels.", "levels", 2),
        ("It holds on and sucks blood for 1d4 a round.", "hold", "clings"),
        ("It swallows small folk whole.", "hold", "swallows"),
        ("Its gaze turns flesh to stone.", "gaze", True),
        ("It radiates fear.", "when", "seen"),
        ("Magic Resistance: 35%", "magic_resistance", 35),
        ("Surprises on 1-4.", "surprise", 4),
        ("They are at -1 to hit in full daylight.", "daylight", 1),
        ("It can use its breath every third round.", "recharges", "breath"),
        ("Critical Damage: the victim is dragged under.", "when", "critical"),
        ("Special Attacks: rusts metal\nMorale: 9", "reminder", "Rusts metal"),
        ("Takes half damage from edged weapons.", "when", "hurt"),
    ],
)
def test_an_ability_is_read_and_marked(text, field, value):
    (ability,) = proposed(text)
    assert getattr(ability, field) == value
    assert ability.from_prose


@pytest.mark.parametrize(
    "text",
    [
        "AC 6, HD 1-1, #AT 1, Dmg 1-6, THAC0 20",
        "Spells: cure disease, neutralize poison, animate undead.",
        "She can turn undead, and hates the undead.",
        "It is surprised on 1-4. It does not regenerate.",
        "Special Attacks: Nil Special Defenses: Nil Magic Resistance: Standard",
        "Saves: Paralysis/Poison/Death 12",
        "It is not immune to fire.",
    ],
)
def test_other_words_propose_nothing(text):
    assert proposed(text) == ()


def test_an_immunity_is_not_an_attack_and_a_known_venom_is_not_doubled():
    assert [each.name for each in proposed("Its bite is immune to poison and disease.")] == ["Immune"]
    assert proposed("bite 1d4 + poison", attacks=[{"name": "bite", "effect": "Strong venom"}]) == ()


def test_an_undead_name_stays_undead_once_it_has_other_abilities():
    assert [each.undead for each in proposed("Energy drain.", "Barrow wight")] == [True, False]
