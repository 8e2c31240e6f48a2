"""The 3D view, through a real GL context."""

import numpy as np
import pytest
from pytest import approx
from screen import ctx  # noqa: F401 (a fixture)

from gravbox.components import Camera, Name, Perspective
from gravbox.game import Simulation
from gravbox.systems.camera import CameraSystem
from gravbox.systems.drawing.wells import shape_sheet

AU = 149_597_870_700


def looking(sim, scale, **view):
    camera = Camera(scale=scale, perspective=Perspective(**view))
    camera.perspective.sheet = shape_sheet(sim.world, camera)
    return camera


@pytest.fixture
def vertices(ctx):  # noqa: F811
    """What the sheet's vertex shader makes of its mesh: places as x + iy, and heights."""
    from arcade.gl import BufferDescription

    from gravbox.systems.drawing.layers.sheet import SHEET_MESH, mesh, sheet_uniforms
    from gravbox.systems.drawing.shader import source

    def read(camera):
        program = ctx.program(vertex_shader=source("sheet deep", "vertex"), varyings=["spot"])
        for name, value in sheet_uniforms(camera).items():
            program.set_uniform_safe(name, value)
        given = mesh(*SHEET_MESH)[0].astype(np.float32)
        inputs = BufferDescription(ctx.buffer(data=given.tobytes()), "3f", ["polar"])
        out = ctx.buffer(reserve=given.nbytes)
        ctx.geometry([inputs]).transform(program, out)
        x, y, z = np.frombuffer(out.read(), np.float32).reshape(-1, 3).T.astype(float)
        return (x + 1j * y) / camera.scale, z / camera.scale

    return read


@pytest.fixture
def picture(ctx):  # noqa: F811
    """Draws a simulation. Gives the renderer, and pixels indexed [x, y, channel] with y up."""
    from gravbox.systems.rendering import RenderSystem

    def draw(sim, camera):
        target = ctx.framebuffer(color_attachments=[ctx.texture((1280, 720))])
        renderer = RenderSystem(ctx, camera, target=target)
        sim.add_system(CameraSystem(camera, renderer.overlays))
        sim.add_system(renderer)
        sim.idle()
        data = np.frombuffer(target.read(components=3), np.uint8).reshape(720, 1280, 3)
        return renderer, data.transpose(1, 0, 2).astype(int)

    return draw


@pytest.mark.parametrize(
    ("keys", "mass", "horizon"), [({"G": 1, "c": 1}, 1, 2), ({}, "1 Msun", 2953.25)]
)
def test_around_a_black_hole_the_shader_gives_flamms_paraboloid_to_scale(
    vertices, keys, mass, horizon
):
    sim = Simulation(**keys)
    sim.spawn(mass=mass, black_hole=True, position=(3 * horizon, -horizon))
    camera = looking(sim, 25 / horizon)
    places, heights = vertices(camera)
    r = abs(places / horizon - (3 - 1j))
    assert r.min() == approx(1, abs=1e-4) and r.max() > 40
    throat, outside = np.median(heights[r < 1.0001]), r > 1.0001
    assert (heights[outside] - throat) / horizon == approx(2 * np.sqrt(r[outside] - 1), abs=2e-3)
    assert camera.perspective.sheet.label == (
        "The funnel shows how a black hole curves space, to scale"
    )


def test_elsewhere_it_gives_the_potential(vertices):
    sim = Simulation(G=1, softening=2)
    sim.spawn_many(mass=[3, 1], position=[(-4, 0), (5, 2)])
    camera = looking(sim, 50)
    places, heights = vertices(camera)
    potential = -3 / np.hypot(abs(places + 4), 2) - 1 / np.hypot(abs(places - 5 - 2j), 2)
    line = np.polyfit(potential, heights, 1)
    assert line[0] > 0 and heights == approx(np.polyval(line, potential), abs=1e-4)
    assert camera.perspective.sheet.label == "Dips show gravity’s potential"


def laid_flat(level):
    """A level without its z, since only a flat one has a sheet."""
    sim = Simulation.load(level)
    bodies, flat = sim.bodies, Simulation(sim.level, bodies=[], watch=None, camera=None)
    flat.configure(camera={"width": sim.level.camera.width})
    state = {"position": bodies.position[:, :2], "velocity": bodies.velocity[:, :2]}
    flat.spawn_many(mass=bodies.mass, radius=bodies.radius, **state)
    flat.bodies.put(Name, slice(None), bodies.column(Name))
    return flat


@pytest.mark.parametrize("level", ["sandbox", "solar-system", "leo", "cluster"])
def test_bodies_are_placed_on_the_heights_that_the_shader_gives(vertices, level):
    sim = laid_flat(level)
    camera = looking(sim, 1280 / sim.level.camera.width)
    places, heights = vertices(camera)
    twin = camera.perspective.sheet.height(places * camera.scale)
    assert np.ptp(twin) > 50 and twin == approx(heights * camera.scale, abs=0.01)


@pytest.mark.parametrize(
    ("width", "names"), [(5, "Mercury Venus Earth Mars"), (70, "Jupiter Saturn Uranus Neptune")]
)
def test_every_planet_has_a_well_that_the_mesh_shows(vertices, width, names):
    sim = laid_flat("solar-system")
    camera = looking(sim, 1280 / (width * AU))
    places, heights = vertices(camera)
    for name in names.split():
        gaps = abs(places - complex(*sim.positions[sim.bodies.named(name)])) * camera.scale
        dent = heights[(gaps > 30) & (gaps < 40)].mean() - heights[gaps.argmin()]
        assert dent * camera.scale > 10, name
    assert "deepened" in camera.perspective.sheet.label


def test_a_small_swarm_digs_a_well_under_each_of_its_parts():
    sim, cloud = Simulation(G=1), np.random.default_rng(0).normal((6, 0), 1, (480, 2))
    for side in (-1, 1):
        sim.spawn_many(mass=1e-4, position=side * cloud)
    left, middle, right = looking(sim, 50).perspective.sheet.height([-300, 0, 300])
    assert left == approx(right) and left < middle - 30


@pytest.mark.parametrize("shape", [(5000, 2), (3, 3)])
def test_nothing_bends_a_galaxy_or_a_world_in_three_dimensions(shape):
    sim = Simulation(G=1)
    sim.spawn_many(mass=1, position=np.random.default_rng(0).normal(size=shape))
    assert not looking(sim, 50).perspective.sheet.height([-300, 0, 300]).any()


@pytest.mark.parametrize("bodies", [[], [{"mass": 0}], [{"mass": 1, "position": [1e30, 0]}]])
def test_with_no_mass_near_the_sheet_is_flat(picture, bodies):
    renderer, pixels = picture(Simulation(G=1, bodies=bodies), Camera(perspective=Perspective()))
    assert not renderer.camera.perspective.sheet.height([0, 100]).any() and pixels.std() > 1


def test_bodies_and_dust_appear_where_the_camera_says(picture):
    sim = Simulation(G=1)
    sim.spawn(mass=1, color="white")
    sim.spawn(name="Red", mass=0, position=(3, -2), color="#ff0000")
    sim.spawn_many(mass=0, position=[(-2, 1)] * 400, color=(0, 1, 0), trail=0)
    camera = Camera(scale=60, perspective=Perspective(azimuth=1))
    red, green, blue = np.moveaxis(picture(sim, camera)[1], 2, 0)
    for light, place in ((red - blue, (3, -2)), (green - blue, (-2, 1))):
        assert np.argwhere(light > 60).mean(0) + 0.5 == approx(camera.to_screen(place), abs=1.5)


def test_a_sphere_is_lit_from_its_star_and_hides_only_the_dust_behind_it(picture):
    sim = Simulation(G=1)
    sim.spawn(mass=1, radius=2, color="#0000ff")
    sim.spawn(mass=1e-12, position=(50, 0), star=True)
    sim.spawn_many(mass=0, position=[(0, 2.2), (0, -2.2)] * 200, color=(1, 0, 0), trail=0)
    camera = Camera(scale=60, perspective=Perspective())
    pixels = picture(sim, camera)[1]
    (x, y), behind, before = camera.to_screen([(0, 0), (0, 2.2), (0, -2.2)]).astype(int)
    assert pixels[x + 80, y, 2] > 2 * pixels[x - 80, y, 2]
    assert pixels[(*behind, 0)] < 60 and pixels[(*before, 0)] > 200


def test_a_black_hole_is_black_within_its_horizon_and_has_its_circles(picture):
    sim = Simulation(G=1, c=1)
    sim.spawn(mass=1, black_hole=True)
    renderer, pixels = picture(sim, Camera(scale=30))
    x, y = np.indices((1280, 720)) + 0.5
    r = np.hypot(x - 640, y - 360)[:640] / 30  # the names are on the right
    light = pixels[:640].sum(2)
    assert light[r < 1.95].max() == 0
    for radius in (3, 6):
        on, beside = (light[abs(r - each) < 0.02].mean() for each in (radius, radius + 0.6))
        assert on > beside + 120
    (layer,) = (each for each in renderer.layers if each.name == "holes")
    named = {words: abs(tip - 640 - 360j) / 30 for words, tip in layer.labels.items()}
    assert named == approx({"Horizon": 2, "Photon sphere": 3, "Last stable orbit": 6})
