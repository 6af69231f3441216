import multiprocessing

from battleboard.core.commands.creatures import AdjustHealth
from battleboard.qt.panels.forecast import run as forecast_run
from battleboard.qt.panels.forecast.panel import ForecastPanel
from tests.qt.board.driver import SHIFT
from tests.rules.scripted_battle import Bout, foe, hero


def goblins_turn(gm):
    gm.open(Bout("delver", hero(hp=60), foe(at=(7, 2), count=3)).start("enemy-first"))
    gm.qtbot.waitUntil(lambda: len(gm.controller.ui_state.suggested) == 3)
    return gm.main.workspace.suggestion


def test_one_key_takes_the_whole_groups_turn_as_it_was_shown(gm):
    suggestion = goblins_turn(gm)
    assert suggestion.summary.text() == "Goblin ×3 → Mira"
    shown = {each.creature: each.route.squares[-1] for each in gm.controller.ui_state.suggested}
    gm.press("G")
    assert {who: gm.map_state[who].at for who in shown} == shown
    assert (gm.acting, gm.controller.game.file.cursor) == (["Mira"], 1)
    assert not suggestion.isVisible()
    assert gm.controller.ui_state.suggested == ()


def test_the_rest_are_proposed_afresh_when_the_gm_plays_one(gm):
    suggestion = goblins_turn(gm)
    gm.press("Space")
    gm.qtbot.waitUntil(lambda: suggestion.summary.text() == "Goblin ×2 → Mira")
    gm.push("Accept the suggested turn")
    assert gm.acting == ["Mira"]


def test_a_selected_hero_can_be_left_to_the_tactics(gm):
    gm.open(Bout("delver", hero(), foe(hp=60)).start()).press("G", held=SHIFT)
    assert "Mira hits Goblin" in gm.log


def forecast_panel(gm):
    gm.open(Bout("delver", hero(hp=60), foe(hp=1)))
    gm.main.workspace.bring_up("Forecast")
    gm.settle()
    return gm.main.findChild(ForecastPanel)


def test_a_forecast_fills_in_leaves_the_battle_alone_and_says_when_it_is_stale(gm, monkeypatch):
    monkeypatch.setattr(forecast_run, "FIGHTS", 20)
    panel = forecast_panel(gm)
    before = gm.controller.game.battle
    gm.push("Also in darkness", panel)
    gm.qtbot.waitUntil(lambda: panel.go.text() == "Forecast", timeout=60_000)
    assert panel.headline.text().startswith("Party: wins 100% ±16")
    assert panel.other_way.text().startswith("In darkness")
    assert panel.charts.isVisible()
    assert gm.controller.game.battle is before
    assert not panel.changed.isVisible()
    gm.controller.submit(AdjustHealth((1,), -5))
    assert panel.changed.isVisible()
    gm.controller.undo()
    assert not panel.changed.isVisible()


def test_stopping_or_closing_leaves_no_process(gm, monkeypatch):
    monkeypatch.setattr(forecast_run, "FIGHTS", 10**7)
    panel = forecast_panel(gm)
    gm.push("Forecast", panel)
    gm.push("Stop", panel)
    gm.qtbot.waitUntil(lambda: panel.go.text() == "Forecast")
    assert multiprocessing.active_children() == []
    gm.push("Forecast", panel)
    gm.main.close()
    assert multiprocessing.active_children() == []


def test_the_suggestion_counts_those_who_follow_and_g_on_a_heros_turn_says_why_not(gm, qtbot):
    monsters = foe("Orc", reflexes=18, at=(9, 9)), foe("Wolf", reflexes=17, at=(12, 9))
    gm.open(Bout("dragon-warriors", hero(reflexes=3, hp=50), *monsters).start())
    summary = gm.main.workspace.suggestion.summary
    qtbot.waitUntil(lambda: summary.text().endswith("then 1 more"))
    gm.press("G")
    assert (gm.acting, gm.refusals) == (["Mira"], [])
    gm.press("G")
    assert gm.refusals == ["It is no monster's turn"]


def test_searching_for_forecast_brings_up_its_tab(gm):
    gm.open(Bout("thac0", hero(), foe())).command("forecast")
    assert not gm.main.workspace.docks["Forecast"].visibleRegion().isEmpty()
