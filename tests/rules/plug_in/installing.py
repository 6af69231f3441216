"""Installing the rule set in this folder as pip would: from a wheel, with its metadata."""

import os
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from battleboard import rules
from battleboard.rules.presets import presets


@contextmanager
def installed(folder):
    """Make it visible to this process and its children. It is imported only when it is first used."""
    builder = WheelBuilder(str(Path(__file__).parent))
    with zipfile.ZipFile(next(builder.build(directory=str(folder), versions=["standard"]))) as wheel:
        wheel.extractall(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        forget_plug_ins()
        try:
            yield folder
        finally:
            forget_plug_ins()


def forget_plug_ins():
    for name in [name for name in sys.modules if name.startswith("coin_toss")]:
        del sys.modules[name]
    for cached in (rules._registered, rules._load, presets):
        cached.cache_clear()


def change(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")
