import codecs
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleboard import limits
from battleboard.errors import BadInput
from battleboard.formats.text import decode, read_bytes
from tests.formats.map_files import png

ROSTER = "Name,HP,Move\nZoë d’Été,7,120’ – 2 × claw\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", [ROSTER, "a\n", "Гоблин, 7\nТролль, 30\n", "Bat 🦇\n"])
def test_unicode_with_or_without_a_mark(encoding, mark, text):
    assert decode((mark + text).encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", ROSTER),
        ("cp1252", "Name\nRené\n"),
        ("cp1252", "Rat: HD ½, 2×bite, “quick”, £5, Ærin, Þórður, João’s maçã, Größe"),
        ("mac_roman", "Name,HP\nRené,4\nZoë,5\nBjörn,6\n"),
        ("cp850", "Name,HP\nRené,4\nJürgen,5\nBjörn,6\n"),
        ("cp1250", "Name,HP\nŁucznik,4\nŻółw błotny,5\n"),
        ("cp1251", "Name,HP\nГоблин лучник,4\nПещерный тролль,30\nСтарый волшебник,9\n"),
        ("cp932", "Name,HP\nゴブリンの戦士,4\n洞窟のトロール,30\n年老いた魔法使い,9\n"),
    ],
)
def test_legacy_encodings(encoding, text):
    assert decode(text.encode(encoding)) == text


def test_a_stray_byte_does_not_garble_utf8():
    assert decode(ROSTER.encode() + b"Ren\xe9") == ROSTER + "René"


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
