"""This package shows the combat log."""

from battleboard.qt.panels.log.panel import LogPanel

__all__ = ["LogPanel"]
