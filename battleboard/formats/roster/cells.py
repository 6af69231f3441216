"""Read a table's cells from separated text or from a workbook."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from battleboard import limits
from battleboard.cancellation import cancellable
from battleboard.errors import BadInput

MOST_ROWS = 10 * limits.CREATURES
DATE_CELL = "\0date"
UNSAVED_FORMULA_CELL = "\0formula"
"""These two values mark cells that cannot be used. No text that we read holds a NUL."""

MADE_A_DATE = "the spreadsheet has made a date of this; type it again, as 1d8 or as '1-8"

_MOST_COLUMNS = 256
_LINES_ROUND_A_TABLE = 8
_LAST_ROW = "\0end"
_UNPACKED_BYTES = 20 * limits.PASTED_BYTES
_WRAPPED = re.compile(r'="(.*)"|\'(.+)|\*\*(.+)\*\*')
_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u2060\xad"))


class CellGrid(NamedTuple):
    rows: Iterable[list[str]]
    """The rows can be read only once. Empty ones are kept, so that row numbers match a spreadsheet's."""
    name: str = ""
    """This is the sheet's name, in a workbook that has several."""


def text_grids(text: str) -> list[CellGrid]:
    """Return a grid for each separator that the text might use. Nothing is parsed until its rows are read."""
    text = text.replace("\0", "")
    aligned = (
        list(map(_tidy, re.split(r"\s{2,}", line.strip(), maxsplit=_MOST_COLUMNS)))
        for line in io.StringIO(text)
    )
    marks = [mark for mark in "\t,;" if mark in text]
    # A Markdown table amid many lines of prose is a chapter's index, and not what was meant.
    lines = [line for line in text.split("\n") if line.strip()]
    if sum("|" not in line for line in lines) <= _LINES_ROUND_A_TABLE:
        marks.append("|")
    return [*(CellGrid(_separated(text, mark)) for mark in marks), CellGrid(aligned)]


def _separated(text: str, separator: str) -> Iterator[list[str]]:
    lines = [*io.StringIO(f"{text}\n", newline=None), _LAST_ROW]
    start = 0
    while start < len(lines) - 1:
        reader = csv.reader(
            map(lines.__getitem__, range(start, len(lines))), delimiter=separator, skipinitialspace=True
        )
        try:
            row = next(reader)
        except csv.Error:
            row = [_LAST_ROW]
        if row and row[-1].endswith(_LAST_ROW):
            # A quote that never closes is only a character of its own cell.
            row, start = lines[start].split(separator), start + 1
        else:
            start += reader.line_num
        yield [_tidy(cell) for cell in row[:_MOST_COLUMNS]]


def _tidy(cell: str) -> str:
    """Remove invisible characters, bold marks, and the marks that keep `1-8` from turning into a date."""
    cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE).replace("\xa0", " ").strip()
    wrapped = _WRAPPED.fullmatch(cell)
    if wrapped is None or (wrapped[2] and wrapped[2][0].isalpha()):
        return cell
    return wrapped[wrapped.lastindex or 0].strip()


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def workbook_grids(data: bytes) -> list[CellGrid]:
    """Return a grid for each visible sheet. Formulas are never evaluated; their saved values are read."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive)
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(data)
    except BadInput:
        raise
    except Exception:  # On a damaged file, openpyxl and its parsers raise errors of every kind.
        raise BadInput("this workbook or archive is damaged or cut short") from None
    return sheets if len(sheets) != 1 else [CellGrid(sheets[0].rows)]


def _check_archive(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    if "word/document.xml" in names:
        raise BadInput("this is a Word document; paste its text, or save it as plain text")
    if "content.xml" in names or any(name.endswith((".iwa", "workbook.bin")) for name in names):
        raise BadInput("this kind of document cannot be read; save it as .xlsx, CSV or plain text")
    if "[Content_Types].xml" not in names or not any(name.startswith("xl/") for name in names):
        raise BadInput("this is a zip archive; unpack it, and open one of the files inside")
    if sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename) > _UNPACKED_BYTES:
        raise BadInput(f"this workbook unpacks to more than the limit of {_UNPACKED_BYTES // 2**20} MB")


def _sheets(data: bytes) -> list[CellGrid]:
    from openpyxl import load_workbook

    saved, typed = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
        for values in (True, False)
    )
    grids = []
    for sheet, formulas in zip(saved.worksheets, typed.worksheets, strict=True):
        if sheet.sheet_state == "visible":
            pairs = zip(_rows(sheet), _rows(formulas), strict=True)
            rows = [[_cell_text(*cells) for cells in zip_longest(*pair)] for pair in cancellable(pairs)]
            grids.append(CellGrid(rows, sheet.title))
    return grids


def _rows(sheet: Any) -> Iterator[Any]:
    # Some programs state a sheet's size wrongly.
    sheet.reset_dimensions()
    return (row[:_MOST_COLUMNS] for row in islice(sheet.iter_rows(), MOST_ROWS + 1))


def _cell_text(saved: Any, typed: Any) -> str:
    value = saved.value
    if value is None:
        return UNSAVED_FORMULA_CELL if typed.data_type == "f" and saved.data_type == "n" else ""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DATE_CELL
    return _tidy(f"{value:.12g}" if isinstance(value, float) else str(value))
