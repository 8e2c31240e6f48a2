"""What a user's own system costs on a crowd: `uv run benchmarks/systems.py`."""

import cProfile
import pstats
from timeit import repeat

import numpy as np

from gravbox.components import Columnar
from gravbox.game import Simulation, System


class Heat(Columnar):
    kelvin: float = 300.0


class Cooling(System):
    def process(self, dt: float) -> None:
        self.world.bodies.column(Heat)[:] *= np.exp(-dt)


def main() -> None:
    print("| bodies | a frame with a column system | its numpy alone | Python calls |")
    print("|---|---|---|---|")
    for count in (100, 100_000):
        sim, cooling = Simulation(G=0), Cooling()
        sim.spawn_many(mass=1, position=np.zeros((count, 2)))
        sim.bodies.put(Heat, slice(None))
        sim.add_system(cooling)
        sim.advance(1)
        frame = min(repeat(sim.idle, number=1, repeat=200))
        alone = min(repeat(lambda cooling=cooling: cooling.process(0), number=1, repeat=200))
        with cProfile.Profile() as profile:
            sim.advance(0.001)
        calls = pstats.Stats(profile).total_calls
        print(f"| {count:,} | {frame * 1e6:.0f} µs | {alone * 1e6:.0f} µs | {calls} |")


if __name__ == "__main__":
    main()
