"""This package shows the round, its track and the turn order."""

from battleboard.qt.panels.turn_order.panel import TurnOrderPanel

__all__ = ["TurnOrderPanel"]
