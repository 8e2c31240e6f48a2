"""How large a level may be. A larger one is refused before it can use up time or memory."""

FILE_BYTES = 512 * 2**20
"""A saved body takes under 200 bytes, so the largest save fits."""
SHARED_BYTES = 32 * 2**20
"""Of the text of a level in a picture. A save of 150,000 bodies fits."""
CLIPBOARD_BYTES = 4 * 2**20
TABLE_BYTES = 64 * 2**20
"""Of a table's own file. That is some 400,000 rows with every digit, as `gravbox run` writes."""
SPRITE_BYTES = 16 * 2**20
SPRITE_SIDE = 2048
"""In pixels."""
SPRITE_PIXELS = 32_000_000
"""Of all the different pictures of one level. They must fit into one texture."""
EPHEMERIDES = 1_000
"""Targets in one file from Horizons."""
BODIES = 2_000_000
VALUES = 3_000_000
"""Keys and values in a file, with every alias expanded. Long text counts one per 256 letters."""
NESTING = 32
"""The depth of lists and mappings inside one another, and also of moons around moons."""
OBSTACLES = 20_000
GROUND_CORNERS = 5_000
"""Of all the pieces of ground together."""
