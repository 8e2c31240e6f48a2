"""What a contact between two bodies leads to. A level's `collisions` key chooses from the table."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

if TYPE_CHECKING:
    from ...core.world import World
    from ..compiler import Ints

    Resolve = Callable[[World, Ints], object]

R = TypeVar("R", bound="Resolve")


class Outcome(NamedTuple):
    label: str
    about: str
    resolve: Resolve
    """It gets the world at the instant of contact, and the rows of the pairs that touch."""
    trigger: Literal["overlap", "impact", "never"] = "impact"
    """An overlap counts however the bodies move. An impact needs them to be closing."""
    solid: bool = False
    """If not, a pair that `resolve` leaves closing passes through, with no further contact."""
    tides: bool = False
    """Whether bodies are torn inside a Roche limit, where their debris cannot stick together."""


def _built_in(module: str, function: str) -> Resolve:
    """Imported on first use, so that reading a level needs no compiler."""
    load = cache(lambda: getattr(import_module(module, __package__), function))
    return lambda *contact: load()(*contact)


OUTCOMES = {
    "merge": Outcome(
        "Merge",
        "The heavier absorbs the lighter; mass and momentum are kept",
        _built_in(".merging", "merge"),
        "overlap",
    ),
    "shatter": Outcome(
        "Shatter",
        "Slow bodies merge, hard hits break them into debris, and tides tear them",
        _built_in("..shattering.impacts", "shatter"),
        "overlap",
        tides=True,
    ),
    "bounce": Outcome(
        "Bounce", "They rebound with no loss", _built_in(".impacts", "bounce"), solid=True
    ),
    "halt": Outcome(
        "Halt", "Time stops at the first contact", _built_in(".impacts", "halt"), "overlap"
    ),
    "none": Outcome("None", "They pass through each other", lambda *_: None, "never"),
}
BUILT_IN = frozenset(OUTCOMES)


def register_outcome(function: R) -> R:
    """Let levels say `collisions: NAME`, where NAME is the name of this function.

    It is called as `function(world, pairs)` at the instant at which bodies run into each other.
    `pairs` has shape (k, 2), and holds rows of `world.bodies`. It may write to the columns, and
    add or remove bodies. Raises ValueError for the name of a built-in outcome.
    """
    name = function.__name__
    if name in BUILT_IN:
        raise ValueError(f"`{name}` is a built-in outcome; give the function another name")

    def resolve(world: World, pairs: Ints) -> None:
        world.mark_shown()  # so that a bad write can be taken back
        function(world, pairs)
        world.check()

    about = (function.__doc__ or "").strip().partition("\n")[0]
    OUTCOMES[name] = Outcome(name.replace("_", " ").capitalize(), about, resolve)
    return function
