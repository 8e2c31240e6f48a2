"""The player's choices for new bodies, which all the tools share."""

from dataclasses import dataclass, field

import numpy as np

from ....components.palette import PALETTE
from ...modes import Material, Mode

SIZE_RANGE = 0.3, 3.0
MAX_TILT, TILT_STEP = 90, 5  # degrees
SYMMETRIES = 1, 2, 3, 4, 5, 6, 8, 12


@dataclass
class BodyOptions:
    material: int = 1
    """An index into the mode's materials."""
    size: float = 1.0
    color: int | None = None
    """An index into the palette, or None to use each colour in turn."""
    symmetry: int = 1
    """In a world with orbits, this many copies are made, turned about the middle of the scene."""
    tilt: float = 0.0
    """The degrees by which a new orbit is turned out of the plane. See `aiming`."""
    made: int = 0
    """How many things were made so far. It chooses the colour when `color` is None."""
    random: np.random.Generator = field(default_factory=np.random.default_rng)

    def material_in(self, mode: Mode) -> Material:
        return mode.materials[min(self.material, len(mode.materials) - 1)]

    def rgb(self) -> np.ndarray:
        """The colour of the next body."""
        return PALETTE[self.made % len(PALETTE) if self.color is None else self.color]

    def next_material(self, mode: Mode) -> None:
        self.material = (self.material + 1) % len(mode.materials)

    def next_color(self) -> None:
        following = 0 if self.color is None else self.color + 1
        self.color = following if following < len(PALETTE) else None

    def resize(self, factor: float) -> None:
        self.size = min(max(self.size * factor, SIZE_RANGE[0]), SIZE_RANGE[1])

    def next_symmetry(self) -> None:
        self.symmetry = next((count for count in SYMMETRIES if count > self.symmetry), 1)
