import pytest

from battleboard import limits
from battleboard.errors import BadInput
from battleboard.rules.stat_text import labelled_numbers, tidy


@pytest.mark.parametrize(
    ("pasted", "plain"),
    [
        ("\ufeff**Att** 2\xa0×\tclaw (1–4), MV 120’", "Att 2 x claw (1-4), MV 120'"),
        ("**HD** 2+1* (10hp), **_ML_** 8, HD 3**", "HD 2+1* (10hp), ML 8, HD 3**"),
        ("> - [Rat](#rat) AC 6 [13](ish)", "Rat AC 6 [13](ish)"),
        ("| AC | 5 |\r\n|---|---|\r\n", "AC | 5\n"),
        ("## Ar-\nmour 1-\n8, ﬁre", "Armour 1-\n8, fire"),
    ],
)
def test_tidying(pasted, plain):
    assert tidy(pasted) == plain


def test_headings_can_be_kept():
    assert tidy("### **Rat**\n#AT 1", headings=True) == "# Rat\n#AT 1"


def test_too_much_text_is_refused():
    with pytest.raises(BadInput, match="5 MB"):
        tidy("é" * (limits.PASTED_BYTES // 2 + 1))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("4 HP 8 STR", ["4", "8"]),
        ("hp 4 str 8", ["4", "8"]),
        ("Imp 2 HP: 4 STR: 8", ["4", "8"]),
        ("Imp 2\nHP 4 STR 8", ["4", "8"]),
        ("4hp STR 8", ["4", "8"]),
        ("Imp 2 HP 4 STR 8", [None, None]),
        ("1-4 HP, STR 8.5", [None, None]),
    ],
)
def test_a_number_goes_with_its_label_or_is_left_out(text, values):
    assert [each.value for each in labelled_numbers(text, {"hp": "hp", "str": "str"})] == values
