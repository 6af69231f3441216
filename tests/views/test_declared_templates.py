"""The players see where a hero's declared spell will fall, and never a monster's."""

from battleboard.space.areas import AreaOfEffect, outline
from battleboard.views.gm_board import gm_board
from tests.rules.scripted_battle import Bout, foe, hero
from tests.views.dungeon import seen_by_players


def test_only_a_heros_declared_template_reaches_the_players():
    caster = {"level": 5, "effects": [{"name": "Fireball"}]}
    creatures = hero(**caster), hero("Pip", (2, 4)), foe(at=(15, 5), **caster)
    bout = Bout("thac0", *creatures, real_dice=("party", "foes")).start()
    areas = {"Mira": AreaOfEffect("circle", (15, 5), 4), "Goblin": AreaOfEffect("circle", (2, 2), 4)}
    for name, area in areas.items():
        offer = next(each for each in bout.offers(name) if each.label.startswith("Fireball"))
        bout.do(offer.act(bout.ids(name), area=area))
    assert len(gm_board(bout.map_state).templates) == 2
    assert seen_by_players(bout).board.templates == (outline(areas["Mira"]),)
