"""Which bodies are joined to which."""

from collections import defaultdict
from collections.abc import Iterable

from ..components import GROUND, Bodies, Joint, Pinned


def joints_on(bodies: Bodies, serial: int) -> list[Joint]:
    """The joints that have an end on a body."""
    parts = bodies.parts.values()
    return [part for part in parts if isinstance(part, Joint) and serial in part.serials]


def joined_to(
    bodies: Bodies, serials: Iterable[int], kinds: tuple[type[Joint], ...] = (Joint,)
) -> list[int]:
    """These bodies, and then all that a chain of such joints leads to, the nearest first.

    No chain leads to or through the ground or a pinned body, since those never move.
    """
    neighbours: defaultdict[int, list[int]] = defaultdict(list)
    for part in bodies.parts.values():
        if isinstance(part, kinds):
            neighbours[part.first.body].append(part.second.body)
            neighbours[part.second.body].append(part.first.body)
    found = list(serials)
    seen = {GROUND, *found, *bodies.serial[bodies.has(Pinned)].tolist()}
    for serial in found:  # the list grows while it is read
        for other in neighbours[serial]:
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found
