"""A custom system: ice that sunlight boils away. Run it with `python examples/evaporation.py`.

Watch the comet shrink each time it passes the Sun. `test_evaporation.py` is its unit test.
"""

import numpy as np

from gravbox.components import Columnar, Star
from gravbox.game import Simulation, System, play


class Ice(Columnar):
    loss: float = 0.0
    """The radius that it loses in a unit of time, at a distance of 1 from a star."""


class Evaporation(System):
    """Reads Ice, Star and Position; writes Collider and Mass, and removes what is used up."""

    period = 0.01  # it changes the physics, so it runs by simulated time and not by frames

    def process(self, dt: float) -> None:
        bodies = self.world.bodies
        icy = np.flatnonzero(bodies.has(Ice))
        gaps = bodies.position[icy, None] - bodies.position[bodies.has(Star)]
        light = (1 / (gaps**2).sum(axis=2)).sum(axis=1)
        left = np.maximum(1 - bodies.column(Ice)[icy] * light * dt / bodies.radius[icy], 0)
        bodies.radius[icy] *= left
        bodies.mass[icy] *= left**3
        if not left.all():
            bodies.remove(icy[left == 0])


def build() -> Simulation:
    sim = Simulation(name="Evaporation", G=1, warp=2, camera={"width": 16})
    sim.spawn(name="Sun", mass=10, radius=0.25, star=True, color="yellow")
    comet = {"around": "Sun", "a": 3, "e": 0.8, "mean_anomaly": "180 deg"}
    sim.spawn(Ice(0.02), name="Comet", mass=1e-6, radius=0.2, color="white", orbit=comet)
    sim.add_system(Evaporation())
    return sim


if __name__ == "__main__":
    play(build())
