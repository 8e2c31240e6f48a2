"""The sliders that a level offers. Each sets one number, and none evaluates an expression."""

from __future__ import annotations

import math
from typing import Annotated, Any, Self

from pydantic import ValidationInfo, model_validator

from ...components.checks import LARGEST, SMALLEST
from ...components.part_checks import MAX_RATE
from ...components.rules import Mode
from ..errors import LevelError, describe_value, key_error, suggestion
from ..units import Dimension
from .keys import KeyModel, Names, Scope, key, normalize_key, wrong_mode_message
from .values import TEXT, BodyName, Flag, Text, ValueType, quantity

# What a slider can set: the dimension, the widest range, and the mode that it needs.
_Range = tuple[Dimension, float, float, Mode | None]
SETTINGS: dict[str, _Range] = {
    "G": ("gravitation", 0, LARGEST, "space"),
    "c": ("speed", SMALLEST, LARGEST, "space"),
    "softening": ("length", 0, LARGEST, "space"),
    "gravity": ("acceleration", 0, LARGEST, "earth"),
    "fluid_density": ("density", 0, LARGEST, "earth"),
    "drag_coefficient": ("number", 0, LARGEST, "earth"),
    "bounce": ("number", 0, 1, "earth"),
    "friction": ("number", 0, LARGEST, "earth"),
    "spin_lift": ("number", 0, LARGEST, "earth"),
    "rolling_resistance": ("number", 0, LARGEST, "earth"),
    "wind": ("speed", -LARGEST, LARGEST, "earth"),
}
BODY_KEYS: dict[str, _Range] = {
    "mass": ("mass", 0, LARGEST, None),
    "radius": ("length", 0, LARGEST, None),
    "orbit.a": ("length", SMALLEST, LARGEST, "space"),
    "orbit.e": ("number", 0, 0.999, "space"),
    "orbit.inclination": ("angle", 0, math.pi, "space"),
    "orbit.period": ("time", SMALLEST, LARGEST, "space"),
}
LAUNCH_KEYS: dict[str, _Range] = {
    "launch.speed": ("speed", SMALLEST, LARGEST, None),  # at 0 an emitter would lose its aim
    "launch.angle": ("angle", -math.tau, math.tau, None),
}
PART_KEYS: dict[str, _Range] = {
    "length": ("length", SMALLEST, LARGEST, "earth"),
    "stiffness": ("stiffness", 0, LARGEST, "earth"),
    "damping": ("damping", 0, LARGEST, "earth"),
    "motor.spin": ("spin", -LARGEST, LARGEST, "earth"),
    "motor.torque": ("torque", 0, LARGEST, "earth"),
    "breaks_at": ("force", SMALLEST, LARGEST, "earth"),
    "rate": ("frequency", SMALLEST, MAX_RATE, "earth"),
    "spread": ("angle", 0, math.pi, "earth"),
}
_PATHS = BODY_KEYS | LAUNCH_KEYS | PART_KEYS


class Target(str):
    """What a slider sets, such as `gravity`, `Moon.mass` or `Moon.orbit.e`."""

    @property
    def path(self) -> str:
        """The text without the body's name, such as `orbit.e`."""
        return next((path for path in _PATHS if self.endswith(f".{path}")), str(self))

    @property
    def owner(self) -> str | None:
        """The name of the body or the part, or None for a setting of the level."""
        return None if self in SETTINGS else self.removesuffix(f".{self.path}")

    @property
    def body(self) -> str | None:
        """The name of the body whose mass, radius or orbit it sets, or else None."""
        return self.owner if self.path in BODY_KEYS else None

    @property
    def is_launch(self) -> bool:
        return self.path in LAUNCH_KEYS

    @property
    def is_control(self) -> bool:
        """Whether it sets the wind, a launch or a part. `game.controls` applies those."""
        return self == "wind" or self.is_launch or self.path in PART_KEYS

    @property
    def key(self) -> str:
        """The last part, such as `e`."""
        return self.path.rpartition(".")[2]

    @property
    def orbital(self) -> bool:
        return self.path.startswith("orbit.")

    @property
    def range(self) -> _Range:
        return (SETTINGS | _PATHS)[self.path]


def _target(value: Any, scope: Scope) -> Target:
    text = TEXT.read(value, scope).strip()
    if path := next((path for path in _PATHS if text.lower().endswith(f".{path}")), None):
        names = scope.names
        if path in PART_KEYS:
            names = Names(scope.parts, noun="joint or emitter")
        elif path in LAUNCH_KEYS and scope.parts:
            names = Names([*scope.parts, *names.known], noun="body or emitter")
        target = Target(f"{names.resolve(text[: -len(path) - 1])}.{path}")
    elif name := next(
        (name for name in SETTINGS if normalize_key(name) == normalize_key(text)), None
    ):
        target = Target(name)
    else:
        body = text.partition(".")[0] if "." in text else "NAME"
        choices = [*SETTINGS, *(f"{body}.{path}" for path in _PATHS)]
        raise LevelError(f"found {describe_value(value)}; {suggestion(text, choices)}")
    if scope.mode and (needed := target.range[3]) and needed != scope.mode:
        raise LevelError(f"{target} {wrong_mode_message(scope.mode, needed)}")
    return target


_SLIDER_END = ValueType(lambda value, _: value, "as what it sets", {"type": ["number", "string"]})
_SETS = ", ".join(f"`{name}`" for name in SETTINGS)
_OF_BODY, _OF_LAUNCH, _OF_PART = (
    ", ".join(f"`NAME.{path}`" for path in paths) for paths in (BODY_KEYS, LAUNCH_KEYS, PART_KEYS)
)


class Slider(KeyModel):
    """An entry of `sliders`. It starts at the value that the level gives, and acts at once."""

    label: Text = key(..., "Its name in the window.")
    sets: Annotated[Target, ValueType(_target, "key", TEXT.schema)] = key(
        ...,
        f"{_SETS}; of a body, {_OF_BODY}; of a body or an emitter, {_OF_LAUNCH}; "
        f"of a joint or an emitter, {_OF_PART}.",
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
        least, most = self.sets.range[1:3]
        end = quantity(self.dimension, least, most, positive=least > 0)
        for name in ("min", "max"):
            try:
                vars(self)[name] = end.read(getattr(self, name), info.context or Scope())
            except LevelError as error:
                raise key_error(name, str(error)) from None
        if self.min >= self.max:
            raise key_error("max", f"found {self.max:g}; give more than min, {self.min:g}")
        if self.log and self.min <= 0:
            raise key_error("min", f"found {self.min:g}; a `log` slider must start above 0")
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
