"""Time Earth mode beside bare pymunk: `python benchmarks/earth.py`. It prints a Markdown table.

Both start from the same balls and take the same steps. Bare pymunk has only gravity: no air, no
sweeps, no events, and nothing is read back. It runs once with the solver iterations that gravbox
chose for each step, and once with its default of 10. Runs repeat exactly, so each frame's time is
its best over several runs; the table gives the mean over the frames.
"""

import gc
from collections.abc import Callable
from functools import partial
from math import sqrt
from time import perf_counter

import esper
import numpy as np
import pymunk

from gravbox.game import Simulation
from gravbox.systems.bounce import BounceSystem
from gravbox.systems.core.system import System
from gravbox.systems.physics.rigid.fixtures import fixtures
from gravbox.systems.physics.rigid.step import USUAL

FRAME = 1 / 60
STEPS = round(FRAME / USUAL)
Run = Callable[[int], object]


class Iterations(System):
    """Notes how long the solver iterated in each step."""

    stepping = True

    def __init__(self) -> None:
        self.by_step: dict[float, int] = {}

    def process(self) -> None:
        step = esper.get_processor(BounceSystem).step
        self.by_step[step.began] = max(int(step.plan["iterations"]), 1)


def pit(copies: int) -> Simulation:
    """The level, or so many of its heaps side by side in one wider pit."""
    level = Simulation.load("ball-pit")
    if copies == 1:
        return level
    (width, height), bounce = level.world.rules.borders, level.world.rules.bounce
    sim = Simulation(
        mode="earth", bounce=bounce, borders={"width": copies * width, "height": height}
    )
    for shift in width * (np.arange(copies) - (copies - 1) / 2):
        sim.spawn_many(
            mass=level.masses,
            radius=level.bodies.radius,
            position=level.positions + np.array([shift, 0]),
            velocity=level.velocities,
        )
    return sim


def ours(copies: int) -> Run:
    sim = pit(copies)
    return lambda _: sim.advance(FRAME)


def bare(copies: int, iterations: list[int]) -> Run:
    sim, space = pit(copies), pymunk.Space()
    rules, balls = sim.world.rules, sim.bodies
    space.gravity, space.collision_slop = (0, -rules.gravity), 0.01 * balls.radius.min()
    shapes = [pymunk.Segment(space.static_body, f.start, f.end, f.radius) for f in fixtures(rules)]
    for mass, radius, position, velocity in zip(
        balls.mass, balls.radius, balls.position.tolist(), balls.velocity.tolist(), strict=True
    ):
        body = pymunk.Body(mass, 0.4 * mass * radius**2)
        body.position, body.velocity = position, velocity
        space.add(body)
        shapes.append(pymunk.Circle(body, radius))
    for shape in shapes:
        shape.elasticity, shape.friction = sqrt(rules.bounce), sqrt(rules.friction)
    space.add(*shapes)

    def frame(number: int) -> None:
        for space.iterations in iterations[STEPS * number : STEPS * (number + 1)]:
            space.step(USUAL)

    return frame


def milliseconds(makers: list[Callable[[], Run]], frames: int, repeats: int) -> np.ndarray:
    """Shape (makers, frames). They take turns, so that a busy machine slows all alike."""
    best = np.full((len(makers), frames), np.inf)
    for _ in range(repeats):
        for row, make in zip(best, makers, strict=True):
            run = make()
            gc.collect()
            for number in range(frames):
                began = perf_counter()
                run(number)
                row[number] = min(row[number], perf_counter() - began)
    return 1e3 * best


def report(copies: int, phases: dict[str, slice], repeats: int) -> None:
    frames, sim, noted = max(phase.stop for phase in phases.values()), pit(copies), Iterations()
    sim.add_system(noted)
    sim.advance(frames * FRAME)
    chosen = list(noted.by_step.values())
    makers = [partial(bare, copies, counts) for counts in (chosen, [10] * len(chosen))]
    times = milliseconds([partial(ours, copies), *makers], frames, repeats)
    for name, phase in phases.items():
        own, same, default = times[:, phase].mean(1)
        print(
            f"| {len(sim.bodies):,}, {name} | {own:.2f} | {same:.2f} | {own / same:.2f}× "
            f"| {default:.2f} | {own / default:.2f}× | {1e3 * FRAME / own:.2f}× |",
            flush=True,
        )


if __name__ == "__main__":
    print(
        "| balls in `ball-pit` | gravbox, ms a frame | pymunk, same iterations "
        "| ratio (target 1.3×) | pymunk, 10 iterations | ratio | speed over real time |\n"
        + "|---" * 7
        + "|"
    )
    # The first frames build the pymunk space, which bare pymunk does before its clock starts.
    report(1, {"pouring (0.3 to 3 s)": slice(18, 180), "settled (6 to 7 s)": slice(360, 420)}, 4)
    report(10, {"pouring (0.3 to 1.3 s)": slice(18, 78)}, 2)
