"""Sends seeded random input to the board. Any exception or Qt warning fails the test."""

from random import Random

import pytest
from PySide6.QtWidgets import QToolButton

from tests.qt.board.driver import ALT, BARE, CTRL, SHIFT, may_leave_the_window
from tests.rules.scripted_battle import Bout, foe, hero

KEYS = [*"VVVVMTRXOLKFEP3", "Escape", "Return", "Delete", "Left", "Down", "Minus", "Space", "Home"]


@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("rules", ["dragon-warriors", "thac0", "delver"])
@may_leave_the_window
def test_nothing_breaks_and_undo_restores_everything(play, rules, solo):
    chance = Random(f"{rules} {solo}")
    creatures = hero(light="torch"), hero("Ash", (2, 4)), foe(at=(6, 3), count=2), foe("Ogre", (9, 6), size=2)
    board = play(Bout(rules, *creatures, size=(14, 10), solo=solo).start())
    controller, first = board.controller, board.controller.game.battle

    def place():
        everyone = [each.centre for each in controller.map_state.creatures.values()]
        anywhere = chance.uniform(-0.2, 14.2), chance.uniform(-0.2, 10.2)
        return chance.choice(everyone) if everyone and chance.random() < 0.5 else anywhere

    def arm():
        for actor in controller.aim.actors()[:1]:
            if offers := controller.map_state.rules.offers(controller.map_state, actor):
                controller.aim.choose(chance.choice(offers))

    def strip():
        if buttons := [each for each in board.grid.options_bar.findChildren(QToolButton) if each.isVisible()]:
            board.click_on(chance.choice(buttons))

    def interrupted():
        board.hold(place(), place())
        chance.choice([controller.undo, arm, lambda: controller.view_step(0), lambda: board.press("Space")])()
        board.release(place())

    deeds = [
        *[lambda: board.click(place(), chance.choice([BARE, BARE, SHIFT, CTRL, ALT]))] * 2,
        *[lambda: board.drag(place(), place(), place(), held=chance.choice([BARE, BARE, SHIFT, ALT]))] * 3,
        *[lambda: board.press(chance.choice(KEYS))] * 3,
        *[controller.answer, strip] * 2,
        lambda: board.entries(place()),
        arm,
        interrupted,
    ]
    for _ in range(120):
        chance.choice(deeds)()
    assert controller.game.file.last > 0
    controller.go_to(0)
    assert controller.game.battle == first
