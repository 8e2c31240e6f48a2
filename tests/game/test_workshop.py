"""Shapes and parts in a running simulation: made in Python, checked, saved and set by sliders."""

import math
import pickle

import esper
import numpy as np
import pytest

from gravbox.components import (
    GROUND,
    Anchor,
    BodyError,
    Columnar,
    Drain,
    Emitter,
    Friction,
    Hinge,
    Joint,
    Rod,
    Shape,
    Spin,
    Spring,
)
from gravbox.game import Simulation
from gravbox.game.controls import control_value, move_control
from gravbox.game.export.figure import plot
from gravbox.levels import LevelError, register_component
from gravbox.levels.missions.situation import Situation
from gravbox.levels.model import components as registry

HOOK = Anchor(GROUND, (0, 3))
BOB = {"name": "Bob", "mass": 1, "radius": 0.1, "position": (1, 3)}
HOSE = {"name": "Hose", "position": (-3, 1), "velocity": (0, 2), "radius": 0.05, "density": 500}


def test_parts_are_added_by_name_or_entity_and_found_and_deleted():
    sim = Simulation(mode="earth", bodies=[BOB], joints=[{"rod": {"from": (0, 3), "to": "Bob"}}])
    crate = sim.spawn(Shape.box(1, 0.5), density=8, position=(1, 0.25))
    end = {"body": crate, "offset": (0, 0.25)}
    coil = sim.add_part(spring={"name": "Coil", "from": "Bob", "to": end, "stiffness": 3})
    drain = sim.add_part(drain={"position": (5, 0), "radius": 1})
    assert sim.masses[1] == 2 and esper.component_for_entity(crate, Shape) == Shape.box(1, 0.5)
    assert sim.find("Coil") == coil and esper.component_for_entity(coil, Spring).length == 2.5
    for bad in ({"rod": {"from": crate, "to": crate}}, {"weld": {"to": drain}}, {"rood": {}}, {}):
        with pytest.raises(LevelError):
            sim.add_part(**bad)
    sim.delete([coil, drain])
    assert [type(part) for part in sim.bodies.parts.values()] == [Rod] and len(sim.bodies) == 2
    assert not esper.entity_exists(coil)


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        (Rod(HOOK, Anchor(99), length=1), "body 99, which does not exist"),
        (Rod(HOOK, Anchor("Bob"), length=1), "give Anchor"),
        (Rod((0, 3), Anchor(1), length=1), "give Anchor"),
        (Rod(HOOK, Anchor(1, (math.nan, 0)), length=1), "finite numbers"),
        (Rod(Anchor(1), Anchor(1), length=1), "the same body"),
        (Rod(HOOK, HOOK, length=1), "both ends are on the ground"),
        (Rod(HOOK, Anchor(1), length="1"), "give a number"),
        (Spring(HOOK, Anchor(1), length=1, stiffness=-1), "stiffness is -1"),
        (Spring(HOOK, Anchor(1), length=1, stiffness=math.inf), "stiffness is inf"),
        (Hinge(HOOK, Anchor(1), limits=(1, 0)), "limits"),
        (Joint(HOOK, Anchor(1)), "no kind of part"),
        (Emitter(position=(0, 1), mass=1, radius=0.1, rate=1e9), "rate is 1e"),
        (Drain(position=(0, math.nan), radius=1), "position"),
    ],
)
def test_a_bad_part_from_esper_is_refused_until_it_is_deleted(part, cause):
    sim = Simulation(mode="earth", bodies=[BOB])
    entity = esper.create_entity(part)
    for _ in range(2):
        with pytest.raises(BodyError, match=cause):
            sim.advance(0.01)
    sim.delete(entity)
    sim.advance(0.01)
    assert sim.time == 0.01


@pytest.mark.parametrize(
    "shape",
    [
        Shape(()),
        Shape(((0, 0), (1, 0), (0, 1))),
        Shape((("a", 0),)),
        Shape.box(-1, 1),
        Shape.box(1, math.nan),
        Shape.box(1, 1, depth=0),
    ],
)
def test_a_bad_shape_is_refused(shape):
    sim = Simulation(mode="earth", bodies=[BOB])
    with pytest.raises(LevelError, match="shape"):
        sim.spawn(shape, mass=1, position=(0, 5))
    esper.add_component(sim.find("Bob"), shape)
    for use in (sim.energy, sim.accelerations, lambda: sim.advance(0.01)):
        with pytest.raises(BodyError, match="Bob: shape: "):
            use()


def test_a_bad_change_to_a_part_is_taken_back():
    sim = Simulation(mode="earth", bodies=[BOB])
    rod = esper.component_for_entity(sim.add_part(rod={"from": (0, 3), "to": "Bob"}), Rod)
    sim.advance(0.01)
    rod.length = math.nan
    with pytest.raises(BodyError, match="length is nan"):
        sim.advance(0.01)
    assert rod.length == 1


def test_space_refuses_shapes_and_parts():
    sim = Simulation(G=1, bodies=[BOB])
    with pytest.raises(LevelError, match="does nothing in space mode"):
        sim.spawn(Shape.box(1, 1), mass=1)
    with pytest.raises(LevelError, match="does nothing in space mode"):
        sim.add_part(hinge={"to": "Bob"})
    rod = esper.create_entity(Rod(HOOK, Anchor(1), length=1))
    with pytest.raises(BodyError, match="needs Earth mode"):
        sim.advance(1)
    sim.delete(rod)
    esper.add_component(sim.find("Bob"), Shape.box(1, 1))
    with pytest.raises(BodyError, match="needs Earth mode"):
        sim.advance(1)


def machine(seed, extra=0):
    """One of everything, with numbers that are not round."""
    random = np.random.default_rng(seed)
    number = lambda: random.uniform(0.2, 0.9)  # noqa: E731
    sim = Simulation(
        mode="earth",
        seed=2**64 - 1,
        wind=(number(), 0),
        ground=[{"profile": [(-9, 0), (-7, number()), (-5, 0)], "smooth": True}],
        emitters=[{**HOSE, "spread": number(), "rate": 7 * number(), "color": "red", "stop": 9}],
        drains=[{"position": (9, 0), "radius": number()}],
    )
    sim.delete(sim.spawn(**BOB))
    sim.spawn_many(mass=1, radius=0.1, position=[(20 + k, 0.1) for k in range(extra + 1)])
    notch = np.array([(0, 0), (1, 0), (0.4, 0.4), (0, 1)]) * number()
    shapes = [{"box": (number(), number())}, {"polygon": notch, "depth": number()}] * 3
    ends = [
        sim.spawn(name=name, shape=shape, mass=1, position=(2 * k, 5), angle=9 + number(), spin=2)
        for k, (name, shape) in enumerate(
            zip([None, "A", "A", "body 2", "7", None], shapes, strict=True)
        )
    ]
    kinds = {
        "rod": {"breaks_at": 1e4 * number()},
        "rope": {"length": 3 + number()},
        "spring": {"stiffness": number(), "damping": number(), "name": "yes"},
        "hinge": {"limits": (-7 - number(), 2.0), "motor": {"spin": number(), "torque": number()}},
        "weld": {},
    }
    for k, (kind, keys) in enumerate(kinds.items()):
        start = {"body": ends[k], "offset": (number() / 9, number() / 9)}
        sim.add_part(**{kind: {"from": start, "to": ends[k + 1], **keys}})
    sim.add_part(hinge={"to": ends[4]})
    return sim


def state(sim):
    bodies = sim.bodies
    parts = [
        (
            type(part),
            [
                (bodies.find(x.body), x.at) if isinstance(x, Anchor) else x
                for x in vars(part).values()
            ],
        )
        for part in sorted(bodies.parts.values(), key=lambda part: not isinstance(part, Joint))
    ]
    columns = bodies.position, bodies.velocity, bodies.mass, bodies.radius, bodies.column(Spin)
    return parts, bodies.objects(Shape), sim.world.rules, [column.tolist() for column in columns]


@pytest.mark.parametrize(("seed", "extra"), [(0, 0), (1, 0), (2, 0), (3, 250)])
def test_everything_saves_and_pickles_exactly_in_mid_swing(tmp_path, seed, extra):
    sim = machine(seed, extra)
    sim.advance(0.37)
    sim.save(tmp_path / "mid.yaml")
    assert state(Simulation.load(tmp_path / "mid.yaml")) == state(sim)
    assert state(pickle.loads(pickle.dumps(sim))) == state(sim)


def test_a_new_draw_does_not_double_the_emitters():
    sim = Simulation(mode="earth", seed="random", emitters=[HOSE])
    sim.reset()
    assert len(sim.bodies.parts) == 1


RANGES = {
    "Bob.launch.speed": (1, 9),
    "Bob.launch.angle": (0, 5),
    "Hose.launch.speed": (1, 9),
    "Hose.launch.angle": (0, 5),
    "Hose.rate": (1, 9),
    "Hose.spread": (0, 1),
    "Coil.length": (1, 2),
    "Coil.stiffness": (1, 2),
    "Coil.damping": (0, 2),
    "Coil.breaks_at": (100, 200),
    "Axle.motor.spin": (-2, 9),
    "Axle.motor.torque": (0, 2),
    "wind": (-5, 9),
}


@pytest.fixture
def dials():
    return Simulation(
        mode="earth",
        bodies=[BOB, {**BOB, "name": "Wheel", "position": (5, 3)}],
        emitters=[HOSE],
        joints=[
            {"spring": {"name": "Coil", "from": (5, 5), "to": "Wheel", "stiffness": 1}},
            {"hinge": {"name": "Axle", "to": "Wheel", "motor": {"spin": 1, "torque": 1}}},
        ],
        sliders=[{"label": x, "sets": x, "min": a, "max": b} for x, (a, b) in RANGES.items()],
    )


def test_sliders_show_what_they_set_and_keep_it_in_a_save(dials, tmp_path):
    for slider in dials.level.sliders:
        move_control(dials, slider, slider.at(0.8))
        dials.advance(0.01)
    dials.save(tmp_path / "set.yaml")
    loaded = Simulation.load(tmp_path / "set.yaml")
    assert len(loaded.level.sliders) == len(RANGES)
    for slider in loaded.level.sliders:
        assert slider.sets.is_control
        assert control_value(loaded, slider) == pytest.approx(slider.at(0.8))
    loaded.delete(loaded.find("Wheel"))
    with pytest.raises(LevelError, match="Coil is gone"):
        control_value(loaded, loaded.level.sliders[6])
    loaded.save(tmp_path / "less.yaml")
    assert len(Simulation.load(tmp_path / "less.yaml").level.sliders) == 7


def test_a_launch_slider_throws_the_body_again_from_its_start(dials):
    speed, angle = dials.level.sliders[:2]
    dials.advance(0.3)
    move_control(dials, angle, math.radians(30))
    move_control(dials, speed, 4)
    assert dials.positions[0].tolist() == [1, 3]
    assert dials.velocities[0] == pytest.approx([12**0.5, 2])


@pytest.mark.parametrize(("height", "met"), [(0.1, True), (0.5, False)])
@pytest.mark.parametrize("target", [None, "Table"])
def test_a_goal_measures_a_shape_from_its_outline(target, height, met):
    plank = {"mass": 1, "shape": {"box": (4, 0.2)}}
    top = 1.1 if target else 0
    sim = Simulation(
        mode="earth",
        bodies=[
            {**plank, "name": "Plank", "position": (0, top + height)},
            {**plank, "name": "Table", "position": (3, 1), "pinned": True},
        ],
        goals=[{"hit": {"body": "Plank", "target": target}}],
    )
    assert sim.level.goals[0].met(Situation(sim.bodies, sim.world.rules, 0), 0) is met


def test_a_plot_draws_shapes_ground_and_joints():
    axes = plot(sim := machine(0), until=0.05).axes[0]
    assert [len(each.get_paths()) for each in axes.collections[-2:]] == [6, 1]
    assert sum(str(line.get_color()) == "black" for line in axes.lines) == len(sim.bodies.parts) - 2


@pytest.mark.parametrize("count", [1, 250])
def test_a_program_may_call_its_own_component_friction(tmp_path, monkeypatch, count):
    monkeypatch.setattr(registry, "_REGISTERED", {})
    own = register_component(
        type("Friction", (Columnar,), {"__annotations__": {"grip": float}, "grip": 0.0})
    )
    row = {"columns": count, "spacing": 1, "position": (0, 1), "mass": 1, "radius": 0.1}
    sim = Simulation(mode="earth", bodies=[{"grid": row}])
    sim.spawn(own(3), **BOB, friction=0.7)
    sim.save(tmp_path / "own.yaml")
    bodies = Simulation.load(tmp_path / "own.yaml").bodies
    assert (bodies.column(own)[-1], bodies.column(Friction)[-1]) == (3, 0.7)


@pytest.mark.parametrize("saved_at", [0.4, 0.5])
def test_an_emitter_carries_on_from_a_save_with_the_same_balls(tmp_path, saved_at):
    hose = {**HOSE, "velocity": (3, 0), "rate": 4, "spread": 0.5}
    sim = Simulation(mode="earth", gravity=0, fluid_density=0, floor=False, emitters=[hose])
    sim.advance_to(saved_at)
    sim.save(tmp_path / "hose.yaml")
    again = Simulation.load(tmp_path / "hose.yaml")
    for each in (sim, again):
        each.advance_to(1.6)
    assert len(sim.masses) == 6 and again.positions == pytest.approx(sim.positions)


def test_a_mission_is_won_when_a_falling_plank_touches_its_target():
    plank = {"mass": 1, "shape": {"box": (4, 0.2)}}
    sim = Simulation(
        mode="earth",
        fluid_density=0,
        bodies=[
            {**plank, "name": "Plank", "position": (0, 2.2)},
            {**plank, "name": "Table", "position": (0, 1), "pinned": True},
        ],
        goals=[{"hit": {"body": "Plank", "target": "Table"}}],
    )
    fall = math.sqrt(2 / 9.81)
    sim.advance_to(fall - 0.02)
    assert sim.mission.attempt.state == "playing"
    sim.advance_to(fall + 0.02)
    assert sim.mission.attempt.state == "won"
