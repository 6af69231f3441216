"""The sample dungeons in the GM's window: what it shows between fights, and what their lessons name."""

import re

import pytest
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtWidgets import QPushButton

from battleboard.core.commands.fight import EndFight
from battleboard.core.commands.moves import Move, ToggleDoor
from battleboard.core.commands.stairs import TakeStairs
from battleboard.formats.reader import read_file
from battleboard.game import Game
from battleboard.qt.painting.camera import BoardCamera
from battleboard.qt.window.map_tabs import MapTabs
from battleboard.rules import RULE_SETS, data_file
from tests.qt.test_key import in_front


def open_sample(gm, key="thac0"):
    gm.controller.open(Game.start(read_file(data_file("dungeons", key)).battle))
    gm.settle()


def open_the_first_door(gm):
    door = gm.map_state.terrain.doors[0]
    gm.controller.submit(Move(((gm.map_state.side("party")[0].id, tuple(map(int, door.line[:2]))),), True))
    gm.controller.submit(ToggleDoor(door.line))
    gm.settle()


def bar_buttons(gm):
    return [each.text() for each in gm.bar.turn.findChildren(QPushButton) if each.isVisible()]


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_button_that_the_second_room_names_starts_its_fight_and_the_key_returns_after(gm, key):
    open_sample(gm, key)
    assert bar_buttons(gm) == ["Start fight"]
    open_the_first_door(gm)
    room = gm.map_state.rooms[1]
    gm.push(re.search(r"Try it\.\*\* \*\*(.+?)\*\*", room.text)[1])
    while gm.controller.pending:
        gm.press("Return")
    assert {each.room for each in gm.map_state.members()} == {None, room.id} and in_front(gm, "Log")
    gm.controller.submit(EndFight())
    while gm.controller.pending:
        gm.press("Return")
    gm.settle()
    assert in_front(gm, "Key")


def test_the_tabs_say_where_a_split_party_is(gm):
    open_sample(gm)
    tabs, pip = gm.main.findChild(MapTabs), gm["Pip"].id
    assert tabs.tabText(0) == "Tithe cellars"
    gm.controller.submit(Move(((pip, (23, 16)),), True))
    gm.controller.submit(TakeStairs((22, 16), (pip,)))
    assert [tabs.tabText(0), tabs.tabText(1)] == ["Tithe cellars (3 of 4)", "Priors' crypt (1 of 4)"]


def test_a_notice_that_comes_and_goes_does_not_rescale_a_fitted_map(qapp):
    camera = BoardCamera(None)
    camera.resize(QSizeF(790, 600))
    camera.fit(QRectF(0, 0, 20, 20), (20, 20))
    fitted = camera.transform
    camera.resize(QSizeF(790, 564), lowered=36)
    camera.resize(QSizeF(790, 600), lowered=-36)
    assert camera.transform == fitted
    for height in (540, 480):
        camera.resize(QSizeF(790, height))
    assert camera.view.contains(QRectF(0, 0, 20, 20))
