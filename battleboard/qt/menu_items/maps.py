"""Declares the Darkness toggle and the menu items that manage a battle's maps."""

from functools import partial

from battleboard.core.battle import Battle
from battleboard.core.commands.lights import SetDarkness
from battleboard.core.commands.maps import AddMap, BringParty, OpenMap, RemoveMap, ResetFog
from battleboard.core.creature import PARTY
from battleboard.qt.controller import RulesController
from battleboard.qt.menu_items.menu_item import MenuItem
from battleboard.qt.widgets.typing_in_progress import commit_typing
from battleboard.space.terrain import Terrain


def map_menu_items(controller: RulesController) -> list[MenuItem]:
    def battle() -> Battle:
        assert controller.game is not None
        return controller.game.battle

    def party_is_elsewhere() -> bool:
        others = [each for each in battle().maps if each is not battle().map]
        return any(creature.side == PARTY for each in others for creature in each.creatures)

    def add_blank_map() -> None:
        commit_typing()
        controller.submit(AddMap(f"Map {len(battle().maps) + 1}", Terrain()))

    def bring_party() -> None:
        terrain = battle().map.terrain
        stairs = [feature.at for feature in terrain.features if feature.kind == "stairs-up"]
        controller.submit(BringParty(stairs[0] if stairs else (terrain.size[0] // 2, terrain.size[1] // 2)))

    return [
        MenuItem(
            "Map",
            "Darkness",
            lambda: controller.submit(SetDarkness(not battle().map.terrain.darkness)),
            "With it on, only lights and dark vision let anyone see, and the rolls change to suit",
            key="D",
            icon="weather-night",
            checked=lambda: battle().map.terrain.darkness,
            toolbar="Darkness",
            starts_group=True,
        ),
        MenuItem(
            "Map",
            "Forget what was explored",
            partial(controller.submit, ResetFog()),
            "The players' screen goes back to what the party sees now",
        ),
        MenuItem(
            "Map",
            "Add a blank map",
            add_blank_map,
            "Prepare it while the players still see this one. Dropping a map adds one too",
            icon="map-plus",
            starts_group=True,
        ),
        MenuItem(
            "Map",
            "Bring the party to this map",
            bring_party,
            "They come with their wounds, and the players' screen follows them",
            enabled=party_is_elsewhere,
        ),
        MenuItem(
            "Map",
            "Show this map to the players",
            lambda: controller.submit(OpenMap(battle().current, show=True)),
            "They see only what the party on it can see",
            enabled=lambda: battle().current != battle().shown,
        ),
        MenuItem(
            "Map",
            "Remove this map",
            partial(controller.submit, RemoveMap()),
            "With everyone on it. It can be undone",
            enabled=lambda: len(battle().maps) > 1,
        ),
    ]
