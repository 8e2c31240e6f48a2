"""The base class of generators, their registry, and how entries of `bodies` become a table."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, get_type_hints

import numpy as np
from pydantic import create_model

from ...components import Bodies
from ...components.rules import Mode
from ..building.checks import body_mistakes
from ..building.placing import check_horizons, place_bodies, size_black_holes
from ..building.selecting import find_body, select
from ..errors import LevelError, Mistake, describe_value, key_error, prefix_mistakes, renumbered
from ..model.body import GENERATORS, Body
from ..model.keys import KeyModel, Scope, normalize_key, read_single_key, wrong_mode_message
from ..model.settings import Settings
from ..model.source import value_in


@dataclass
class Site:
    """What a generator gets to work with: the level, the bodies so far, and random numbers."""

    level: Settings
    bodies: Bodies
    """The level's single bodies, and what earlier generators made. Do not change it."""
    seed: tuple[int, ...]
    axes: int = 2
    """3 if the level has three dimensions. `Bodies(site.axes)` then makes a table with a z."""

    @cached_property
    def random(self) -> np.random.Generator:
        """Each entry has its own random stream, so editing one entry does not change the others."""
        return np.random.default_rng(self.seed)

    def row_of(self, name: str) -> int:
        """The row of the body that a generator is `around`. Raises LevelError."""
        if (row := find_body(self.bodies, name)) is None:
            raise key_error("around", f"{name!r} is generated later; move this entry below it")
        return row


class Generator(KeyModel):
    """The base class of generators. Its fields are the keys, and `generate` makes the bodies."""

    only: ClassVar[Mode | None] = None
    """The one mode in which it works, or None for both."""

    def generate(self, site: Site) -> Bodies:
        """Make a new table of bodies. Raise LevelError if the keys ask for the impossible."""
        raise NotImplementedError

    @property
    def leaves_plane(self) -> bool:
        """Whether its keys put a body out of the plane, which gives the level three dimensions."""
        return False

    def size(self) -> int:
        """How many bodies it will make, or 0 if that is not known beforehand."""
        return getattr(self, "count", 0)

    @classmethod
    def names(cls, keys: Any) -> Iterator[str]:
        """The names that it will give to bodies, worked out from keys that are not checked yet."""
        return iter(())

    @classmethod
    def names_in_scope(cls, keys: Any, scope: Scope) -> Iterator[str]:
        """`names`, with those that only a file in the level's folder can tell."""
        return cls.names(keys)

    def located(self, mistake: Mistake) -> Mistake:
        """A mistake whose place starts with a row of what it made, placed among its own keys."""
        return Mistake(mistake.message, mistake.place[1:])

    def known_names(self) -> Iterator[str]:
        """The names that it will give to bodies."""
        return self.names(self.given())

    def mode_mistakes(self, mode: Mode) -> list[Mistake]:
        if self.only and self.only != mode:
            return [Mistake(wrong_mode_message(mode, self.only))]
        return super().mode_mistakes(mode)


class _FunctionGenerator(Generator):
    """A generator that was registered as a function, with the keys to call it with.

    The model that is made from the function's signature cannot be pickled, and this can.
    """

    function: Any
    keys: dict[str, Any]

    def generate(self, site: Site) -> Bodies:
        return self.function(site, **self.keys)

    def size(self) -> int:
        count = self.keys.get("count")
        return count if isinstance(count, int) else 0


_FUNCTIONS: dict[type[KeyModel], Callable[..., Bodies]] = {}


def register_generator(name: str, generator: type[Generator] | Callable[..., Bodies]) -> None:
    """Let an entry of `bodies` be `name: {keys}`.

    Give a subclass of Generator, or a function `(site, key: type = default, ...) -> Bodies`.
    """
    if normalize_key(name) == "mass":  # the one key that makes a body on its own
        raise ValueError(f"{name!r} is a key of a body; give the generator another name")
    if isinstance(generator, type) and issubclass(generator, Generator):
        GENERATORS[normalize_key(name)] = generator
        return
    hints = get_type_hints(generator, include_extras=True)
    fields: dict[str, Any] = {
        key: (hints.get(key, Any), ... if given.default is given.empty else given.default)
        for key, given in list(inspect.signature(generator).parameters.items())[1:]
    }
    model = create_model(name, __base__=KeyModel, __doc__=generator.__doc__, **fields)
    GENERATORS[normalize_key(name)], _FUNCTIONS[model] = model, generator


def _generator_key(entry: Any) -> Any:
    """The key of an entry that names a generator, or None if the entry is a single body."""
    if isinstance(entry, Mapping):
        for name in entry:
            # A generator may share its name with a key of a body, which never stands alone.
            may_be_one = len(entry) == 1 or name not in Body.__pydantic_fields__
            if may_be_one and normalize_key(name) in GENERATORS:
                return name
    return None


def read_entry(entry: Any, scope: Scope) -> Body | Generator:
    """Read one entry of `bodies`. Raises LevelError."""
    if isinstance(entry, Body | Generator):
        return entry
    if (name := _generator_key(entry)) is None:
        if not isinstance(entry, Mapping):
            raise LevelError(
                f"found {describe_value(entry)}; give a body, as {{name: Sun, mass: 1 Msun}}"
            )
        return Body.read(entry, scope)
    model = GENERATORS[normalize_key(name)]
    keys = read_single_key(entry, name, model, scope)
    if model in _FUNCTIONS:
        return _FunctionGenerator.model_construct(function=_FUNCTIONS[model], keys=dict(keys))
    return keys


def count_bodies(entry: Body | Generator) -> int:
    """How many bodies an entry makes, or 0 if that is not known beforehand."""
    return 1 if isinstance(entry, Body) else entry.size()


def names_in(entry: Any, scope: Scope | None = None) -> Iterator[str]:
    """The names that an entry gives to bodies, even if it has mistakes."""
    if isinstance(entry, Generator):
        yield from entry.known_names()
    elif isinstance(entry, Body):
        yield from filter(None, [entry.name])
    elif (key := _generator_key(entry)) is not None:
        if issubclass(model := GENERATORS[normalize_key(key)], Generator):
            yield from model.names_in_scope(entry[key], scope or Scope())
    elif isinstance(name := value_in(entry, "name"), str | int):
        yield str(name)


def _joined(first: Bodies, second: Bodies) -> Bodies:
    """The bodies of both tables, only to be read. Nothing is copied if one of them is empty."""
    if not (len(first) and len(second)):
        return first if len(first) else second
    both = first.copy()
    both.extend(second)
    return both


def build_entries(entries: Sequence[Body | Generator], site: Site, started: bool = False) -> Bodies:
    """Make the bodies of some entries, in order.

    Raises LevelError. The place of each mistake starts with the index of its entry.
    """
    level = site.level
    saved = started and level.is_save
    singles = [index for index, entry in enumerate(entries) if isinstance(entry, Body)]
    made, found = place_bodies(level, [entries[index] for index in singles], site.bodies, saved)  # type: ignore
    found += body_mistakes(level, made, site.bodies, started)
    mistakes = renumbered(found, singles)
    owners = [np.array(singles, int)]
    generators = [entry for entry in entries if not isinstance(entry, Body)]
    wanted = max(site.axes, 3 if any(each.leaves_plane for each in generators) else 2)
    may_lift = level.environment.has_orbits and level.dimensions != 2
    for index, entry in enumerate(entries):
        if isinstance(entry, Body):
            continue
        present = _joined(site.bodies, made)
        place = (index, *[name for name, model in GENERATORS.items() if model is type(entry)][:1])
        # In a level that must stay flat, only the entry that asks for a z is then a mistake.
        axes = max(wanted, made.axes) if may_lift else 3 if entry.leaves_plane else 2
        stream = (getattr(entry, "stream", None) or index + 1) - 1
        try:
            with np.errstate(all="ignore"):  # an overflow is reported as a mistake below
                new = entry.generate(Site(level, present, (*site.seed, stream), axes))
        except LevelError as error:
            mistakes += prefix_mistakes(place, error)
            continue
        found = [] if saved else check_horizons(level, new)
        size_black_holes(level, new)
        found += body_mistakes(level, new, present, started)
        unfit = {m.place[1:]: m for m in reversed(found)}  # the first for each key is enough
        mistakes += prefix_mistakes(place, LevelError(map(entry.located, unfit.values())))
        if len(made):
            made.extend(new)
        else:
            if made.axes > new.axes:
                new.lift()
            made = new
        owners.append(np.full(len(new), index))
    if mistakes:
        raise LevelError(mistakes)
    # Single bodies were placed first, so that generators could refer to them. Restore the order.
    order = np.concatenate(owners)
    if made.next_serial == len(made) + 1 and (order[1:] >= order[:-1]).all():
        return made
    return select(made, np.argsort(order, kind="stable"))
