"""Finds a body by its name, and copies some rows of a table into a new one."""

from __future__ import annotations

import copy

import numpy as np
from numpy.typing import NDArray

from ...components import GROUND, Bodies, Joint
from ...components.sprite import copy_but_sprites


def find_body(bodies: Bodies, name: str) -> int | None:
    """The row of the body with this name, or with this label if it is unnamed, such as `body 7`."""
    row = bodies.named(name)
    if row is None and name.startswith("body ") and name[5:].isdecimal():
        return bodies.find(int(name[5:]))
    return row


def select(bodies: Bodies, rows: NDArray[np.intp]) -> Bodies:
    """A new table of these rows, in this order, with serials from 1. Rows may repeat.

    It has the emitters and the drains, and the joints of which no body is left out. Where a row
    repeats, its last copy has the joints.
    """
    chosen = Bodies(bodies.axes)
    chosen.append(len(rows))
    for kind in bodies.kinds:
        present = bodies.has(kind)[rows]
        given = slice(None) if present.all() else np.flatnonzero(present)
        chosen.put(kind, given, bodies.column(kind).take(rows[given], axis=0))
    for row in np.flatnonzero(np.isin(bodies.serial[rows], list(bodies.extras))).tolist():
        own = bodies.extras[bodies.serial.item(rows[row])]
        chosen.extras[row + 1] = copy_but_sprites(own, own.values())
    if bodies.parts:
        serials = dict(zip(bodies.serial[rows].tolist(), chosen.serial.tolist(), strict=True))
        serials[GROUND] = GROUND
        for part in map(copy.copy, bodies.parts.values()):
            if all(serial in serials for serial in part.serials):
                if isinstance(part, Joint):
                    part.first = part.first._replace(body=serials[part.first.body])
                    part.second = part.second._replace(body=serials[part.second.body])
                chosen.add_part(part)
    return chosen
