"""This package shows the sheet of the selected creatures."""

from battleboard.qt.panels.sheet.panel import SheetPanel

__all__ = ["SheetPanel"]
