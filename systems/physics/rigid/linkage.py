"""Turns joints into the table of links, and finds the step that they need."""

from collections.abc import Mapping
from itertools import compress
from math import hypot, inf, sqrt

import numpy as np

from ....components import GROUND, Bodies, Hinge, Joint, Rod, Rope, Spring, Weld
from ..compiler import Ints
from .layout import FIXED, LINK, ON_ROD, PIVOT, RIGID, ROD, ROPE, SPRING, TETHERED, Table

LONGEST_STEP = 1 / 480  # s
SWING = 0.01  # the angle that a swing's phase may advance by in a step
VIBRATION = 0.04  # the same for a spring. The error of its period is the square of this, over 24.


def link_table(joints: Mapping[int, Joint], bodies: Bodies, items: Table) -> Table:
    """A link for each joint that can move anything. It also sets how each item is `jointed`."""
    rows, ground = [], len(bodies)
    serials = [(joint.first.body, joint.second.body) for joint in joints.values()]
    serials = np.array(serials, np.int64).reshape(-1, 2)
    pairs = np.where(serials == GROUND, ground, bodies.serial.searchsorted(serials))
    moves = (np.append(bodies.serial, GROUND)[pairs] == serials).all(1)
    moves &= (pairs[:, 0] != pairs[:, 1]) & (items["state"][pairs] != FIXED).any(1)
    for (key, joint), ends in compress(zip(joints.items(), pairs.tolist(), strict=True), moves):
        numbers = [
            getattr(joint, name, 0.0) for name in ("length", "stiffness", "damping", "torque")
        ]
        place = *joint.first.at, *joint.second.at
        rows.append(
            (*place, *numbers, joint.breaks_at, 0, 0, 0, 0, key, _kind(joint), *ends, 0, 0, 0)
        )
    links = np.array(rows, LINK)
    if rows:
        kinds, ends = np.tile(links["kind"], 2), np.concatenate([links["first"], links["second"]])
        firmness = np.bincount(ends, (kinds == ROD) + 2 * (kinds == PIVOT), len(items))[ends]
        items["jointed"][ends] = np.select([firmness > 1, firmness > 0], [RIGID, ON_ROD], TETHERED)
        items["jointed"][ground] = 0
    return links


def joined_table(joints: Mapping[int, Joint], links: Table, items: Table) -> Ints:
    """For each item in turn, the bodies that it passes through. It also sets each item's part."""
    hinged = [isinstance(joints[key], Hinge | Weld) for key in links["key"].tolist()]
    if not any(hinged):
        return np.zeros(0, np.int64)
    first, second = links["first"][hinged], links["second"][hinged]
    own, other = np.concatenate([first, second]), np.concatenate([second, first])
    counts = np.bincount(own, minlength=len(items))
    items["last_joined"] = counts.cumsum()
    items["first_joined"] = items["last_joined"] - counts
    return other[own.argsort(kind="stable")]


def longest_step(links: Table, items: Table, gravity: float) -> float:
    """The step that keeps periods right to well within 0.1%."""
    if not len(links):
        return inf
    step, firm = LONGEST_STEP, links["kind"] != SPRING
    for end in ("first", "second"):
        arms = list(map(hypot, links[f"{end}_x"].tolist(), links[f"{end}_y"].tolist()))
        lengths = links["length"] + arms
        swings = firm & (items["state"][links[end]] != FIXED) & (lengths != 0)
        rows, lengths = links[end][swings], lengths[swings]
        # The length of the simple pendulum that swings as fast.
        lengths += 1 / (items["inverse_moment"][rows] * items["mass"][rows] * lengths)
        step = min(step, SWING * sqrt(float(lengths.min(initial=inf)) / (abs(gravity) + 1e-300)))
    springs = links[links["kind"] == SPRING]
    fastest = sqrt(_squared_frequencies(springs, items).max(initial=0))
    return min(step, VIBRATION / (fastest + 1e-300))


def stiffness(links: Table, items: Table) -> float:
    """About how many iterations of the solver it takes to pass a load through the joints."""
    firm = links[links["kind"] != SPRING]
    rows = np.unique([firm["first"], firm["second"]])
    masses = items["mass"][rows][items["state"][rows] != FIXED]
    return len(firm) * masses.sum() / masses.min(initial=inf)


def soften(links: Table, items: Table, step: float) -> None:
    """Make springs that are too stiff for the step as stiff as they can be, and still be stable."""
    rows = np.flatnonzero(links["kind"] == SPRING)
    squares = _squared_frequencies(links[rows], items)
    links["stiffness"][rows] /= np.maximum(squares * step**2, 1)


def _squared_frequencies(springs: Table, items: Table) -> np.ndarray:
    """For each spring, a bound on the square of its frequency."""
    squares = np.zeros(len(springs))
    ends = np.concatenate([springs["first"], springs["second"]])
    totals = np.bincount(ends, np.tile(springs["stiffness"], 2), len(items))
    for end in ("first", "second"):
        bodies, arm = items[springs[end]], np.hypot(springs[f"{end}_x"], springs[f"{end}_y"])
        lightness = bodies["inverse_mass"] + bodies["inverse_moment"] * arm**2
        squares += totals[springs[end]] * lightness
    return squares


def _kind(joint: Joint) -> int:
    """A rod or a rope of no length is a pivot."""
    if isinstance(joint, Spring):
        return SPRING
    if isinstance(joint, Rod | Rope) and joint.length:
        return ROD if isinstance(joint, Rod) else ROPE
    return PIVOT
