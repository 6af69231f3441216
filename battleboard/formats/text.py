"""Reading a file's bytes, and turning bytes into text however they were saved."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from battleboard import limits
from battleboard.errors import BadInput

_UTF_8 = ("ascii", "utf-8", "utf-8-sig")
_USUAL_ENCODINGS = (
    *_UTF_8,
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    "cp1252",
)
_CODE_PAGES = (
    *("cp1250", "cp1251", "cp1253", "koi8-r", "cp866", "mac-roman"),
    *("cp932", "gb18030", "big5", "cp949"),
)
"""In a short file these cannot be told from Windows-1252, where ½ would become ˝. Nor can cp850 in any."""
_SHORT_BYTES = 512

_ESCAPES_AS_SPACES = bytes.maketrans(b"\x1a\x1b", b"  ")
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029]")


class Sources(NamedTuple):
    """What went into one import. An encounter, for example, also reads its map and its portraits."""

    paths: list[Path]
    encodings: list[str]
    """Those other than UTF-8."""

    def warnings(self) -> tuple[str, ...]:
        return tuple(
            f"The text was read as {name}. If names look wrong, save the file as UTF-8."
            for name in dict.fromkeys(self.encodings)
        )


_tracking: ContextVar[tuple[Sources, ...]] = ContextVar("tracking", default=())


@contextmanager
def tracking_sources() -> Iterator[Sources]:
    """Collect every file that this thread reads inside the block, and the encodings that it decodes."""
    sources = Sources([], [])
    token = _tracking.set((*_tracking.get(), sources))
    try:
        yield sources
    finally:
        _tracking.reset(token)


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
    for sources in _tracking.get():
        sources.paths.append(path)
    return data


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise BadInput(f"the file is larger than the limit of {limits.FILE_BYTES // 2**20} MB")


def decode(data: bytes) -> str:
    """The text of a file in any usual encoding, with every line ending in \\n."""
    return with_plain_line_ends(characters(data))


def with_plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def characters(data: bytes) -> str:
    """Decode the bytes as `decode` does, but leave the line ends as they are."""
    import chardet  # Only now, to keep the launch quick.

    encoding = chardet.detect(
        # A terminal's colour codes, or the Ctrl+Z that ends a DOS file, would pass for binary data.
        data.translate(_ESCAPES_AS_SPACES),
        include_encodings=_USUAL_ENCODINGS + (_CODE_PAGES if len(data) >= _SHORT_BYTES else ()),
        max_bytes=limits.FILE_BYTES,
    )["encoding"]
    if encoding is None:
        raise BadInput("this is not a text file")
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError:
        raise BadInput(f"this {encoding} text is damaged or cut short") from None
    if "\0" in text:
        raise BadInput("this is not a text file")
    if encoding.lower() not in _UTF_8:
        for sources in _tracking.get():
            sources.encodings.append(encoding.upper() if encoding.startswith("utf") else encoding)
    return text
