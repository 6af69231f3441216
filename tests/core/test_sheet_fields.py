import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleboard.core.creature_records import all_fields
from battleboard.core.dice import D6
from battleboard.core.lengths import MapScale
from battleboard.core.sheet_fields import (
    ChoiceField,
    FlagField,
    Gauge,
    GaugeField,
    LengthField,
    ListField,
    NumberField,
    TextField,
    read_record,
)
from battleboard.errors import BadInput
from battleboard.rules import RULE_SETS, rule_set

FEET, METRES = MapScale("ft", 5), MapScale("m", 1.25)
NUMBER, GAUGE, FLAG = NumberField("ac", "AC", -10, 10), GaugeField("hp", "HP"), FlagField("shield", "Shield")
CLASS = ChoiceField("class", "Class", ("warrior", "magic-user"), (("fighter", "warrior"),))
RANGES = ListField("ranges", "Ranges", LengthField("range", ""), 3)


@pytest.mark.parametrize(
    ("scale", "raw", "length"),
    [
        (FEET, 6, 30),
        (FEET, "6 squares", 30),
        (FEET, "60 FT.", 60),
        (FEET, "60’", 60),
        (FEET, "10 yd", 30),
        (FEET, "1,200 ft", 1200),
        (METRES, "1,5 m", 1.5),
        (METRES, "10\xa0metres", 10),
        (METRES, "10 ft", 3.048),
        (METRES, 0.5, 0.625),
    ],
)
def test_lengths(scale, raw, length):
    assert scale.read(raw) == length


@pytest.mark.parametrize("raw", ["", "far", "-3", "3 leagues", "1e9", "nan", True, "9999999"])
def test_what_is_not_a_length_is_refused(raw):
    with pytest.raises(BadInput, match=r"not a length|too long"):
        FEET.read(raw)


def test_a_radius_keeps_its_edge_whatever_the_square():
    assert MapScale("m", 0.1).squares(0.3) == 3


@pytest.mark.parametrize(
    ("field", "raw", "value"),
    [
        (NUMBER, " −2 ", -2),
        (NUMBER, "+3", 3),
        (NUMBER, 4.0, 4),
        (GAUGE, 7, Gauge(7, 7)),
        (GAUGE, "-2 / 9", Gauge(-2, 9)),
        (GAUGE, "D6+1", D6.plus(1)),
        (GAUGE, "2-7", D6.plus(1)),
        (FLAG, "Yes", True),
        (FLAG, False, False),
        (CLASS, "Magic User", "magic-user"),
        (CLASS, "FIGHTER", "warrior"),
        (RANGES, "10/20/30 yd", (30, 60, 90)),
        (RANGES, [2, "20 ft", 6], (10, 20, 30)),
        (TextField("name", "Name"), " <b>=1+1</b> ", "<b>=1+1</b>"),
    ],
)
def test_a_field_reads_what_people_type_and_what_it_shows_and_writes(field, raw, value):
    assert field.read(raw, FEET) == value
    assert field.read(field.show(value, FEET), FEET) == value
    assert field.read(field.write(value, FEET), FEET) == value


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"ac": 11}, "ac: 11 is not between -10 and 10"),
        ({"ac": "4.5"}, 'ac: "4.5" is not a whole number'),
        ({"ac": True}, 'ac: "True" is not a whole number'),
        ({"shield": "maybe"}, 'shield: "maybe" is not true or false'),
        ({"class": "warior"}, 'class: unknown choice "warior"; did you mean "warrior"?'),
        ({"ranges": [1, 2]}, "ranges: this takes 3 values, not 2"),
        ({"sheild": True}, 'unknown key "sheild"; did you mean "shield"?'),
    ],
)
def test_nonsense_is_refused_with_its_key_and_the_reason(record, message):
    with pytest.raises(BadInput) as refusal:
        read_record((NUMBER, FLAG, CLASS, RANGES), record, FEET)
    assert str(refusal.value) == message


def test_blanks_are_left_out_and_keys_may_be_in_any_case():
    assert read_record((NUMBER, FLAG, CLASS), {" AC ": 0, "shield": " ", "class": None}, FEET) == {"ac": 0}


plain = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("0123456789d+-/,. mft²x", max_size=8)
)
keys = st.sampled_from(["name", "damage", "ranges", "rounds", "kind", "radius"])


@pytest.mark.parametrize("key", RULE_SETS)
@given(plain | st.lists(plain | st.dictionaries(keys, plain | st.lists(plain, max_size=3)), max_size=3))
def test_no_field_raises_anything_but_our_own_error(key, raw):
    rules = rule_set(key)
    for field in (*all_fields(rules), *rules.options):
        try:
            value = field.read(raw, rules.scale)
        except BadInput as refusal:
            assert str(refusal)
        else:
            assert isinstance(field.show(value, rules.scale), str)
