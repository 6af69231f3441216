"""The controller says what changed, and a panel that is not concerned does no work."""

from collections import Counter

import pytest

from battleboard.core.battle_change import EVERYTHING
from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.commands.lights import SetDarkness
from battleboard.core.commands.settings import SetTitle
from battleboard.qt.condition_timers import ConditionTimers
from battleboard.qt.main_window import MainWindow
from battleboard.qt.panels.sheet.panel import SheetPanel
from battleboard.qt.panels.turn_order.panel import TurnOrderPanel
from battleboard.qt.window.map_tabs import MapTabs
from tests.rules.scripted_battle import Bout, foe, hero

WORK = {
    SheetPanel: "_refresh",
    TurnOrderPanel: "_refresh",
    MapTabs: "_refresh",
    MainWindow: "_retitle",
    ConditionTimers: "_start_or_stop",
}


@pytest.mark.parametrize(
    ("command", "part", "concerned"),
    [
        (AdjustHealth((2,), -1), "creatures", {SheetPanel, TurnOrderPanel, MapTabs, ConditionTimers}),
        (SetTitle("The crypt"), "title", {SheetPanel, MainWindow}),
        (SetDarkness(True), "terrain", set()),
    ],
)
def test_only_the_panels_concerned_work_on_a_step_its_undo_and_its_redo(
    gm, monkeypatch, command, part, concerned
):
    controller = gm.open(Bout("thac0", hero(light=6), foe(hp=9))).controller
    calls, changes = Counter(), []
    for panel, method in WORK.items():
        work = getattr(panel, method)
        monkeypatch.setattr(panel, method, lambda self, p=panel, work=work: (calls.update([p]), work(self)))
    controller.changed.connect(changes.append)
    controller.submit(command)
    controller.undo()
    controller.redo()
    assert [change.parts - {"fog"} for change in changes] == [{part}] * 3
    assert calls == dict.fromkeys(concerned, 3)


def test_a_misspelt_part_is_an_error_and_not_a_panel_that_never_updates():
    with pytest.raises(ValueError, match="creature"):
        EVERYTHING.touches("creature")
