"""Typing, dragging, the tools that make orbits, and views from a body."""

import math

import numpy as np
import pytest
from pytest import approx

from gravbox.components import CollisionLayer, Sensor
from gravbox.components.perspective import Perspective
from gravbox.game.window.building.commands import Add
from gravbox.game.window.building.pieces import Pieces
from gravbox.game.window.editing.commands import Edit
from gravbox.game.window.editing.things import Things
from gravbox.game.window.inspector.fields import body_fields, circularised
from gravbox.game.window.inspector.layer_fields import layer_lines, sensor_switch
from gravbox.game.window.inspector.throws import Throws
from gravbox.game.window.inspector.viewpoints import look_from, viewpoint
from gravbox.game.window.overlays.arrows import Arrows, net_forces
from gravbox.game.window.overlays.lengths import round_length
from gravbox.game.window.preview.path_preview import PathPreview
from gravbox.game.window.tools.ruler import Measurement
from gravbox.systems.physics.orbits import orbit_of

BALL = {"name": "Ball", "mass": 1, "radius": 0.1, "position": [0, 0.1], "velocity": [3, 4]}


def enter(session, row, name, text):
    fields = {each.name: each for line in body_fields(session.scene, row).values() for each in line}
    return fields[name].enter(session.scene, text)


def orbit(session, row):
    sim = session.scene.sim
    return orbit_of(sim.bodies, sim.world.rules, row, 0)


@pytest.mark.parametrize(
    ("name", "text", "column", "value"),
    [
        ("mass", "2 t", "mass", 2000),
        ("radius", "50 cm", "radius", 0.5),
        ("x", "7 000", "position", [7e6, 0]),  # in km, as it is shown
        ("vy", "-1e3 m/s", "velocity", [0, -1000]),
        ("speed", "9", "velocity", [0, 9000]),
        ("heading", "180", "velocity", [-math.sqrt(6.674e-11 * 5.972e24 / 6.771e6), 0]),
    ],
)
def test_typed_values_take_units(sit, name, text, column, value):
    session = sit("leo")
    assert enter(session, 1, name, text) is None
    assert getattr(session.scene.sim.bodies, column)[1] == approx(value, rel=1e-4, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("mass", "-1", "0 or more"),
        ("mass", "0", "above 0"),
        ("mass", "3 m", "a length"),
        ("mass", "1,5", "comma"),
        ("radius", "nan", "in digits"),
        ("speed", "1e999", "no larger"),
        ("x", "", "in digits"),
        ("y", "-5", "below the floor"),
    ],
)
def test_a_wrong_value_is_explained_and_changes_nothing(sit, name, text, why):
    session = sit(mode="earth", bodies=[BALL])
    session.scene.sim.advance(0.1)
    assert why in enter(session, 0, name, text)
    assert not (session.scene.sim.world.edited() or session.can_undo_or_redo(backwards=True))


def test_a_renamed_level_still_saves_and_names_stay_unique(sit):
    scene = (session := sit("leo")).scene
    assert "another body" in scene.attempt(Edit(2, name="Earth"))
    assert scene.attempt(Edit(2, name="ISS")) is None
    session.save()
    session.navigator.open_last_save()
    assert session.scene.sim.bodies.label(1) == "ISS"


def test_dragging_the_selected_body_or_its_arrow_holds_time_and_is_one_edit(star):
    sim = star.scene.sim
    star.click((840, 360))
    x, y = Arrows.of(star.scene).handle()
    assert x == approx(840)
    star.press("space")
    star.gestures.press((x, y), "left")
    for share in (1.1, 1.2):
        star.gestures.move((x, 360 + share * (y - 360)))
        star.frame()
    assert sim.time == 0 and PathPreview.of(star.scene).shown.serials == [2]
    star.gestures.release((x, 360 + 1.2 * (y - 360)), "left")
    assert orbit(star, 1).eccentricity == approx(1.2**2 - 1)
    star.drag((840, 360), (940, 360))
    assert sim.positions.tolist() == [[0, 0], [1.5, 0]]
    star.scene.perform(circularised(star.scene, 1))
    assert sim.velocities[1] == approx([0, 1.5**-0.5])
    for _ in range(3):
        star.undo()
    assert (sim.positions[1].tolist(), sim.velocities[1].tolist()) == ([1, 0], [0, 1])


@pytest.mark.parametrize(("key", "count"), [("q", 1), ("e", 240)])
def test_one_click_makes_a_circular_orbit_or_a_ring(star, key, count):
    star.press(key)
    star.click((640, 660))
    assert len(star.scene.sim.bodies) == 2 + count
    for row in range(2, 2 + count):
        assert orbit(star, row).eccentricity < 1e-9
        assert orbit(star, row).semi_major_axis == approx(1.5, rel=0.041)


def test_dust_does_not_catch_the_click_of_the_orbit_tool(star):
    scene = star.scene
    scene.sim.spawn(mass=0, position=scene.camera.to_world((640, 660)).tolist())
    star.press("q")
    star.click((640, 660))
    assert len(scene.sim.bodies) == 4 and scene.overlays.selected is None


def test_the_gestures_land_where_they_look_in_3d(star):
    camera, sim = star.scene.camera, star.scene.sim
    camera.perspective = Perspective(azimuth=1.0)
    star.frame(0)
    star.click(camera.to_screen((1, 0)))
    star.drag(camera.to_screen((1, 0)), camera.to_screen((1.5, 0.5)))
    assert sim.positions[1] == approx([1.5, 0.5], abs=1e-6)
    tip = camera.to_world(Arrows.of(star.scene).handle())
    star.drag(Arrows.of(star.scene).handle(), camera.to_screen(2 * tip - (1.5, 0.5)))
    assert sim.velocities[1] == approx([0, 2], abs=1e-5)
    star.press("q")
    star.click(camera.to_screen((-1, 1)))
    assert sim.positions[2] == approx([-1, 1], abs=1e-6) and orbit(star, 2).eccentricity < 1e-9


def test_the_path_on_show_while_aiming_is_the_flight(star):
    star.gestures.press((640, 600), "left")
    star.gestures.move((560, 590))
    while not ((forecast := PathPreview.of(star.scene).shown) and forecast.done):
        star.frame()
    star.gestures.release((560, 590), "left")
    x, y, time = forecast.points[forecast.serials[0]][-1]
    star.scene.sim.advance_to(time)
    assert time > 2 and star.scene.sim.positions[-1].tolist() == [x, y]


def test_a_throw_has_the_range_peak_and_time_of_its_parabola_even_after_it_lands(sit):
    session = sit(mode="earth", fluid_density=0, warp=1, bodies=[BALL])
    scene = session.scene
    scene.paused = False
    for _ in range(12):
        session.frame(0.1)
    session.drag((100, 600), (150, 600))  # another ball does not start this one's throw again
    while (throw := Throws.of(scene).system.measure(0)) is None:
        session.frame()
    expected = 2 * 3 * 4 / 9.81, 0.1 + 4**2 / 2 / 9.81, 2 * 4 / 9.81
    assert (throw.range, throw.peak, throw.duration) == approx(expected, abs=1e-3)


def test_force_arrows_follow_the_laws(sit):
    pair = sit(G=2, bodies=[{"mass": 3}, {"mass": 5, "position": [0, 2]}]).scene.sim.world
    assert net_forces(pair, np.arange(2)) == approx(np.array([[0, 7.5], [0, -7.5]]))
    ball = sit(mode="earth", bodies=[BALL]).scene.sim.world
    drag = -0.5 * 1.22 * 0.47 * math.pi * 0.1**2 * 5 * (3 + 4j)
    lift = 1.22 * 4 / 3 * math.pi * 0.1**3 * 9.81
    assert net_forces(ball, np.arange(1))[0] == approx(
        [drag.real, drag.imag + lift - 9.81], abs=2e-3
    )


@pytest.mark.parametrize("view", ["follow", "frame", "rotating"])
def test_views_from_a_body(star, view):
    scene = star.scene
    star.click((840, 360))
    look_from(scene, view)
    star.press("space")
    for _ in range(5):
        star.frame(0.1)
    assert viewpoint(scene) == view
    place = scene.camera.to_screen(scene.sim.positions[1])
    assert place == approx([840, 360] if view == "rotating" else [640, 360])
    trail = scene.sim.world.trails.path(2)[-1]
    expected = {"follow": (np.cos(trail[2]), np.sin(trail[2])), "frame": (0, 0), "rotating": (1, 0)}
    assert trail[:2] == approx(expected[view], abs=1e-6)


def test_the_ruler_and_the_scale_bar(star):
    star.press("u")
    star.drag((640, 360), (760, 520))
    assert (
        math.dist(*Measurement.of(star.scene).ends) == approx(1) and len(star.scene.sim.bodies) == 2
    )
    assert round_length(1234, True) == (2000, "2 km")
    assert round_length(0.06, False) == (0.1, "0.1")


def test_a_layer_and_a_sensor_are_set_copied_and_undone(sit):
    scene = (session := sit("leo")).scene
    sim, things = scene.sim, Things(frozenset([2]))

    def enter_layer(place, text):
        return layer_lines(scene, 1)["Layer"][place].enter(scene, text)

    assert enter_layer(1, "rock") == "give it a layer first"
    assert not enter_layer(0, "shot") and not enter_layer(1, "shot, ship")
    assert sim.world.rules.pass_through == (("shot", "shot"), ("shot", "ship"))
    assert "did you mean 'ship'" in enter_layer(0, "shpi")
    assert scene.perform(sensor_switch(scene, things)[2]())
    assert scene.perform(Add(Pieces.of(sim, things)))
    assert sim.bodies.column(CollisionLayer).tolist() == ["", "shot", "shot"]
    assert sim.bodies.has(Sensor).tolist() == [False, True, True]
    for _ in range(4):
        session.undo()
    assert not ({Sensor, CollisionLayer} & {*sim.bodies.kinds} or sim.world.rules.pass_through)
