import pytest

from battleboard.formats.creature_list import parse_creature_list
from battleboard.plurals import counted, possible_singulars, singular
from battleboard.rules.stat_counts import read_counted_name

NAMES = {
    "Wolves": "Wolf",
    "Doves": "Dove",
    "Thieves": "Thief",
    "Heroes": "Hero",
    "Octopuses": "Octopus",
    "Furies": "Fury",
    "Fairies": "Fairy",
    "Harpies": "Harpy",
    "Kelpies": "Kelpie",
    "Zombies": "Zombie",
    "Brownies": "Brownie",
    "Valkyries": "Valkyrie",
    "Liches": "Lich",
    "Foxes": "Fox",
    "Horses": "Horse",
    "Oxen": "Ox",
    "Giant Mice": "Giant Mouse",
    "Men-at-arms": "Man-at-arms",
    "Cats of Ash": "Cat of Ash",
    "Cyclops": "Cyclops",
    "Rhinoceros": "Rhinoceros",
    "Efreeti": "Efreeti",
    "Troops": "Troop",
}


@pytest.mark.parametrize(("several", "one"), NAMES.items())
def test_a_plural_is_read_alike_in_a_stat_block_and_when_typed(several, one):
    assert read_counted_name(f"3 {several}").name == one
    assert parse_creature_list(f"3 {several}", []).plain == (one,)


def test_a_singular_keeps_its_letter_case():
    assert [singular(name) for name in ("WOLVES", "hand axes", "Mud Men")] == ["WOLF", "hand axe", "Mud Man"]


@pytest.mark.parametrize(
    ("word", "meant"), [("fungi", "fungus"), ("larvae", "larva"), ("walruses", "walrus"), ("yetis", "yeti")]
)
def test_a_doubtful_plural_still_finds_its_creature(word, meant):
    assert meant in possible_singulars(word)


def test_a_number_with_its_noun():
    assert [counted(number, "round") for number in (0, 1, 1200)] == ["0 rounds", "1 round", "1,200 rounds"]
