"""The sliders that a level offers. Each sets one number, and none evaluates an expression."""

from __future__ import annotations

import math
from typing import Annotated, Any, Self

from pydantic import ValidationInfo, model_validator

from ...components.checks import LARGEST
from ...components.rules import Mode
from ..errors import LevelError, describe_value, key_error, suggestion
from ..units import Dimension
from .keys import KeyModel, Scope, key, normalize_key, wrong_mode_message
from .values import TEXT, BodyName, Flag, Text, ValueType, quantity

_SMALLEST = 1e-100
# What a slider can set: the dimension, the widest range, and the mode that it needs.
_Range = tuple[Dimension, float, float, Mode | None]
SETTINGS: dict[str, _Range] = {
    "G": ("gravitation", 0, LARGEST, "space"),
    "c": ("speed", _SMALLEST, LARGEST, "space"),
    "softening": ("length", 0, LARGEST, "space"),
    "gravity": ("acceleration", 0, LARGEST, "earth"),
    "fluid_density": ("density", 0, LARGEST, "earth"),
    "drag_coefficient": ("number", 0, LARGEST, "earth"),
    "bounce": ("number", 0, 1, "earth"),
    "friction": ("number", 0, LARGEST, "earth"),
}
BODY_KEYS: dict[str, _Range] = {
    "mass": ("mass", 0, LARGEST, None),
    "radius": ("length", 0, LARGEST, None),
    "orbit.a": ("length", _SMALLEST, LARGEST, "space"),
    "orbit.e": ("number", 0, 0.999, "space"),
    "orbit.period": ("time", _SMALLEST, LARGEST, "space"),
}


class Target(str):
    """What a slider sets, such as `gravity`, `Moon.mass` or `Moon.orbit.e`."""

    @property
    def path(self) -> str:
        """The text without the body's name, such as `orbit.e`."""
        return next((path for path in BODY_KEYS if self.endswith(f".{path}")), str(self))

    @property
    def body(self) -> str | None:
        """The body's name, or None for a setting of the level."""
        return None if self in SETTINGS else self.removesuffix(f".{self.path}")

    @property
    def key(self) -> str:
        """The last part, such as `e`."""
        return self.path.removeprefix("orbit.")

    @property
    def orbital(self) -> bool:
        return self.path != self.key

    @property
    def range(self) -> _Range:
        return (SETTINGS | BODY_KEYS)[self.path]


def _target(value: Any, scope: Scope) -> Target:
    text = TEXT.read(value, scope).strip()
    if path := next((path for path in BODY_KEYS if text.lower().endswith(f".{path}")), None):
        target = Target(f"{scope.names.resolve(text[: -len(path) - 1])}.{path}")
    elif name := next(
        (name for name in SETTINGS if normalize_key(name) == normalize_key(text)), None
    ):
        target = Target(name)
    else:
        body = text.partition(".")[0] if "." in text else "NAME"
        choices = [*SETTINGS, *(f"{body}.{path}" for path in BODY_KEYS)]
        raise LevelError(f"found {describe_value(value)}; {suggestion(text, choices)}")
    if scope.mode and (needed := target.range[3]) and needed != scope.mode:
        raise LevelError(f"{target} {wrong_mode_message(scope.mode, needed)}")
    return target


_SLIDER_END = ValueType(lambda value, _: value, "as what it sets", {"type": ["number", "string"]})
_SETS = ", ".join(f"`{name}`" for name in SETTINGS)
_OF_BODY = ", ".join(f"`NAME.{path}`" for path in BODY_KEYS)


class Slider(KeyModel):
    """An entry of `sliders`. It starts at the value that the level gives, and acts at once."""

    label: Text = key(..., "Its name in the window.")
    sets: Annotated[Target, ValueType(_target, "key", TEXT.schema)] = key(
        ..., f"{_SETS}; or, of a body, {_OF_BODY}."
    )
    min: Annotated[float, _SLIDER_END] = key(..., "The left end.")
    max: Annotated[float, _SLIDER_END] = key(..., "The right end.")
    log: Flag = key(False, "Whether equal distances are equal factors.")
    tooltip: Text = key("", "What it does, and what to look for.")
    relative_to: BodyName | None = key(None, "Makes a mass or radius a multiple of this body's.")
    around: BodyName | None = key(None, "The orbit's primary. Left out, what the body orbits.")

    @property
    def dimension(self) -> Dimension:
        return "number" if self.relative_to else self.sets.range[0]

    @property
    def names(self) -> list[str]:
        """The names of the bodies that it refers to."""
        return [name for name in (self.sets.body, self.relative_to, self.around) if name]

    @model_validator(mode="after")
    def _read_ends(self, info: ValidationInfo) -> Self:
        if self.relative_to and (self.sets.orbital or self.sets.body in (None, self.relative_to)):
            raise key_error(
                "relative_to", "suits only the mass or radius of another body; remove it"
            )
        if self.around and (not self.sets.orbital or self.around == self.sets.body):
            raise key_error("around", "suits only the orbit of another body; remove it")
        end = quantity(self.dimension, *self.sets.range[1:3])
        for name in ("min", "max"):
            try:
                vars(self)[name] = end.read(getattr(self, name), info.context or Scope())
            except LevelError as error:
                raise key_error(name, str(error)) from None
        if self.min >= self.max:
            raise key_error("max", f"found {self.max:g}; give more than min, {self.min:g}")
        if self.log and self.min == 0:
            raise key_error("min", "found 0; a `log` slider must start above 0")
        return self

    def at(self, share: float) -> float:
        """The value at a position of the slider, from 0 at the left to 1 at the right."""
        if self.log:
            return self.min ** (1 - share) * self.max**share
        return (1 - share) * self.min + share * self.max

    def share(self, value: float) -> float:
        """The reverse of `at`. A value beyond an end counts as that end."""
        value = sorted((self.min, value, self.max))[1]
        if self.log:
            return math.log(value / self.min) / math.log(self.max / self.min)
        return (value - self.min) / (self.max - self.min)
