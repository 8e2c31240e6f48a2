"""A parameter sweep on any executor. Run it with `python examples/sweep.py`.

It throws a ball at many angles, in air and in a vacuum, and draws the ranges in `sweep.png`.
Drag moves the best angle below 45 degrees. It runs on a process pool. For Dask, call
`sweep(client.get_executor())`.
"""

from concurrent.futures import Executor, ProcessPoolExecutor

from matplotlib.figure import Figure

from gravbox.game import Simulation
from gravbox.systems.events import Bounced

ANGLES = range(10, 85, 5)
DENSITIES = {"vacuum": 0.0, "air": 1.22}  # kg/m³


def throw(angle: float, air: float) -> Simulation:
    sim = Simulation(mode="earth", fluid_density=air)
    launch = {"speed": "30 m/s", "angle": f"{angle} deg"}
    sim.spawn(mass="620 g", radius="12 cm", position=(0, 0.12), velocity=launch)
    return sim


def landing(sim: Simulation) -> float:
    """Runs in a worker: a simulation pickles whole."""
    places: list[float] = []
    sim.on(Bounced, lambda _: places.append(sim.positions[0, 0]))
    while not places:
        sim.advance(1)
    return places[0]


def sweep(executor: Executor) -> dict[str, list[float]]:
    """The range at each angle, for each density."""
    return {
        label: list(executor.map(landing, [throw(angle, air) for angle in ANGLES]))
        for label, air in DENSITIES.items()
    }


def main() -> None:
    with ProcessPoolExecutor() as executor:
        results = sweep(executor)
    figure = Figure(layout="constrained")
    axes = figure.add_subplot(xlabel="angle (degrees)", ylabel="range (m)")
    for label, ranges in results.items():
        axes.plot(ANGLES, ranges, "o-", label=label)
        print(f"{label}: {max(ranges):.2f} m at {ANGLES[ranges.index(max(ranges))]} degrees")
    axes.legend()
    figure.savefig("sweep.png")


if __name__ == "__main__":
    main()
