"""A short evening in each rule set. `python -m tests.evening` plays a long one."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from battleboard.qt.panels.add_creatures.bestiary import BestiaryModel
from battleboard.rules import RULE_SETS
from tests.evening.fault_monitor import count_resources, growth
from tests.storage.scripted_game import small_game


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_short_evening_has_a_fight_and_no_fault(rules):
    command = [sys.executable, "-X", "utf8", "-m", "tests.evening", rules, "120", "2"]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"steps in a fight (\d+)", done.stdout)[1]) > 5


def test_a_leak_is_seen_and_a_plateau_is_not(qtbot):
    qtbot.addWidget(window := QWidget())
    counts = [count_resources()]
    for _ in range(2):
        for _ in range(500):
            QTimer(QWidget(window))
        counts.append(count_resources())
    assert {"widgets", "qobjects", "timers"} <= {line.split()[0] for line in growth(counts)}
    assert growth([*counts, counts[-1]]) == []


def test_pasting_with_nothing_ever_copied_is_a_message(gm, qapp):
    qapp.clipboard().clear()
    gm.ctrl("V")
    assert gm.news == "There is no file, picture or text there"


def test_the_bestiary_can_be_drawn_while_its_battle_closes(controller, qtbot):
    controller.open(small_game())
    qtbot.addWidget(holder := QWidget())
    model = BestiaryModel(controller, holder)
    model.search("goblin")
    controller.open(None)
    assert not model.data(model.index(0), Qt.ItemDataRole.DecorationRole).isNull()
