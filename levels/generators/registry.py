"""What a generator is, how an entry of `bodies` finds its own, and how entries become a table."""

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
from ..building.checks import unfit_bodies
from ..building.placing import check_horizons, place_bodies, select, size_black_holes
from ..errors import LevelError, Mistake, is_blank, shown
from ..model.body import GENERATORS, Body
from ..model.keys import Keys, Scope, fold, within, wrong, wrong_mode
from ..model.level import Level
from ..model.source import value_in


@dataclass
class Site:
    """What a generator may look at."""

    level: Level
    bodies: Bodies
    """The level's single bodies, and what earlier generators made. Read it only."""
    seed: tuple[int, ...]

    @cached_property
    def random(self) -> np.random.Generator:
        """Each entry has its own stream, so that editing one leaves the draws of the others."""
        return np.random.default_rng(self.seed)


class Generator(Keys):
    """The keys of a generator, and what it makes of them."""

    only: ClassVar[Mode | None] = None
    """The mode that it needs."""

    def generate(self, site: Site) -> Bodies:
        """A new table. Raise LevelError if the keys ask for the impossible."""
        raise NotImplementedError

    def size(self) -> int:
        """How many bodies it makes, where that is known beforehand."""
        return getattr(self, "count", 0)

    @classmethod
    def names(cls, keys: Any) -> Iterator[str]:
        """The names that it will give, from keys that are not yet checked."""
        return iter(())

    def known_names(self) -> Iterator[str]:
        """The names that it will give."""
        return self.names(self.given())

    def misfits(self, mode: Mode) -> list[Mistake]:
        if self.only and self.only != mode:
            return [Mistake(wrong_mode(mode, self.only))]
        return super().misfits(mode)


class _Call(Generator):
    """A generator that is a function. Unlike the model made from its signature, this pickles."""

    function: Any
    keys: dict[str, Any]

    def generate(self, site: Site) -> Bodies:
        return self.function(site, **self.keys)

    def size(self) -> int:
        count = self.keys.get("count")
        return count if isinstance(count, int) else 0


_FUNCTIONS: dict[type[Keys], Callable[..., Bodies]] = {}


def register_generator(name: str, generator: type[Generator] | Callable[..., Bodies]) -> None:
    """Let an entry of `bodies` be `name: {keys}`.

    Give a subclass of Generator, or a function `(site, key: type = default, ...) -> Bodies`.
    """
    if fold(name) in Body.model_fields:
        raise ValueError(f"{name!r} is a key of a body; give the generator another name")
    if isinstance(generator, type) and issubclass(generator, Generator):
        GENERATORS[fold(name)] = generator
        return
    hints = get_type_hints(generator, include_extras=True)
    fields: dict[str, Any] = {
        key: (hints.get(key, Any), ... if given.default is given.empty else given.default)
        for key, given in list(inspect.signature(generator).parameters.items())[1:]
    }
    model = create_model(name, __base__=Keys, __doc__=generator.__doc__, **fields)
    GENERATORS[fold(name)], _FUNCTIONS[model] = model, generator


def _generator_key(entry: Any) -> Any:
    if isinstance(entry, Mapping):
        for name in entry:
            if name not in Body.__pydantic_fields__ and fold(name) in GENERATORS:
                return name
    return None


def read_entry(entry: Any, scope: Scope) -> Body | Generator:
    """One entry of `bodies`. Raises LevelError."""
    if isinstance(entry, Body | Generator):
        return entry
    if (name := _generator_key(entry)) is None:
        if not isinstance(entry, Mapping):
            raise LevelError(f"found {shown(entry)}; give a body, as {{name: Sun, mass: 1 Msun}}")
        return Body.read(entry, scope)
    model = GENERATORS[fold(name)]
    if len(entry) > 1:
        stray = next(other for other in entry if other != name)
        raise wrong(stray, f"stands beside {name!r}; indent it under that key")
    if scope.mode and getattr(model, "only", None) not in (None, scope.mode):
        raise wrong(name, wrong_mode(scope.mode, model.only))
    try:
        keys = model.read({} if is_blank(entry[name]) else entry[name], scope)
    except LevelError as error:
        raise LevelError(within((name,), error)) from None
    if model in _FUNCTIONS:
        return _Call.model_construct(function=_FUNCTIONS[model], keys=dict(keys))
    return keys


def names_in(entry: Any) -> Iterator[str]:
    """The names that an entry gives to bodies, even if it has mistakes."""
    if isinstance(entry, Generator):
        yield from entry.known_names()
    elif isinstance(entry, Body):
        yield from filter(None, [entry.name])
    elif (key := _generator_key(entry)) is not None:
        if issubclass(model := GENERATORS[fold(key)], Generator):
            yield from model.names(entry[key])
    elif isinstance(name := value_in(entry, "name"), str | int):
        yield str(name)


def build_entries(entries: Sequence[Body | Generator], site: Site, started: bool = False) -> Bodies:
    """The bodies of some entries, in order. Raises LevelError, with mistakes placed by entry."""
    level = site.level
    saved = started and level.is_save
    singles = [index for index, entry in enumerate(entries) if isinstance(entry, Body)]
    made, found = place_bodies(level, [entries[index] for index in singles], site.bodies, saved)  # type: ignore
    found += unfit_bodies(level, made, site.bodies, started)
    mistakes = [Mistake(m.message, (singles[int(m.place[0])], *m.place[1:])) for m in found]
    owners = [np.array(singles, int)]
    for index, entry in enumerate(entries):
        if isinstance(entry, Body):
            continue
        present = made
        if len(site.bodies):
            present = site.bodies.copy() if len(made) else site.bodies
            if len(made):
                present.extend(made)
        place = (index, *[name for name, model in GENERATORS.items() if model is type(entry)][:1])
        try:
            with np.errstate(all="ignore"):  # what overflows is refused just below
                new = entry.generate(Site(level, present, (*site.seed, index)))
        except LevelError as error:
            mistakes += within(place, error)
            continue
        found = [] if saved else check_horizons(level, new)
        size_black_holes(level, new)
        found += unfit_bodies(level, new, present, started)
        unfit = {m.place[1:]: m for m in reversed(found)}
        mistakes += [Mistake(m.message, (*place, *m.place[1:])) for m in unfit.values()]
        if len(made):
            made.extend(new)
        else:
            made = new
        owners.append(np.full(len(new), index))
    if mistakes:
        raise LevelError(mistakes)
    order = np.concatenate(owners)  # single bodies were placed first, for generators to refer to
    if made.next_serial == len(made) + 1 and (order[1:] >= order[:-1]).all():
        return made
    return select(made, np.argsort(order, kind="stable"))
