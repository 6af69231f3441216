"""Every tool that can be taken up by name, in the toolbar's order."""

from battleboard.qt.tools.select import SelectTool
from battleboard.qt.tools.tool import Tool

KIT: tuple[type[Tool], ...] = (SelectTool,)
