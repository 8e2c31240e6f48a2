"""The controls, the limits, and an attempt's life through snapshots and files."""

import math
import pickle
import subprocess
import sys

import esper
import numpy as np
import pytest
from scenes import bits

from gravbox.components.mission import Attempt, Objective
from gravbox.game import Simulation
from gravbox.game.cli import main
from gravbox.game.missions import Refused
from gravbox.levels import LevelError, load, make_level, populate
from gravbox.systems.events import Won
from gravbox.systems.physics.orbits import orbit_of


def ship(**keys):
    return Simulation(
        G=1,
        bodies=[
            {"name": "Sun", "mass": 1, "pinned": True},
            {"mass": 0, "thrust": keys.pop("thrust"), "position": [1, 0], "velocity": [0, 1]},
        ],
        **keys,
    )


def solving(name):
    sim = Simulation.load(name)
    sim.mission.play(sim.level.solution)
    return sim


def test_a_short_prograde_burn_obeys_vis_viva():
    sim = ship(thrust=1000, limits={"fuel": 0.2})
    sim.mission.steer("prograde")
    sim.advance(1)
    assert sim.mission.engine.spent == 0.2 and not sim.world.forces.all
    orbit = orbit_of(sim.bodies, sim.world.rules, 1, 0)
    assert orbit.semi_major_axis == pytest.approx(1 / (2 - 1.2**2), rel=1e-3)


def test_radial_thrust_keeps_angular_momentum():
    sim = ship(thrust=0.1)
    sim.mission.steer("outward")
    sim.advance(3)
    assert orbit_of(sim.bodies, sim.world.rules, 1, 0).angular_momentum == pytest.approx(1)
    assert math.hypot(*sim.positions[1]) > 1.1


def test_braking_to_a_standstill_does_not_stall_the_steps():
    sim = ship(thrust=20)
    sim.mission.steer("retrograde")
    sim.advance(0.3, budget=20)
    assert sim.time == 0.3 and math.hypot(*sim.velocities[1]) < 0.01


def test_a_ship_lifts_off_in_earth_mode_and_its_fuel_ends_on_time():
    rocket = {"mass": 1, "radius": 0.1, "position": [0, 0.1], "thrust": 20}
    sim = Simulation(mode="earth", fluid_density=0, bodies=[rocket], limits={"fuel": 10})
    sim.mission.steer("up")
    sim.advance(0.8)
    assert sim.velocities[0, 1] == pytest.approx(10 - 9.81 * 0.8, abs=0.05)


def test_the_limits_refuse_a_launch_and_it_is_not_counted():
    sim = Simulation.load("first-orbit")
    mission, pad = sim.mission, sim.mission.pad()
    for place, velocity, why in (
        (pad.center + 801e3, 0, "inside the launch zone"),
        (pad.center, 9501, "no faster than 9.5 km/s"),
        (pad.center, math.nan, "no faster"),
    ):
        with pytest.raises(Refused, match=why):
            mission.launch(place, velocity)
    for turn in range(5):
        mission.launch(pad.nearest(pad.center + 1e7 * 1j**turn), 0)
    with pytest.raises(Refused, match="No launches are left"):
        mission.launch(pad.center, 0)
    assert len(sim.masses) == 6


@pytest.mark.parametrize(("misses", "stars"), [(0, 3), (1, 2), (2, 2), (3, 1)])
def test_stars_go_by_what_was_used(misses, stars):
    sim = Simulation.load("first-orbit")
    for _ in range(misses):
        sim.mission.launch(sim.mission.pad().center, 0)
        sim.advance(3000)
    sim.mission.play(sim.level.solution)
    sim.advance(8000)
    assert (sim.mission.attempt.state, sim.mission.attempt.stars) == ("won", stars)


@pytest.mark.parametrize("name", ["hohmann", "bank-shot", "slingshot", "moon-landing"])
def test_frames_change_neither_the_physics_nor_the_verdict(name):
    results = []
    for frames in (1, 137):
        sim, wins = solving(name), []
        sim.on(Won, lambda event, wins=wins: wins.append((event.time, event.stars)))
        for time in np.linspace(0, 22 * sim.level.warp.start, frames + 1)[1:]:
            sim.advance_to(time)
        results.append((wins, bits(sim)))
    assert results[0] == results[1] and len(results[0][0]) == 1


def test_a_burn_survives_a_pickle_and_a_rewind_but_a_rewind_earns_nothing():
    sim = solving("hohmann")
    sim.advance(1000)
    middle, twin = sim.snapshot(), pickle.loads(pickle.dumps(sim))
    sim.advance_to(13_000), twin.advance_to(13_000)
    assert bits(sim) == bits(twin) and twin.mission.attempt.stars == 3
    assert esper.get_component(Attempt)[0][1] is twin.mission.attempt
    assert [objective.reached for _, objective in esper.get_component(Objective)] == ["Ship"]
    sim.restore(middle)
    assert sim.mission.engine.spent == pytest.approx(550)
    sim.advance_to(13_000)
    assert bits(sim) == bits(twin)
    assert (sim.mission.attempt.state, sim.mission.attempt.stars) == ("won", 0)


@pytest.mark.parametrize("name", ["newtons-cannon", "hohmann"])
def test_watching_earns_nothing_and_a_reset_is_a_fresh_attempt(name):
    sim = Simulation.load(name)
    sim.mission.watch()
    sim.advance(13_000)
    assert (sim.mission.attempt.state, sim.mission.attempt.stars) == ("won", 0)
    sim.reset()
    assert sim.mission.attempt == Attempt() and sim.mission.engine.spent == 0
    sim.mission.play(sim.level.solution)
    sim.advance(13_000)
    assert sim.mission.attempt.stars == 3


def test_changed_laws_earn_nothing():
    sim = solving("first-orbit")
    sim.configure(G=6.7e-11)
    sim.advance(8000)
    assert (sim.mission.attempt.state, sim.mission.attempt.stars) == ("won", 0)


def test_a_saved_attempt_carries_on(tmp_path):
    sim, wins = solving("newtons-cannon"), []
    sim.advance(4000)
    sim.save(tmp_path / "half.yaml")
    sim = Simulation.load(tmp_path / "half.yaml")
    assert [each.reached for each in sim.mission.objectives] == ["Ball 1", ""]
    sim.on(Won, wins.append)
    sim.advance(5000)
    assert (wins[0].time, sim.mission.attempt.launches) == (2400 + 6000, 2)
    sim.save(tmp_path / "over.yaml")
    assert Simulation.load(tmp_path / "over.yaml").mission is None


@pytest.mark.parametrize("name", ["moon-landing", "park-at-l4", "bank-shot"])
def test_an_untouched_mission_saves_whole(name, tmp_path):
    Simulation.load(name).save(tmp_path / "copy.yaml")
    copy, level = load(tmp_path / "copy.yaml"), load(name)
    for key in ("goals", "launcher", "limits", "stars", "solution", "hint", "steering"):
        assert getattr(copy, key) == getattr(level, key)


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"goals": [{"orbti": {}}]}, "did you mean 'orbit'"),
        ({"goals": [{"hit": {"target": "Son"}}]}, "did you mean 'Sun'"),
        ({"goals": [{"enter": {"zone": {}}}]}, "has no size"),
        ({"goals": [{"survive": 3}]}, "nobody can do this"),
        ({"goals": [{"avoid": {"body": "Sun", "zone": {"radius": 1}}}]}, "nothing to reach"),
        ({"stars": {"fuel": [1, 2]}}, "the larger first"),
        ({"solution": [{"thrust": "up"}]}, "how long the burn lasts"),
        ({"solution": [{"launch": [1, 0]}]}, "there is no `launcher`"),
    ],
)
def test_mistakes_are_explained(keys, complaint):
    with pytest.raises(LevelError, match=complaint):
        populate(make_level(bodies=[{"name": "Sun", "mass": 1}], **keys))


@pytest.mark.parametrize(
    ("goal", "launch", "complaint"),
    [
        ("enter: {zone: {center: [3, 0], radius: 1}}", "[0, 1]", "loses at 9 s: Time ran out"),
        ("enter: {zone: {center: [3, 0], radius: 1}}", "[3, 0]", "no faster than 2 m/s"),
        ("survive: {body: Rock, time: 1}", "[1, 0]", "doing nothing wins"),
    ],
)
def test_check_refuses_an_unsound_mission(goal, launch, complaint, tmp_path, capsys):
    (path := tmp_path / "mission.yaml").write_text(
        "bodies: [{name: Rock, mass: 0, position: [0, -1]}]\nlauncher: {zone: {}, speed: 2}\n"
        f"limits: {{time: 9}}\ngoals:\n  - {goal}\nsolution:\n  - launch: {launch}\n"
    )
    assert main(["check", str(path)]) == 0
    assert main(["check", "--solve", str(path)]) == 1
    assert complaint in capsys.readouterr().err


def test_a_plain_level_imports_none_of_it():
    program = (
        "import sys; from gravbox.game import Simulation\n"
        "Simulation.load('leo').advance(1)\n"
        "print([name for name in sys.modules if 'mission' in name or 'thrust' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
