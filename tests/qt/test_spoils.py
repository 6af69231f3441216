"""Spoils, the recap and the kept party, worked through the real window."""

import pytest
from PySide6.QtWidgets import QApplication

from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.creature import Item
from battleboard.dungeon.rooms import AddRoom
from battleboard.rules import RULE_SETS
from battleboard.storage.watch_record import WATCH_RECORD, WatchRecord
from tests.qt.gm_driver import Actions
from tests.rules.scripted_battle import Bout, foe, hero

HEROES = ("Ada", "Bran", "Cass")


def win_a_fight(gm, key):
    heroes = [hero(name, (2, 2 + row), hp=9, gear="2 torches") for row, name in enumerate(HEROES)]
    bout = Bout(key, *heroes, foe(count=2, xp=15))
    gm.open(bout.do(AddRoom((2, 2), title="Vault", treasure="120 gp\na silver dagger (cursed)")).start())
    gm.controller.submit(AdjustHealth(bout.ids(["Goblin 1", "Goblin 2"]), -99))
    gm.settle()


def spoils_window(gm):
    """Give the window the keyboard, as a window manager would when it opens."""
    gm.activate(window := gm.main.spoils.window)
    return window


def gains(gm):
    return [(each.xp, each.coins, each.gear[1:]) for each in gm.map_state.side("party")]


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_evening_is_shared_among_chosen_heroes_in_three_actions_and_undone_in_one(gm, key):
    win_a_fight(gm, key)
    assert gm.news == "To share: 2 slain; 30 XP"
    gm.push("Spoils…")
    page = spoils_window(gm).sharing
    assert page.reading.text() == "The players will read: 120 gp, 1 silver dagger"
    gm.click_on(page.take)
    assert (page.treasure.text(), page.list.count()) == ("", 2)
    gm.press("Escape")
    gm.activate(gm.main)
    with Actions() as actions:
        gm.ctrl("E")
        spoils_window(gm)
        gm.click_on(page.ticks[gm.map_state.named("Ada").id])
        gm.press("Return")
    assert len(actions) == 3 and not page.isVisible()
    gold, dagger = (Item("gp", 60),), (Item("silver dagger (cursed)", 1),)
    assert gains(gm) == [(None, (), ()), (15, gold, dagger), (15, gold, ())]

    gm.activate(gm.main)
    gm.ctrl("E")
    spoils_window(gm)
    assert (page.share.isEnabled(), page.treasure.text(), page.list.count()) == (False, "", 0)
    gm.press("Escape")
    gm.activate(gm.main)
    gm.ctrl("Z")
    assert gains(gm) == [(None, (), ())] * 3
    assert len(gm.map_state.battle.spoils.unshared_foes) == 2


@pytest.mark.parametrize("key", RULE_SETS)
def test_party_means_the_one_that_was_kept_with_what_it_gained(gm, key):
    win_a_fight(gm, key)
    gm.ctrl("E")
    page = spoils_window(gm).sharing
    gm.click_on(page.take)
    gm.press("Return")
    gm.activate(gm.main)
    gm.push("Keep the party")
    kept = gains(gm)
    assert kept[0][0] == 10
    gm.open(Bout(key, foe(at=(15, 9))))
    gm.press("A")
    gm.type("party")
    gm.click((4, 4))
    assert tuple(each.name for each in gm.map_state.side("party")) == HEROES
    assert gains(gm) == kept


def test_the_recap_is_read_and_exported_in_either_version(gm, tmp_path, monkeypatch):
    win_a_fight(gm, "thac0")
    gm.ctrl("E")
    window = spoils_window(gm)
    gm.click_on(window.sharing.take)
    window.tabs.setCurrentWidget(page := window.recap)
    assert "1 silver dagger (cursed), from room 1 (Vault)" in page.text.toPlainText()
    page.audience.setFocus()
    gm.press("Down")
    monkeypatch.setattr("battleboard.qt.panels.spoils.recap_page.file_to_save", lambda *_: tmp_path / "r.md")
    gm.push("Export", window)
    for text in (page.text.toPlainText(), (tmp_path / "r.md").read_text(encoding="utf-8")):
        assert "2 × Goblin, slain" in text and "1 silver dagger" in text
        assert "cursed" not in text and "Vault" not in text

    behind_the_curtain = WatchRecord(((1, False), (2, True)), screen_used=True)
    gm.controller.game.remember(WATCH_RECORD, behind_the_curtain)
    gm.press("Up", "Down")
    assert "Goblin" not in page.text.toPlainText() and "could not watch" in page.remark.text()
    gm.push("End the evening", window)
    assert gm.map_state.battle.spoils.evening == 2 and "120 gp" in page.text.toPlainText()


def test_bad_treasure_is_refused_in_place_and_keeps_the_typing(gm):
    gm.open(Bout("thac0", hero()))
    gm.ctrl("E")
    page = spoils_window(gm).sharing
    gm.type("9999999999 gp")
    assert "is not between" in page.reason.text() and page.treasure.text() == "9999999999 gp"
    assert QApplication.focusWidget() is page.treasure and not gm.map_state.battle.spoils.finds
