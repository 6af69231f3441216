"""Reading a file's bytes, and turning bytes into text however they were saved."""

import codecs
import re
import stat
from contextlib import suppress
from pathlib import Path

from battleboard import limits
from battleboard.errors import BadInput

# The UTF-32 marks come first because one of them begins with a UTF-16 mark.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_WESTERN = ("cp1252", "mac_roman", "cp850", "cp1250")
_OTHER_SCRIPTS = ["cp1251", "koi8_r", "cp866", "cp1253", "cp932", "gb18030", "big5", "cp949"]
_SAMPLE = 64 * 1024

_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_LETTERS = "àáâãäåæçèéêëìíîïñòóôõöøùúûüßœąćčďęěłńňőřśšťůűýźżž"
_CAPITALS = _LETTERS.replace("ß", "").upper()
_ODD = re.compile(
    f"[^\x00-\x7f{_LETTERS}{_CAPITALS}\xa0‘’“”„«»–—…•·×½¼¾°£€§©®™†‡¿¡±²´]"
    f"|(?<=[a-z0-9])[{_CAPITALS}]"
    f"|(?<=[A-Za-z])[‘“”„«»•·½¼¾°£€§©®™†‡¿¡±²](?=[a-z])"
    f"|(?<![A-Za-z0-9])[£€”†‡™](?=[a-z])"
)


def read_bytes(path: str | Path) -> bytes:
    """The whole of a file. The message of a BadInput leaves the file's name to the caller."""
    path = Path(path)
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise BadInput("this is a folder, not a file")
        check_size(status.st_size)
        if stat.S_ISREG(status.st_mode):
            data = path.read_bytes()
        else:
            with path.open("rb") as pipe:
                data = pipe.read(limits.FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise BadInput("there is no such file") from None
    except OSError as error:
        raise BadInput(f"the file cannot be read ({error.strerror or error})") from None
    except ValueError:
        raise BadInput("no file can have this name") from None
    check_size(len(data))
    if not data:
        raise BadInput("the file is empty")
    return data


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise BadInput(f"the file is larger than the limit of {limits.FILE_BYTES // 2**20} MB")


def decode(data: bytes) -> str:
    """The text of a file in any usual encoding, with every line ending in \\n."""
    return _LINE_END.sub("\n", characters(data))


def characters(data: bytes) -> str:
    """As `decode`, with the line ends left as they are."""
    if wide := wide_encoding(data):
        try:
            text = data.decode(wide)
        except UnicodeDecodeError:
            raise BadInput(f"this {wide[:6].upper()} text is damaged or cut short") from None
    elif _is_binary(data[:_SAMPLE].rstrip(b"\0\x1a").decode("latin-1")):
        raise BadInput("this is not a text file")
    else:
        text = _narrow_text(data.removeprefix(codecs.BOM_UTF8))
    # Old DOS programs end a file with Ctrl+Z.
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text or _is_binary(text[:_SAMPLE]):
        raise BadInput("this is not a text file")
    return text


def wide_encoding(data: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that these bytes are in, if any."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    if b"\0" not in sample:
        return None
    # Without a mark, the right reading is the one with the most ASCII: any script has spaces and digits.
    best, most = None, 0.15
    for _, encoding in _MARKS:
        with suppress(UnicodeDecodeError):
            text = codecs.getincrementaldecoder(encoding)().decode(sample).rstrip("\0")
            share = len(text.encode("ascii", "ignore")) / max(1, len(text))
            if share > most and not _is_binary(text):
                best, most = encoding, share
    return best


def _is_binary(text: str) -> bool:
    return "\0" in text or len(_CONTROL.findall(text)) > 1 + len(text) // 50


def _narrow_text(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    text = data.decode("utf-8", "surrogateescape")
    strays = len(data) - len(text.encode("utf-8", "ignore"))
    if len(text) - len(text.encode("ascii", "ignore")) > 3 * strays:
        # UTF-8 into which a few characters were pasted by an older program.
        return _UNDECODED.sub(lambda stray: bytes([ord(stray[0]) & 0xFF]).decode("cp1252", "replace"), text)
    return data.decode(_legacy_encoding(data), "replace")


def _legacy_encoding(data: bytes) -> str:
    """Windows-1252, unless another reading is plainly better: detectors misjudge a few accents."""
    first = re.search(rb"[\x80-\xff]", data)
    start = data.rfind(b"\n", 0, first.start()) + 1 if first else 0
    sample = data[start : start + _SAMPLE]
    oddities = {encoding: len(_ODD.findall(sample.decode(encoding, "replace"))) for encoding in _WESTERN}
    western = min(oddities, key=oddities.__getitem__)
    # Western words have an accent here and there; other scripts have whole words of high bytes.
    runs = [run for run in re.findall(rb"[\x80-\xff]+", sample) if len(set(run)) > 1 or len(run) == 1]
    in_words = sum(len(run) for run in runs if len(run) > 2)
    if in_words > 3 and 2 * in_words > sum(map(len, runs)):
        from charset_normalizer import from_bytes

        lines = sample if len(sample) < _SAMPLE else sample.rpartition(b"\n")[0]
        if match := from_bytes(lines, cp_isolation=_OTHER_SCRIPTS).best():
            return match.encoding
    return western
