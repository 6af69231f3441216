"""The sheet of whoever is selected."""

from battleboard.qt.panels.sheet.panel import SheetPanel

__all__ = ["SheetPanel"]
