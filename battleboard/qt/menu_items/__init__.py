"""This package declares the menu items, which also supply the keys, the toolbar and the command palette."""
