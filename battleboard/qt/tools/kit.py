"""Every tool that can be taken up by name, in the toolbar's order."""

from battleboard.qt.tools.area import AreaTool
from battleboard.qt.tools.doors import DoorsTool
from battleboard.qt.tools.edit import EditTool
from battleboard.qt.tools.fog import FogTool
from battleboard.qt.tools.grid import GridTool, SizeTool
from battleboard.qt.tools.lights import LightsTool
from battleboard.qt.tools.marks import MarksTool
from battleboard.qt.tools.measure import MeasureTool
from battleboard.qt.tools.rooms import RoomsTool
from battleboard.qt.tools.select import SelectTool
from battleboard.qt.tools.tool import Tool
from battleboard.qt.tools.walls import WallsTool

KIT: tuple[type[Tool], ...] = (
    *(SelectTool, MeasureTool, AreaTool),
    *(RoomsTool, WallsTool, DoorsTool, LightsTool, MarksTool, FogTool, EditTool),
    *(GridTool, SizeTool),
)
