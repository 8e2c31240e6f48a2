"""The modes of the game. Each names what it is made of, so no other code asks for its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ..systems.core.system import System


@dataclass(frozen=True)
class Material:
    """Something that the player can make a body of."""

    name: str
    about: str
    radius: float
    """The radius of a body, relative to the mode's `body_radius`."""
    density: float
    """In a world with orbits it is relative to a planet's density. Otherwise it is in kg/m³."""
    shines: bool = False
    """Whether the body is a star."""
    swallows: bool = False
    """Whether the body is a black hole."""
    face: str = ""
    """The body's `Face`. With none it gets one that fits it."""


@dataclass(frozen=True)
class Spray:
    """What the brush makes."""

    tooltip: str
    rate: float
    """The number of bodies that it tries to place in a second."""
    size: float
    """The radius of each, relative to a flung body. With 0 they are massless dust."""


@dataclass(frozen=True)
class Mode:
    make_systems: Callable[[], list[System]]
    """Makes the systems of the physics, in their order.

    The window puts `input` before them, and `camera` and `rendering` after them. A mission adds
    `goals`. Each mode imports its own systems, so that Space never loads pymunk."""
    max_forecast_bodies: int
    """The most bodies whose steps fit several times into a millisecond."""
    tools: tuple[str, ...]
    """The names of its tools. A tool that no mode names is offered in every mode."""
    layers: tuple[str, ...]
    """The names of its own drawing layers. A layer that no mode names is drawn in every mode."""
    playground: str
    """The shipped level for free play. Tab goes from one mode's playground to the next."""
    materials: tuple[Material, ...]
    body_radius: float
    """The radius of a new body in window units, where the level's `spawn` gives none."""
    spray: Spray
    zoom_range: tuple[float, float]
    """The least and the greatest zoom, relative to the opening view."""
    max_speedup: float
    """The greatest warp relative to the starting one, where the level sets no limit."""
    look_ahead: float
    """The most real seconds of play that the path preview covers."""
    thumbnail_seconds: float
    """The real seconds that a level is played for, before its picture is taken for the browser."""

    def systems(self) -> list[System]:
        """New systems for one world, marked as built in."""
        systems = self.make_systems()
        for system in systems:
            system.built_in = True
        return systems

    @cached_property
    def hidden_tools(self) -> frozenset[str]:
        """The names of the tools that belong only to other modes."""
        return frozenset(name for mode in MODES.values() for name in mode.tools) - {*self.tools}

    @cached_property
    def hidden_layers(self) -> frozenset[str]:
        """The names of the layers that belong only to other modes."""
        return frozenset(name for mode in MODES.values() for name in mode.layers) - {*self.layers}


def _space_systems() -> list[System]:
    from ..systems.atmosphere import AtmosphereSystem
    from ..systems.borders import BorderSystem
    from ..systems.collisions import CollisionSystem
    from ..systems.engines import EngineSystem
    from ..systems.gravity import GravitySystem
    from ..systems.integration import IntegrationSystem
    from ..systems.lifetimes import LifetimeSystem
    from ..systems.oblateness import OblatenessSystem
    from ..systems.relativity import RelativitySystem
    from ..systems.sensors import SensorSystem
    from ..systems.tides import TideSystem
    from ..systems.trails import TrailSystem
    from ..systems.turning import TurningSystem
    from ..systems.wrapping import WrappingSystem

    return [
        GravitySystem(),
        RelativitySystem(),
        OblatenessSystem(),
        AtmosphereSystem(),
        EngineSystem(),
        IntegrationSystem(),
        TurningSystem(),
        CollisionSystem(),
        TideSystem(),
        BorderSystem(),  # after collisions, so that two bodies which meet at a wall meet first
        WrappingSystem(),
        SensorSystem(),
        LifetimeSystem(),
        TrailSystem(),
    ]


def _earth_systems() -> list[System]:
    from ..systems.bounce import BounceSystem
    from ..systems.drag import DragSystem
    from ..systems.emitters import EmitterSystem
    from ..systems.engines import EngineSystem
    from ..systems.gravity import WeightSystem
    from ..systems.joints import JointSystem
    from ..systems.lifetimes import LifetimeSystem
    from ..systems.physics.rigid.motion import RigidMotion
    from ..systems.sensors import SensorSystem
    from ..systems.trails import TrailSystem

    return [
        WeightSystem(),
        DragSystem(),
        EngineSystem(),
        JointSystem(),
        RigidMotion(),
        BounceSystem(),
        EmitterSystem(),
        SensorSystem(),
        LifetimeSystem(),
        TrailSystem(),
    ]


MODES = {
    "space": Mode(
        make_systems=_space_systems,
        max_forecast_bodies=400,
        tools=(
            *("fling", "orbit", "ring", "brush", "grab", "pull", "push", "bomb"),
            *("binary", "system", "galaxy", "pan", "ruler", "select", "fly"),
        ),
        layers=("backdrop", "sheet", "guides", "shake"),
        playground="sandbox",
        materials=(
            Material(
                "Moon", "Small and light: it barely disturbs the others", 0.5, 0.4, face="rock"
            ),
            Material("Planet", "Heavy enough to hold a moon", 1, 1),
            Material("Star", "It shines, and pulls every orbit out of shape", 2.4, 20, shines=True),
            Material("Black hole", "Half as heavy as all the rest together", 1, 0, swallows=True),
        ),
        body_radius=7.0,
        spray=Spray("Hold to spray dust into orbit", rate=360, size=0.0),
        zoom_range=(1e-6, 1e10),
        max_speedup=1e4,
        look_ahead=20.0,
        thumbnail_seconds=4.0,
    ),
    "earth": Mode(
        make_systems=_earth_systems,
        max_forecast_bodies=24,
        tools=(
            *("fling", "brush", "grab", "pull", "push", "bomb", "pan", "ruler", "select"),
            *("box", "ball", "polygon", "ramp", "peg", "ground", "emitter", "drain"),
            *("rod", "rope", "spring", "hinge", "motor", "weld"),
        ),
        layers=(
            *("land", "wind", "water", "surface", "splashes", "ground"),
            *("supports", "shapes", "links", "pivots", "outlets", "snaps"),
        ),
        playground="earth",
        materials=(
            Material(
                "Beach ball", "Hardly heavier than air: it drifts down, and floats high", 1.5, 8
            ),
            Material("Wood", "600 kg/m³: it floats", 1, 600),
            Material("Steel", "7 850 kg/m³: it ploughs through the rest, and sinks", 0.75, 7850),
        ),
        body_radius=16.0,
        spray=Spray("Hold to pour small balls", rate=240, size=0.4),
        zoom_range=(1e-3, 1e3),
        max_speedup=10,
        look_ahead=3.0,
        thumbnail_seconds=0.7,
    ),
}
"""By the name that a level's `mode` key gives."""
