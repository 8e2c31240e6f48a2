"""The components of a body. Units are SI, or the level's own where it sets G."""

from math import nan

from .columnar import Columnar


class Position(Columnar):
    """Where the centre is. An entity with a Position and a Velocity or a Mass is a body."""

    spatial = True
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0


class Velocity(Columnar):
    spatial = True
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0


class Mass(Columnar):
    """In Space a mass of 0 feels gravity and exerts none. Earth mode needs more than 0."""

    least = 0.0
    mass: float = 0.0


class Collider(Columnar):
    """A sphere. A radius of 0 is a point, and two points never collide."""

    least = 0.0
    radius: float = 0.0


class Trail(Columnar):
    """How many points of its path a body keeps. All trails together have a limit too."""

    least = 0.0
    length: float = 2000.0


class Name(Columnar):
    text: str = ""


class Color(Columnar):
    """sRGB, each from 0 to 1. A body without one takes a colour of the palette."""

    least = 0.0
    red: float = 1.0
    green: float = 1.0
    blue: float = 1.0


class Spin(Columnar):
    """An angle in radians, and its rate in radians a second, anticlockwise.

    The angle is the way that the body faces now, and a write to either field acts from now on.
    In Space a body turns evenly about its `Pole`.
    """

    angle: float = 0.0
    rate: float = 0.0


class Engine(Columnar):
    """Pushes the body along its heading, `Spin.angle`. With 0 it is off, and below 0 in reverse."""

    physical = True
    acceleration: float = 0.0


class Lifetime(Columnar):
    """The time that is left until the body is removed. Fragments end when their parent would."""

    least = 0.0
    on_split = "copy"
    left: float = 0.0


class Pole(Columnar):
    """Space: the direction of the axis that a body spins about, and that its bulge lies around."""

    x: float = 0.0
    y: float = 0.0
    z: float = 1.0


class Surface(Columnar):
    """A ball's own coefficients. NaN means that the level's value applies.

    In Space only the drag coefficient counts, in an `Atmosphere`, and NaN means a sphere's 0.47.
    """

    least = 0.0
    bounce: float = nan
    drag_coefficient: float = nan


class Friction(Columnar):
    """Earth mode: a body's own coefficient of friction. NaN takes the level's."""

    least = 0.0
    coefficient: float = nan


class LaunchPoint(Columnar):
    """The state from which a slider launches the body again."""

    x: float = 0.0
    y: float = 0.0
    speed: float = 0.0
    direction: float = 0.0
    angle: float = 0.0
    spin: float = 0.0


class LaunchHeight(Columnar):
    """Goes with a LaunchPoint that leaves the plane: its z, and its angle above the level."""

    z: float = 0.0
    elevation: float = 0.0


class LeastFragment(Columnar):
    """The body came from a break-up, and gives no fragment that is lighter than this.

    While it has less than 50 times this mass, it is debris, and does not break at all.
    """

    least = 0.0
    physical = True
    mass: float = 0.0


class Pinned(Columnar):
    """Tag: the body pulls and collides, but nothing moves it."""

    physical = True


class BlackHole(Columnar):
    """Tag: the radius is the horizon, 2GM/c², which swallows whatever touches it."""

    physical = True


class Star(Columnar):
    """Tag: the body shines. It changes only the picture."""


class Ship(Columnar):
    """The player steers the body. `thrust` is the acceleration that its engine gives."""

    least = 0.0
    thrust: float = 0.0
