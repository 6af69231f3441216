from battleboard.formats.creature_summary import summary_lines
from battleboard.rules import rule_set


def test_alike_attacks_fold_and_a_band_shows_all_of_its_hit_points():
    claw = {"name": "claw", "damage": "1d4"}
    lines = summary_lines(rule_set("thac0"), {"name": "Newt", "hp": [6, 5], "attacks": [claw, claw]})
    assert lines == {"Hit points": "6, 5", "Attacks": "2 × claw (1d4)"}


def test_a_weapon_with_many_numbers_still_shows_its_damage():
    lines = summary_lines(rule_set("thac0"), {"name": "Newt", "attacks": ["heavy crossbow"]})
    assert lines["Attacks"].startswith("heavy crossbow (1d")
