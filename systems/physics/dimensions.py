"""Chooses between the flat and the three-dimensional form of the physics."""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")


def for_axes(flat: T, axes: int) -> T:
    """A module of this package, or a class or function in one, for two or for three axes.

    Only code that reads `table.AXES`, or calls code that does, has two forms. See `physics_3d`.
    """
    return flat if axes == 2 else _in_three_dimensions(flat)


@cache
def _in_three_dimensions(flat: Any) -> Any:
    is_module = isinstance(flat, ModuleType)
    name = flat.__name__ if is_module else flat.__module__
    module = import_module(name.replace(".physics.", ".physics_3d.", 1))
    return module if is_module else getattr(module, flat.__name__)
