import math
from fractions import Fraction

import esper
import numpy as np
import pytest
from pytest import approx

from gravbox.components import Columnar
from gravbox.game import Simulation, SimulationError, System
from gravbox.game.results import sampling
from gravbox.levels import LevelError
from gravbox.systems.core.observation import Samples
from gravbox.systems.events import Merged, Periapsis


def planets(count=3, tilt=0.0, **settings):
    sim = Simulation(G=1, **settings)
    sim.spawn(name="Sun", mass=1, radius=0.01)
    for k in range(count - 1):
        r, turn = 1 + 0.7 * k, 2.4 * k
        place = r * math.cos(turn), r * math.sin(turn)
        velocity = np.array([-math.sin(turn), math.cos(turn), tilt]) * 0.9 / r**0.5
        sim.spawn(mass=1e-4 * (k % 2), position=place, velocity=velocity.tolist())
    return sim


def merging(**settings):
    sim = planets(**settings)
    sim.spawn(mass=0.01, radius=0.01, position=(0, -1.3))
    return sim


class Kick(System):
    period = 0.25

    def process(self, dt):
        self.world.bodies.velocity[1] *= 1.001


class Brake(System):
    stepping = True

    def process(self, dt):
        self.world.bodies.velocity[1] *= 1 - 0.01 * dt


class EachFrame(esper.Processor):
    def __init__(self, sim):
        self.sim = sim

    def process(self):
        self.sim.bodies.mass[0] += 1e-4


def with_system(make, **settings):
    sim = planets(**settings)
    sim.add_system(make(sim))
    return sim


def with_spawn():
    sim = merging()
    sim.on(Merged, lambda event: sim.spawn(mass=0, position=(5, 0), velocity=(0, 0.4)))
    return sim


def with_drag():
    def drag(stage):
        stage.acceleration -= 0.01 * stage.velocity

    sim = planets(integrator="gauss")
    sim.add_force(drag)
    return sim


def with_listener():
    sim = planets(integrator="gauss")
    sim.on(Periapsis, lambda event: sim.velocities.__imul__(1.001))
    return sim


SCENES = {
    "rk4": planets,
    "gauss": lambda: planets(integrator="gauss"),
    "gauss in 3D": lambda: planets(tilt=0.3, integrator="gauss"),
    "own steps": lambda: planets(25),
    "leapfrog": lambda: planets(integrator="leapfrog", step=0.01),
    "kepler": lambda: planets(2, integrator="kepler"),
    "a late start": lambda: planets(time=1000.3),
    "a merge": merging,
    "a merge under gauss": lambda: merging(integrator="gauss"),
    "a halt": lambda: merging(collisions="halt"),
    "a spawn": with_spawn,
    "a force in Python": with_drag,
    "a listener that edits": with_listener,
    "a periodic system": lambda: with_system(lambda _: Kick()),
    "a stepping system": lambda: with_system(lambda _: Brake(), accuracy=0.05),
    "a system of each frame": lambda: with_system(EachFrame),
    "a mission": lambda: Simulation.load("slingshot"),
    "Earth mode": lambda: Simulation(
        mode="earth", bodies=[{"mass": 1, "radius": 0.1, "position": [0, 2], "velocity": [1, 0]}]
    ),
}


@pytest.mark.parametrize("scene", SCENES)
def test_each_sample_has_the_bits_of_a_frame_that_ends_there(scene):
    recorded, plain = SCENES[scene](), SCENES[scene]()
    table, times = recorded.record(3, every=0.02), []
    names = [name for name in table if name not in ("time", "name")]
    for time in np.unique(table["time"]):
        if time > plain.time:
            plain.advance_to(time + 1 if time == recorded.time and recorded.halted else time)
        bodies, rows = plain.bodies, table["time"] == time
        state = np.column_stack([bodies.position, bodies.velocity, bodies.mass, bodies.radius])
        assert np.array_equal(np.column_stack([table[name][rows] for name in names]), state)
        times.append(time)
    assert len(times) == 151 or (scene == "a halt" and 70 < len(times) < 151)
    for sim in (recorded, plain):  # the run goes on as if nobody had looked
        sim.advance_to(times[-1] + 0.5)
    assert np.array_equal(recorded.positions, plain.positions)


@pytest.mark.parametrize("integrator", ["rk4", "gauss"])
def test_python_does_not_run_for_each_sample(integrator, monkeypatch):
    calls, deliver = [], Samples.deliver
    monkeypatch.setattr(Samples, "deliver", lambda *given: calls.append(deliver(*given)))
    table = planets(integrator=integrator).record(20, every=0.001)
    assert len(table["time"]) == 3 * 20_001 and len(calls) < 200


def test_the_columns_are_flat_arrays_in_the_order_of_the_csv():
    table = planets().record(1, every=0.4, columns="a, e")
    assert ",".join(table) == "time,name,x,y,vx,vy,mass,radius,a,e"
    assert {column.shape for column in table.values()} == {(12,)}
    assert table["time"][::3].tolist() == [0, 0.4, 0.8, 1]
    assert table["name"][:3].tolist() == ["Sun", "body 2", "body 3"]
    assert len(Simulation().record(1, every=0.01, columns=["a", "energy", "primary"])["a"]) == 0


def test_a_run_that_leaves_the_plane_gets_a_z_from_its_start():
    class Lift(System):
        period = 1.0

        def process(self, dt):
            self.world.bodies.lift()
            self.world.bodies.velocity[:, 2] = 2

    sim = Simulation(bodies=[{"mass": 0}])
    sim.add_system(Lift())
    table = sim.record(2, every=0.5)
    assert ",".join(table) == "time,name,x,y,z,vx,vy,vz,mass,radius"
    assert table["z"] == approx([0, 0, 0, 1, 2])


@pytest.mark.parametrize("step", ["0.1", "0.3333333333333333", "6.283185307179586e-07", "86400.0"])
def test_multiples_are_rounded_only_once(step):
    counts = np.random.default_rng(1).integers(1, 10 ** np.arange(1, 16).repeat(20))
    exact = [float(count * Fraction(step)) for count in counts.tolist()]
    assert sampling.multiples(Fraction(step), counts.astype(float)).tolist() == exact


def test_stops_are_multiples_and_the_end_comes_once():
    def stops(start, until, every):
        return np.concatenate([*sampling.stops(Simulation(time=start), until, every)]).tolist()

    assert stops(0, 0.3, 0.1) == [0.1, 0.2, 0.3]
    assert stops(0, 1, 1 / 3) == [1 / 3, 2 / 3, 1]
    assert stops(2.5, 4, 1) == [3, 4]
    assert stops(0, 1000, 0.1)[8999] == 900


def test_a_run_that_fails_or_is_interrupted_keeps_its_samples():
    points = [{"mass": 1, "position": [x, 0]} for x in (-0.5, 0.5)]
    with pytest.raises(SimulationError) as failure:
        Simulation(G=1, bodies=points).record(1, every=0.001)
    assert failure.value.recorded["time"][-3:] == approx([0.785, math.pi / 4, math.pi / 4])

    def interrupt(event):
        raise KeyboardInterrupt

    sim = merging()
    stop = sim.on(Merged, interrupt)
    with pytest.raises(KeyboardInterrupt) as failure:
        sim.record(3, every=0.001)
    assert sim.time - 0.001 < failure.value.recorded["time"][-1] <= sim.time
    stop()
    sim.advance_to(3)
    (plain := merging()).advance_to(3)
    assert np.array_equal(sim.positions, plain.positions)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"duration": -1}, "duration"),
        ({"every": 0}, "every"),
        ({"every": 1e-9}, "3e\\+09 rows"),
        ({"columns": ["inclnation"]}, "did you mean 'inclination'"),
        ({"columns": ["eccentricity"]}, "did you mean 'e'"),
        ({"columns": [lambda states: 0]}, "define it with `def`"),
        ({"around": "sun"}, "did you mean 'Sun'"),
    ],
)
def test_bad_arguments_are_refused_before_the_run(arguments, says):
    sim = planets()
    with pytest.raises(LevelError, match=says):
        sim.record(**{"duration": 1, **arguments})
    assert sim.time == 0


def test_a_users_own_columns():
    class Cargo(Columnar):
        tonnes: float = 0.0
        crates: float = 0.0

    def momentum(states):
        return states.mass * states.velocity[..., 0]

    sim = Simulation(G=0)
    sim.spawn(mass=2, velocity=(3, 0))
    sim.spawn(Cargo(5, 7), mass=1, position=(0, 1))
    table = sim.record(0, columns=["Cargo.tonnes", "crates", momentum])
    np.testing.assert_equal([table["Cargo.tonnes"], table["crates"]], [[np.nan, 5], [np.nan, 7]])
    assert table["momentum"].tolist() == [6, 0]
    with pytest.raises(LevelError, match=r"Cargo\.crates or Cargo\.tonnes"):
        sim.record(0, columns="Cargo")
