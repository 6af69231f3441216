"""The round, its track, and who goes when."""

from battleboard.qt.panels.order.panel import OrderPanel

__all__ = ["OrderPanel"]
