"""The files of `physics`, imported a second time, with `table.AXES` set to 3.

So each kernel is written once, and is compiled with the number of axes as a constant. Reach this
package only through `physics.dimensions.for_axes`.
"""

import sys
from importlib import import_module

from .. import physics

SHARED = (
    *("compiler", "deferring", "shortcuts", "hooks", "threads", "tasks", "dimensions"),
    *("vectors", "vectors.lanes", "vectors.tracing", "vectors.values", "vectors.triples"),
    *("forces", "conics", "union_find", "gravity.multipole.arrays"),
)
"""Modules that hold types or state of which there must be only one. They never read AXES."""

__path__ = physics.__path__
for _name in SHARED:
    sys.modules[f"{__name__}.{_name}"] = import_module(f"{physics.__name__}.{_name}")
