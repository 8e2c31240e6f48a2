import math
import pickle

import numpy as np
import pytest
from pytest import approx

from gravbox.game import Simulation, System
from gravbox.systems.events import Apoapsis, Merged, Periapsis, Transit
from gravbox.systems.physics.elements import plane_axes

TILT = {"inclination": 0.7, "node": 2.0}
METHODS = {"rk4": 1e-7, "own steps": 1e-6, "gauss": 1e-10}
"""With the error allowed in a time, for periods of 2π."""


def system(method, *orbits, radius=0.0, **settings):
    """A star, with a massless planet on each orbit."""
    sim = Simulation(G=1, integrator="gauss" if method == "gauss" else "rk4", **settings)
    sim.spawn(name="Sun", mass=1, radius=5 * radius)
    for name, orbit in zip("AB", orbits, strict=False):
        sim.spawn(name=name, mass=0, radius=radius, orbit={"around": "Sun", **orbit})
    if method == "own steps":
        far = np.linspace(20, 90, 25)
        sim.spawn_many(mass=0, position=np.c_[far, 0 * far], velocity=np.c_[0 * far, far**-0.5])
    return sim


def listen(sim, *kinds, **which):
    heard = []
    for kind in kinds:
        sim.on(kind, heard.append, **which)
    return heard


def times(events):
    return [event.time for event in events]


@pytest.mark.parametrize("tilt", [{}, TILT], ids=["2D", "3D"])
@pytest.mark.parametrize("method", METHODS)
def test_apsides_come_at_keplers_times_and_change_no_bit(method, tilt):
    orbit = {"a": 1, "e": 0.6, "mean_anomaly": 1, **tilt}
    sim, framed, deaf = (system(method, orbit) for _ in range(3))
    heard, heard_in_frames = (listen(each, Periapsis, Apoapsis) for each in (sim, framed))
    sim.advance_to(13)
    deaf.advance_to(13)
    for time in np.linspace(0, 13, 200):
        framed.advance_to(time)
    assert sim.world.physics.motion.step.module.startswith("." + method.replace(" ", "_"))
    assert times(heard) == approx(math.pi * np.arange(1, 5) - 1, abs=METHODS[method])
    assert [type(each) for each in heard] == [Apoapsis, Periapsis] * 2
    assert [each.distance for each in heard] == approx([1.6, 0.4] * 2)
    assert [each.speed for each in heard] == approx([0.5, 2] * 2)
    assert {(each.name, each.primary_name) for each in heard} == {("A", "Sun")}
    assert times(heard_in_frames) == times(heard)
    assert np.array_equal(sim.positions, deaf.positions)
    assert np.array_equal(framed.velocities, deaf.velocities)


@pytest.mark.parametrize("tilt", [{"inclination": 0, "node": 0}, TILT], ids=["2D", "3D"])
@pytest.mark.parametrize("method", METHODS)
def test_transits_from_far_away_and_from_a_planet(method, tilt):
    inner, outer = {"a": 1, "mean_anomaly": -1, **tilt}, {"a": 4, "mean_anomaly": 0, **tilt}
    sim = system(method, inner, outer, radius=0.002)
    toward = plane_axes(**tilt)[0]
    far = listen(sim, Transit, body="A", across="Sun", seen_from=3 * toward)
    near = listen(sim, Transit, across="Sun", seen_from="B")
    sim.advance(8)
    half = math.asin(0.012)
    expected = [middle + k * half for middle in (1, 1 + math.tau) for k in (-1, 0, 1)]
    assert times(far) == approx(expected, abs=METHODS[method])
    assert [each.phase for each in far] == ["start", "middle", "end"] * 2

    # The discs touch when the angle at B, in the triangle of the three, is the sum of their radii.
    start, middle, end = times(each for each in near if each.name == "A")
    assert middle == approx(8 / 7, abs=METHODS[method])
    for time in (start, end):
        lead = 7 / 8 * abs(time - 8 / 7)
        distance = math.sqrt(17 - 8 * math.cos(lead))
        radii = math.asin(0.01 / 4) + math.asin(0.002 / distance)
        assert math.asin(math.sin(lead) / distance) == approx(radii, abs=METHODS[method])


@pytest.mark.parametrize(("impact", "count"), [(0.011, 3), (0.013, 0)])
def test_a_grazing_transit_and_a_miss(impact, count):
    sim = system("gauss", {"a": 1, "mean_anomaly": -1}, radius=0.002)
    toward = math.sqrt(1 - impact**2), 0, impact
    heard = listen(sim, Transit, across="Sun", seen_from=toward)
    sim.advance(6)
    half = math.acos(math.sqrt((1 - 0.012**2) / (1 - 0.011**2)))
    assert times(heard) == approx([1 - half, 1, 1 + half][:count], abs=1e-9)


@pytest.mark.parametrize("method", METHODS)
def test_a_circle_has_no_apsides_but_a_near_circle_has(method):
    sim = system(method, {"a": 1}, {"a": 1, "e": 1e-4, "mean_anomaly": 1})
    heard = listen(sim, Periapsis, Apoapsis)
    sim.advance(20 * math.tau)
    assert [each.name for each in heard] == ["B"] * 40


def test_an_apsis_on_the_border_of_two_steps_comes_once_and_not_at_the_start():
    class Touch(System):
        period = math.pi

        def process(self, dt):
            self.world.touch()

    for restarts in (False, True):
        sim = system("gauss", {"a": 1, "e": 0.2}, step=math.pi / 16)
        if restarts:
            sim.add_system(Touch())
        heard = listen(sim, Periapsis, Apoapsis)
        sim.advance(20.5 * math.pi)
        assert times(heard) == approx(math.pi * np.arange(1, 21), abs=1e-10)


@pytest.mark.parametrize("settings", [{"method": "rk4"}, {"method": "gauss", "step": 0.8}])
def test_a_listener_can_burn_at_each_periapsis(settings):
    sim = system(settings.pop("method"), {"a": 1, "e": 0.1, "mean_anomaly": -1}, **settings)
    heard = listen(sim, Periapsis, body=sim.find("A"), around="Sun")
    sim.on(Periapsis, lambda event: sim.velocities.__imul__(1.01))
    sim.advance(40)
    speeds = (1.1 / 0.9) ** 0.5 * 1.01 ** np.arange(1, 6)
    periods = math.tau * (2 / 0.9 - speeds**2) ** -1.5
    assert times(heard) == approx(np.cumsum([1, *periods]), abs=1e-5)


class Log(list):
    def __call__(self, event):
        self.append(event.time)


def test_snapshots_and_pickles_inside_the_step_of_a_passage():
    sim, log = system("gauss", {"a": 1, "e": 0.5, "mean_anomaly": -1}), Log()
    stop = sim.on(Periapsis, log)
    sim.advance_to(1 - 1e-6)
    before, (twin, twins_log) = sim.snapshot(), pickle.loads(pickle.dumps((sim, log)))
    sim.advance_to(1 + 1e-6)
    after = sim.snapshot()
    for snapshot in (after, before):
        sim.restore(snapshot)
        sim.advance_to(2)
    twin.advance_to(2)
    assert log == 2 * twins_log and twins_log == approx([1])
    stop()
    sim.advance(10)
    assert len(log) == 2 and not sim.world.passage_watches


def test_a_body_that_is_absorbed_is_watched_no_more():
    sim = system("rk4", {"a": 1, "e": 0.99, "mean_anomaly": 3}, radius=0.01)
    heard = listen(sim, Periapsis, Apoapsis, body="A")
    sim.on(Merged, heard.append)
    sim.advance(20)
    assert [type(each) for each in heard] == [Apoapsis, Merged]


@pytest.mark.parametrize(
    ("kind", "which", "error", "says"),
    [
        (Periapsis, {"body": "sun"}, LookupError, "did you mean 'Sun'"),
        (Periapsis, {"across": "Sun"}, TypeError, "only body, around"),
        (Periapsis, {"body": "A", "around": "A"}, ValueError, "twice"),
        (Merged, {"body": "A"}, TypeError, "no keywords"),
        (Transit, {"body": "A"}, TypeError, "needs `across`"),
        (Transit, {"across": "Sun", "seen_from": (0, 0)}, ValueError, "not all 0"),
    ],
)
def test_mistakes(kind, which, error, says):
    with pytest.raises(error, match=says):
        system("rk4", {"a": 1}).on(kind, print, **which)


def test_earth_mode_has_no_passages():
    with pytest.raises(ValueError, match="only in Space"):
        Simulation(mode="earth").on(Periapsis, print)
