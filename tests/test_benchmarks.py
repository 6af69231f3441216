import re
import subprocess
import sys
from pathlib import Path


def bench(*arguments):
    command = [sys.executable, "-m", "tests.benchmarks", *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, encoding="utf-8")


def test_a_row_is_printed_with_its_baseline_ratio_and_target():
    """Whether it meets the target depends on the machine, so that is not asked."""
    done = bench("--markdown", "odds")
    _, _, row = done.stdout.splitlines()
    figure = r"[\d.,]+ ms"
    assert re.match(rf"\| odds \| [^|]+ \| {figure} \| icepool: {figure} \| [\d.]+x.* \| faster \| ", row)
    assert done.returncode == ("| no |" in row)
