"""The modes of the game. Each names what it is made of, so no other code asks for its name."""

from collections.abc import Callable
from dataclasses import dataclass

from ..systems.core.system import System


@dataclass(frozen=True)
class Mode:
    systems: Callable[[], list[System]]
    """Makes the systems of the physics, in their order.

    The window puts `input` before them, and `camera` and `rendering` after them. A mission adds
    `goals`. Each mode imports its own systems, so that Space never loads pymunk."""
    max_forecast_bodies: int
    """The most bodies whose steps fit several times into a millisecond."""


def _space_systems() -> list[System]:
    from ..systems.borders import BorderSystem
    from ..systems.collisions import CollisionSystem
    from ..systems.gravity import GravitySystem
    from ..systems.integration import IntegrationSystem
    from ..systems.trails import TrailSystem

    return [
        GravitySystem(),
        IntegrationSystem(),
        CollisionSystem(),
        BorderSystem(),  # after collisions, so that two bodies which meet at a wall meet first
        TrailSystem(),
    ]


def _earth_systems() -> list[System]:
    from ..systems.bounce import BounceSystem
    from ..systems.drag import DragSystem
    from ..systems.emitters import EmitterSystem
    from ..systems.gravity import WeightSystem
    from ..systems.joints import JointSystem
    from ..systems.physics.rigid.motion import RigidMotion
    from ..systems.trails import TrailSystem

    return [
        WeightSystem(),
        DragSystem(),
        JointSystem(),
        RigidMotion(),
        BounceSystem(),
        EmitterSystem(),
        TrailSystem(),
    ]


MODES = {
    "space": Mode(systems=_space_systems, max_forecast_bodies=400),
    "earth": Mode(systems=_earth_systems, max_forecast_bodies=24),
}
"""By the name that a level's `mode` key gives."""
