"""The base of components whose data lives in a numpy column."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform
from weakref import WeakSet, WeakValueDictionary

import numpy as np

from .checks import LARGEST, BodyError, check_column
from .combining import MERGE_RULES, SPLIT_RULES

if TYPE_CHECKING:
    from .bodies import Bodies

LIVE_TABLES: WeakSet[Bodies] = WeakSet()
"""Every table of bodies in this process, to be updated if a component is defined again."""
_DEFINED: WeakValueDictionary[tuple[str, str], type] = WeakValueDictionary()
"""Each Columnar class, by its module and its name."""


class _Redefinable(type):
    """Running a `class` statement again, as a notebook does, updates the class that it made.

    Tables, esper and forces all know a component by its class. A second class would get a second
    column, and the bodies would be split between the two.
    """

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        namespace.setdefault("__slots__", ())  # so that a write to a misspelt field fails
        new: Any = super().__new__(cls, name, bases, namespace)
        if "__qualname__" not in namespace:
            # This is no `class` statement. cloudpickle makes an empty class, and fills it later.
            return new
        key = new.__module__, new.__qualname__
        old: Any = _DEFINED.get(key)
        if old is None or old.__bases__ != new.__bases__:
            _DEFINED[key] = new
            return new
        fields, defaults, dtype = old.fields, old.defaults, old.dtype
        for attribute in vars(old).keys() - vars(new).keys() - _STORAGE:
            delattr(old, attribute)
        for attribute in vars(new).keys() - _STORAGE:
            setattr(old, attribute, vars(new)[attribute])
        if "__classcell__" in namespace:  # what `super()` in the new methods refers to
            namespace["__classcell__"].cell_contents = old
        if (fields, defaults, dtype) != (old.fields, old.defaults, old.dtype):
            for bodies in list(LIVE_TABLES):
                bodies.rebuild(old, fields if dtype is old.dtype else ())
        return old


_STORAGE = frozenset({"__dict__", "__weakref__"})
"""Attributes that Python makes for each class, and that cannot be replaced."""


@dataclass_transform(eq_default=False)
class Columnar(metaclass=_Redefinable):
    """A component that is a view of one row of a column.

    Declare fields as in a dataclass. One field makes a column of shape (n,), several make
    (n, fields), and none makes a tag. Fields are floats, or a single `str`.

    >>> class Charge(Columnar):
    ...     coulombs: float = 0.0
    >>> Charge(2)
    Charge(coulombs=2.0)

    A new component holds its own values. Once its entity is part of a simulation it reads and
    writes `bodies.column(Charge)`. If the class is defined again, bodies keep the values of the
    fields that it still has.
    """

    __slots__ = ("_bodies", "_key")
    fields: ClassVar[tuple[str, ...]] = ()
    defaults: ClassVar[tuple[Any, ...]] = ()
    dtype: ClassVar[type] = float
    least: ClassVar[float] = -np.inf
    """The lowest value that a field may take."""
    spatial: ClassVar[bool] = False
    """Whether its fields are x, y and z. While the bodies are flat, its column has no z."""
    physical: ClassVar[bool] = False
    """Whether it affects the physics. A write to it then counts as an edit, so that force systems
    are asked for their forces again. What a force lists in `reads` counts in any case."""
    on_merge: ClassVar[Any] = None
    """How it combines when two bodies merge: "sum", "mean" (by mass), "max" or "min"; or a method
    `on_merge(self, absorbed)` that changes `self`. With None the survivor keeps its own."""
    on_split: ClassVar[Any] = None
    """What fragments get when the body breaks: "share" (by mass), "copy", or "keep" (nothing); or a
    method `on_split(self, fragment, share)`. With None it is shared if it merges by "sum", copied
    if it merges by "mean", and else kept."""

    def __init_subclass__(cls) -> None:
        declared = {
            name: kind
            for name, kind in inspect.get_annotations(cls).items()
            if "ClassVar" not in str(kind)
        }
        cls.fields = (*cls.fields, *declared)
        cls.defaults = (*cls.defaults, *(vars(cls).get(name, 0.0) for name in declared))
        if any(kind in (str, "str") for kind in declared.values()):
            if len(cls.fields) > 1:
                raise TypeError(f"{cls.__name__}: a text field must be the only field")
            cls.dtype = object
        for index, name in enumerate(cls.fields):
            setattr(cls, name, _field(index))
        if isinstance(rule := cls.on_merge, str) and (
            rule not in MERGE_RULES or cls.dtype is object
        ):
            rules = "" if cls.dtype is object else f"one of {', '.join(MERGE_RULES)}, or "
            raise TypeError(f"{cls.__name__}: on_merge is {rule!r}; give {rules}a method")
        allowed = [name for name in SPLIT_RULES if name != "share" or cls.dtype is float]
        if isinstance(rule := cls.on_split, str) and rule not in allowed:
            raise TypeError(
                f"{cls.__name__}: on_split is {rule!r}; give one of {', '.join(allowed)}, "
                "or a method"
            )

    def __init__(self, *values: Any, **named: Any) -> None:
        unknown = named.keys() - self.fields[len(values) :]
        if unknown or len(values) > len(self.fields):
            raise TypeError(f"{type(self).__name__} takes ({', '.join(self.fields)})")
        given = dict(zip(self.fields, values, strict=False)) | named
        # In a view, `_key` is the body's serial in `_bodies`. Otherwise it is the list of values.
        self._bodies: Bodies | None = None
        self._key: Any = list(self.defaults)
        for name, value in given.items():
            setattr(self, name, value)

    @classmethod
    def text_mistake(cls, text: str) -> str | None:
        """What to give in place of this text, if a text field cannot hold it."""
        return None

    @classmethod
    def view(cls, bodies: Bodies, serial: int) -> Self:
        """The component of the body with this serial."""
        component = object.__new__(cls)
        component._bodies, component._key = bodies, serial
        return component

    def bind(self, bodies: Bodies, row: int, serial: int) -> Self:
        """Give a body this component. If another body has it already, it gets a new one."""
        if self._bodies is bodies and self._key == serial:
            return self
        self.copy_to(bodies, row)
        if self._bodies is not None:
            return self.view(bodies, serial)
        self._bodies, self._key = bodies, serial
        return self

    def copy_to(self, bodies: Bodies, rows: int | slice) -> None:
        """Give these bodies a component of this class, with the values that this one has now."""
        values = self.values()
        bodies.put(type(self), rows, values[0] if len(values) == 1 else values)

    def release(self) -> None:
        """Stop being a view of a row, and keep a copy of its values."""
        self._bodies, self._key = None, [getattr(self, name) for name in self.fields]

    def values(self) -> tuple[Any, ...]:
        """The fields, in order. A z of 0 is left out, unless the body is in three dimensions."""
        if self._bodies is not None:
            return tuple(getattr(self, name) for name in self._bodies.fields(type(self)))
        return tuple(self._key[:2] if self.spatial and not self._key[2] else self._key)

    def __iter__(self) -> Iterator[Any]:
        """So that `x, y = position` works."""
        return iter(self.values())

    def __repr__(self) -> str:
        fields = (f"{name}={x!r}" for name, x in zip(self.fields, self.values(), strict=False))
        return f"{type(self).__name__}({', '.join(fields)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.values()


def _field(index: int) -> property:
    def get(self: Columnar) -> Any:
        if self._bodies is None:
            return self._key[index]
        column, row = self._bodies.column(type(self)), self._bodies.row(self._key)
        width = self._bodies.axes if self.spatial else len(self.fields)
        return column.item(row * width + index) if index < width else 0.0

    def put(self: Columnar, value: Any) -> None:
        kind, bodies = type(self), self._bodies
        row = 0 if bodies is None else bodies.row(self._key)

        def owner(_: int = 0) -> str:
            return kind.__name__ if bodies is None else bodies.label(row)

        try:
            value = str(value) if kind.dtype is object else float(value)
        except (TypeError, ValueError):
            field = kind.fields[index]
            raise BodyError(f"{owner()}: {field} is {value!r}; give a number") from None
        if kind.dtype is object or not (value >= kind.least and abs(value) <= LARGEST):
            check_column(kind, np.array([value], kind.dtype), owner)
        if bodies is None:
            self._key[index] = value
        else:
            bodies.put_field(kind, kind.fields[index], row, value)

    return property(get, put)
