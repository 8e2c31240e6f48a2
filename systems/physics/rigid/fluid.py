"""The fluid that bodies move through in Earth mode: buoyancy, quadratic drag, and lift."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numba.extending import register_jitable

from ....components import Bodies, Rules, Sensor, Shape, Spin, Surface
from ....components.rules import AIR_DENSITY
from ..compiler import Floats, inner
from ..forces import Stage
from ..table import X, Y
from .layout import Record, corner


@register_jitable
def medium(density: float, surface: float, y: float, radius: float) -> tuple[float, float, float]:
    """Around a ball: the mean density, the share of the wind that it feels, and how fast that
    density grows as it sinks. Under a surface the fluid stands still."""
    depth = (surface - y) / radius + 1  # of the submerged cap, in radii
    if depth >= 2:
        return density, 1.0 * (surface == math.inf), 0.0
    depth = max(depth, 0.0)
    share = depth * depth * (3 - depth) / 4
    mean = AIR_DENSITY + (density - AIR_DENSITY) * share
    return (
        mean,
        AIR_DENSITY * (1 - share) / mean,
        (density - AIR_DENSITY) * 0.75 * depth * (2 - depth) / radius,
    )


@register_jitable
def immersion(x0: float, y0: float, x1: float, y1: float) -> tuple[float, float, float, float]:
    """What one edge of an anticlockwise outline adds to the part of it that lies below y = 0.

    That is its area, the integrals of x and of y over it, and its width at y = 0 (Green's theorem).
    """
    if y0 >= 0 and y1 >= 0:
        return 0.0, 0.0, 0.0, 0.0
    if y0 > 0:
        x0, y0 = x0 + (x1 - x0) * y0 / (y0 - y1), 0.0
    elif y1 > 0:
        x1, y1 = x0 + (x1 - x0) * y0 / (y0 - y1), 0.0
    rise = y1 - y0
    of_y = rise * (x0 * (2 * y0 + y1) + x1 * (y0 + 2 * y1)) / 6
    return rise * (x0 + x1) / 2, rise * (x0 * x0 + x0 * x1 + x1 * x1) / 6, of_y, x1 - x0


@inner()
def width_across(plan: Record, body: Record, vx: float, vy: float) -> float:
    """How wide a polygon is, at right angles to a velocity."""
    heading = math.atan2(vy, vx) - body.angle
    cos, sin = math.cos(heading), math.sin(heading)
    least = most = 0.0
    for k in range(body.first_corner, body.first_corner + body.corners):
        aside = cos * corner(plan, k).y - sin * corner(plan, k).x
        least, most = min(least, aside), max(most, aside)
    return most - least


@dataclass(frozen=True, eq=False)
class Fluid:
    """The function of the fluid's forces. By default it is a vacuum.

    Earth mode's motion recognises it, and follows it inside each step. The coefficients are for
    each body, over its mass, and in a fluid of density 1.
    """

    density: float = 0.0
    surface: float = math.inf
    """The height above which there is air."""
    wind: tuple[float, float] = (0.0, 0.0)
    lift: Floats | float = 0.0
    """Buoyancy."""
    drag: Floats | float = 0.0
    """Drag over the speed squared. For a polygon, also over its width across the flow."""
    magnus: Floats | float = 0.0
    """The lift on a spinning ball, over its rate and its speed."""
    bodies: Bodies = field(default_factory=Bodies)
    """For the sizes, shapes and angles, which a `Stage` does not hold."""

    @classmethod
    def around(cls, bodies: Bodies, rules: Rules) -> Self:
        radius, own = bodies.radius, bodies.column(Surface)[:, 1]
        area = math.pi * radius**2
        volume, swirl = 4 / 3 * radius * area, rules.spin_lift * radius * area / 2
        for row, shape in bodies.objects(Shape).items():
            area[row], volume[row], swirl[row] = shape.thickness, shape.volume, 0.0
        drag = np.where(np.isnan(own), rules.drag_coefficient, own) * area / 2
        surface = math.inf if rules.fluid_depth is None else rules.fluid_depth
        mass = np.where(bodies.has(Sensor), np.inf, bodies.mass)  # the fluid passes through it
        with np.errstate(divide="ignore", invalid="ignore"):  # a mass of 0 is refused before a step
            lift, drag, magnus = np.array([rules.gravity * volume, drag, swirl]) / mass
        return cls(rules.fluid_density, surface, rules.wind, lift, drag, magnus, bodies)

    def __call__(self, stage: Stage) -> None:
        height, (angle, rate) = stage.position[:, Y], self.bodies.column(Spin).T
        share, width = _ball_immersion(self.surface - height, self.bodies.radius)[0], 1 + 0 * height
        shapes = self.bodies.objects(Shape)
        for row, shape in shapes.items():
            share[row] = _polygon_immersion(self.surface - height[row], shape, angle[row])[0]
        density = AIR_DENSITY + (self.density - AIR_DENSITY) * share
        felt = AIR_DENSITY * (1 - share) / np.maximum(density, 1e-300) + (self.surface == math.inf)
        flow = stage.velocity - felt[:, None] * self.wind
        for row, shape in shapes.items():
            heading = math.atan2(flow[row, Y], flow[row, X]) - angle[row]
            width[row] = np.ptp(shape.points @ (-math.sin(heading), math.cos(heading)))
        stage.acceleration[:] -= (self.drag * width * density * np.hypot(*flow.T))[:, None] * flow
        stage.acceleration[:] += (self.magnus * density * rate)[:, None] * flow[:, ::-1] * (-1, 1)
        stage.acceleration[:, Y] += self.lift * density


def buoyant_energy(bodies: Bodies, rules: Rules) -> float:
    """The work against buoyancy that lifts each body from y = 0."""
    height, radius, surface = bodies.position[:, Y], bodies.radius, rules.fluid_depth
    shapes, volume = bodies.objects(Shape), 4 / 3 * math.pi * radius**3
    volume[list(shapes)] = [shape.volume for shape in shapes.values()]
    volume[bodies.has(Sensor)] = 0
    displaced = rules.fluid_density * height  # the displaced density, summed over the way up
    if surface is not None:
        wet = _ball_immersion(surface, radius)[1] - _ball_immersion(surface - height, radius)[1]
        for row, shape in shapes.items():
            angle = bodies.column(Spin)[row, 0]
            way = _polygon_immersion(surface - height[row], shape, angle)[1]
            wet[row] = _polygon_immersion(surface, shape, 0.0)[1] - way
        displaced = AIR_DENSITY * height + (rules.fluid_density - AIR_DENSITY) * wet
    return -rules.gravity * float(volume @ displaced)


def _ball_immersion(under: Floats | float, radius: Floats) -> tuple[Floats, Floats]:
    """For a centre this far under the surface: the submerged share of the volume, and that share
    integrated over the way down to there."""
    depth = np.clip(under / radius + 1, 0, 2)
    way = radius * depth**3 * (4 - depth) / 16 + np.maximum(under - radius, 0)
    return depth * depth * (3 - depth) / 4, way


def _polygon_immersion(under: float, shape: Shape, angle: float) -> tuple[float, float]:
    """As `_ball_immersion`."""
    if under > shape.radius:
        return 1.0, under
    cos, sin = math.cos(angle), math.sin(angle)
    points = (shape.points @ ((cos, sin), (-sin, cos)) - (0, under)).tolist()
    edges = zip(points, points[1:] + points[:1], strict=True)
    area, _, of_y, _ = np.sum([immersion(*start, *end) for start, end in edges], axis=0)
    return area / shape.area, -of_y / shape.area
