"""The board in the main window: its camera, its menus, and what is drawn over the map."""
