"""The toys, as the player uses them."""

import math

import numpy as np
import pytest
from pytest import approx

from gravbox.components import Star
from gravbox.game.window.missions.game import MissionGame
from gravbox.game.window.tools.toys.attractor import Hand
from gravbox.game.window.tools.toys.bomb import KICK
from gravbox.game.window.tools.toys.pull import CROWD
from gravbox.game.window.tools.toys.toy import REACH

MIDDLE = np.array([640.0, 360.0])
VIEW = {"warp": 2, "camera": {"center": [0, 0], "width": 12.8}}  # 100 window units to the unit
TOYS = {"grab", "pull", "push", "bomb", "binary", "system", "galaxy"}


def holding(session, toy):
    session.tools.select(toy)
    session.scene.paused = False
    return session


def frames(session, count):
    for _ in range(count):
        session.frame()
        if not session.scene.ready:
            session.compiled()


def state(sim):
    return sim.time, sim.positions.tobytes(), sim.velocities.tobytes()


def offered(session):
    return TOYS & {tool.name for tool in session.tools.available}


def test_each_mode_offers_the_toys_that_suit_it_and_a_mission_none(sit):
    assert offered(sit(G=1)) == TOYS
    assert offered(sit(G=0)) == offered(sit(mode="earth")) == {"grab", "pull", "push", "bomb"}
    MissionGame(session := sit("hohmann"), lambda: None)
    session.frame(0)
    assert not offered(session) and session.bindings.find("z") is None


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("place", [[0, 0], [0, 0, 2]])
def test_a_thrown_body_leaves_with_the_speed_of_the_hand(sit, paused, place):
    session = holding(
        sit(G=0, bodies=[{"mass": 1, "radius": 0.1, "position": place}], **VIEW), "grab"
    )
    scene, at = session.scene, MIDDLE
    scene.paused, scene.camera.perspective = paused, None
    scene.camera.frame((0, 0), (12.8, 0))
    before = state(scene.sim)
    session.gestures.press(tuple(at), "left")
    for _ in range(20):
        session.gestures.move(tuple(at := at + np.array([6, -3])))
        frames(session, 1)
    assert math.dist(scene.camera.to_screen(scene.sim.positions[0]), at) < 16
    session.gestures.release(tuple(at), "left")
    assert scene.sim.velocities[0] == approx([1.8, -0.9, 0][: len(place)])  # × 60 / 100 / warp
    session.undo()
    assert state(scene.sim) == before and not scene.history.undos


def test_a_grabbed_pendulum_stays_on_its_rod(sit):
    bob = {"name": "Bob", "mass": 1, "radius": 0.2, "position": [0, -1]}
    rod = {"rod": {"from": [0, 0], "to": "Bob"}}
    session = holding(sit(mode="earth", floor=False, bodies=[bob], joints=[rod], **VIEW), "grab")
    session.scene.pace.set(1)
    session.gestures.press((640, 260), "left")
    session.gestures.move((840, 360))
    frames(session, 60)
    assert session.scene.sim.positions[0] == approx([1, 0], abs=0.05)


@pytest.mark.parametrize(("toy", "sign"), [("pull", -1), ("push", 1)])
def test_an_attractor_acts_on_what_is_near_only_while_the_button_is_down(sit, toy, sign):
    places = [0.5, 0], [0, 0.5], [3, 0]
    session = holding(sit(G=0, bodies=[{"mass": 1, "position": x} for x in places], **VIEW), toy)
    sim = session.scene.sim
    session.gestures.press(tuple(MIDDLE), "left")
    frames(session, 4)
    session.gestures.release(tuple(MIDDLE), "left")
    speed = sign * sim.velocities[0, 0]
    frames(session, 4)
    assert speed > 0.1 and not sim.world.forces.all
    assert sim.velocities == approx(sign * speed * np.array([[1, 0], [0, 1], [0, 0]]))
    session.undo()
    assert sim.time == 0 and not sim.velocities.any() and not sim.world.forces.all


def test_the_kicks_that_a_crowd_gets_come_to_the_same_as_the_force(sit):
    places = []
    for far_away in (0, CROWD):
        session = holding(sit(G=0, bodies=[{"mass": 1, "position": [1, 0]}], **VIEW), "pull")
        sim = session.scene.sim
        sim.spawn_many(mass=0, position=np.full((1 + far_away, 2), 9.0))
        session.gestures.press(tuple(MIDDLE), "left")
        frames(session, 24)
        assert bool(sim.world.forces.all) == (not far_away)
        places.append(sim.positions[0, 0])
    assert places[0] < 0.7 and places[1] == approx(places[0], abs=0.05)


@pytest.mark.parametrize("dust", [1, CROWD])
def test_a_pull_replays_bit_for_bit_and_ends_if_play_goes_on_from_its_middle(star, dust):
    session, scene, sim, states = holding(star, "pull"), star.scene, star.scene.sim, []
    sim.spawn_many(mass=0, position=np.full((dust, 2), 9.0))
    frames(session, 2)
    session.gestures.press((800, 400), "left")
    for frame in range(9):
        session.gestures.move((800 + 10 * (frame // 3), 400))
        frames(session, 1)
        states.append(state(sim))
    session.gestures.release((820, 400), "left")
    frames(session, 2)
    scene.seek(states[4][0])
    while scene.replaying:
        frames(session, 1)
    assert state(sim) == states[4] and Hand.of(scene).system.attractor
    scene.paused = False
    frames(session, 1)
    assert not (sim.world.forces.all or Hand.of(scene).system.attractor)
    scene.close()
    assert "attractor" not in sim.systems


def test_a_pull_lifts_a_ball_that_rests_on_the_floor(sit):
    ball = {"mass": 5, "radius": 0.2, "position": [0, 0.2]}
    session = holding(sit(mode="earth", bodies=[ball], **VIEW), "pull")
    frames(session, 40)
    session.gestures.press((640, 450), "left")
    frames(session, 40)
    assert 0.6 < session.scene.sim.positions[0, 1] < 1


def test_a_bomb_kicks_outwards_and_less_with_distance(sit):
    reach = REACH / 100
    places = [0.25 * reach, 0], [0, -0.75 * reach], [1.01 * reach, 0]
    session = sit(G=1, bodies=[{"mass": 0, "position": x} for x in places], **VIEW)
    session.tools.select("bomb")
    session.click(MIDDLE)
    kicks = np.array([[0.75, 0], [0, -0.25], [0, 0]])
    assert session.scene.sim.velocities == approx(kicks * KICK / 100 / 2)
    session.undo()
    assert not session.scene.sim.velocities.any()


@pytest.mark.parametrize("rule", ["merge", "shatter"])
def test_a_bomb_breaks_a_body_only_where_collisions_shatter(sit, rule):
    session = sit(G=1, collisions=rule, bodies=[{"mass": 2, "radius": 0.3}], **VIEW)
    session.tools.select("bomb")
    session.click(MIDDLE + 10)
    masses = session.scene.sim.masses
    assert masses.sum() == approx(2) and (len(masses) > 10) == (rule == "shatter")
    session.undo()
    assert len(session.scene.sim.masses) == 1


def test_a_bomb_throws_up_what_lies_on_the_floor(sit):
    balls = [{"mass": 1, "radius": 0.1, "position": [x, 0.1]} for x in (-0.4, 0.4)]
    session = holding(sit(mode="earth", bodies=balls, **VIEW), "bomb")
    frames(session, 40)
    session.click((640, 370))
    frames(session, 8)
    (left, low), (right, high) = session.scene.sim.positions
    assert left < -1 and right > 1 and min(low, high) > 0.3


def place(sit, toy, **keys):
    session = sit(**{"G": 1, **VIEW} | keys)
    session.tools.select(toy)
    session.drag((740, 360), (740, 510))
    return session, session.scene.sim


@pytest.mark.parametrize("toy", ["binary", "system", "galaxy"])
def test_a_system_is_placed_and_thrown_with_one_gesture_in_any_units(sit, toy):
    session, sim = place(sit, toy)
    assert np.average(sim.positions, 0, sim.masses) == approx([1, 0])
    assert np.average(sim.velocities, 0, sim.masses) == approx([0, 0.5])  # in 1.5 s, at a warp of 2
    assert sim.bodies.has(Star)[0]
    view = {"G": 6.6743e-11, "warp": 2e6, "camera": {"center": [0, 0], "width": 12.8e9}}
    large = place(sit, toy, **view)[1]
    assert large.positions == approx(1e9 * sim.positions)
    assert large.velocities == approx(1e3 * sim.velocities)
    assert view["G"] * large.masses == approx(1e15 * sim.masses)  # as length³ / time²
    session.undo()
    assert len(sim.masses) == 0


@pytest.mark.parametrize(("toy", "softening"), [("binary", 0), ("binary", 0.5), ("system", 0.2)])
def test_the_orbits_of_a_placed_system_are_circles(sit, toy, softening):
    sim = place(sit, toy, softening=softening)[1]
    count, before = len(sim.masses), np.linalg.norm(sim.positions[1:] - sim.positions[0], axis=1)
    sim.advance(3)
    assert len(sim.masses) == count
    assert np.linalg.norm(sim.positions[1:] - sim.positions[0], axis=1) == approx(before, rel=0.02)


def test_a_galaxy_keeps_its_size_and_its_arms(sit):
    def shape():
        stars = (sim.positions[1:] - sim.positions[0]) @ [1, 1j]
        stars = stars[(inner := abs(stars) < 1.2) & (abs(stars) > 0.5)]
        return inner.mean(), np.mean(np.exp(2j * (np.angle(stars) + 3 * np.log(abs(stars)))))

    sim = place(sit, "galaxy", integrator="leapfrog", step=0.02)[1]
    share, arms = shape()
    sim.advance(20)  # eight turns of the inner stars
    assert shape()[0] == approx(share, abs=0.03) and abs(arms) > 0.15
    assert abs(shape()[1] - arms) < 0.08


def test_a_tilted_system_lies_in_one_plane_and_none_is_placed_through_a_wall(sit):
    session = sit(G=1, borders={"width": 6, "height": 6}, **VIEW)
    session.tools.select("system")
    session.click((1100, 360))
    assert len(session.scene.sim.masses) == 0 and "no room" in session.scene.notices["hint"].text
    session.body_options.tilt = 30
    session.click((840, 360))
    sim = session.scene.sim
    poles = np.cross(sim.positions[1:] - sim.positions[0], sim.velocities[1:] - sim.velocities[0])
    assert poles[:, 2] / np.linalg.norm(poles, axis=1) == approx(math.cos(math.radians(30)))
    assert abs(sim.positions).max() <= 3
