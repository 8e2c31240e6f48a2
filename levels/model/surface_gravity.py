"""The key `gravity`: an acceleration, or the name of the world that has it."""

from .values import or_words, quantity

SURFACE_GRAVITY = {
    "sun": 274.0, "mercury": 3.70, "venus": 8.87, "earth": 9.81, "moon": 1.62, "mars": 3.71,
    "jupiter": 24.79, "saturn": 10.44, "uranus": 8.87, "neptune": 11.15, "pluto": 0.62,
}  # fmt: skip
"""The textbook values in m/s²: GM / R², with a giant's R at its equator, and no rotation."""
GRAVITY = or_words(SURFACE_GRAVITY, quantity("acceleration", 0))
