"""The default colours of bodies."""

import numpy as np

# These are light enough for a black sky. They differ in lightness as well as in hue, so that
# colour-blind players can tell them apart.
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
