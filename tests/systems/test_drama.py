"""Impacts, bloom and lensing: what is drawn, and that the physics never notices."""

import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from screen import ctx  # noqa: F401 (a fixture)

from gravbox.components import Camera, Perspective
from gravbox.game import Simulation
from gravbox.systems.drawing.heat import GLOW_TIME, MAX_HOT
from gravbox.systems.drawing.impacts import DURATION, MAX_IMPACTS, MAX_WAITING, Impacts
from gravbox.systems.drawing.layer import Layer
from gravbox.systems.drawing.quality import QualityGovernor
from gravbox.systems.drawing.theme import DARK, LIGHT
from gravbox.systems.events import Merged, Shattered

BLACK = replace(DARK, space=(0, 0, 0, 1), nebula=(0,) * 4, nebula_warm=(0,) * 4, stars=(0,) * 4)


class Stage:
    """A renderer of 400×300 pixels, with a clock that the test sets."""

    def __init__(self, renderer):
        self.renderer, self.seconds, self.heat = renderer, 0.0, {}
        renderer.clock = lambda: self.seconds

    def show(self, sim, only=None, theme=BLACK, **view):
        from gravbox.systems.drawing.layers import standard_layers

        stage, renderer = self, self.renderer

        class Thermometer(Layer):
            def draw(self, picture):
                stage.heat = picture.heat

        self.sim, self.seconds, renderer.theme, renderer.calm = sim, 0.0, theme, False
        renderer.quality = 1.0
        renderer.camera = Camera(size=(400, 300), **view)
        kept = ("backdrop", *(only or "").split())
        renderer.layers = [x for x in standard_layers() if not only or x.name in kept]
        renderer.add_layer(Thermometer())
        renderer.forget()
        sim.add_system(renderer)
        for kind in renderer.hears:
            sim.on(kind, renderer.hear)
        return self.at(0)

    def at(self, seconds, advance=0.0):
        """The picture, indexed [x, y, channel] with y up."""
        self.seconds = seconds
        self.sim.advance(advance) if advance else self.sim.idle()
        data = np.frombuffer(self.renderer.target.read(components=3), np.uint8)
        return data.reshape(300, 400, 3).transpose(1, 0, 2).astype(int)


_STAGES = []


@pytest.fixture
def stage(ctx):  # noqa: F811
    """One renderer serves all these tests, so that its shaders are compiled once."""
    from gravbox.systems.rendering import RenderSystem

    if not _STAGES:
        target = ctx.framebuffer(color_attachments=[ctx.texture((400, 300))])
        _STAGES.append(Stage(RenderSystem(ctx, Camera(), target=target)))
    return _STAGES[0]


def about_to_merge(radius=0.6, speed=1.0):
    sim = Simulation(G=1, trails=0)
    sim.spawn(mass=1, radius=1, color="#0000ff")
    place = (1 + radius + 1e-3, 0)
    sim.spawn(mass=radius**3, radius=radius, position=place, velocity=(-speed, 0), color="#00ff00")
    return sim


def smash(sim, cause="impact", fragments=()):
    first, fragments = sim.bodies.serial[:1], np.array(fragments, np.int64)
    return Shattered(sim.time, cause, first, [""], first, fragments, np.zeros(2), 1.0, 3.0, 1.0)


def test_drawing_changes_no_bit_of_the_physics(stage):
    def crowd():
        random, sim = np.random.default_rng(5), Simulation(G=1, c=6)
        sim.spawn(mass=3, black_hole=True)
        sim.spawn_many(mass=0.1, radius=0.25, position=random.uniform(-3, 3, (40, 2)))
        return sim

    watched, alone = crowd(), crowd()
    stage.show(watched, scale=40)
    for frame in range(1, 13):
        stage.seconds = frame / 10
        watched.advance_to(frame / 10)
    alone.advance_to(1.2)
    assert len(alone.masses) < 35 and stage.heat
    for name in ("positions", "velocities", "masses"):
        assert getattr(watched, name).tobytes() == getattr(alone, name).tobytes()


def test_the_absorbed_body_sinks_in_and_does_not_just_vanish(stage):
    stage.show(sim := about_to_merge(), "bodies mergers", scale=50)
    pictures = [stage.at(0, advance=0.01), *map(stage.at, (0.3, 0.6, 1))]
    assert len(sim.masses) == 1
    tips = [np.flatnonzero(picture[:, 150, :2].max(1) > 60).max(initial=0) for picture in pictures]
    assert tips[0] == approx(200 + 50 * 2.2, abs=3)  # where its far side was
    assert tips == sorted(set(tips), reverse=True)
    assert tips[-1] < 203 + 50 * (sim.positions[0, 0] + sim.bodies.radius[0])


def test_heat_follows_the_energy_and_cools_only_in_play(stage):
    doses = []
    for speed in (1, 2):
        stage.show(about_to_merge(0.2, speed), "bloom")
        stage.at(0, advance=0.01)
        assert stage.heat == {1: 0}  # the melt takes a moment to spread
        stage.at(1)
        doses.append(-math.log1p(-stage.heat[1]))
    assert doses[1] == approx(4 * doses[0], rel=0.01)
    hot = stage.heat[1]
    stage.at(100)
    assert stage.heat == {1: hot}
    stage.at(101, advance=0.01)
    assert 0 < stage.heat[1] < hot
    stage.at(101 + GLOW_TIME, advance=0.01)
    assert stage.heat == {}


def test_a_rewind_ends_the_effects_of_what_is_yet_to_happen(stage):
    before = stage.show(sim := about_to_merge(), "flashes mergers bloom", scale=50)
    start = sim.snapshot()
    assert stage.at(0.1, advance=0.01).max() > 200
    sim.restore(start)
    assert (stage.at(0.2) == before).all() and stage.heat == {}
    stage.renderer.hear(smash(sim))  # as by a bomb in a pause, which is then undone
    sim.restore(sim.snapshot())
    assert (stage.at(0.3) == before).all() and stage.heat == {}


@pytest.mark.parametrize("theme", [BLACK, LIGHT], ids=["dark", "light"])
def test_a_smash_outshines_a_tide_and_calm_leaves_out_its_flash(stage, theme):
    changes = []
    for cause, calm in (("impact", False), ("impact", True), ("tide", False)):
        before = stage.show(sim := about_to_merge(), "flashes", theme, scale=20)
        stage.renderer.calm = calm
        stage.renderer.hear(smash(sim, cause))
        changes.append(abs(stage.at(0.05) - before).sum())
        assert (stage.at(DURATION) == before).all()
    assert changes[0] > 4 * changes[1] > 4 * changes[2] > 0


def test_a_shake_shifts_the_picture_but_not_the_camera(stage):
    (sim := behind_a_hole(15, 0, -100)).spawn(mass=0, radius=20, position=(90, 40), color="red")
    before = stage.show(sim, "shake bodies lens")
    camera = replace(stage.renderer.camera)
    stage.renderer.hear(replace(smash(sim), radius=30.0, remnants=sim.bodies.serial[:0]))
    inner, shifts = stage.at(0)[20:-20, 20:-20], range(-9, 10)
    fits = [
        (x, y)
        for x in shifts
        for y in shifts
        if abs(before[20 - x : -20 - x, 20 - y : -20 - y] - inner).max() <= 2
    ]
    assert len(fits) == 1 and fits != [(0, 0)] and stage.renderer.camera == camera
    stage.renderer.calm = True
    assert (stage.at(0) == before).all()


def test_a_shake_goes_on_after_a_layer_has_drawn_into_a_texture(stage):
    dust, reds = np.random.default_rng(0).normal((-120, -80), 10, (4000, 2)), []  # it has a haze
    for layers in ("shake bodies", "shake dust bodies"):
        sim = Simulation(G=0, collisions="none")
        sim.spawn(mass=1, radius=20, position=(90, 40), color="#ff0000", face="plain")
        sim.spawn_many(mass=0, position=dust, color=(0, 0, 1))
        still = stage.show(sim, layers)[..., 0]
        stage.renderer.hear(replace(smash(sim), radius=30.0, remnants=sim.bodies.serial[:0]))
        reds.append(stage.at(0)[..., 0])
    assert abs(reds[0] - still).max() > 100 and abs(reds[1] - reds[0]).max() <= 2


@pytest.mark.parametrize("elevation", [-0.5, 0.01, 1.0])
def test_a_smash_is_drawn_at_its_place_in_three_dimensions(stage, elevation):
    sim, place = Simulation(G=0), np.array([2.0, 1.0, 3.0])
    sim.spawn(mass=1, radius=0.2, position=place.tolist())
    stage.show(sim, "flashes", scale=20, perspective=Perspective(0.4, elevation))
    stage.renderer.hear(replace(smash(sim), position=place, radius=0.2))
    bright = np.argwhere(stage.at(0)[..., 0] > 200) + 0.5
    assert bright.mean(0) == approx(stage.renderer.camera.to_screen(place), abs=1)


def test_a_crowd_of_events_takes_bounded_room():
    sim, impacts, random = Simulation(G=1), Impacts(), np.random.default_rng(0)
    sim.spawn_many(mass=1, radius=1, position=random.normal(size=(3 * MAX_HOT, 2)))
    for hosts in sim.bodies.serial.reshape(-1, 8):
        radii, speeds = random.random((2, 8))
        event = Merged(0, hosts, hosts + 10**6, [""] * 8, np.zeros((8, 2)), radii, 9 * speeds)
        impacts.hear(event, sim.world, 0)
        assert len(impacts._waiting) < MAX_WAITING
    impacts.update(sim.world, 0, np.arange(0))
    assert len(impacts.recent) == MAX_IMPACTS and len(impacts.heat.serials) == MAX_HOT
    assert impacts.heat.values.min() > 0 and impacts.heat.values.max() < 1


def test_stars_and_hot_bodies_bloom_and_cold_planets_do_not(stage):
    sim = Simulation(G=0)
    sim.spawn(mass=1, radius=10, position=(100, 0))
    sim.spawn(mass=1, radius=5, position=(-100, 0), star=True, color="white")
    light = stage.show(sim, "bloom")[..., 0]
    assert light[110, 160] > 15 and light[200:].max() <= 1
    stage.renderer.hear(smash(sim))
    assert stage.at(0)[312, 150, 0] > 40


def behind_a_hole(*place):
    """The hole's horizon is 20 pixels, so the ring of the world is at 40."""
    sim = Simulation(G=1, c=1)
    sim.spawn(mass=10, black_hole=True)
    sim.spawn(mass=0, radius=3, position=place, star=True, color="#0000ff")
    return sim


def blue_pixels(picture):
    return (np.argwhere(picture[..., 2] > 200) + 0.5 - (200, 150)) @ [1, 1j]


def test_a_body_behind_a_hole_has_the_two_images_of_a_thin_lens(stage):
    seen = blue_pixels(stage.show(behind_a_hole(15, 0, -100), "bodies lens"))
    seen = seen[(abs(seen.imag) < 1) & (abs(seen) > 24)].real
    root = math.hypot(15, 2 * 40)
    assert seen[seen > 0].mean() == approx((15 + root) / 2, abs=1)
    assert seen[seen < 0].mean() == approx((15 - root) / 2, abs=1)


def test_a_body_exactly_behind_is_a_ring_and_one_in_front_is_not_bent(stage):
    ring = blue_pixels(stage.show(behind_a_hole(0, 0, -100), "bodies lens"))
    ring = ring[abs(ring) > 24]
    assert abs(ring).mean() == approx(40, abs=1)
    assert np.histogram(np.angle(ring), 24)[0].min() > 5
    disc = blue_pixels(stage.show(behind_a_hole(0, 0, 100), "bodies lens"))
    assert abs(disc).min() < 1 and not (abs(disc) > 24).any()


def governed(cost_at, samples=3000):
    governor, random = QualityGovernor(), np.random.default_rng(1)
    noise = np.where(random.random(samples) < 0.03, 5, random.uniform(0.9, 1.1, samples))
    return np.array([governor.note(cost_at(governor.quality, k) * x) for k, x in enumerate(noise)])


def test_the_quality_stays_on_a_fast_machine_and_falls_and_recovers_on_a_busy_one():
    assert (governed(lambda *_: 0.006) == 1).all()
    busy = governed(lambda quality, k: (0.01 + 0.05 * quality) * (1 if k < 500 else 0.1))
    assert busy[30:500].max() == 0.25 and busy[700:].min() == 1


def test_the_picture_is_not_left_coarse_where_that_does_not_help():
    qualities = governed(lambda *_: 0.05)
    assert (qualities[100:] == 0.5).mean() > 0.99


def test_a_coarse_picture_shows_the_same_scene(stage):
    (sim := behind_a_hole(15, 0, -100)).spawn(mass=0, radius=20, position=(90, 40), color="red")
    sharp = stage.show(sim, "bodies lens steady")
    stage.renderer.quality = 0
    differences = abs(stage.at(0) - sharp)
    assert 0 < differences.mean() < 0.2 * sharp.mean()


def test_the_quality_does_not_flicker_where_one_step_makes_all_the_difference():
    qualities = governed(lambda quality, _: 0.02 if quality == 1 else 0.004)
    assert (qualities == 0.75).mean() > 0.98 and np.count_nonzero(np.diff(qualities)) < 10
