import codecs
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleboard import limits
from battleboard.errors import BadInput
from battleboard.formats.text import decode, read_bytes, tracking_sources
from tests.formats.map_files import png

ROSTER = "Name,HP,Move\nZoë d’Été,7,120’ – 2 × claw\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", [ROSTER, "Rat: AC 7\n", "Гоблин, 7\nТролль, 30\n", "Bat 🦇, AC 8\n"])
def test_unicode_with_or_without_a_mark(encoding, mark, text):
    assert decode((mark + text).encode(encoding)) == text


@pytest.mark.parametrize("rows", [0, 40], ids=["short", "ordinary"])
@pytest.mark.parametrize(
    "text",
    [
        ROSTER,
        "Name\nRené\n",
        "Name,HP,HD\nJosé,4,½\n",
        "Rat: AC 7, HD ½, Dmg 1–3",
        "Señor Muñoz",
        "Rat: HD ½, 2×bite, “quick”, £5, Ærin, Þórður, João’s maçã, Größe",
    ],
)
def test_windows_1252(text, rows):
    text = "Goblin,4,6,short sword 1d6,Guards the door\n" * rows + text
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("mac_roman", "Gobelin éclaireur,Araignée géante,Maître voleur,Prêtre déchu"),
        ("cp1250", "Łucznik,Żółw błotny,Zbójca,Kapłan ciemności"),
        *((each, "Гоблин лучник,Пещерный тролль,Старый волшебник") for each in ("cp1251", "koi8_r", "cp866")),
        ("cp1253", "Γέρος μάγος,Γκρίζος λύκος,Σκελετός"),
        ("cp932", "ゴブリンの戦士,洞窟のトロール,年老いた魔法使い"),
        ("gb18030", "地精弓箭手,老巫师,骷髅战士"),
        ("big5", "地精弓箭手,老巫師,骷髏戰士"),
        ("cp949", "고블린 궁수,동굴 트롤,늙은 마법사"),
    ],
)
def test_a_roster_of_ordinary_length_in_another_code_page(encoding, names):
    text = "Name,HP,AC,Attacks\n" + "".join(f"{name},4,6,short sword 1d6\n" for name in names.split(",") * 6)
    assert decode(text.encode(encoding)) == text


def test_an_accent_far_into_a_long_file():
    text = "Goblin,4,6\n" * 30_000 + "José,4,6\n"
    assert decode(text.encode("cp1252")) == decode(text.encode()) == text


@pytest.mark.parametrize(
    ("encoding", "named"),
    [("utf-8", []), ("utf-8-sig", []), ("cp1252", ["Windows-1252"]), ("utf-16", ["UTF-16"])],
)
def test_any_encoding_but_utf8_is_noted(encoding, named):
    with tracking_sources() as sources:
        decode(ROSTER.encode(encoding))
        decode(b"plain")
    assert sources.encodings == named


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028"])
def test_line_ends(end):
    assert decode(f"a{end}{end}b{end}\x1a".encode()) == "a\n\nb\n"


@pytest.mark.parametrize("data", [png(4, 4), bytes(range(256)), b"PK\x03\x04\x14\0\0\0\x08\0", b"\1\2\3\4"])
def test_binary_is_refused(data):
    with pytest.raises(BadInput, match="not a text file"):
        decode(data)


def test_half_a_character_is_refused():
    with pytest.raises(BadInput, match="UTF-16 text is damaged"):
        decode(ROSTER.encode("utf-16")[:-1])


@given(st.sampled_from([b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE]), st.binary())
def test_any_bytes_give_storable_text_or_bad_input(mark, data):
    with suppress(BadInput):
        assert b"\r" not in decode(mark + data).encode("utf-8")


def test_reading(tmp_path, monkeypatch):
    (tmp_path / "empty").touch()
    (tmp_path / "full").write_bytes(b"12345")
    assert read_bytes(tmp_path / "full") == b"12345"
    monkeypatch.setattr(limits, "FILE_BYTES", 4)
    causes = {"gone": "no such file", "": "a folder", "empty": "is empty", "full": "limit", "a\0b": "name"}
    for name, cause in causes.items():
        with pytest.raises(BadInput, match=cause):
            read_bytes(tmp_path / name)


def test_an_unreadable_file(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "locked").write_bytes(b"1")
    monkeypatch.setattr("pathlib.Path.read_bytes", refuse)
    with pytest.raises(BadInput, match=r"cannot be read \(Permission denied\)"):
        read_bytes(tmp_path / "locked")
