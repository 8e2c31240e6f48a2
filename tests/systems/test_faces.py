"""The faces of bodies in Space, through a real GL context with no window."""

import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from screen import ctx  # noqa: F401 (a fixture)

from gravbox.components import Atmosphere, Camera, Perspective, Pole, Spin
from gravbox.components.face import FACES, REAL
from gravbox.game import Simulation
from gravbox.game.window.editing.naming import invent_name
from gravbox.systems.camera import CameraSystem
from gravbox.systems.drawing.faces.charts import chart_of
from gravbox.systems.drawing.faces.choosing import choose_faces
from gravbox.systems.drawing.faces.star_colors import colors_of
from gravbox.systems.drawing.layer import Layer
from gravbox.systems.drawing.theme import DARK

BLACK = replace(DARK, space=(0, 0, 0, 1), nebula=(0,) * 4, nebula_warm=(0,) * 4, stars=(0,) * 4)
SIDE, MIDDLE = 160, 80


@pytest.fixture
def renderer(ctx):  # noqa: F811
    from gravbox.systems.rendering import RenderSystem

    target = ctx.framebuffer(color_attachments=[ctx.texture((SIDE, SIDE))])
    renderer = RenderSystem(ctx, Camera(), None, target, BLACK)
    renderer.layers = [x for x in renderer.layers if x.name in ("backdrop", "undersides", "bodies")]
    renderer.clock = lambda: 0.0
    return renderer


@pytest.fixture
def see(renderer):
    def see(sim, scale=50, **view):
        """The picture, indexed [x, y, channel] with y up."""
        renderer.camera = Camera(size=(SIDE, SIDE), scale=scale, **view)
        renderer.world = sim.world
        follower = CameraSystem(renderer.camera, renderer.overlays)
        follower.world = sim.world
        follower.process(0)
        renderer.process()
        data = np.frombuffer(renderer.target.read(components=4), np.uint8)
        return data.reshape(SIDE, SIDE, 4).transpose(1, 0, 2)[..., :3].astype(int)

    return see


def world(*components, **keys):
    """One body of radius 1, in three dimensions."""
    sim = Simulation(G=1e-3, dimensions=3, collisions="none")
    sim.spawn(*components, **{"mass": 1e-9, "radius": 1} | keys)
    return sim


def is_sea(color):
    return color[2] > color[0] + 30


def faces_of(sim):
    kinds, seeds, _ = choose_faces(sim.bodies, sim.world.rules, np.arange(len(sim.bodies)))
    return [(FACES[kind], seed) for kind, seed in zip(kinds, seeds.tolist(), strict=True)]


# What each body looks like


def test_the_chart_of_the_earth_has_its_land_and_seas():
    land = chart_of("earth")[..., 3] > 127
    cities = (2, 49), (37, 56), (116, 40), (77, 29), (134, -24), (-105, 40), (-48, -16), (28, -26)
    seas = (-150, 0), (-30, 30), (75, -20), (18, 35), (-90, 25), (-85, 60), (34, 43), (0, -55)

    def at(longitude, latitude):
        return land[int((latitude + 90) / 180 * 512), int((longitude + 180) / 360 * 1024)]

    assert all(at(*place) for place in cities) and not any(at(*place) for place in seas)
    # Land is 29% of the Earth. The chart adds the Arctic's ice, which is 1% more.
    weights = np.cos(np.radians(np.linspace(-90, 90, len(land))))
    assert np.average(land.mean(1), weights=weights) == approx(0.30, abs=0.015)


def test_every_face_is_its_own(see):
    kinds = [*FACES, "rock 21", "rock 22"]
    pictures = [see(world(face=kind, color="sky"), scale=24) for kind in kinds]
    assert all(picture[MIDDLE, MIDDLE].max() > 30 for picture in pictures)
    stars = {kinds.index("star"), kinds.index("sun")}  # so small, they show no face yet
    distinct = {picture.tobytes() for k, picture in enumerate(pictures) if k not in stars}
    assert len(distinct) == len(kinds) - 2


@pytest.mark.parametrize("face", ["rock", "desert", "ocean", "ice", "giant"])
def test_a_bodys_colour_tints_its_face(see, face):
    red, blue = (see(world(face=face, color=c), scale=24).sum((0, 1)) for c in ("#f00", "#00f"))
    assert red[0] > red[2] and blue[2] > blue[0]


def test_craft_stay_plain_and_real_names_and_sizes_choose_the_face():
    sim = Simulation(collisions="none")
    bodies = [
        ("earth", {"name": "Earth", "mass": 6e24, "radius": 6.4e6}),
        ("moon", {"name": "the moon", "mass": 7e22, "radius": 1.7e6}),
        ("ice", {"name": "Io", "mass": 9e22, "radius": 1.8e6, "face": "ice"}),
        ("sun", {"name": "Sun", "mass": 2e30, "radius": 7e8, "star": True}),
        ("star", {"name": "Mars", "mass": 2e30, "radius": 7e8, "star": True}),
        ("plain", {"name": "Saturn", "mass": 3e6, "radius": 50}),  # the rocket
        ("plain", {"mass": 1e15, "radius": 1e4, "thrust": 1}),
        ("giant", {"mass": 1.9e27, "radius": 7e7}),
        ("rock", {"mass": 2.6e20, "radius": 2.6e5}),  # Vesta
        ("ice", {"mass": 1.1e20, "radius": 2.5e5}),  # Enceladus
    ]
    for k, (_, keys) in enumerate(bodies):
        sim.spawn(**keys, position=(1e10 * k, 0))
    assert [kind for kind, _ in faces_of(sim)] == [kind for kind, _ in bodies]


def test_faces_and_star_colours_survive_a_merge_and_a_save(tmp_path):
    sim = Simulation(G=1e-3)
    sim.spawn(mass=0.01, radius=0.1, position=(1.2, 0), velocity=(-1, 0))
    for k in range(8):
        name = {"name": f"World {k}"} if k % 2 else {}
        sim.spawn(mass=1 + k, radius=1, position=(0, 10 * k), star=k > 5, **name)

    def looks(sim):
        colors = colors_of(sim.bodies, sim.world.rules, np.arange(len(sim.bodies)))
        return list(zip(faces_of(sim), colors.tolist(), strict=True))

    before = looks(sim)[1:]
    sim.advance(0.5)
    sim.save(tmp_path / "save.yaml")
    assert looks(sim) == looks(Simulation.load(tmp_path / "save.yaml")) == before
    assert len({face for face, _ in before}) > 4


@pytest.mark.parametrize(("constant", "sun"), [(6.674e-11, 2e30), (1, 30)])
def test_a_heavier_star_is_bluer_unless_it_has_a_colour(constant, sun):
    sim = Simulation(G=constant)
    for k, mass in enumerate((1, 0.1, 0.5, 2, 20, 20)):
        sim.spawn(mass=mass * sun, position=(k, 0), star=True)
    sim.bodies.color[5] = 1, 0, 0
    colors = colors_of(sim.bodies, sim.world.rules, np.array([1, 2, 0, 3, 4, 5]))
    blueness = colors[:5, 2] - colors[:5, 0]
    assert (np.diff(blueness) > 0).all() and blueness[2] < 0 < blueness[3]
    assert colors[5].tolist() == [1, 0, 0]


def test_invented_names_are_unique_seeded_and_no_real_worlds():
    taken = set()
    for serial in range(3000):
        taken.add(invent_name(7, serial, taken))
    assert len(taken) == 3000 and not {name.lower() for name in taken} & set(REAL)
    assert all(name.isalpha() and name.istitle() for name in taken)
    assert invent_name(7, 0, ()) in taken and invent_name(7, 0, ()) != invent_name(8, 0, ())


# Turning and light


@pytest.mark.parametrize(("longitude", "sea"), [(10, False), (-45, True), (79, False), (180, True)])
def test_a_spin_turns_the_right_longitude_to_the_eye(see, longitude, sea):
    # The eye is over latitude 22° north, towards -y, which is 90° west of +x.
    sim = world(Spin(-math.radians(90 + longitude) - 3 * 0.7, 0.7), name="Earth")
    sim.advance(3)
    for _ in range(2):
        picture = see(sim, perspective=Perspective(elevation=math.radians(22)))
    near = picture[MIDDLE - 2 : MIDDLE + 2, MIDDLE - 2 : MIDDLE + 2].reshape(-1, 3)
    assert is_sea(near[near.sum(1).argmin()]) == sea  # the darkest is the least cloudy


def test_longitude_0_lies_along_the_ascending_node(see):
    # With the pole along +x the node is +y. So from above, north is to the right, the meridian
    # points up the screen, and the eye is over the equator at 90° east.
    picture = see(world(Pole(1, 0, 0), Spin(0, 0), name="Earth"))

    def at(longitude, latitude):
        east, north = math.radians(longitude), math.radians(latitude)
        x, y = math.sin(north), math.cos(north) * math.cos(east)
        return picture[int(MIDDLE + 50 * x), int(MIDDLE + 50 * y)]

    assert not is_sea(at(45, 22)) and is_sea(at(64, 14))  # Arabia, and the sea beside it


def test_a_fast_warp_does_not_strobe(see):
    # One whole turn for each frame would look like no turn at all, and a little less like a slow
    # turn backwards. The face is seen to turn forwards, at its greatest rate.
    from gravbox.systems.drawing.faces.turning import MAX_TURN

    fast, slow = (world(Spin(0, rate), face="moon") for rate in (math.tau - 0.05, 0))
    see(fast)
    for _ in range(4):
        fast.advance(1)
        picture = see(fast)
    paused = see(fast)
    slow.bodies.column(Spin)[0, 0] = -0.05 + 3 * MAX_TURN  # the first step was shown truly
    assert abs(picture - see(slow)).max() <= 3
    slow.bodies.column(Spin)[0, 0] = -0.2
    assert abs(paused - see(slow)).max() <= 3


@pytest.mark.parametrize("phase", [40, 90, 130])
def test_the_lit_share_of_a_disc_is_that_of_its_phase(see, phase):
    sim, angle = world(face="uranus"), math.radians(phase)
    sim.spawn(mass=1, star=True, position=(1e4 * math.sin(angle), 0, 1e4 * math.cos(angle)))
    green = see(sim)[..., 1]
    disc = np.hypot(*(np.indices(green.shape) + 0.5 - MIDDLE)) < 49
    night = green[MIDDLE - 40 : MIDDLE - 25, MIDDLE].min() if phase > 60 else 50
    assert (green[disc] > night + 22).mean() == approx((1 + math.cos(angle)) / 2, abs=0.07)
    assert green[disc].min() > 25  # the night side is not lost


def test_a_shadow_has_its_umbra_and_penumbra_in_their_true_places(see):
    sim = world(face="uranus")
    sim.spawn(mass=1, radius=100, star=True, position=(6000, 0, 8000))
    clear = see(sim)[..., 1]
    # Seen from this point of the surface, the moon is 20 away and right in front of the star.
    point = np.array([0.3, -0.2, 0.87**0.5])
    sim.spawn(mass=1e-12, radius=0.28, position=point + 20 * np.array([0.6, 0, 0.8]))
    share = see(sim)[..., 1] / np.maximum(clear, 1)
    x, y = np.indices(share.shape) / 50 - (MIDDLE - 0.5) / 50
    disc = np.hypot(x, y) < 0.97
    normals = np.stack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))], axis=-1)
    off_axis = np.linalg.norm(np.cross(normals - point, (0.6, 0, 0.8)), axis=-1)
    # The star's disc is 0.2 wide at the moon's distance, so the radii are 0.28 ∓ 0.2.
    assert share[disc & (off_axis < 0.07)].max() < 0.2
    assert share[disc & (off_axis > 0.5)].min() > 0.98
    halfway = share[disc & (abs(off_axis - 0.28) < 0.02)]
    assert halfway.min() > 0.5 and halfway.max() < 0.8


def test_an_atmosphere_glows_as_deep_as_it_is(see):
    def glow(*components):
        return see(world(*components, face="rock", color="sky"))[MIDDLE - 62, MIDDLE, 2]

    assert glow() == glow(Atmosphere(1, 0.002)) == 0 and glow(Atmosphere(1, 0.025)) > 20


def test_a_hot_body_glows_and_cools(see, renderer):
    class Heater(Layer):
        def claim(self, picture):
            picture.heat = {1: heat}

        def draw(self, picture):
            pass

    renderer.add_layer(Heater())
    redness = []
    for heat in (1, 0.5, 0.2, 0):  # noqa: B007
        red, _, blue = see(world(face="ocean", color="sky")).sum((0, 1))
        redness.append(red - blue)
    renderer.layers.pop()
    assert redness == sorted(redness, reverse=True) and redness[1] > 0 > redness[-1]


# Close-ups, and the maps


@pytest.mark.parametrize("radius", [1e5, 1e8, 1e12])
def test_the_ground_is_at_the_radius_has_detail_and_holds_still_at_any_zoom(see, radius):
    sim = world(face="moon", radius=radius, position=(0, -radius, 0))
    picture = see(sim, scale=1, center=(0, -20))[..., 0]
    assert picture[:, :100].mean(0).min() > 40 and picture[:, 100:].max() < 20
    assert abs(np.diff(picture[:, :90], axis=0)).mean() > 0.5 and picture[:, :90].std() > 4
    moved = see(sim, scale=1, center=(13, -27))[..., 0]
    assert abs(moved[:-13, 7:] - picture[13:, :-7]).mean() < 0.5


def test_a_live_picture_spreads_the_work_and_ends_the_same(see, renderer, monkeypatch):
    sim = world(face="desert 12345")
    monkeypatch.setattr(renderer, "live", True)
    frames = [see(sim, scale=70) for _ in range(12)]
    renderer.live = False
    assert not np.array_equal(frames[0], frames[-1])
    assert np.array_equal(frames[-1], see(sim, scale=70))


def test_old_maps_make_room_for_new_ones(see, renderer, monkeypatch):
    from gravbox.systems.drawing.faces import maps

    monkeypatch.setattr(maps, "MAX_TEXELS", 3 * 256 * 128)
    pictures = [see(world(face=f"ice {100 + seed % 6}")) for seed in range(1, 8)]
    assert len(renderer._spheres.maps._large) <= 3
    assert np.array_equal(pictures[0], pictures[6])
