"""Qt learns its displays as it starts, so each `with_*.py` file of tests runs in a process of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


def run_tests(name, folder, **environment):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", Path(__file__).with_name(name)]
    done = subprocess.run(
        [*command, f"--basetemp={folder / 'inner'}"],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "skipped" not in done.stdout


def test_three_displays_of_mixed_scale_with_the_tv_as_primary(tmp_path):
    screens = [
        {"name": "TV", "x": 0, "y": 0, "width": 1920, "height": 1080, "logicalDpi": 144},
        {"name": "Laptop", "x": 1920, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96},
        {"name": "Projector", "x": 3286, "y": 0, "width": 1024, "height": 768, "logicalDpi": 96},
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}), encoding="utf-8")
    run_tests("with_three_displays.py", tmp_path, QT_QPA_PLATFORM="offscreen:configfile=screens.json")


@pytest.mark.skipif(
    sys.platform != "linux" or not (shutil.which("Xvfb") and shutil.which("xrandr")),
    reason="needs Xvfb and xrandr",
)
def test_a_display_that_comes_and_goes(tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "2646x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = f":{int(server.stdout.readline())}"
            run_tests("with_display_hotplug.py", tmp_path, QT_QPA_PLATFORM="xcb", DISPLAY=display)
        finally:
            server.terminate()
