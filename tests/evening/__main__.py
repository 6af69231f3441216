"""A long evening: `python -m tests.evening RULES ACTIONS SEED`. It exits with 1 if anything went wrong."""

import faulthandler
import os
import secrets
import sys
import tempfile
import traceback
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt, QTimer

from battleboard.qt.app import make_application
from battleboard.qt.controller import RulesController
from battleboard.qt.garbage_collection import GarbageCollector
from tests.evening import input_events
from tests.evening.fault_monitor import EARLY_SLACK, SLACK, Faults, ResourceCounts, count_resources, growth
from tests.evening.random_gm import RandomGm

_COUNTS = 10
_LONG = 3000
_SECONDS_FOR_AN_ACTION = 120
_FOLDERS = ("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "BATTLEBOARD_HOME")


def count_at_rest(user):
    """With the battle's first step on show each time, so that only what has been left behind can differ."""
    if not user.at_home:
        user.do(user.go_home)
    controller = user.controller
    step = controller.game.file.cursor
    controller.go_to(0)
    controller.ui_state.reset()
    controller.pictures.wait()
    input_events.settle()
    counted = count_resources(controller)
    controller.go_to(step)
    return counted


def play(rules, actions, seed, folder):
    faults, chance = Faults(), Random(f"{rules} {seed}")
    secrets.randbits = Random(seed).getrandbits
    user, counts = RandomGm(RulesController(), rules, chance, folder), []
    GarbageCollector(user.controller)
    print(*(f"{name:>15}" for name in ("actions", "steps", *ResourceCounts._fields)))
    for number in range(1, actions + 1):
        faulthandler.dump_traceback_later(_SECONDS_FOR_AN_ACTION, exit=True)
        deed = user.choose()
        faults.doing = f"action {number}, {deed.__name__}"
        try:
            for misprint in user.do(deed):
                faults.add(misprint)
        except Exception as error:
            faults.raised(error)
        if number % max(30, actions // _COUNTS) == 0 or number == actions:
            counts.append(count_at_rest(user))
            print(*(f"{each:>15}" for each in (number, user.tally["steps"], *counts[-1])), flush=True)
    faults.doing = "the end"
    user.main.close()
    input_events.settle()
    faulthandler.cancel_dump_traceback_later()
    for complaint in growth(counts, SLACK if actions >= _LONG else EARLY_SLACK):
        faults.add(complaint)
    tally = {**user.tally, "different commands": len(user.widget_input.tried), "faults": len(faults.found)}
    print(", ".join(f"{name} {count}" for name, count in tally.items()))
    return int(bool(faults.found))


def main(rules, actions, seed):
    faulthandler.enable()
    sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
    with tempfile.TemporaryDirectory(prefix="evening-", ignore_cleanup_errors=True) as folder:
        os.environ.update(dict.fromkeys(_FOLDERS, folder))
        tempfile.tempdir = folder
        application = make_application()
        application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeMenuBar)
        application.setQuitOnLastWindowClosed(False)

        def evening():
            status = 1
            try:
                status = play(rules, int(actions), int(seed), Path(folder))
            except Exception:
                traceback.print_exc()
            application.exit(status)

        # Inside the event loop, so that Qt deletes things just when it does in the real program.
        QTimer.singleShot(0, evening)
        return application.exec()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 4 else __doc__)
