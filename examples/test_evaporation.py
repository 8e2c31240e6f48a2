"""A system is tested on a small simulation, with no window: `pytest examples`."""

import pytest
from evaporation import Evaporation, Ice

from gravbox.game import Simulation


def test_ice_shrinks_by_the_inverse_square_and_then_is_gone() -> None:
    sim = Simulation(G=0)
    sim.spawn(mass=1, star=True)
    sim.spawn(Ice(0.4), mass=8, radius=1, position=(2, 0))
    sim.add_system(Evaporation())

    sim.advance(5)  # at 0.4 / 2² a unit of time, half the radius is gone
    assert (sim.bodies.radius[1], sim.masses[1]) == pytest.approx((0.5, 1))

    sim.advance(5.1)
    assert len(sim.masses) == 1
