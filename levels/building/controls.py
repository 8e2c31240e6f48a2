"""Sliders for a launch or a part: what they act on, and how they read and set it."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator

from ...components import Bodies, Emitter, Hinge, LaunchHeight, LaunchPoint, Part, Pinned, Spin
from ...components.axes import with_axes
from ...components.placed import shape_of
from ..errors import LevelError, Mistake
from ..model.settings import Settings
from ..model.sliders import Slider, Target


def remember_launches(level: Settings, bodies: Bodies) -> None:
    """Give a LaunchPoint to each body that a slider launches, unless it has one from a save."""
    for slider in level.sliders:
        row = bodies.named(slider.sets.owner or "") if slider.sets.is_launch else None
        if row is not None and not bodies.has(LaunchPoint)[row]:
            _remember(bodies, row, _present_launch(bodies, row))


def _present_launch(bodies: Bodies, row: int) -> list[float]:
    """A body's state now, as the fields of a LaunchPoint and then those of a LaunchHeight."""
    (x, y, z), (vx, vy, vz) = with_axes([bodies.position[row], bodies.velocity[row]], 3).tolist()
    level, direction = cmath.polar(complex(vx, vy))
    speed, elevation = cmath.polar(complex(level, vz))
    return [x, y, speed, direction, *bodies.column(Spin)[row], z, elevation]


def _launch(bodies: Bodies, row: int) -> list[float]:
    if bodies.has(LaunchPoint)[row]:
        return bodies.column(LaunchPoint)[row].tolist() + bodies.column(LaunchHeight)[row].tolist()
    return _present_launch(bodies, row)


def _remember(bodies: Bodies, row: int, launch: list[float]) -> None:
    bodies.put(LaunchPoint, row, launch[:-2])
    if any(launch[-2:]):
        bodies.put(LaunchHeight, row, launch[-2:])


def _subjects(bodies: Bodies, target: Target) -> list[Part | int]:
    """All that the target could mean: parts, and the row of a body."""
    found: list[Part | int] = [
        part
        for part in bodies.parts.values()
        if part.name == target.owner
        and hasattr(part, "velocity" if target.is_launch else target.key)
    ]
    if target.is_launch and (row := bodies.named(target.owner or "")) is not None:
        found.append(row)
    return found


def _subject(bodies: Bodies, target: Target) -> Part | int:
    if not (found := _subjects(bodies, target)):
        raise LevelError(f"{target.owner} is gone")
    return found[0]


def is_working(bodies: Bodies, slider: Slider) -> bool:
    """Whether all that a slider refers to still exists."""
    if slider.sets.is_control and slider.sets.owner:
        return bool(_subjects(bodies, slider.sets))
    return all(bodies.named(name) is not None for name in slider.names)


def read_control(bodies: Bodies, slider: Slider) -> float:
    """The present value of a slider for a launch or a part. Raises LevelError if that is gone."""
    target, subject = slider.sets, _subject(bodies, slider.sets)
    if not target.is_launch:
        return getattr(subject, target.key)
    if isinstance(subject, int):
        speed, direction = _launch(bodies, subject)[2:4]
    else:
        assert isinstance(subject, Emitter)
        speed, direction = cmath.polar(complex(*subject.velocity))
    if target.key == "speed":
        return speed
    middle = (slider.min + slider.max) / 2  # of the angles that mean this direction, the nearest
    return direction + math.tau * round((middle - direction) / math.tau)


def set_control(bodies: Bodies, slider: Slider, value: float) -> int | None:
    """Set a part's number, or launch a body again. Returns the serial of a body that jumped."""
    target, subject = slider.sets, _subject(bodies, slider.sets)
    if not target.is_launch:
        setattr(subject, target.key, value)
    elif isinstance(subject, int):
        x, y, speed, direction, *spin, z, elevation = _launch(bodies, subject)
        speed, direction = (value, direction) if target.key == "speed" else (speed, value)
        _remember(bodies, subject, [x, y, speed, direction, *spin, z, elevation])
        level, rising = _vector(speed, elevation)
        state = bodies.fit([(x, y, z), (*_vector(level, direction), rising)])
        bodies.position[subject], bodies.velocity[subject] = state
        bodies.column(Spin)[subject] = spin
        return bodies.serial.item(subject)
    else:
        assert isinstance(subject, Emitter)
        speed, direction = cmath.polar(complex(*subject.velocity))
        speed, direction = (value, direction) if target.key == "speed" else (speed, value)
        subject.velocity = _vector(speed, direction)
    return None


def _vector(size: float, direction: float) -> tuple[float, float]:
    return size * math.cos(direction), size * math.sin(direction)


def control_mistakes(level: Settings, bodies: Bodies) -> Iterator[Mistake]:
    """The sliders that would do nothing to these bodies and parts."""
    for index, slider in enumerate(level.sliders):
        if message := _why_useless(level, bodies, slider.sets):
            yield Mistake(message, ("sliders", index, "sets"))


def _why_useless(level: Settings, bodies: Bodies, target: Target) -> str | None:
    name = target.owner
    if name is None:
        return None
    if target.key == "inclination" and level.dimensions == 2:
        return f"would tilt {name} out of the plane, but {level.rules().why_flat}"
    if not target.is_control:
        row = bodies.named(name) if target.key == "radius" else None
        shaped = row is not None and shape_of(bodies, row)
        return f"{name} has a shape and no radius; let the slider set its mass" if shaped else None
    found = _subjects(bodies, target)
    if not found:
        return f"{name} has no {target.path}; set a number that this kind of part has"
    if len(found) > 1:
        return f"{len(found)} things are named {name!r}; give each its own name"
    (subject,) = found
    if isinstance(subject, int) and bodies.has(Pinned)[subject]:
        return f"{name} is pinned, and never moves; launch another body"
    driven = any(each.sets == f"{name}.motor.torque" for each in level.sliders)
    if isinstance(subject, Hinge) and target.key == "spin" and not (subject.torque or driven):
        return f"{name} has no motor; give it `motor: {{spin, torque}}`"
    if isinstance(subject, Emitter) and target.key == "angle" and not any(subject.velocity):
        return f"{name} drops its balls from rest; give it a `velocity`"
    return None
