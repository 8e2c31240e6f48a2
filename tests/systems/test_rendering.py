# ruff: noqa: F811 (the tests take an imported fixture)
"""Pictures, through a real GL context with no window."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from pictures import BLACK, film, lit, pixels  # noqa: F401 (a fixture)
from pytest import approx
from screen import ctx  # noqa: F401 (a fixture)

from gravbox.components import Engine
from gravbox.components.shape import signed_area
from gravbox.game import Simulation
from gravbox.systems.drawing.layer import Layer
from gravbox.systems.drawing.theme import DARK
from gravbox.systems.events import Broke, Splashed

RED, GREEN = "#ff0000", "#00ff00"


def centroid(light):
    return np.average(lit(light), 0, light[light > 40])


def circling(**keys):
    sim = Simulation(G=1, **keys)
    sim.spawn(mass=1, color=GREEN)
    sim.spawn(mass=0, position=(1, 0), velocity=(0, 1), color=RED)
    return sim


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_a_point_is_a_visible_dot_where_the_simulation_has_it(film, ratio):
    sim = Simulation(G=0)
    sim.spawn(mass=1, position=(12, -4), color=RED)
    red = pixels(film(sim, ratio, center=(10, -5), scale=50))[..., 0]
    assert centroid(red) / ratio == approx([300, 200], abs=0.1)
    assert (red > 200).sum() / ratio**2 > 12


def test_a_disc_has_its_true_size_and_a_smooth_edge(film):
    sim = Simulation(mode="earth", floor=False)
    sim.spawn(mass=1, radius=1, color=RED)
    theme = replace(BLACK, sky=(0, 1, 0, 1), horizon=(0, 1, 0, 1))
    picture = pixels(film(sim, scale=40, theme=theme))
    hidden = picture[..., 1] - picture[..., 2]  # the gleam and the pale quarters are white
    assert (1 - hidden / 255).sum() == approx(np.pi * 40**2, rel=0.01)
    assert ((hidden > 30) & (hidden < 225)).sum() > 100


@pytest.mark.parametrize("others", [0, 1000])
def test_far_from_the_origin_nothing_jitters(film, others):
    sim = Simulation(G=0)
    places = [(4.5e12, 0), (4.5e12 + 1e5, 0)] + [(0, 0)] * others
    colors = [(1, 0, 0), (0, 1, 0)] + [(0, 0, 1)] * others
    sim.spawn_many(mass=1, position=places, color=colors)
    picture = pixels(film(sim, center=(4.5e12, 0), scale=1e-3))
    assert centroid(picture[..., 0]) == approx([200, 150], abs=0.1)
    assert centroid(picture[..., 1]) == approx([300, 150], abs=0.1)


@pytest.mark.parametrize("radius", [1e5, 1e8, 1e12])
def test_the_edge_of_a_huge_body_is_in_its_place(film, radius):
    sim = Simulation(G=0)
    sim.spawn(mass=1, radius=radius, position=(0, -radius + 20), color=RED, face="plain")
    column = pixels(film(sim))[200, :, 0]
    assert column[:170].min() > 150
    assert np.diff(column).argmin() == 169
    assert column[220:].max() <= 1


def test_a_trail_stays_on_the_circle_under_warp_fades_and_ends_at_the_body(film):
    sim = circling()
    renderer = film(sim, only="trails", scale=120)
    for _ in range(2):
        sim.advance(2)
    red = pixels(renderer)[..., 0]
    offsets = (lit(red, 20) - (200, 150)) @ [1, 1j]
    assert abs(abs(offsets) - 120).max() < 2.2
    angles = np.angle(offsets) % (2 * np.pi)
    assert angles[angles < 6].max() == approx(4, abs=1 / 120)
    brightness = [red[red > 20][abs(angles - at) < 0.1].max() for at in (0.5, 2, 3.8)]
    assert brightness == sorted(set(brightness))


def test_laps_that_lie_on_one_another_are_drawn_once_and_what_came_before_them_is_kept(film):
    sim = circling()
    sim.bodies.position[1], sim.bodies.velocity[1] = (1.2, 0), (0, 1.2**-0.5)
    renderer = film(sim, only="trails", scale=120)
    sim.advance(2 * np.pi * 1.2**1.5)
    sim.bodies.position[1], sim.bodies.velocity[1] = (1, 0), (0, 1)
    sim.advance(4 * 2 * np.pi)
    offsets = (lit(pixels(renderer)[..., 0], 15) - (200, 150)) @ [1, 1j]
    for radius, least in ((120, 360), (144, 90)):  # the older circle has partly faded
        on_it = offsets[abs(abs(offsets) - radius) < 2]
        assert len(np.unique(np.floor(np.angle(on_it, deg=True)))) >= least

    strokes = []
    renderer._canvas.strokes = lambda rows, _: strokes.append(rows)
    renderer.draw()
    places = (strokes[0][:, :2] - (200, 150)) @ [1, 1j]
    drawn = (strokes[0][:-1, 2] * strokes[0][1:, 2] > 0) & (abs(places[1:]) < 122)
    assert abs(np.diff(places))[drawn].sum() < 1.3 * 2 * np.pi * 120


@pytest.mark.parametrize("mode", ["space", "earth"])
def test_the_backdrop_is_the_same_in_a_window_as_in_a_texture(film, ctx, mode):
    renderer = film(Simulation(mode=mode), theme=DARK)
    renderer.target, pictures = ctx.screen, []
    renderer.camera.resize(ctx.screen.size)
    for target in (ctx.screen, ctx.framebuffer(color_attachments=[ctx.texture(ctx.screen.size)])):
        renderer.target = target
        for _ in range(2):  # the second is only a copy
            target.clear()
            renderer.draw()
        pictures.append(pixels(renderer))
    assert np.ptp(pictures[0][..., 2]) > 20
    assert abs(pictures[0] - pictures[1]).max() <= 2  # each has its own dither


def test_a_trail_crosses_a_view_that_is_zoomed_far_into_it(film):
    sim = Simulation(G=0)
    sim.spawn(mass=1, position=(-1, -1), velocity=(1, 1), color=RED)
    renderer = film(sim, only="trails", scale=1e11)
    sim.advance(1.5)
    x, y = (lit(pixels(renderer)[..., 0], 20) - (200, 150)).T
    assert abs(x - y).max() < 3 and np.ptp(y) > 295


def test_in_a_turning_view_a_circling_body_stands_still_and_leaves_no_trail(film):
    sim = circling()
    renderer = film(sim, follow=1, toward=2, scale=100)
    sim.advance(2)
    assert abs(lit(pixels(renderer)[..., 0]) - (300, 150)).max() < 7


def test_a_swarm_adds_up(film):
    sim = Simulation(G=0)
    places = np.random.default_rng(0).normal(size=(20_000, 2))
    sim.spawn_many(mass=0, position=places, color=(0.5, 0.5, 0.5))
    renderer = film(sim, scale=30)
    gray = pixels(renderer)[..., 0]
    means = [gray[x - 6 : x + 6, 144:156].mean() for x in (200, 245, 275, 380)]
    assert means == sorted(means, reverse=True) and means[0] > 128 and means[-1] < 2
    sim.bodies.color[:] = 0, 1, 0
    sim.idle()
    assert pixels(renderer)[..., 0].max() <= 1


@pytest.mark.parametrize(("changed", "frames"), [(slice(None), 1), (slice(-1, None), 4)])
def test_dust_that_is_given_a_new_colour_shows_it(film, changed, frames):
    sim = Simulation()
    places = np.full((50_000, 2), 1e3)
    places[-1] = 0
    sim.spawn_many(mass=0, position=places, color=(0, 1, 0))
    renderer = film(sim, only="dust", scale=1)
    sim.bodies.color[changed] = 1, 0, 0
    for _ in range(frames):
        renderer.process()
    light = pixels(renderer)
    assert light[..., 0].max() > 20 and light[..., 1].max() < 3


@pytest.mark.parametrize("masses", [(81, 1), (1, 81)])
def test_of_two_bodies_on_one_dot_the_heavier_is_seen(film, masses):
    sim = Simulation(collisions="none")
    for x, mass in enumerate(masses):
        sim.spawn(mass=mass, position=(x, 0), color=GREEN if mass > 1 else RED)
    red, green, _ = pixels(film(sim, only="bodies", scale=0.01))[200, 150]
    assert green > 200 and red < 30


def test_a_merge_flashes_and_the_flash_dies_away(film):
    sim, now = Simulation(G=0), [0.0]
    sim.spawn(mass=2, radius=10)
    sim.spawn(mass=1, radius=5, position=(16, 0), velocity=(-1, 0))
    renderer = film(sim, only="flashes")
    renderer.clock = lambda: now[0]
    sim.advance(1.5)
    assert centroid(pixels(renderer)[..., 0]) == approx([210, 150], abs=1)  # where they touched
    now[0] = 3.0
    sim.idle()
    assert pixels(renderer).max() <= 1


def test_bodies_off_screen_get_few_marks_in_their_direction(film):
    sim = Simulation(G=0)
    sim.spawn(mass=9, position=(1e30, 0), color=RED)
    angles = np.linspace(0.3, 6, 250)
    places = 1e3 * np.column_stack([np.cos(angles), np.sin(angles)])
    sim.spawn_many(mass=1, position=places, color=(0, 1, 0))
    picture = pixels(film(sim))
    assert centroid(picture[..., 0]) == approx([388, 150], abs=3)
    assert 0 < len(lit(picture[..., 1])) < 12 * 50


def test_a_pair_gets_both_ellipses_about_a_marked_barycentre(film):
    sim = Simulation(G=1)
    sim.spawn(mass=3, position=(-0.25, 0), velocity=(0, -0.5), color=RED)
    sim.spawn(mass=1, position=(0.75, 0), velocity=(0, 1.5), color="#0000ff")
    theme = replace(BLACK, barycenter=(0, 1, 0, 1))
    show = "orbits", "center_of_mass"
    picture = pixels(film(sim, only="guides markers", show=show, theme=theme, scale=160))
    for channel, radius in ((0, 40), (2, 120)):
        offsets = lit(picture[..., channel]) - (200, 150)
        assert abs(np.hypot(*offsets.T) - radius).max() < 1.2
        assert np.ptp(offsets, axis=0) == approx([2 * radius] * 2, abs=2)
    assert centroid(picture[..., 1]) == approx([200, 150], abs=0.1)


def test_swept_areas_alternate_over_the_ellipse(film):
    sim = circling()
    sim.velocities[1] = 0, 1.5**0.5  # e = 0.5, a = 2, b = √3
    red = pixels(film(sim, only="guides", show=["swept_areas"], center=(-1, 0), scale=80))[..., 0]
    area = np.pi * 2 * 3**0.5 * 80**2
    assert (red > 8).sum() == approx(area, rel=0.01)
    assert (red > 50).sum() == approx(area / 2, rel=0.08)  # the spokes count too


def test_names_do_not_overlap(film):
    sim = Simulation(G=0)
    for k, place in enumerate(np.random.default_rng(0).uniform(-60, 60, (25, 2)).tolist()):
        sim.spawn(name=f"Астероид {k}", mass=1, position=place)
    renderer = film(sim, only="names", show=["names"])
    covered = np.zeros((400, 300), int)
    for box in renderer.layers[-1].boxes.values():
        left, bottom, right, top = map(round, box)
        covered[left:right, bottom:top] += 1
    ink = pixels(renderer)[..., 0] > 40
    assert len(renderer.layers[-1].boxes) > 5 and covered.max() == 1
    assert ink.sum() > 500 and covered[ink].all()


def test_earth_mode_shows_ground_water_and_obstacles_where_they_are(film):
    peg = {"peg": {"position": [1, 2], "radius": 0.2}}
    sim = Simulation(mode="earth", fluid_density=1000, fluid_depth=1, obstacles=[peg])
    theme = replace(DARK, wall=(1, 0, 1, 1), turf=(1, 0, 0, 1), foam=(0, 1, 0, 1))
    red, green, blue = pixels(film(sim, theme=theme, center=(0, 1), scale=100)).transpose(2, 0, 1)
    assert lit((red > 250) & (blue < 5), 0)[:, 1].max() == 49.5
    assert lit(green > 250, 0)[:, 1].mean() == approx(150, abs=1)
    assert lit((red > 250) & (blue > 250), 0).mean(0) == approx([300, 250], abs=0.1)


def test_a_balls_spin_shows(film):
    from gravbox.components import Spin

    sim = Simulation(mode="earth")
    sim.spawn(Spin(0, 0), mass=1, radius=1, position=(0, 1), color=RED)
    renderer = film(sim, center=(0, 1), scale=40)
    before = pixels(renderer)[220, 170, 1]
    sim.bodies.column(Spin)[0, 0] = np.pi / 2
    sim.idle()
    assert before - pixels(renderer)[220, 170, 1] > 40


def test_a_users_layer_draws_in_its_place(film):
    class Dot(Layer):
        def draw(self, picture):
            at = picture.camera.to_screen((0, 0))
            picture.canvas.bar(at, at, 30, (0, 0, 1, 1))

    sim = circling()
    renderer = film(sim, scale=100)
    renderer.add_layer(Dot(), before="bodies")
    sim.idle()
    assert sim.systems[-1] == "rendering"
    assert pixels(renderer)[[200, 220], 150].tolist() == [[0, 255, 0], [0, 0, 255]]
    with pytest.raises(LookupError, match="backdrop"):
        renderer.add_layer(Dot(), before="planets")


# The workshop

PLAIN = replace(BLACK, sky=(0, 0, 0, 1), horizon=(0, 0, 0, 1), iron=(0, 0, 0, 1))
ELL = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 2], [0, 2]]


def workshop(**keys):
    return Simulation(mode="earth", floor=False, **keys)


def test_a_concave_shape_covers_its_outline_and_no_more_and_has_a_smooth_edge(film):
    body = {"mass": 1, "shape": {"polygon": ELL}, "angle": 0.3, "color": RED}
    theme = replace(PLAIN, sky=(0, 1, 0, 1), horizon=(0, 1, 0, 1))
    picture = pixels(film(workshop(bodies=[body]), theme=theme, center=(1, 1), scale=50))
    covered = 1 - (picture[..., 1] - picture[..., 2]) / 255
    assert covered.sum() == approx(4 * 50**2, rel=0.01)
    middle = (1.25 + 0.75j) * np.exp(0.3j) - (1 + 1j)
    assert centroid(255 * covered) @ [1, 1j] == approx(200 + 150j + 50 * middle, abs=0.3)
    assert ((covered > 0.15) & (covered < 0.85)).sum() > 200


@pytest.mark.usefixtures("ctx")  # the layers import arcade, which must be told of no screen first
def test_trapezoids_tile_any_outline():
    from gravbox.systems.drawing.layers.ground import trapezoids

    random = np.random.default_rng(0)
    for _ in range(20):
        star = random.uniform(0.2, 1, 30) * np.exp(2j * np.pi * np.arange(30) / 30)
        corners = np.column_stack([star.real, star.imag]).round(2)  # some edges stand upright
        pieces = trapezoids(corners)
        heights = (pieces[:, :2, 1] - pieces[:, 2:, 1]).mean(1)
        assert heights.min() >= 0 and len(pieces) <= 3 * 30
        assert heights @ (pieces[:, 1, 0] - pieces[:, 0, 0]) == approx(signed_area(corners))


def test_level_ground_looks_like_the_floor(film):
    raised = Simulation(mode="earth", ground=[{"profile": [[-9, 1], [9, 1]]}])
    hill = pixels(film(raised, theme=DARK, center=(0, 1), scale=50))[:, :149]
    floor = pixels(film(Simulation(mode="earth"), theme=DARK, scale=50))[:, :149]
    assert abs(hill - floor).max() <= 2


def test_a_slack_rope_hangs_at_its_length_and_shows_an_edit_in_a_pause(film):
    bob = {"name": "Bob", "mass": 1, "radius": 0.1, "position": [1, 0]}
    sim = workshop(bodies=[bob], joints=[{"rope": {"from": [-1, 0], "to": "Bob"}}])
    renderer = film(sim, only="links", theme=PLAIN, scale=100)
    assert np.ptp(lit(pixels(renderer)[..., 0]), axis=0) == approx([200, 1], abs=2)
    sim.bodies.parts[1].length = 5**0.5 + np.arcsinh(2) / 2  # that of y = x² from -1 to 1
    sim.idle()
    assert lit(pixels(renderer)[..., 0])[:, 1].min() == approx(50, abs=2)


def test_a_spring_keeps_its_turns_as_it_stretches(film):
    bob = {"name": "Bob", "mass": 1, "radius": 0.2, "position": [0.5, 0]}
    sim = workshop(
        bodies=[bob], joints=[{"spring": {"from": [-1, 0], "to": "Bob", "stiffness": 1}}]
    )
    renderer, turns = film(sim, only="links", theme=PLAIN, scale=100), []
    for sim.bodies.position[0, 0] in (0.5, 1.8):
        sim.idle()
        turns.append((np.diff(1 * (pixels(renderer)[:, 158, 0] > 60)) > 0).sum())
    assert turns[0] == turns[1] >= 5


def test_an_effect_follows_the_simulated_time_and_a_rewind_ends_it(film):
    bob = {"name": "Bob", "mass": 1, "radius": 0.1, "position": [1, 0]}
    sim = workshop(bodies=[bob], joints=[{"rope": {"from": [-1, 0], "to": "Bob"}}])
    renderer = film(sim, only="splashes snaps", theme=PLAIN, scale=100)
    splash = Splashed(1, np.array([1]), np.array([[0, 0.5]]), np.array([0.2]), np.array([5.0]))
    for event in (splash, Broke(1, sim.bodies.parts[1], (0, 0), 9)):
        renderer.hear(event)
        seen = []
        for sim.world.time in (1.1, 1.2, 1.1, 0.9, 1.1):
            renderer.draw()
            seen.append(len(lit(pixels(renderer)[..., 0])))
        assert 0 < seen[0] == seen[2] != seen[1] and seen[3:] == [0, 0]


def test_a_frame_runs_no_python_for_each_shape_or_joint(film):
    def calls(count):
        box = {"mass": 1, "shape": {"box": [0.5, 0.5]}}
        boxes = [box | {"name": f"B{k}", "position": [k, 0]} for k in range(count)]
        springs = [{"spring": {"from": [0, 5], "to": x["name"], "stiffness": 1}} for x in boxes]
        sim = workshop(bodies=boxes, joints=springs, trails=0)
        renderer, lines = film(sim, scale=1), []

        def trace(*_):
            lines.append(1)
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            renderer.draw()
        finally:
            sys.settrace(before)
        return len(lines)

    assert calls(150) < calls(30) + 100


def test_a_trail_breaks_at_a_seam_and_a_body_on_it_shows_on_both_sides(film):
    sim = Simulation(G=0, borders={"width": 8, "height": 4, "wrap": True})
    sim.spawn(mass=1, radius=0.5, position=(3, 0), velocity=(1, 0), color=RED, face="plain")
    renderer = film(sim, only="trails bodies images", scale=40)
    renderer.hidden = {"land", "bodies", "images"}
    sim.advance(1.25)
    x = lit(pixels(renderer)[..., 0])[:, 0]
    assert abs(x - 200).min() > 115 and x.min() < 45 and x.max() > 355
    renderer.hidden = {"land", "trails"}
    sim.idle()
    red = pixels(renderer)[:, 150, 0]
    assert red[50] > 100 and red[370] > 100 and red[200] < 10


def test_an_engine_that_is_on_has_a_flame_behind_it(film):
    sim = Simulation(G=0)
    sim.spawn(mass=1, radius=1, angle=np.pi / 2, engine=0)
    flames = film(sim, only="flames", scale=20)
    assert not len(lit(pixels(flames)[..., 0]))
    sim.bodies.column(Engine)[0] = 1
    sim.idle()
    x, y = centroid(pixels(flames)[..., 0])
    assert x == approx(200, abs=1) and y < 130
