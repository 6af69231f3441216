"""A sheet's buttons keep their places, and the sheet and turn list show the same moment as the board."""

import pytest

from battleboard.core.commands.creatures import AdjustHealth, RemoveCreatures
from battleboard.rules import RULE_SETS
from battleboard.rules.presets import potions
from tests.rules.scripted_battle import Bout, foe, hero

every_rule_set = pytest.mark.parametrize("key", RULE_SETS)


@every_rule_set
def test_buttons_keep_their_places_after_a_weapon_or_a_last_potion_is_used(gm, key):
    arms = [{"name": name, "damage": "1"} for name in ("axe", "club", "flail")]
    bout = Bout(key, hero(hp="50/90", attacks=arms, effects=potions(key)[:2]), foe(hp=90)).start()
    gm.open(bout.until("Mira"))
    offers = gm.main.workspace.sheet.offers

    def places():
        gm.controller.ui_state.select(bout.ids("Mira"))
        gm.settle()
        return [(each.accessibleName(), each.pos()) for each in offers.widgets]

    before = places()
    for name, target in (("flail", (3, 2)), (potions(key)[0], (2, 2))):
        gm.push(name, offers)
        gm.click(target)
        while gm.question:
            gm.controller.answer()
        assert places()[: len(before)] == before
    assert [each.accessibleName() for each in offers.widgets if each.property("usual")] == ["flail"]
    # In THAC0 the potion takes a segment, and is not drunk yet.
    assert gm.button(potions(key)[0], offers).isEnabled() == (key == "thac0")


@every_rule_set
def test_looking_back_shows_the_sheet_and_turn_list_of_that_step(gm, key):
    bout = Bout(key, hero(hp=9), foe(hp=7))
    gm.open(bout)
    gm.click((2, 2))
    for command in (AdjustHealth(bout.ids("Mira"), -2), RemoveCreatures(bout.ids("Goblin"))):
        gm.controller.submit(command)
    sheet, order = gm.main.workspace.sheet, gm.main.workspace.order.list

    def shown():
        rows = [(row.name, row.hit_points) for row in order.order.rows if row.ids]
        return sheet.header.health.text(), sheet.offers.isEnabled(), len(rows)

    gm.controller.view_step(0)
    assert shown() == ("9/9", False, 2)
    gm.controller.ui_state.select(bout.ids("Goblin"))
    assert sheet.header.name.text() == "Goblin"
    gm.press("Escape")
    assert gm.controller.ui_state.selection == ()
    gm.click((2, 2))
    assert shown() == ("7/9", True, 1)
