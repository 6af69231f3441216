"""Choosing emblems and heroes' colours."""

import pytest

from battleboard.core.commands.creatures import AddCreatures, EditCreature, RemoveCreatures
from battleboard.core.emblems import glyph_for_name, glyph_of_record
from battleboard.core.hero_colours import HERO_COLOURS
from battleboard.emblem_files import emblem_files
from battleboard.rules import rule_set
from battleboard.rules.dragon_warriors.tables import PROFESSIONS
from battleboard.rules.thac0.tables import CLASSES
from battleboard.solo.run_start import new_run
from battleboard.views.tokens import public_token, token_of
from tests.rules.scripted_battle import Bout, foe, hero

CLASSICS = """
    acolytes, white ape, bandits, basilisk, giant bat, black bear, killer bees, tiger beetle, berserkers,
    black pudding, blink dog, boar, brigands, bugbears, carrion crawler, centaur, giant centipedes, chimera,
    cockatrice, giant crab, crocodile, cyclops, dire wolves, displacer beast, djinni, doppelganger, driver
    ants, dryad, dwarves, efreeti, elves, ettin, giant ferret, gargoyle, gelatinous cube, ghast, ghost,
    ghouls, gnolls, gnomes, goblins, bone golem, gray ooze, green slime, griffon, halflings, harpies, hell
    hound, hippogriff, hobgoblins, hydra, imp, insect swarm, kobolds, giant leech, living statue, lizard
    men, lizardfolk, manticore, medusae, mermen, mimic, minotaur, mule, mummies, neanderthal, nixies, ochre
    jelly, giant octopus, ogre, orcs, owl bear, pegasi, pixies, purple worm, robber fly, rock baboon, rust
    monster, shadows, giant shrew, shriekers, skeletons, spitting cobra, spectre, sprites, stirges, thoul,
    giant toad, treant, troglodytes, troll, vampire, giant weasel, wererats, werewolves, wight,
    will-o'-wisp, wraith, wyvern, yellow mold, zombies
"""


def test_the_classic_monsters_all_have_an_emblem():
    assert [name for name in CLASSICS.split(",") if glyph_for_name(name) not in emblem_files()] == []


@pytest.mark.parametrize(
    ("name", "emblem"),
    [
        ("WOLVES", "wolf"),
        ("Wolf spider", "spider"),
        ("Spider, giant crab", "spider"),
        ("Vampire bats", "bat"),
        ("Giant rat (diseased)", "rat"),
        ("Fire giant", "giant"),
        ("Giants", "giant"),
        ("Giant chieftain", "giant"),
        ("Gnoll chieftain", "gnoll"),
        ("Bandit leader", "bandit"),
        ("Chief of the goblins", "goblin-chief"),
        ("Orc bowmen", "orc-archer"),
        ("Priest of the Spider", "priest"),
        ("Pack of wolves", "wolf"),
        ("Grik the goblin", "goblin"),
        ("Man-at-arms", "soldier"),
        ("Ratmen", "rat"),
        ("Water elemental", "wave"),
        ("Giant sloth", ""),
        ("Bathsheba", ""),
        ("Carmen", ""),
        ("竜 12", ""),
        ("", ""),
    ],
)
def test_a_name_chooses_its_emblem(name, emblem):
    assert glyph_for_name(name).removeprefix("emblem-") == emblem


@pytest.mark.parametrize(("key", "callings"), [("class", CLASSES), ("profession", PROFESSIONS)])
def test_each_class_has_an_emblem_of_its_own(key, callings):
    glyphs = {glyph_of_record({"name": "Wolf", "side": "party", key: each}) for each in callings}
    assert len(glyphs) == len(callings) and glyphs <= set(emblem_files()) - {"emblem-adventurer"}


def shown(bout, name):
    """Return the glyph that the GM and the players both see."""
    (glyph,) = {make(bout.map_state, bout[name]).glyph for make in (token_of, public_token)}
    return glyph


def test_a_heros_emblem_follows_its_class_unless_a_glyph_is_chosen():
    bout = Bout("thac0", hero(name="Raven"))
    bout.do(EditCreature(bout.ids("Raven"), "class", "wizard"))
    assert shown(bout, "Raven") == "emblem-wizard"
    bout.do(EditCreature(bout.ids("Raven"), "glyph", "teddy-bear"))
    assert shown(bout, "Raven") == "teddy-bear"


@pytest.mark.parametrize(("disguise", "glyph"), [("Old beggar", "emblem-commoner"), ("Anna", "")])
def test_a_disguise_shows_nothing_of_the_monster_or_its_class(disguise, glyph):
    bout = Bout("thac0", hero(), foe(name="Vampire") | {"class": "wizard"})
    assert shown(bout, "Vampire") == "emblem-vampire"
    bout.do(EditCreature(bout.ids("Vampire"), "name", disguise))
    assert shown(bout, disguise) == glyph


def colours(bout):
    return {
        each.name: public_token(bout.map_state, each).colour for each in bout.map_state.creatures.values()
    }


def test_heroes_differ_in_colour_and_keep_theirs_as_others_come_and_go():
    bout = Bout("thac0", *(hero(name=name) for name in "ABCDEFGHIJ"), foe(name="Orc"))
    before = colours(bout)
    assert before.pop("Orc") is None and set(before.values()) == set(range(HERO_COLOURS))
    bout.do(RemoveCreatures(bout.ids(["B", "C"])))
    bout.do(EditCreature(bout.ids("D"), "side", "foes"))
    assert colours(bout)["D"] is None
    bout.do(EditCreature(bout.ids(["D", "Orc"]), "side", "party"))
    bout.do(AddCreatures((hero(name="New"),)))
    before["Orc"], before["New"] = before.pop("B"), before.pop("C")
    assert colours(bout) == before


def test_the_heroes_of_a_solo_run_differ_in_colour():
    creatures = new_run(rule_set("delver"), 1).map.creatures
    assert [each.colour for each in creatures if each.side == "party"] == [0, 1, 2, 3]
