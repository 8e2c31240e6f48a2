"""The systems and forces that a program has registered, and the entries that name them in a level.

A name is only ever looked up in these registries, so a file never imports or runs code of its own.
"""

from __future__ import annotations

import copy
import dataclasses
import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, Literal, TypeVar, get_args, overload

from ...components import Columnar
from ..errors import (
    LevelError,
    describe_value,
    how_to_register,
    is_blank,
    key_error,
    under_key,
)
from . import exact
from .components import field_types, is_same_definition, read_component
from .keys import Scope, normalize_key
from .values import TEXT, ValueType, list_of

T = TypeVar("T")
Relation = Literal["before", "after", "replace", "remove"]
_RELATIONS: tuple[Relation, ...] = get_args(Relation)


@dataclass(frozen=True)
class Registration:
    name: str
    definition: Any
    """The class or the function."""
    options: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    """For a force: the keywords that were given to `register_force`."""

    @property
    def fields(self) -> tuple[str, ...]:
        """The names of its parameters, which are its saved state too."""
        kind = self.definition
        return tuple(field_types(kind)) if dataclasses.is_dataclass(kind) else ()


class Registry:
    """The systems, or the forces, by name. A later registration of a name replaces an earlier."""

    def __init__(self, noun: str, built_in: Callable[[], list[Registration]] = list) -> None:
        """`built_in` gives gravbox's own. It is not called until a name is looked up."""
        self.noun, self._built_in = noun, built_in
        self._by_name: dict[str, Registration] = {}
        self._by_definition: dict[Any, Registration] = {}

    def __iter__(self) -> Iterator[Registration]:
        """The registrations that a level may name. A program's own come before gravbox's."""
        own = {normalize_key(each.name): each for each in self._built_in()}
        return iter((own | self._by_name).values())

    def add(self, definition: Any, **options: Any) -> None:
        name = getattr(definition, "__name__", "")
        if not name.isidentifier():
            raise TypeError(f"{definition!r} has no name; register a function or a class")
        if normalize_key(name) in _RELATIONS:
            raise ValueError(f"`{name}` is a key of a level's entries; rename your {self.noun}")
        new = Registration(name, definition, options)
        self._by_name[normalize_key(name)] = self._by_definition[definition] = new

    def named(self, name: str) -> Registration:
        """Raises LevelError if nothing is registered under the name."""
        known = {normalize_key(each.name): each for each in self}
        if found := known.get(normalize_key(name)):
            return found
        remedy = how_to_register(self.noun, name, [each.name for each in known.values()])
        raise LevelError(f"no {self.noun} is registered as {describe_value(name)}; {remedy}")

    def of(self, thing: Any) -> Registration | None:
        """The registration of a class, an instance or a function; None if no name leads to it."""
        definition = thing if hasattr(thing, "__qualname__") else type(thing)
        if own := self._by_definition.get(definition):
            is_current = is_same_definition(self.named(own.name).definition, definition)
            return own if is_current else None
        return next((each for each in self if each.definition is definition), None)

    def latest(self, own: Registration) -> Registration:
        """The registration that holds now, if its definition was run again, as in a notebook."""
        new = self._by_name.get(normalize_key(own.name), own)
        return new if is_same_definition(new.definition, own.definition) else own


def _built_in_systems() -> list[Registration]:
    from ...systems.endless import EndlessGame

    return [Registration(EndlessGame.name, EndlessGame)]


SYSTEMS, FORCES = Registry("system", _built_in_systems), Registry("force")


def register_system(cls: type[T]) -> type[T]:
    """Let levels name a `System` or an `esper.Processor`, and saves keep it. It is a decorator.

    If the class is a dataclass, its fields are its parameters, and the state that saves and
    snapshots hold.
    """
    import esper

    if not (isinstance(cls, type) and issubclass(cls, esper.Processor)):
        raise TypeError(f"{cls!r} must be a subclass of System or of esper.Processor")
    if dataclasses.is_dataclass(cls) and cls.__dataclass_params__.frozen:  # type: ignore
        raise TypeError(f"{cls.__name__} is frozen, but a system is told its world and priority")
    _check_can_be_made(cls)
    SYSTEMS.add(cls)
    return cls


@overload
def register_force(force: T, /, **options: Any) -> T: ...
@overload
def register_force(**options: Any) -> Callable[[T], T]: ...
def register_force(
    force: Any = None,
    /,
    *,
    reads: tuple[type[Columnar], ...] = (),
    potential: Callable[..., Any] | None = None,
    longest_step: float = inf,
    **unknown: Any,
) -> Any:
    """Let levels name a force, and saves keep it. It is a decorator, with or without keywords.

    A force is a function, a numba function, or a dataclass with `__call__`, whose fields are its
    parameters. The keywords are those of `Simulation.add_force`. In place of the keyword
    `potential`, a class may have a method of that name.
    """
    if unknown:
        raise TypeError(f"found `{min(unknown)}`; give reads, potential or longest_step")

    def register(force: Any) -> Any:
        if isinstance(force, type):
            if "__call__" not in dir(force):
                raise TypeError(f"{force.__name__} needs a method `__call__(self, stage)`")
            _check_can_be_made(force)
        FORCES.add(force, reads=tuple(reads), potential=potential, longest_step=longest_step)
        return force

    return register if force is None else register(force)


def _check_can_be_made(kind: type) -> None:
    if not dataclasses.is_dataclass(kind):
        try:
            inspect.signature(kind).bind()
        except TypeError:
            raise TypeError(
                f"{kind.__name__} takes arguments, which a level can give only to a dataclass; "
                "make it one, and register it above @dataclass"
            ) from None


def fields_of(thing: Any) -> dict[str, Any]:
    """A deep copy of the fields of a dataclass instance; empty for anything else."""
    names = field_types(type(thing)) if dataclasses.is_dataclass(thing) else ()
    return copy.deepcopy({name: getattr(thing, name) for name in names if hasattr(thing, name)})


def set_fields(thing: Any, values: Mapping[str, Any]) -> None:
    """Give a dataclass instance copies of these values, even if it is frozen."""
    for name, value in copy.deepcopy(values).items():
        object.__setattr__(thing, name, value)


def has_hidden_state(thing: Any) -> bool:
    """Whether this is an instance that has attributes of its own, but is no dataclass."""
    if hasattr(thing, "__qualname__") or dataclasses.is_dataclass(thing):
        return False
    return bool(getattr(thing, "__dict__", {}).keys() - {"world", "name", "priority"})


@dataclass(frozen=True, eq=False)
class Entry:
    """An entry of `systems` or `added_forces`."""

    registration: Registration | None
    """None in an entry that only removes a system."""
    model: Any = None
    """For a dataclass: an instance with the entry's values. Only copies of it ever run."""
    relation: Relation | None = None
    other: str = ""
    """The name of the system that the relation is to."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entry) and exact.is_same(self._contents(), other._contents())

    __hash__ = None  # type: ignore

    @property
    def changes_laws(self) -> bool:
        """Whether this entry of `systems` takes a system away, or adds a force system."""
        definition = self.registration and self.registration.definition
        return self.relation in ("replace", "remove") or hasattr(definition, "forces")

    def make(self, registry: Registry) -> Any:
        """A system or a force that shares no state with any other. Raises LevelError."""
        assert self.registration
        latest = registry.latest(self.registration)
        kind = latest.definition
        values = {name: x for name, x in fields_of(self.model).items() if name in latest.fields}
        try:
            if not dataclasses.is_dataclass(kind):
                return kind() if isinstance(kind, type) else kind
            made = exact.build_dataclass(kind, values)  # type: ignore
        except (TypeError, ValueError) as error:
            raise LevelError(f"{latest.name} cannot be made: {error}") from None
        set_fields(made, values)  # in case `__post_init__` changed them a second time
        return made

    def _contents(self) -> list[Any]:
        name = self.registration and self.registration.name
        return [name, fields_of(self.model), self.relation, self.other]


def _read_entry(registry: Registry, value: Any, scope: Scope) -> Entry:
    """Read a name, or `name: {fields}`. A program may give the class, function or instance."""
    if isinstance(value, Entry):
        return value
    if isinstance(value, str):
        return _with_fields(registry.named(value), None, scope)
    if isinstance(value, Mapping) and value:
        (name, fields), *others = value.items()
        if others:
            remedy = "indent it under that name, or start a new entry with a dash"
            raise key_error(others[0][0], f"stands beside {name!r}; {remedy}")
        with under_key(name):
            return _with_fields(registry.named(str(name)), fields, scope)
    if not (callable(value) or hasattr(value, "process")):
        raise LevelError(f"found {describe_value(value)}; give a name, or name: {{field: value}}")
    if not (registration := registry.of(value)):
        name = getattr(value, "__name__", type(value).__name__)
        raise LevelError(f"{name} is not registered; pass it to register_{registry.noun}")
    if has_hidden_state(value):
        raise LevelError(f"a level cannot copy this {registration.name}; make it a dataclass")
    if isinstance(value, type) or not dataclasses.is_dataclass(value):
        return _with_fields(registration, None, scope)
    return Entry(registration, Entry(registration, value).make(registry))


def _with_fields(registration: Registration, given: Any, scope: Scope) -> Entry:
    if not registration.fields:
        if not (is_blank(given) or given == {}):
            raise LevelError(f"found {describe_value(given)}, but it has no fields; give its name")
        return Entry(registration)
    return Entry(registration, read_component(registration.definition, given, scope))


def _read_system(value: Any, scope: Scope) -> Entry:
    """Read an entry of `systems`, which may say where it stands, or only remove a system."""
    keys = [*value] if isinstance(value, Mapping) else []
    relations = [name for name in keys if normalize_key(name) in _RELATIONS]
    if not relations:
        return _checked_period(_read_entry(SYSTEMS, value, scope))
    written, relation = relations[0], normalize_key(relations[0])
    if len(relations) > 1:
        raise key_error(relations[1], f"found with {written}; leave one of them out")
    with under_key(written):
        if is_blank(value[written]):
            raise LevelError("found nothing; give the name of a system, such as gravity")
        other = str(TEXT.read(value[written], scope))
    rest = {name: value[name] for name in keys if name != written}
    if relation == "remove" and rest:
        raise key_error(written, "must be an entry of its own; start it with a dash")
    if relation != "remove" and not rest:
        raise key_error(written, "says where a system stands; put it in that system's entry")
    entry = _checked_period(_read_entry(SYSTEMS, rest, scope)) if rest else Entry(None)
    return dataclasses.replace(entry, relation=relation, other=other)


def _checked_period(entry: Entry) -> Entry:
    period = getattr(entry.model, "period", None)
    if entry.registration and isinstance(period, int | float) and not 0 < period < inf:
        with under_key(entry.registration.name):
            raise key_error("period", f"found {period:g}; give a time above 0")
    return entry


def _read_force(value: Any, scope: Scope) -> Entry:
    return _read_entry(FORCES, value, scope)


def entry_schema(registry: Registry) -> dict[str, Any]:
    """The JSON Schema of an entry, with the names that are registered now."""
    keys: dict[str, Any] = {
        each.name: {
            "type": ["object", "null"],
            "properties": {name: {} for name in each.fields},
            "additionalProperties": False,
        }
        for each in registry
    }
    names = {"type": "string", "examples": list(keys)}
    if registry is SYSTEMS:
        keys |= {relation: {"type": "string"} for relation in _RELATIONS}
    # The editor that reads the schema cannot know what the level's own program will register.
    fields = {"type": ["object", "null"]}
    return {
        "anyOf": [names, {"type": "object", "properties": keys, "additionalProperties": fields}]
    }


_WORDS = "a name or `name: {field: value}`"
SYSTEM_ENTRIES = list_of(ValueType(_read_system, _WORDS, {"$comment": "SystemEntry"}))
FORCE_ENTRIES = list_of(ValueType(_read_force, _WORDS, {"$comment": "ForceEntry"}))
