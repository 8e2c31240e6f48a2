"""How the components of two bodies become those of one in a merge, and of many in a break-up.

A component's class says so in `on_merge`. With none, the survivor keeps its own component and
the absorbed body's is lost. For a break-up it says so in `on_split`. Position, velocity, mass and
radius are the business of the physics.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .sprite import copy_but_sprites

if TYPE_CHECKING:
    from .bodies import Bodies
    from .columnar import Columnar

MERGE_RULES: dict[str, Callable[[Any, Any, float], Any]] = {
    "sum": lambda own, other, _: own + other,
    "mean": lambda own, other, share: own + share * (other - own),
    "max": lambda own, other, _: np.maximum(own, other),
    "min": lambda own, other, _: np.minimum(own, other),
}
"""Each gets the survivor's values, the absorbed body's, and the latter's share of the mass."""
SPLIT_RULES = "share", "copy", "keep"
_SPLIT_LIKE_MERGE = {"sum": "share", "mean": "copy"}  # so that merging the pieces undoes it


def combine_components(
    bodies: Bodies,
    survivors: NDArray[np.int64],
    absorbed: NDArray[np.int64],
    survivor_masses: NDArray[np.float64],
    absorbed_masses: NDArray[np.float64],
) -> None:
    """Pass on the components of the absorbed rows, one merge after another."""
    involved = np.concatenate([survivors, absorbed])
    kinds = [k for k in bodies.known_kinds if k.on_merge and bodies.has(k)[involved].any()]
    if not (kinds or bodies.extras):
        return
    totals = survivor_masses + absorbed_masses
    shares = np.divide(absorbed_masses, totals, out=np.full(len(totals), 0.5), where=totals > 0)
    for own, other, share in zip(survivors.tolist(), absorbed.tolist(), shares, strict=True):
        for kind in kinds:
            _combine_columns(bodies, kind, own, other, share)
        _combine_objects(bodies, bodies.serial.item(own), bodies.serial.item(other))


def _combine_columns(
    bodies: Bodies, kind: type[Columnar], own: int, other: int, share: float
) -> None:
    rule: Any = kind.on_merge
    column, has = bodies.column(kind), bodies.has(kind)
    if rule == "mean" and (has[own] or has[other]):  # a body without it counts with the defaults
        bodies.put(kind, own, MERGE_RULES[rule](column[own], column[other], share))
    elif has[other] and not has[own]:
        bodies.put(kind, own, column[other])
    elif has[other] and callable(rule):
        rule(*(kind.view(bodies, bodies.serial.item(row)) for row in (own, other)))
    elif has[other]:
        column[own] = MERGE_RULES[rule](column[own], column[other], share)


def _combine_objects(bodies: Bodies, own: int, other: int) -> None:
    """The same for components that have no column, by the bodies' serials."""
    for kind, part in bodies.extras.get(other, {}).items():
        if callable(rule := getattr(kind, "on_merge", None)):
            kept = bodies.extras.setdefault(own, {}).setdefault(kind, part)
            if kept is not part:
                rule(kept, part)


def split_components(
    bodies: Bodies, parent: int, fragments: NDArray[np.int64], shares: NDArray[np.float64]
) -> None:
    """Pass on a row's components to the rows of its fragments, which have these shares of its mass.

    A method is called for one fragment after another. It gets the fragment's component, which is a
    copy of the parent's as that now is, and the fragment's share of the mass that is still left.
    """
    left = 1 - (np.cumsum(shares) - shares)
    serial, serials = bodies.serial.item(parent), bodies.serial[fragments].tolist()
    in_turn = list(zip(serials, (shares / left).tolist(), strict=True))
    for kind in [kind for kind in bodies.known_kinds if bodies.has(kind)[parent]]:
        rule: Any = kind.on_split or _SPLIT_LIKE_MERGE.get(kind.on_merge, "keep")
        if rule == "keep":
            continue
        column = bodies.column(kind)
        bodies.put(kind, fragments, column[parent])
        if rule == "share":
            column[fragments] = np.multiply.outer(shares, column[parent])
            column[parent] -= column[fragments].sum(0)
        elif callable(rule):
            for fragment, share in in_turn:
                column[bodies.row(fragment)] = column[parent]
                rule(kind.view(bodies, serial), kind.view(bodies, fragment), share)
    for kind, part in bodies.extras.get(serial, {}).items():
        rule = getattr(kind, "on_split", None)
        for fragment, share in in_turn if rule == "copy" or callable(rule) else ():
            own = bodies.extras.setdefault(fragment, {})[kind] = copy_but_sprites(part, [part])
            if callable(rule):
                rule(part, own, share)
