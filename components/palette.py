"""The colours of bodies that were given none."""

import numpy as np

# Light enough for a black sky, and apart in lightness as well as hue, for colour-blind players.
NAMED = {
    "sky": "#5cc8ff",
    "orange": "#ffa23e",
    "mint": "#3fe0b0",
    "pink": "#f58cc8",
    "yellow": "#fbe85c",
    "violet": "#9185ff",
    "coral": "#ff6a4d",
    "white": "#eef2ff",
}
PALETTE = np.array([list(bytes.fromhex(code[1:])) for code in NAMED.values()]) / 255
