"""Export the GM's log or the players' log as Markdown or HTML."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from battleboard.core.log import LogLine
from battleboard.formats.file_writing import FileKind, check_replaceable, save_bytes
from battleboard.text_direction import MARK, in_reading_order

LOG_ENDINGS = {"Markdown": ".md", "Web page": ".html"}

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]|(?<=:)/(?=/)|(?<=www)\.")
_STYLE = """
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 Georgia, serif;
       background: #faf6ee; color: #2b2520; }
h2 { margin: 1.6rem 0 .6rem; border-bottom: 1px solid #c9b99a; font-size: 1.15rem; }
p { margin: .45rem 0; white-space: pre-wrap; overflow-wrap: anywhere; }
small { display: block; margin-left: 1.2rem; font-family: system-ui, sans-serif; opacity: .7; }
.fall { color: #a3281c; font-weight: bold; }
.miss, .quiet { opacity: .7; }
.note { padding-left: .7rem; border-left: 3px solid #c98a2b; font-style: italic; }
@media screen and (prefers-color-scheme: dark) {
  body { background: #1d1a17; color: #e8dfd0; }
  .fall { color: #f08a7c; }
}
"""
# Only an earlier export is replaced, since a GM's own notes are Markdown or HTML too.
_MARKDOWN = FileKind(
    "a log in Markdown",
    lambda head: head.startswith(b"# ") and not re.search(rb"\n(?!## |- |  - |\r?\n|.{0,3}\Z)", head),
)
_HTML = FileKind("a log in HTML", lambda head: head.startswith(b"<!doctype html>") and b"\n.fall {" in head)


def write_log(path: Path, title: str, lines: Iterable[LogLine], players: bool = False) -> None:
    """Write the log as HTML if the name ends in .html or .htm, and otherwise as Markdown."""
    written, kind = (html, _HTML) if path.suffix.lower() in (".html", ".htm") else (markdown, _MARKDOWN)
    check_replaceable(path, kind)
    save_bytes(path, written(title, lines, players).encode("utf-8", "replace"))


def markdown(title: str, lines: Iterable[LogLine], players: bool = False) -> str:
    blocks = [f"# {_escape_markdown(_title(title, players))}"]
    for is_heading, run in groupby(_lines_for_audience(lines, players), lambda line: line.tone == "heading"):
        if is_heading:
            for line in run:
                blocks += [
                    f"## {_escape_markdown(line.text)}",
                    "\n".join(f"- {_escape_markdown(s)}" for s in line.sums),
                ]
        else:
            blocks.append("\n".join(row for line in run for row in _item(line)))
    return "\n\n".join(filter(None, blocks)) + "\n"


def html(title: str, lines: Iterable[LogLine], players: bool = False) -> str:
    title = _html_text(_title(title, players))
    body = []
    for line in _lines_for_audience(lines, players):
        sums = "".join(f"<small>{_html_text(each)}</small>" for each in line.sums)
        if line.tone == "heading":
            body.append(f'<h2 dir="auto">{_html_text(line.text)}</h2>{sums}')
        else:
            body.append(f'<p class="{escape(line.tone)}" dir="auto">{_html_text(line.text)}{sums}</p>')
    head = '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">'
    top = f'<!doctype html>\n<html lang="en">\n{head}\n<title>{title}</title>\n<style>{_STYLE}</style>'
    return "\n".join([top, f'<h1 dir="auto">{title}</h1>', *body, "</html>\n"])


def _title(title: str, players: bool) -> str:
    """Return the title, or a neutral one for the players, since a GM's title can give secrets away."""
    return "The battle log" if players else title


def _lines_for_audience(lines: Iterable[LogLine], players: bool) -> Iterator[LogLine]:
    for line in lines:
        if not players:
            yield line
        elif line.player_text:
            yield LogLine(line.player_text, line.player_sums, line.tone)


def _item(line: LogLine) -> list[str]:
    mark = {"fall": "**", "note": "*"}.get(line.tone, "")
    return [
        f"- {mark}{_escape_markdown(line.text)}{mark}",
        *(f"  - {_escape_markdown(each)}" for each in line.sums),
    ]


def _html_text(text: str) -> str:
    return escape(in_reading_order(text)).replace(MARK, "&lrm;")


def _escape_markdown(text: str) -> str:
    """Return the text on one line, with everything that Markdown would act on escaped."""
    escaped = _MARKUP.sub(lambda mark: "\\" + mark[0], in_reading_order(" ".join(text.split())))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped).replace(MARK, "&lrm;")
