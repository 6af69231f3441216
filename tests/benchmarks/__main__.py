"""`python -m tests.benchmarks [ROW...]`: times each row beside its baseline."""

import os
import sys
import tempfile
from fnmatch import fnmatch

import click
from PySide6.QtCore import qInstallMessageHandler

from battleboard.__main__ import tune_libraries
from tests.benchmarks.rows import ROWS
from tests.benchmarks.timing import LeftOut

_HEADINGS = "Row", "What", "Ours", "Baseline", "Ratio", "Target", "Met", "Notes"
_WIDTHS = 14, 41, 9, 31, 13, 19, 6, 0


def _figure(value, unit):
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def _cells(row):
    try:
        result = row.measure()
    except LeftOut as reason:
        return row.name, row.what, "", row.baseline, "", row.target.text, "", f"Left out: {reason}"
    baseline = ratio = ""
    if result.baseline:
        baseline, times = (
            f"{row.baseline}: {_figure(result.baseline, row.unit)}",
            result.ours / result.baseline,
        )
        ratio = f"{1 / times:.2f}x faster" if row.target.most <= 1 and times < 1 else f"{times:.1f}x"
    met = "yes" if row.target.met_by(result) else "no"
    return (
        row.name,
        row.what,
        _figure(result.ours, row.unit),
        baseline,
        ratio,
        row.target.text,
        met,
        result.note,
    )


def _line(cells, markdown):
    if markdown:
        return f"| {' | '.join(cells)} |"
    return " ".join(cell.ljust(width) for cell, width in zip(cells, _WIDTHS, strict=True)).rstrip()


def _unless_about_offscreen(kind, context, message):
    if not message.startswith("This plugin does not support"):
        click.echo(message, err=True)


@click.command(epilog="Rows: " + " ".join(row.name for row in ROWS))
@click.argument("names", metavar="[ROW]...", nargs=-1)
@click.option("--markdown", is_flag=True, help="Print the table as docs/performance.md holds it.")
def main(names, markdown):
    """Run these rows, or all of them. A name may hold `*`. The exit code is 1 if a target is missed."""
    for name in names:
        if not any(fnmatch(row.name, name) for row in ROWS):
            raise click.UsageError(f'there is no row "{name}"; --help lists them')
    click.echo(_line(_HEADINGS, markdown))
    if markdown:
        click.echo(_line(["---"] * len(_HEADINGS), markdown))
    tune_libraries()
    qInstallMessageHandler(_unless_about_offscreen)
    missed = False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ |= {"BATTLEBOARD_HOME": home, "WAKEPY_FAKE_SUCCESS": "1"}
        for row in ROWS:
            if not names or any(fnmatch(row.name, name) for name in names):
                click.echo(_line(cells := _cells(row), markdown))
                missed |= cells[_HEADINGS.index("Met")] == "no"
    sys.exit(int(missed))


if __name__ == "__main__":
    main(prog_name="python -m tests.benchmarks", windows_expand_args=False)
