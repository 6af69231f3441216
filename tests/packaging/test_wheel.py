"""A wheel is the whole program, away from the checkout."""

import os
import subprocess
import sys
import zipfile
from importlib.metadata import distributions

import pytest
from bootstrap import ROOT

from battleboard.rules import ENTRY_POINT_GROUP, RULE_SETS

FIND = (
    "from battleboard import load, paths; print(paths.manual()); "
    "print(load(paths.resource('encounters', 'thac0.toml')).rules)"
)


def test_a_wheel_holds_the_resources_and_the_manual(tmp_path):
    builder = pytest.importorskip("hatchling.builders.wheel").WheelBuilder(str(ROOT))
    with zipfile.ZipFile(next(builder.build(directory=str(tmp_path), versions=["standard"]))) as wheel:
        wheel.extractall(tmp_path)
    package = tmp_path / "battleboard"

    def files(folder, pattern):
        return {path.relative_to(folder) for path in folder.rglob(pattern) if path.is_file()}

    assert files(package / "_resources", "[!.]*") == files(ROOT / "resources", "[!.]*") != set()
    assert files(package / "_manual", "*") == files(ROOT / "docs", "*.md") != set()
    (metadata,) = distributions(path=[str(tmp_path)])
    assert metadata.entry_points.select(group=ENTRY_POINT_GROUP).names == set(RULE_SETS)
    environment = os.environ | {"PYTHONUTF8": "1"}
    found = subprocess.check_output([sys.executable, "-c", FIND], cwd=tmp_path, env=environment)
    assert found.decode().splitlines() == [str(package.resolve() / "_manual"), "thac0"]
