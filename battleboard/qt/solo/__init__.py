"""This package holds what a solo run adds to the main window."""
