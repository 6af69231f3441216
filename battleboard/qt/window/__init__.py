"""This package holds the parts of the main window that surround the board and its panels."""
