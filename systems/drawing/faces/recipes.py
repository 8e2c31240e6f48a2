"""What each kind of face is made of."""

from typing import NamedTuple

from ....components.face import FACES

ROCK, DESERT, OCEAN, ICE, LAVA, GIANT, STAR = range(7)  # the styles of face_map.glsl
Rgb = tuple[float, float, float]


class Recipe(NamedTuple):
    style: int
    craters: float = 0.0
    """How thickly craters lie, from 0 to 1."""
    relief: float = 0.0
    """How steep its hills are."""
    stir: float = 0.03
    """How far noise moves the features of a chart, or the belts of a giant, in radii."""
    storms: int = 0
    great_storm: tuple[float, float, float] | None = None
    """Its longitude, latitude and radius, in degrees."""
    streaks: int = 0
    """The number of long cracks."""
    clouds: float = 0.0
    air: float = 0.0
    """How hazy its atmosphere is, from 0 to 1."""
    air_color: Rgb | None = None
    """With None it is a paler form of the body's own colour."""
    sea_color: Rgb | None = None
    """With None it is the body's own colour."""
    heat: float = 0.0
    """How molten it always is, from 0 to 1."""
    front: float = 0.0
    """The longitude that it shows first, in degrees, unless its `Spin` decides."""
    rings: bool = False


SKY_BLUE = 0.42, 0.66, 1.0
_MADE_UP_STORM = -25, -20, 11
RECIPES = {
    "rock": Recipe(ROCK, craters=0.9, relief=0.04),
    "desert": Recipe(DESERT, craters=0.25, relief=0.06, air=0.4),
    "ocean": Recipe(OCEAN, relief=0.08, storms=9, clouds=0.45, air=1),
    "ice": Recipe(ICE, craters=0.08, relief=0.025, streaks=44, air=0.25),
    "lava": Recipe(LAVA, relief=0.1, air=0.3, heat=0.5),
    "giant": Recipe(GIANT, stir=0.05, storms=12, great_storm=_MADE_UP_STORM, air=0.6),
    "star": Recipe(STAR),
    "plain": Recipe(ROCK),
    "sun": Recipe(STAR),
    "mercury": Recipe(ROCK, craters=1, relief=0.035, stir=0.1),
    "venus": Recipe(GIANT, stir=0.06, air=1, air_color=(1.0, 0.9, 0.68)),
    "earth": Recipe(
        OCEAN, relief=0.06, stir=0.016, storms=9, clouds=0.42, air=1, air_color=SKY_BLUE,
        sea_color=(0.27, 0.53, 0.85), front=15,
    ),
    "moon": Recipe(ROCK, craters=0.85, relief=0.025, stir=0.085),
    "mars": Recipe(
        DESERT, craters=0.25, relief=0.04, stir=0.08, air=0.4, air_color=(0.95, 0.7, 0.55),
        front=-45,
    ),
    "jupiter": Recipe(
        GIANT, stir=0.042, storms=14, great_storm=(0, -22, 9), air=0.45,
        air_color=(0.85, 0.8, 0.74), front=18,
    ),
    "io": Recipe(DESERT, relief=0.02, stir=0.06, front=130),
    "europa": Recipe(ICE, relief=0.01, stir=0.15, streaks=60, front=120),
    "ganymede": Recipe(ROCK, craters=0.5, relief=0.02, stir=0.22, front=-150),
    "callisto": Recipe(ROCK, craters=1, relief=0.025, stir=0.1, front=-50),
    "saturn": Recipe(GIANT, stir=0.006, air=0.45, air_color=(0.92, 0.85, 0.68), rings=True),
    "titan": Recipe(GIANT, stir=0.002, air=1, air_color=(0.9, 0.7, 0.42)),
    "uranus": Recipe(GIANT, stir=0.002, air=0.8, air_color=(0.7, 0.93, 0.97)),
    "neptune": Recipe(
        GIANT, stir=0.014, storms=1, great_storm=(0, -20, 9), air=0.8, air_color=(0.45, 0.62, 1.0),
        front=20,
    ),
    "pluto": Recipe(
        ROCK, craters=0.3, relief=0.025, stir=0.07, air=0.2, air_color=SKY_BLUE, front=170
    ),
}  # fmt: skip
BY_KIND = [RECIPES[name] for name in FACES]
"""A kind is an index into this list, and into `FACES`."""
KINDS = {name: kind for kind, name in enumerate(FACES)}
