"""The numbers of all joints, emitters and drains, in arrays that outlast a frame."""

import contextlib
from typing import Any, NamedTuple

import numpy as np

from ...components import Bodies, Spin
from ...components.parts import GROUND, Drain, Emitter, Hinge, Joint, Part, Rod, Rope, Spring, Weld
from ..physics.compiler import Floats

ROD, ROPE, SPRING, HINGE, WELD = range(5)
_KINDS = Rod, Rope, Spring, Hinge, Weld
_JOINT = np.dtype(
    [
        ("kind", int),
        ("serials", np.int64, 2),
        ("at", complex, 2),
        ("length", float),
        ("drive", float),  # the spin of a motor that has torque, or else NaN
        ("limits", float, 2),  # of the angle between its bodies, or NaN
    ]
)
_EMITTER = np.dtype([("position", complex), ("velocity", complex), ("radius", float)])
_DRAIN = np.dtype([("position", complex), ("radius", float)])


class Ends(NamedTuple):
    """Both ends of each joint. Every array has shape (joints, 2)."""

    places: np.ndarray
    """In the world, as x + iy."""
    angles: Floats
    rows: np.ndarray
    """The row of the body, or -1 for the ground."""


class PartTable:
    def __init__(self) -> None:
        self._values: list[dict[str, Any]] = []
        self._kinds: list[type] = []
        self._build([])

    def update(self, bodies: Bodies) -> None:
        """Follow the table. If no part has changed, no Python code runs for each."""
        parts = bodies.parts.values()
        values, kinds = list(map(vars, parts)), list(map(type, parts))
        # A value that is no number is reported by the next advance.
        with contextlib.suppress(TypeError, ValueError, AttributeError, OverflowError):
            if values != self._values or kinds != self._kinds:
                self._values, self._kinds = list(map(dict, values)), kinds
                self._build(list(parts))

    def _build(self, parts: list[Part]) -> None:
        self.joints = joint_table([part for part in parts if isinstance(part, _KINDS)])
        emitters = [part for part in parts if isinstance(part, Emitter)]
        self.emitters = np.array(
            [(complex(*x.position), complex(*x.velocity), x.radius) for x in emitters], _EMITTER
        )
        drains = [part for part in parts if isinstance(part, Drain)]
        self.drains = np.array([(complex(*x.position), x.radius) for x in drains], _DRAIN)


def joint_table(joints: list[Joint]) -> np.ndarray:
    """A structured array, with a row for each joint."""
    return np.array([_joint_row(joint) for joint in joints], _JOINT)


def ends_of(joints: np.ndarray, bodies: Bodies) -> Ends:
    """Where the joints of a `joint_table` are. An end whose body is gone is at NaN."""
    serials = joints["serials"]
    rows = bodies.serial.searchsorted(serials)
    held = np.append(bodies.serial, GROUND)[rows] == serials
    held &= serials != GROUND
    angles, places = np.zeros(rows.shape), np.where(serials == GROUND, 0j, np.nan)
    angles[held] = bodies.column(Spin)[rows[held], 0]
    places[held] = bodies.position[rows[held]] @ (1, 1j)
    return Ends(places + joints["at"] * np.exp(1j * angles), angles, np.where(held, rows, -1))


def _joint_row(joint: Joint) -> tuple[Any, ...]:
    first, second = joint.first, joint.second
    limits = (joint.angle,) * 2 if isinstance(joint, Weld) else getattr(joint, "limits", None)
    return (
        next(number for number, kind in enumerate(_KINDS) if isinstance(joint, kind)),
        (first.body, second.body),
        (complex(*first.at), complex(*second.at)),
        getattr(joint, "length", 0.0),
        joint.spin if isinstance(joint, Hinge) and joint.torque > 0 else np.nan,
        limits or (np.nan, np.nan),
    )
