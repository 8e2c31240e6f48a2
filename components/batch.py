"""A table of bodies from a caller's arrays."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .bodies import Bodies
from .body import Collider, Color, Mass, Position, Trail, Velocity
from .checks import BodyError
from .columnar import Columnar

# A larger group of bodies gets no trails by default, since the trails would hide the bodies.
MAX_BODIES_WITH_TRAILS = 300


def make_batch(
    position: ArrayLike,
    velocity: ArrayLike | None,
    mass: ArrayLike | None,
    radius: ArrayLike | None,
    color: ArrayLike | None,
    trail: ArrayLike | None,
    components: Iterable[Columnar] = (),
) -> Bodies:
    """A body for each row of `position` or `velocity`. Raises BodyError for a wrong shape."""
    places = _numbers("position", position)
    speeds = None if velocity is None else _numbers("velocity", velocity)
    if places.ndim == 1 and speeds is not None and speeds.ndim == 2:
        places = np.tile(places, (len(speeds), 1))  # a burst from one place
    if places.ndim != 2 or places.shape[1] not in (2, 3):
        raise BodyError(
            f"position has shape {places.shape}; give (n, 2) or (n, 3), a row for each body"
        )
    batch = Bodies()
    rows = batch.append(len(places))
    batch.put(Position, rows, places)
    if trail is None and len(places) > MAX_BODIES_WITH_TRAILS:
        trail = 0
    given = {
        Velocity: ("velocity", speeds),
        Mass: ("mass", mass),
        Collider: ("radius", radius),
        Color: ("color", color),
        Trail: ("trail", trail),
    }
    for kind, (name, values) in given.items():
        if values is not None:
            array, shape = _numbers(name, values), batch.column(kind).shape
            shapes = [(len(places), 2), (len(places), 3)] if kind.spatial else [shape]
            if not any(array.shape in (each, each[1:]) for each in shapes):
                raise BodyError(
                    f"{name} has shape {array.shape} but there are {len(places)} positions; "
                    f"give {shape}, or one value for all"
                )
            batch.put(kind, rows, array)
    for component in components:
        if not isinstance(component, Columnar):
            name = type(component).__name__
            raise BodyError(f"a {name} is not Columnar; give it to each body with `spawn`")
        component.copy_to(batch, rows)
    return batch


def _numbers(name: str, values: ArrayLike) -> NDArray[np.float64]:
    try:
        return np.asarray(values).astype(float, casting="same_kind", copy=False)
    except (TypeError, ValueError):
        raise BodyError(f"{name} is not an array of real numbers; give one") from None
