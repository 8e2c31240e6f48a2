import pickle

import numpy as np
import pytest
from level_files import mistakes, write

from gravbox.components import Obstacle, Rules
from gravbox.levels import LevelError, load, make_level, populate


def test_defaults_are_those_of_the_rules():
    assert make_level().rules() == Rules()
    assert make_level(mode="Earth").rules() == Rules(mode="earth")


def test_settings_become_rules():
    level = make_level(
        mode="earth",
        gravity="3.71 m/s^2",
        step="1 ms",
        borders={"width": "2 km", "height": np.float32(3)},
        trails={"duration": "1 min"},
        obstacles=[
            {"ramp": {"from": (0, 1), "to": (2, 0), "thickness": "10 cm"}},
            {"pegs": {"position": (0, 2), "rows": 2, "spacing": 1, "row_spacing": 1}},
        ],
    )
    pegs = [Obstacle(at, at, 0.05) for at in [(0, 2), (-0.5, 1), (0.5, 1)]]
    assert level.rules() == Rules(
        mode="earth",
        gravity=3.71,
        step=0.001,
        borders=(2000, 3),
        trail_duration=60,
        obstacles=(Obstacle((0, 1), (2, 0), 0.05), *pegs),
    )


def test_all_mistakes_come_at_once_with_their_lines(tmp_path):
    found = mistakes(
        tmp_path,
        """
        integrater: rk4
        gravity: 9.81
        collisions: merj
        watch: Moom
        bodies:
          - name: Earth
            mass: 6371 km
            radius: 6,371 km
          - name: Moon
            mass: -1
            mass: 2
            position: [.nan, 0]
          - {name: A, mass: 1, orbit: {around: B, a: 1}}
          - {name: B, mass: 1, orbit: {around: A, a: 1}}
          - {name: C, mass: 1,5}
          - ring: {count: 3, distance: 1, arond: Earth}
        """,
    )
    expected = [
        (1, "did you mean 'integrator'"),
        (2, "does nothing in space mode"),
        (3, "did you mean 'merge'"),
        (4, "did you mean 'Moon'"),
        (7, "Earth.mass: found '6371 km', which is a length"),
        (8, "comma"),
        (10, "Moon.mass: found '-1'; give a mass of 0 or more"),
        (11, "'mass' is already on line 10"),
        (12, "found '.nan'"),
        (13, "cycle"),
        (15, "C.mass: found '1,5'"),
        (16, "did you mean 'around'"),
    ]
    assert len(found) == len(expected)
    for text, (line, says) in zip(found, expected, strict=True):
        assert text.startswith(f"level.yaml:{line}: ") and says in text


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("format: 2\nwarp_drive: 9", "upgrade gravbox"),
        ("G: 1\nbodies: [{mass: 1 kg}]", "its own units"),
        ("G: -1", "0 or more"),
        ("step: 0", "above 0"),
        ("mode: moon\ngravity: 1", "space, earth"),
        ("mode: earth\nsoftening: 1", "does nothing in earth mode"),
        ("mode: earth\nbounce: 1.5", "from 0 to 1"),
        ("bodies: [{mass: 1, bounce: 1}]", "does nothing in space mode"),
        ("mode: earth\nbodies: [{disc: {count: 1, outer: 1}}]", "does nothing in earth mode"),
        ("bodies: [{mass: 1, Mass: 2}]", "repeats the key 'mass'"),
        ("bodies: []\nBodies: []", "repeats the key 'bodies'"),
        ("bodies: [{masss: 1}]", "did you mean 'mass'"),
        ("bodies: [{name: A}]", "A.mass: is missing"),
        ("bodies: [{mass: true}]", "give a mass"),
        ("bodies: [{mass: 1, radius: 1, density: 1}]", "leave one of them out"),
        ("bodies: [{mass: 1, position: [1, 2, 3, 4]}]", "decimals take a point"),
        ("bodies: [{mass: 1, velocity: {speed: 7,6 km/s, angle: 0}}]", "comma"),
        ("bodies: [{mass: 1, velocity: {speed: 1, angle: 45}}]", "45 deg"),
        ("bodies: [{mass: 1, velocity: [1, 0], pinned: true}]", "never moves"),
        ("bodies:\n  - mass: 1\n    color: #ff0000", "in quotes"),
        ("bodies: [{mass: 1, color: yelow}]", "did you mean 'yellow'"),
        ("bodies: [Sun]", "give a body"),
        ("bodies: {mass: 1}", "a dash"),
        ("bodies:\n  - ring:\n    count: 3", "indent it"),
        ("bodies: [{rign: {count: 3}}]", "did you mean 'ring'"),
        ("warp: {start: 1, min: 10}", "in that order"),
        ("bodies: [{mass: 1, radius: 2, colr: 0,3}]", "did you mean 'color'"),
        ("key: 7", "from 1 to 6"),
        ("integrator: kepler\nsoftening: 1", "cannot soften"),
        ("integrator: kepler\nbodies: [{mass: 1}, {mass: 1}, {mass: 0}]", "takes two bodies"),
        ("bodies: [{ring: {count: 1e9, distance: 1}}]", "to 2,000,000"),
        ("bodies: [{grid: {columns: 2000, rows: 2000, spacing: 1}}]", "limit is 2,000,000"),
        ("mode: earth\nobstacles: [{pegs: {position: [0, 0], rows: 999, spacing: 1}}]", "limit"),
    ],
)
def test_one_mistake_gives_one_clear_line(tmp_path, text, says):
    (found,) = mistakes(tmp_path, text)
    assert says in found


@pytest.mark.parametrize(
    ("ball", "says"),
    [
        ("{mass: 0, radius: 1, position: [0, 1]}", "mass above 0"),
        ("{mass: -1, radius: 1, position: [0, 1]}", "found '-1'"),
        ("{mass: 1, position: [0, 1]}", "radius above 0"),
        ("{mass: 1, radius: 1}", "below the floor"),
        ("{mass: 1, radius: 1, position: [-4.5, 1]}", "outside the walls"),
        ("{mass: 1, radius: 1, position: [0, 9.5]}", "outside the walls"),
        ("{grid: {columns: 30, spacing: 1, mass: 1, radius: 0.1, position: [0, 1]}}", "walls"),
    ],
)
def test_earth_mode_refuses_impossible_balls(tmp_path, ball, says):
    text = f"mode: earth\nborders: {{width: 10, height: 10}}\nbodies:\n  - {ball}"
    (found,) = mistakes(tmp_path, text)
    assert found.startswith("level.yaml:4: ") and says in found


def test_without_a_floor_a_ball_may_start_anywhere():
    level = make_level(mode="earth", floor=False, bodies=[{"mass": 1, "radius": 1}])
    assert populate(level).position.tolist() == [[0, 0]]


def test_kepler_takes_a_pair_or_tracers_around_one_body():
    for masses in ([1, 1], [1, 0, 0, 0]):
        level = make_level(integrator="kepler", bodies=[{"mass": mass} for mass in masses])
        assert populate(level).mass.tolist() == masses


def test_a_flood_of_mistakes_is_cut_short(tmp_path):
    found = mistakes(tmp_path, "bodies:\n" + "  - {mass: -1}\n" * 5000)
    assert len(found) == 101 and "more" in found[-1]


@pytest.mark.parametrize(
    ("constant", "si"), [(1, False), (39.5, False), (6.674e-11, True), (0, True)]
)
def test_g_decides_the_units(constant, si):
    assert make_level(G=constant).si is si


def test_changed_is_a_checked_copy_that_keeps_units_and_bodies():
    level = make_level(step=1, watch="A", bodies=[{"name": "A", "mass": "1 t"}])
    twin = level.changed(G=1, softening="1 km", step=None)
    assert (twin.G, twin.softening, twin.step, twin.si, twin.watch) == (1, 1000, None, True, "A")
    assert twin.bodies is level.bodies and level.step == 1
    assert level.changed(camera={"follow": "a"}).camera.follow == "A"
    for bad in ({"bounce": 1}, {"G": float("nan")}, {"watch": "B"}, {"gee": 1}):
        with pytest.raises(LevelError):
            level.changed(**bad)


def test_changing_the_mode_checks_the_bodies_too():
    ball = {"mass": 1, "radius": 1, "position": (0, 1), "bounce": 1}
    with pytest.raises(LevelError, match="bounce: does nothing in space mode"):
        make_level(mode="earth", bodies=[ball]).changed(mode="space")


def test_a_random_seed_is_drawn_once_and_repeats():
    level = make_level(seed="Random", bodies=[{"random": {"count": 3, "within": 1}}])
    drawn = level.drawn()
    assert drawn.drawn() is drawn and len({level.drawn().seed for _ in range(5)}) > 1
    assert (populate(drawn).position == populate(level.changed(seed=drawn.seed)).position).all()


def test_levels_and_errors_pickle(tmp_path):
    level = load(write(tmp_path, "bodies: [{ring: {count: 3, distance: 1}}, {mass: 1}]"))
    twin = pickle.loads(pickle.dumps(level))
    assert twin == level and twin.path == level.path
    with pytest.raises(LevelError) as caught:
        make_level(G=-1)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_garbage_in_any_key_is_a_level_error_and_never_a_crash():
    garbage = [
        -1, 0, 1e100, 1e-300, 10**400, float("nan"), float("inf"), "", "x", "1 km", True, None,
        [], {}, [[1]], [1, 2], [0, 0], {"a": 1}, {1: 2}, np.zeros((2, 2)), np.float32(2), b"x", 1j,
    ]  # fmt: skip
    swarm = {"count": 3, "mass": 1, "radius": 0.1, "color": "red", "name": "R", "around": "S"}
    document = {
        "format": 1, "G": 1, "units": "own", "mode": "space", "seed": 1, "step": 1, "time": 0,
        "softening": 0, "warp": {"start": 1}, "camera": {"follow": "R 1", "center": [0, 0]},
        "show": ["names"], "borders": {"width": 9, "height": 9}, "recenter": True,
        "bodies": [
            {"name": "S", "mass": 1, "density": 1e6, "components": {"Star": {}}, "star": True},
            {"mass": 1, "orbit": {"around": "S", "a": 1, "e": 0.5, "mean_anomaly": 1}},
            {"ring": {**swarm, "distance": 2}},
            {"disc": {**swarm, "inner": 1, "scale_length": 1, "total_mass": 1, "mass": None}},
            {"cluster": {**swarm, "size": 1, "virial": 1}},
            {"random": {**swarm, "within": 9, "speed": {"min": 1, "max": 2}}},
            {"copies": {"count": 2, "of": {"mass": 1}}},
            {"table": {"columns": ["name", "x"], "rows": "T,1", "shared": {"mass": 1}}},
        ],
    }  # fmt: skip
    populate(make_level(**document))

    def variants(node):
        yield from garbage
        if isinstance(node, dict):
            yield from (node | {k: x} for k in node for x in variants(node[k]))

    settings = {name: value for name, value in document.items() if name != "bodies"}
    sun, *others = document["bodies"]
    cases = [document | {name: x} for name in settings for x in variants(settings[name])]
    cases = [case | {"bodies": [sun, others[1]]} for case in cases]
    cases += [{"bodies": x} for x in garbage] + [{"bodies": [x, others[0]]} for x in variants(sun)]
    cases += [{"G": 1, "bodies": [sun, x]} for entry in others for x in variants(entry)]
    refused = 0
    for case in cases:
        try:
            populate(make_level(**case)).check()
        except LevelError:
            refused += 1
    assert len(cases) / 2 < refused < len(cases)
