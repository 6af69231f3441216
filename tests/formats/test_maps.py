import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleboard import limits
from battleboard.errors import BadInput
from battleboard.formats.maps.reader import read_map
from battleboard.space.terrain import Terrain
from tests.formats.map_files import FOLDER, OURS, parsed, read, uvtt


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_content_decides_whatever_the_name_or_encoding(encoding):
    document = parsed("well_house.json") | {"title": "L’été"}
    saved = "\r\n" + json.dumps(document, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert read_map(saved.encode(encoding), "notes.png") == read(document)


def test_the_title_comes_from_the_name():
    data = (FOLDER / OURS[0]).read_bytes()
    assert read_map(data, "C:\\maps\\cropped_cellar.dd2vtt").title == "Cropped cellar"


@pytest.mark.parametrize(
    "text",
    ["", "Rat: AC 9", "[map]\nsize = [2, 2]", '[[creature]]\nname = "Rat"', "[1] Rat", "{{monster", "BMX,4"],
)
def test_other_files_are_left_to_other_readers(text):
    assert read_map(text.encode(), "map.dd2vtt") is None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"name": "a package"}', "not a Universal VTT"),
        (b"[1, 2]", "not a Universal VTT"),
        (b'{"rects": [', "cut short"),
        (b'{\n"rects":\n [None]}', "on line 3"),
        (b'{"a":' * 65 + b"1" + b"}" * 65, "nested deeper"),
        (b"[" * 100_000, "nested deeper"),
        (b'{"a": [' + b"0," * 5_000_000, "far more than a map may"),
        (b'{"rects": 1e999}', "damaged at rects"),
        (b'{"rects": ' + b"9" * 5000 + b"}", "out of range"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, message):
    with pytest.raises(BadInput, match=message):
        read_map(data, "map.json")


def test_brackets_in_text_are_not_nesting():
    assert read(uvtt(comment='\\"' + "[" * 200)).terrain.size == (10, 10)


def test_pasted_bytes_have_the_limit_of_a_file(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    with pytest.raises(BadInput, match="larger than the limit"):
        read(uvtt())


def slots(value):
    """Every place in parsed JSON, as a container and a key."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 5)):
            yield value, key
            yield from slots(value[key])


ODD_VALUES = [
    None,
    True,
    "",
    "nan",
    "-inf",
    "\ud800",
    [],
    [[]],
    {},
    [None],
    0,
    -1,
    0.5,
    1e-320,
    1e6,
    1e308,
    10**30,
]


@pytest.mark.parametrize("name", OURS)
@settings(max_examples=150)
@given(st.data())
def test_any_changed_field_gives_a_storable_map_or_bad_input(name, data):
    document = parsed(name)
    for _ in range(data.draw(st.integers(1, 3))):
        places = list(slots(document))
        container, key = places[data.draw(st.integers(0, len(places) - 1))]
        value = data.draw(st.sampled_from(ODD_VALUES) | st.integers(-8, 30) | st.floats())
        container[key] = json.loads(json.dumps(value))
    with suppress(BadInput):
        terrain = read(document).terrain
        assert msgspec.json.decode(msgspec.json.encode(terrain), type=Terrain) == terrain


@pytest.mark.parametrize("name", OURS)
@given(st.integers(0, 1500), st.integers(0, 2000), st.binary(max_size=6))
def test_any_damaged_bytes_give_a_map_or_bad_input(name, at, lost, junk):
    data = (FOLDER / name).read_bytes()
    with suppress(BadInput):
        imported = read_map(data[:at] + junk + data[at + lost :], name)
        assert imported is None or max(imported.terrain.size) <= limits.MAP_SIDE
