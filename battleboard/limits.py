"""The largest inputs that are accepted. Anything bigger is refused before it can fill the memory."""

FILE_BYTES = 512 * 1024 * 1024
PICTURE_PIXELS = 250_000_000
MAP_SIDE = 500
WALL_SEGMENTS = 100_000
LIGHTS = 2_000
CREATURES = 1_000
ROOMS = 1_000
ROOM_LABEL = 12
ROOM_TITLE = 200
ROOM_TEXT = 50_000
ROOM_CORNERS = 2_000
PASTED_BYTES = 5 * 1024 * 1024
DICE = 1_000
DIE_SIDES = 1_000
NESTING = 64
FIGHTS = 10_000_000
JOBS = 60
"""Windows cannot wait on many more processes at once."""
