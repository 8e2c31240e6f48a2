"""The contacts of a few named bodies, picked out of the physics' events."""

from collections.abc import Collection

import numpy as np

from ...components import Bodies
from ...components.vector import as_vector
from ...levels.missions import Contact
from ...systems.events import Bounced, Halted, Merged


def contacts_in(
    event: Merged | Bounced | Halted, bodies: Bodies, names: Collection[str]
) -> list[Contact]:
    """Each contact that one of `names` had, as seen by that body."""
    if isinstance(event, Merged):
        firsts, seconds, speeds = event.survivors, event.absorbed, event.speeds
    elif isinstance(event, Bounced):
        firsts, seconds, speeds = event.bodies, event.others, event.speeds
    else:
        (firsts, seconds), speeds = np.array(event.bodies)[:, None], np.array([event.speed])
    watched = [bodies.serial[row] for row in map(bodies.named, names) if row is not None]
    is_watched = np.isin(firsts, watched) | np.isin(seconds, watched)
    if isinstance(event, Merged):
        is_watched |= np.isin(event.absorbed_names, list(names))
    found = []
    for k in np.flatnonzero(is_watched).tolist():
        first, second = (
            _name_and_position(bodies, serials.item(k)) for serials in (firsts, seconds)
        )
        if isinstance(event, Merged):
            # The smaller body is where they met; the larger one's centre may be far from there.
            place = as_vector(event.positions[k])
            first, second = (first[0], place), (event.absorbed_names[k] or "a smaller body", place)
        for (name, place), (other, _) in ((first, second), (second, first)):
            if name is not None and name in names:
                found.append(Contact(name, other, speeds.item(k), place))
    return found


def _name_and_position(bodies: Bodies, serial: int) -> tuple[str | None, complex]:
    row = bodies.find(serial)
    return (None, 0j) if row is None else (bodies.label(row), as_vector(bodies.position[row]))
