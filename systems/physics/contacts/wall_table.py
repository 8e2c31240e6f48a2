"""The walls of the box as some bodies meet them. It wraps the kernels of `walls`."""

from math import inf

import numpy as np

from ...core.motion import Contact
from ...core.world import World
from ..compiler import Floats
from ..dimensions import for_axes
from . import walls as flat_walls
from .earliest import earliest
from .geometry import box_of
from .lasting import Limits

# A step takes the fastest body across at most this share of the box. A longer one would only be
# cut at a wall, and would be slow to sweep.
LONGEST_CROSSING = 0.05


class WallTable:
    def __init__(
        self, world: World, radius: Floats, exempt: np.ndarray, resting: Limits | None = None
    ) -> None:
        """Each body meets a wall at the distance `radius`, unless it is `exempt`."""
        bodies = world.bodies
        walls, box = for_axes(flat_walls, bodies.axes), box_of(world.rules, bodies)
        table, to_wall = np.empty((len(bodies), walls.WALLS, walls.COLUMNS)), box.repeat(2) / 2
        speed = walls.fill_table(table, to_wall, radius, exempt, bodies.velocity)
        if resting and len(resting.pairs):
            rows, wall = resting.pairs[:, 0], ~resting.pairs[:, 1]
            table[rows, wall, walls.LIMIT] = to_wall[wall] - resting.inner
            table[rows, wall, walls.SLACK] = resting.outer - resting.inner
        self.table: Floats = table.reshape(-1, walls.COLUMNS)
        self.longest_step = LONGEST_CROSSING * min(box.tolist()) / speed if speed else inf

    def first_contact(self, path: Floats, rebounds: bool) -> Contact | None:
        walls = for_axes(flat_walls, path.shape[1])
        shares = np.empty((len(path), walls.WALLS))
        walls.first_contacts(path, self.table, shares)
        rows, wall = np.nonzero(shares <= 1)
        if not len(rows):
            return None
        return earliest(np.column_stack([rows, ~wall]), shares[rows, wall], rebounds)
