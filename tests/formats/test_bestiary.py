import pytest

from battleboard.errors import BadInput
from battleboard.formats.bestiary import bestiary_entries, entry_of, record_named, search
from battleboard.formats.creature_list import parse_creature_list
from battleboard.rules import RULE_SETS, rule_set

NAMES = ("Goblin Chief", "Hobgoblin", "Goblin", "Wolf", "Orc", "Zombie", "Harpy", "Rat, Giant", "Man-at-Arms")
KNOWN = [
    *(entry_of(name, [{"name": name}]) for name in NAMES),
    entry_of("Skeleton", [{"name": "Skeleton", "fearless": True, "notes": "Undead."}]),
    entry_of("Party", [{"name": "Mira"}, {"name": "Pip"}]),
]


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        *(
            (text, [("Goblin", 6)])
            for text in ("6 goblins", "goblin x6", "6x Goblin", "Six GOBS", "goblin (6)")
        ),
        ("6 gob", [("Goblin", 6)]),
        ("2d4+1 wolves", [("Wolf", 7)]),
        ("a skeleton", [("Skeleton", 1)]),
        ("3 zombies, 2 harpies and an orc", [("Zombie", 3), ("Harpy", 2), ("Orc", 1)]),
        ("4 giant rats", [("Rat, Giant", 4)]),
        ("2 rat, giant", [("Rat, Giant", 2)]),
        ("a dozen rats", [("Rat, Giant", 12)]),
        ("2 men at arms", [("Man-at-Arms", 2)]),
        ("the party", [("Mira", 1), ("Pip", 1)]),
        ("3 fungus beetles", [("Fungus beetle", 3)]),
        ("Marcus", [("Marcus", 1)]),
        ("Onyx 2", [("Onyx 2", 1)]),
        ("Al", [("Al", 1)]),
    ],
)
def test_what_a_gm_types(typed, wanted):
    records = parse_creature_list(typed, KNOWN, chance=lambda: 0.5).records
    assert [(record["name"], record.get("count", 1)) for record in records] == wanted


def test_hidden():
    assert parse_creature_list("2 hidden orcs", KNOWN).records == (
        {"name": "Orc", "count": 2, "hidden": True},
    )


def test_an_unknown_name_is_a_plain_creature_with_suggestions():
    typed = parse_creature_list("2 skelingtons", KNOWN)
    assert typed == (({"name": "Skelington", "count": 2},), ("Skelington",), ("Skeleton",))


@pytest.mark.parametrize("typed", ["", "6", "0 orcs", "1001 orcs", "1d0 orcs"])
def test_nonsense_is_refused(typed):
    with pytest.raises(BadInput):
        parse_creature_list(typed, KNOWN)


def test_search_puts_names_before_sheets():
    assert [entry.name for entry in search(KNOWN, "goblins")] == ["Goblin", "Goblin Chief", "Hobgoblin"]
    assert [entry.name for entry in search(KNOWN, "undead fear")] == ["Skeleton"]
    assert search(KNOWN, "") == KNOWN


@pytest.mark.parametrize("key", RULE_SETS)
def test_every_entry_is_found_by_typing_its_name(key):
    ours = bestiary_entries(rule_set(key))
    assert [parse_creature_list(entry.name, ours).records for entry in ours] == [
        entry.records for entry in ours
    ]
    assert [record["side"] for record in parse_creature_list("party", ours).records] == ["party"] * 4


def test_changing_a_record_leaves_the_bestiary_alone():
    record_named(rule_set("delver"), "wolf").clear()
    assert record_named(rule_set("delver"), "wolves")["name"] == "Wolf"
