"""What is reported of the error of massless bodies."""

import math

import numpy as np
import pytest
from scenes import orbiter, space

from gravbox.game.cli.report import Report
from gravbox.systems.core import massless


def test_around_one_mass_the_drift_is_that_of_the_worst_body():
    sim = space((1, (0, 0), (3, 0)), (0, (1, 0), (3, 1)), (0, (4, 0), (3, 0.5)))
    sim.configure(integrator="taylor2", step=0.01)
    sim.advance(5)
    gap, motion = (values[1] - values[0] for values in (sim.positions, sim.velocities))
    energy = motion @ motion / 2 - 1 / math.hypot(*gap)
    assert massless.accuracy(sim.world).drift == pytest.approx(abs(energy + 0.5) / 0.5)


@pytest.mark.parametrize(("settings", "low", "high"), [({}, 0, 1e-8), ({"step": 0.3}, 1e-6, 1)])
def test_around_a_circular_pair_it_is_that_of_jacobis_constant(settings, low, high):
    pair = (0.9, (-0.1, 0), (0, -0.1)), (0.1, (0.9, 0), (0, 0.9))
    sim = space(*pair, (0, (0, 2), (-0.7, 0)), **settings)
    sim.advance(20)
    found = massless.accuracy(sim.world)
    assert found.constant == "Jacobi constant" and low <= found.drift < high


def test_a_bounce_is_not_taken_for_an_error():
    sim = space((0, (0, 0), (1, 0), 0.1), (0, (1, 0), (0, 0), 0.1), collisions="bounce")
    sim.advance(2)
    assert massless.accuracy(sim.world).drift is None


def test_a_body_that_is_absorbed_leaves_the_figure_to_the_others():
    sim = space((1, (0, 0), (0, 0), 0.1), (0, (0.5, 0)), (0, (1, 0), (0, 1)))
    sim.advance(2)
    assert len(sim.masses) == 2 and massless.accuracy(sim.world).drift < 1e-9


def test_with_no_massless_body_there_is_nothing_to_say():
    sim = space((1, (0, 0)), (1, (1, 0), (0, 1)))
    sim.advance(1)
    assert massless.accuracy(sim.world) is None


@pytest.mark.parametrize("time", [50, 2000])
def test_the_warning_comes_when_the_body_is_really_far_from_its_place(time):
    sim = orbiter(1, integrator="leapfrog", step=0.05)
    sim.advance(time)
    off = abs(np.angle(complex(*sim.positions[1]) * np.exp(-1j * time)))
    assert not 0.1 < off < 1 and massless.accuracy(sim.world).astray == (off > 1)


@pytest.mark.parametrize(("integrator", "warned"), [("leapfrog", True), ("rk4", False)])
def test_a_run_of_asteroids_says_that_they_are_not_covered(integrator, warned, capsys):
    # Jupiter with e = 0.048, and an asteroid at 2.9 AU, for 10,000 years on a step of 10 days.
    jupiter, asteroid = (9.5e-4, (4.95, 0), (0, 0.46)), (0, (0, 2.9), (-(2.9**-0.5), 0))
    sim = space((1, (0, 0)), jupiter, asteroid, integrator=integrator, step=0.172)
    report = Report(sim)
    sim.advance(62_800)
    report.summary()
    said = capsys.readouterr().err
    assert "does not cover massless bodies" in said
    assert ("step is too long" in said) == ("step: auto" in said) == warned
