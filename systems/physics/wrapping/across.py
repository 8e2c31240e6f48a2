"""Contacts between two bodies on opposite sides of a seam."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ....components import Pinned
from ....components.wrapping import neighbour_shifts, shortening
from ...core.motion import Contact
from ...core.world import World
from ..compiler import Floats, Ints
from ..contacts import pairs as flat_pairs
from ..dimensions import for_axes
from . import seam_watch
from .jumps import bring_inside, jump


def first_contact_across(
    world: World, path: Floats, table: Floats, lasting: Ints, rebounds: bool
) -> Contact | None:
    """The first pair that touches across a seam, apart from those in `lasting` contact.

    `table` is a contact table; see `contacts.pairs`. Other pairs that touch at the same instant
    are found when the motion has started again.
    """
    count, axes = len(path), world.bodies.axes
    box = world.rules.box(axes)
    near = _candidates(path, table[:count, flat_pairs.RADIUS].copy(), np.divide(box, 2))
    if not len(near):
        return None
    keys = np.setdiff1d(np.sort(near, axis=1) @ (count, 1), lasting @ (count, 1))
    shifts = neighbour_shifts(box)
    # Each trial is a pair of its own: the first body, and one image of the second.
    trials = np.column_stack(np.divmod(keys, count)).repeat(len(shifts), axis=0)
    paths, shares = path[trials.ravel()], np.empty(len(trials))
    paths[1::2, :, 0] += np.tile(shifts, (len(keys), 1))
    in_turn = np.arange(len(paths)).reshape(-1, 2)
    for_axes(flat_pairs, axes).first_contacts(paths, table[trials.ravel()], in_turn, shares)
    if not shares.min(initial=np.inf) <= 1:
        return None
    first = int(shares.argmin())
    return Contact(shares.item(first), trials[first : first + 1], rebounds)


@contextmanager
def side_by_side(world: World, pairs: Ints) -> Iterator[None]:
    """If a pair touches across a seam, carry one of the two over to the other for a while."""
    bodies = world.bodies
    if len(pairs) == 1:
        ((first, second),) = pairs.tolist()
        stays, moves = sorted(
            (first, second), key=lambda row: (not bodies.has(Pinned)[row], -bodies.mass[row])
        )
        shift = shortening(bodies.position[[moves]] - bodies.position[stays], world.rules)
        if shift.any():
            jump(world, np.array([moves]), shift)
    try:
        yield
    finally:
        bring_inside(world)


def _candidates(path: Floats, radius: Floats, half: Floats) -> Ints:
    extents = abs(path).sum(2) + (radius + radius.max(initial=0))[:, None]
    rows = np.flatnonzero((extents * (1 + 1e-9) >= half).any(1)).astype(float)
    find, bounds = for_axes(seam_watch, len(half)).pairs_across, np.empty((len(rows), len(half), 2))
    pairs = np.empty((len(rows) + 8, 2))
    while (found := find(path, rows, radius, half, bounds, pairs)) == len(pairs):
        pairs = np.empty((8 * found, 2))
    return pairs[:found].astype(np.int64)
