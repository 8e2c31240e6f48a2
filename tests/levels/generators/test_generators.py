import pickle

import numpy as np
import pytest
from level_files import mistakes, write
from scipy import special

from gravbox.components import Bodies, Name, Pinned, Spin, Trail
from gravbox.levels import LevelError, load, make_level, populate, register_generator
from gravbox.levels.model.body import GENERATORS

SUN = {"name": "Sun", "mass": 4, "position": (10, 0), "velocity": (0, 3)}


def make(*entries, **settings):
    bodies = populate(make_level(**{"G": 1, **settings}, bodies=entries))
    return bodies, bodies.position @ [1, 1j], bodies.velocity @ [1, 1j]


def pull(at, position, mass, softening=0.0):
    gap = position - at[:, None]
    distance = np.where(gap == 0, np.inf, np.hypot(abs(gap), softening))
    return (mass * gap / distance**3).sum(axis=1)


@pytest.mark.parametrize("seed", range(20))
def test_five_random_bodies_are_apart_and_at_rest_together(seed):
    five = {
        "count": 5,
        "mass": [1e26, 9e26],
        "density": 1000,
        "within": 3e8,
        "separation": 2,
        "speed": [100, 500],
        "direction": "tangential",
    }
    bodies, r, v = make({"random": five}, G=6.674e-11, seed=seed, recenter=True)
    assert ((bodies.mass >= 1e26) & (bodies.mass <= 9e26)).all()
    first, second = np.triu_indices(5, 1)
    assert (abs(r[first] - r[second]) >= 2 * (bodies.radius[first] + bodies.radius[second])).all()
    assert abs(np.average(r, weights=bodies.mass)) < 1e-6
    assert abs(np.average(v, weights=bodies.mass)) < 1e-12


def test_a_crowd_keeps_clear_of_itself_and_of_a_star():
    crowd = {
        "count": 1000,
        "box": {"width": 10, "height": 6},
        "radius": [0.01, 0.1],
        "speed": 2,
        "direction": "clockwise",
    }
    bodies, r, v = make({"random": crowd}, {"mass": 1, "radius": 1.5})
    gaps = abs(r - r[:, None]) - bodies.radius - bodies.radius[:, None]
    assert gaps[~np.eye(1001, dtype=bool)].min() >= 0
    assert (abs(bodies.position) + bodies.radius[:, None] <= [5, 3]).all()
    assert v[:-1] == pytest.approx(-2j * r[:-1] / abs(r[:-1]))


@pytest.mark.parametrize("radius", [0.095, 0.5])
def test_bodies_that_cannot_fit_are_refused(radius):
    with pytest.raises(LevelError, match="fewer or smaller"):
        make({"random": {"count": 100, "within": 1, "radius": radius}})


@pytest.mark.parametrize("softening", [0, 0.5])
def test_a_heavy_ring_is_in_balance(softening):
    ring = {"around": "Sun", "count": 7, "distance": 2, "mass": 0.3, "clockwise": True}
    bodies, r, v = make({"ring": ring}, SUN, softening=softening)
    offset, motion = r[:7] - 10, v[:7] - 3j
    assert offset == pytest.approx(2 * np.exp(2j * np.pi * np.arange(7) / 7))
    assert pull(r[:7], r, bodies.mass, softening) == pytest.approx(-offset * abs(motion) ** 2 / 4)
    assert (motion / offset).imag.max() < 0


@pytest.mark.parametrize(
    "entry", [{"ring": {"distance": [1, 3]}}, {"disc": {"inner": 1, "outer": 3}}]
)
def test_massless_belts_are_even_and_on_circular_orbits(entry):
    ((kind, keys),) = entry.items()
    _, r, v = make(SUN, {kind: keys | {"around": "Sun", "count": 2000}})
    offset, motion = r[1:] - 10, v[1:] - 3j
    assert abs(offset).min() >= 1 and abs(offset).max() <= 3
    assert (abs(offset) < 2).mean() == pytest.approx(3 / 8, abs=1e-3)
    assert motion == pytest.approx(2j * offset / abs(offset) ** 1.5, rel=1e-12)


def test_an_exponential_disc_has_freemans_rotation_curve():
    """Freeman 1970: v² = 2GM/h y² (I0 K0 - I1 K1), at y = r/2h."""
    _, r, v = make({"disc": {"count": 200_000, "total_mass": 1, "scale_length": 1}})
    assert abs(r).mean() == pytest.approx(2, rel=5e-3)
    inner = (abs(r) > 0.5) & (abs(r) < 8)
    y = abs(r[inner]) / 2
    expected = np.sqrt(2 * y**2 * (special.i0(y) * special.k0(y) - special.i1(y) * special.k1(y)))
    assert np.abs(abs(v[inner]) / expected - 1).max() < 0.02
    assert abs(np.mean(abs(v[inner]) / expected) - 1) < 3e-3


@pytest.mark.parametrize("dispersion", [0, 0.3])
def test_a_softened_disc_obeys_the_virial_theorem_warm_or_cold(dispersion):
    disc = {
        "count": 3000,
        "total_mass": 2,
        "scale_length": 1,
        "dispersion": dispersion,
        "position": (5, 5),
        "velocity": (-1, 0),
        "clockwise": True,
    }
    bodies, r, v = make({"disc": disc}, softening=0.3)
    assert (r.mean(), v.mean()) == pytest.approx((5 + 5j, -1))
    offset, motion = r - (5 + 5j), v + 1
    virial = (offset.conj() * pull(r, r, bodies.mass, 0.3)).real.sum()
    assert (abs(motion) ** 2).sum() == pytest.approx(-virial, rel=0.03)  # 3,000 bodies: about 1%
    assert (offset.conj() * motion).imag.sum() < 0
    radial = (motion * offset.conj()).real / abs(offset)
    assert radial.std() / np.sqrt(-virial / 3000) == pytest.approx(dispersion, abs=0.03)


@pytest.mark.parametrize("sense", [1, -1])
def test_arms_trail(sense):
    arms = {"count": 3, "pitch": "45 deg", "strength": 0.5}
    _, r, _ = make({"disc": {"count": 20_000, "outer": 1, "arms": arms, "clockwise": sense < 0}})
    wave = np.exp(3j * (np.angle(r) + sense * np.log(abs(r)))).mean()
    assert wave == pytest.approx(special.j1(0.5), abs=0.02)


@pytest.mark.parametrize("profile", ["uniform", "plummer"])
@pytest.mark.parametrize("count", [300, 1500])
def test_a_cluster_has_the_virial_ratio_asked_for(profile, count):
    cluster = {
        "count": count,
        "size": 2,
        "mass": {"min": 1, "max": 9, "log": True},
        "total_mass": 5,
        "virial": 0.5,
        "rotation": -0.5,
        "profile": profile,
    }
    bodies, r, v = make({"cluster": cluster}, softening=0.1)
    mass = bodies.mass
    virial = (mass * r.conj() * pull(r, r, mass, 0.1)).real.sum()
    assert (mass * abs(v) ** 2).sum() == pytest.approx(
        -virial / 2, rel=1e-9 if count < 1000 else 0.01
    )
    assert (mass.sum(), (mass * v).sum()) == pytest.approx((5, 0))
    assert np.median(abs(r)) == pytest.approx(2 if profile == "plummer" else 2**0.5, rel=0.15)
    assert (mass * r.conj() * v).imag.sum() < 0


def test_copies_are_symmetric_about_a_moving_body_and_named():
    planet = {"name": "P", "mass": 0, "orbit": {"around": "Sun", "a": 1}}
    bodies, r, v = make(SUN, {"copies": {"count": 4, "around": "Sun", "of": planet}}, watch="P 4")
    assert r[1:] - 10 == pytest.approx([1, 1j, -1, -1j])
    assert v[1:] - 3j == pytest.approx([2j, -2, -2j, 2])
    assert bodies.column(Name).tolist() == ["Sun", "P 1", "P 2", "P 3", "P 4"]


@pytest.mark.parametrize(
    "keys", [{"engine": 1}, {"angle": 0.5}, {"sprite": ":resources:images/items/star.png"}]
)
def test_copies_face_the_way_that_they_were_turned(keys):
    ship = {"mass": 0, "position": (1, 0), **keys}
    bodies = make({"copies": {"count": 4, "of": ship}})[0]
    turns = bodies.column(Spin)[:, 0] - keys.get("angle", 0)
    assert turns == pytest.approx(np.arange(4) * np.pi / 2)


def test_a_grid_with_traits_and_a_ramp_of_colours():
    grid = {
        "columns": 3,
        "rows": 2,
        "spacing": 2,
        "position": (0, 5),
        "pinned": True,
        "name": "Peg",
    }
    color = {"ramp": ["#000", "#fff"], "by": "order"}
    bodies, r, _ = make({"grid": grid | {"color": color}}, camera={"follow": "peg 6"})
    assert r.tolist() == [-2 + 4j, 4j, 2 + 4j, -2 + 6j, 6j, 2 + 6j]
    assert bodies.has(Pinned).all() and bodies.color[:, 0] == pytest.approx(np.arange(6) / 5)


def test_a_list_of_colours_is_picked_from():
    bodies, *_ = make({"ring": {"count": 50, "distance": 1, "color": ["#f00", (0, 0, 1)]}})
    assert np.unique(bodies.color, axis=0).tolist() == [[0, 0, 1], [1, 0, 0]]


def test_large_swarms_leave_no_trails_unless_asked():
    rings = [{"count": 300}, {"count": 301}, {"count": 301, "trail": 9}]
    bodies, *_ = make(*({"ring": ring | {"distance": 1}} for ring in rings))
    assert bodies.column(Trail).tolist() == [2000] * 300 + [0] * 301 + [9] * 301


def test_the_seed_decides_and_entries_draw_independently():
    few, many = ({"random": {"count": count, "within": 1}} for count in (3, 30))
    assert (make(few, few, seed=1)[1][3:] == make(many, few, seed=1)[1][30:]).all()
    assert (make(few, seed=1)[1] != make(few, seed=2)[1]).all()


def test_a_table_names_the_lines_that_are_wrong(tmp_path):
    text = """
        watch: b
        bodies:
          - table:
              columns: [Name, x, Mass]
              rows: |
                a, 1, 2
                b, 3, 4

    """
    bodies = populate(load(write(tmp_path, text)))
    assert bodies.mass.tolist() == [2, 4] and bodies.label(1) == "b"
    bad = ["c, 1 km, 1", "d, 1, -1", "e, 1, 2, 3", "f, nan, 1"]
    found = mistakes(tmp_path, text.rstrip(" ") + "".join(f"{' ' * 16}{row}\n" for row in bad))
    assert [line.split(":")[1] for line in found] == ["9", "10", "11", "12"]


def line(site, count: int, step: float = 1.0):
    bodies = Bodies()
    bodies.append(count)
    bodies.position[:, 0] = step * np.arange(count) + len(site.bodies)
    return bodies


def test_a_function_can_be_a_generator(tmp_path, request):
    register_generator("line", line)
    request.addfinalizer(lambda: GENERATORS.pop("line"))
    level = load(write(tmp_path, "bodies: [{Line: {Count: 2, step: 1e1}}, {mass: 1}]"))
    assert populate(pickle.loads(pickle.dumps(level))).position[:, 0].tolist() == [1, 11, 0]
    found = mistakes(tmp_path, "bodies:\n  - line: {count: many, stepp: 1}")
    assert "valid integer" in found[0] and "did you mean 'step'" in found[1]
