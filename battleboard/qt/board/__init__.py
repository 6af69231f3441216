"""This package holds the main window's board: its camera, input handling, context menu and overlay."""
