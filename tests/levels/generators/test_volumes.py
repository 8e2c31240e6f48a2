"""The generators in three dimensions."""

import math

import numpy as np
import pytest
from level_files import mistakes
from pytest import approx
from scipy import stats

from gravbox.components import Bodies
from gravbox.levels import add_generated, make_level, populate
from gravbox.systems.physics.elements import elements_of, plane_axes

SUN = {"name": "Sun", "mass": 4, "position": (10, 0, 0), "velocity": (0, 3, 0)}


def make(*entries, **settings):
    bodies = populate(make_level(**{"G": 1, **settings}, bodies=entries))
    return bodies, bodies.position, bodies.velocity


def around_sun(kind, **keys):
    """The positions and velocities of what a generator makes, relative to the sun."""
    _, r, v = make(SUN, {kind: {"around": "Sun", **keys}})
    return r[1:] - r[0], v[1:] - v[0]


def norm(vectors):
    return np.linalg.norm(vectors, axis=-1)


def pull(position, mass, softening):
    gaps = position - position[:, None]
    return np.einsum("ijk,ij->ik", gaps, mass / (np.vecdot(gaps, gaps) + softening**2) ** 1.5)


def follows(sample, distribution):
    """A sample of the distribution is farther from it than this once in a thousand draws."""
    return stats.kstest(sample, distribution).statistic < 1.95 / math.sqrt(len(sample))


def test_a_plummer_sphere_has_plummers_density_and_speeds():
    """Within r lies r³/(r² + a²)^(3/2) of the mass, and σ² = GM / 6√(r² + a²) along each axis."""
    cluster = {"count": 20_000, "total_mass": 3, "size": 2, "profile": "plummer"}
    _, r, v = make({"cluster": cluster}, dimensions=3)
    a = 2 / 1.304766
    assert follows(norm(r), lambda x: x**3 / (x * x + a * a) ** 1.5)
    assert follows(r[:, 2] / norm(r), stats.uniform(-1, 2).cdf)
    scaled = v**2 * 6 * np.hypot(norm(r), a)[:, None] / 3
    for shell in np.split(scaled[norm(r).argsort()], 4):  # 5,000 bodies give a variance to 2%
        assert shell.mean(axis=0) == approx([1, 1, 1], rel=0.06)
    assert (v**2).sum(axis=1).mean() / 2 == approx(3 * math.pi / 64 * 3 / a, rel=0.02)
    assert (norm(v) ** 2 < 2 * 3 / np.hypot(norm(r), a)).all()  # all are bound


@pytest.mark.parametrize("profile", ["uniform", "plummer"])
def test_a_sphere_has_the_virial_ratio_and_the_rotation_asked_for(profile):
    cluster = {"count": 400, "mass": [1, 2], "size": 2, "profile": profile}
    entry = {"cluster": cluster | {"virial": 0.5, "rotation": 0.7, "position": (0, 0, 5)}}
    bodies, r, v = make(entry, softening=0.1)
    mass = bodies.mass
    assert mass @ norm(v) ** 2 == approx(-mass @ np.vecdot(r, pull(r, mass, 0.1)) / 2)
    assert mass @ np.hstack([r, v]) / mass.sum() == approx([0, 0, 5, 0, 0, 0], abs=1e-12)
    momentum = mass @ np.cross(r, v)
    assert momentum[2] > 0.95 * norm(momentum)


def test_one_entry_out_of_the_plane_makes_every_cluster_a_sphere():
    cluster = {"cluster": {"count": 2000, "size": 2}}
    _, r, _ = make(cluster, {"ring": {"count": 1, "distance": 1, "inclination": 1}})
    assert follows(norm(r[:-1]), lambda x: (x / 2) ** 3)
    level, bodies = make_level(), Bodies(3)
    add_generated(level, bodies, **cluster)
    assert follows(norm(bodies.position), lambda x: (x / 2) ** 3)


@pytest.mark.parametrize("kind", ["ring", "disc"])
def test_a_tilted_disc_or_ring_is_the_flat_one_turned(kind):
    keys = {"count": 50, "total_mass": 1, "dispersion": 0.1}
    keys |= {"distance": 2} if kind == "ring" else {"scale_length": 1, "arms": 2}
    flat, tilted = around_sun(kind, **keys), around_sun(kind, **keys, inclination=2, node=1)
    assert np.array(tilted) == approx(np.array(flat) @ plane_axes(2, 1), abs=1e-13)


def test_a_thick_ring_is_on_circles_and_so_keeps_its_thickness():
    r, v = around_sun("ring", count=5000, distance=[2, 3], thickness=0.1)
    assert elements_of(r, v, 4).e.max() < 1e-12
    for time in (0, 0.7, 100):
        rate = (4 / norm(r) ** 3) ** 0.5
        height = r[:, 2] * np.cos(rate * time) + v[:, 2] / rate * np.sin(rate * time)
        assert follows(height, stats.norm(0, 0.1).cdf)


@pytest.mark.parametrize("degrees", [20, 180])
def test_a_belts_poles_fill_a_cap_about_its_own(degrees):
    spread = math.radians(degrees)
    r, v = around_sun("ring", count=3000, distance=[2, 3], inclination=1, inclination_spread=spread)
    assert elements_of(r, v, 4).e.max() < 1e-12
    poles = np.cross(r, v) / norm(np.cross(r, v))[:, None]
    cosines = poles @ np.cross(*plane_axes(1, 0))
    assert follows(cosines, stats.uniform(math.cos(spread), 1 - math.cos(spread)).cdf)


@pytest.mark.parametrize("core", [0, 2])
def test_a_heavy_thick_disc_obeys_the_virial_theorem_along_each_axis(core):
    disc = {"around": "Core", "count": 1500, "total_mass": 2, "scale_length": 1, "thickness": 0.15}
    bodies, r, v = make({"name": "Core", "mass": core}, {"disc": disc}, softening=0.05)
    twice_kinetic, virial = bodies.mass @ v**2, bodies.mass @ (r * pull(r, bodies.mass, 0.05))
    assert twice_kinetic[:2].sum() == approx(-virial[:2].sum(), rel=0.04)
    assert twice_kinetic[2] == approx(-virial[2], rel=0.12)  # 1,500 bodies: about 5%


def test_random_bodies_fill_a_shell_and_move_in_all_directions():
    _, r, v = make({"random": {"count": 3000, "within": [1, 2], "speed": 2}}, dimensions=3)
    assert follows(norm(r), lambda x: (x**3 - 1) / 7)
    assert follows(v[:, 2], stats.uniform(-2, 4).cdf) and norm(v) == approx(2)


@pytest.mark.parametrize("direction", ["inward", "tangential"])
def test_random_bodies_keep_apart_in_a_box_that_would_be_too_small_if_flat(direction):
    box = {"width": 2, "height": 2, "depth": 6}
    keys = {"count": 400, "box": box, "radius": 0.1, "speed": 1, "direction": direction}
    _, r, v = make({"random": keys})
    assert norm(r - r[:, None])[np.triu_indices(400, 1)].min() >= 0.2
    assert abs(r).max(axis=0) == approx([0.9, 0.9, 2.9], abs=0.05)
    heading = -r if direction == "inward" else np.cross((0, 0, 1), r)
    assert v == approx(heading / norm(heading)[:, None])


def test_a_grid_has_layers_and_copies_keep_their_height():
    grid = {"columns": 2, "layers": 2, "spacing": 2, "layer_spacing": 6, "name": "P"}
    _, r, _ = make({"copies": {"count": 4, "of": {"grid": grid}}}, watch="P 4 4")
    assert r[:8].round(12).tolist() == [
        *([-1, 0, -3], [1, 0, -3], [-1, 0, 3], [1, 0, 3]),
        *([0, -1, -3], [0, 1, -3], [0, -1, 3], [0, 1, 3]),
    ]


@pytest.mark.parametrize(
    "entry",
    [
        "ring: {count: 3, distance: 1, thickness: 1}",
        "disc: {count: 3, outer: 1, inclination: 1}",
        "grid: {columns: 1, layers: 2, spacing: 1}",
        "cluster: {count: 3, size: 1, position: [0, 0, 1]}",
    ],
)
def test_a_level_that_stays_flat_names_just_the_entry_that_does_not(tmp_path, entry):
    text = f"dimensions: 2\nbodies:\n  - {entry}\n  - cluster: {{count: 3, size: 1}}"
    found = mistakes(tmp_path, text)
    assert all(line.startswith("level.yaml:3") and "dimensions: 2" in line for line in found)
