"""How large a level may be. Past these it is refused before the work is done."""

FILE_BYTES = 512 * 2**20
"""A saved body takes under 200 bytes."""
BODIES = 2_000_000
VALUES = 3_000_000
"""Keys and values in a file, with every alias written out. Long text counts one per 256 letters."""
NESTING = 32
"""Lists and mappings inside one another; also moons of moons."""
OBSTACLES = 20_000
