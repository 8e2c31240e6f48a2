"""The fast multipole method against the sum over every pair."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import numba
import numpy as np
import pytest

from gravbox.systems.physics.gravity.multipole.method import Multipole

MEDIAN, WORST = 5e-3, 4e-2  # the promised relative errors: median and 99th percentile


@numba.njit(error_model="numpy")
def exact(x, y, gm, softening2, vx, vy, rows):
    """For each of the rows: ax, ay, half the potential energy, and the fastest rate."""
    result = np.zeros((4, len(rows)))
    for k, i in enumerate(rows):
        ax = ay = energy = rate = 0.0
        for j in range(len(x)):
            dx, dy = x[j] - x[i], y[j] - y[i]
            s2 = dx * dx + dy * dy + softening2
            if i != j and s2 > 0 and gm[i] + gm[j] > 0:
                inverse = 1 / np.sqrt(s2)
                ax += gm[j] * inverse**3 * dx
                ay += gm[j] * inverse**3 * dy
                energy -= gm[i] * gm[j] * inverse / 2
                speed2 = (vx[i] - vx[j]) ** 2 + (vy[i] - vy[j]) ** 2
                rate = max(rate, (gm[i] + gm[j]) * inverse**3, speed2 * inverse**2)
        result[0, k], result[1, k], result[2, k], result[3, k] = ax, ay, energy, rate
    return result


def scene(shape, n, seed=0):
    """x, y and gm. Most shapes are changes to an exponential disc of unit mass."""
    rng = np.random.default_rng(seed)
    turn, gm = np.exp(2j * np.pi * rng.random(n)), np.full(n, 1 / n)
    z = rng.gamma(2, 1, n) * turn
    match shape:
        case "clumps":
            which = rng.integers(0, 20, n)
            z = z[:20][which] * 3 + z * 10 ** rng.uniform(-2.3, -0.6, 20)[which]
        case "mixed masses":
            gm *= 10 ** rng.uniform(-6, 1, n)
        case "power-law masses":
            gm *= rng.pareto(1, n)
        case "ring":
            z = turn
        case "line":
            z = rng.uniform(-1, 1, n) * (1 + 0.5j)
        case "uniform":
            z = rng.uniform(-1, 1, n) + 1j * rng.uniform(-1, 1, n)
        case "lattice":
            side = int(np.sqrt(n))
            z = (np.arange(n) % side + 1j * (np.arange(n) // side)) / side
        case "two galaxies":
            z[::2] += 30 + 7j
        case "far body":
            z[0] = 1e9
        case "far bodies":
            z[:6] = [1e18, -1e18j, 3e17 + 1e18j, 1e9, 1e9j, -1e12]
        case "every scale":
            z = turn * 10 ** rng.uniform(-12, 12, n)
        case "cusp":
            z = turn * 10 ** rng.uniform(-4, 1, n)
        case "core and halo":
            z[n // 30 :] *= 1e-3
        case "one point":
            z[: n // 2] = 0.5 + 0.3j
        case "twins":
            z[1::2] = z[::2]
        case "tight binaries":
            z[1::2] = z[::2] + 1e-10 * turn[::2]
        case "mostly massless":
            gm[n // 20 :] = 0
        case _:
            assert shape == "disc"
    return z.real.copy(), z.imag.copy(), gm


SHAPES = [
    "disc",
    "clumps",
    "mixed masses",
    "power-law masses",
    "ring",
    "line",
    "uniform",
    "lattice",
    "two galaxies",
    "far body",
    "far bodies",
    "every scale",
    "cusp",
    "core and halo",
    "one point",
    "twins",
    "tight binaries",
    "mostly massless",
]


def accelerate(x, y, gm, softening2, multipole=None):
    pulls = np.full((2, len(x)), np.nan)
    assert (multipole or Multipole()).accelerate(x, y, gm, softening2, *pulls) == 0
    return pulls


def errors(x, y, gm, softening2, rows=None):
    if rows is None:
        rows = np.random.default_rng(1).permutation(len(x))[:1000]
    right = exact(x, y, gm, softening2, x, y, rows)[:2]
    return np.hypot(*(accelerate(x, y, gm, softening2)[:, rows] - right)) / np.hypot(*right)


def assert_accurate(error):
    assert np.median(error) <= MEDIAN
    assert np.quantile(error, 0.99) <= WORST


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("softening", [0, 0.01, 0.3])
@pytest.mark.parametrize(("n", "seed"), [(2500, 1), (24_000, 2)])
def test_forces_match_the_exact_sum(shape, softening, n, seed):
    assert_accurate(errors(*scene(shape, n, seed), softening**2))


def test_forces_match_the_exact_sum_in_a_galaxy():
    assert_accurate(errors(*scene("disc", 100_000), 1e-4))


@pytest.mark.parametrize("softening", [1e-7, 1e-5, 1e-4, 1e-3])
def test_binaries_far_tighter_than_the_softening(softening):
    assert_accurate(errors(*scene("tight binaries", 30_000), softening**2))


def test_a_few_thousand_masses_pull_a_great_many_tracers():
    x, y, gm = scene("disc", 200_000)
    gm[2100:] = 0
    assert_accurate(errors(x, y, gm, 0.0))


@pytest.mark.parametrize(("length", "mass"), [(1e20, 1e30), (1e-15, 1e-40), (1e30, 1e-20)])
def test_units_do_not_matter(length, mass):
    x, y, gm = scene("disc", 12_000)
    assert_accurate(errors(x * length, y * length, gm * mass, (0.01 * length) ** 2))


def test_a_swarm_far_from_the_origin_keeps_its_accuracy():
    x, y, gm = scene("disc", 12_000)
    assert_accurate(errors(x + 1e11, y - 1e11, gm, 0.0))


def test_escapers_feel_the_swarm():
    assert errors(*scene("far bodies", 24_000), 1e-4, rows=np.arange(6)).max() < 1e-3


@pytest.mark.parametrize("n", [2, 3, 25, 33, 34, 100])
def test_small_worlds(n):
    assert_accurate(errors(*scene("disc", n), 0.0))


@pytest.mark.parametrize("n", [0, 1, 50_000])
@pytest.mark.parametrize("softening2", [0.0, 0.25])
def test_bodies_on_one_point_pull_nothing(n, softening2):
    x, gm = np.full(n, 3.0), np.full(n, 2.0)
    assert not accelerate(x, x, gm, softening2).any()
    pairs = n * (n - 1) / 2 if softening2 else 0
    assert Multipole().potential(x, x, gm, softening2) == pytest.approx(-pairs * 2 * 2 / 0.5)


def test_massless_bodies_pull_nothing():
    x, y, gm = scene("disc", 12_000)
    assert not accelerate(x, y, 0 * gm, 0.0).any()
    assert Multipole().potential(x, y, 0 * gm, 0.0) == 0
    assert Multipole().accelerate(x, y, 0 * gm, 0.0, *np.empty((2, len(x))), y, x) == 0


@pytest.mark.parametrize("planets", [[1e-3, 3e-6, 1e-7], [1e-3] * 20])
def test_heavy_bodies_are_summed_exactly_both_ways(planets):
    x, y, gm = scene("disc", 20_000)
    gm *= 1e-8
    heavy = np.arange(len(planets) + 1) * 700
    gm[heavy] = [1.0, *planets]
    assert errors(x, y, gm, 0.0, rows=heavy).max() < 1e-12
    # The dust's own pull is about 1e-8 of the star's, and only that is approximate.
    assert np.median(errors(x, y, gm, 0.0)) < 1e-8 * MEDIAN * 10


@pytest.mark.parametrize("shape", ["disc", "clumps", "power-law masses", "cusp", "one point"])
def test_momentum_is_conserved(shape):
    x, y, gm = scene(shape, 45_000)
    forces = gm * accelerate(x, y, gm, 1e-4)
    # What is left is float32 rounding between near bodies.
    assert np.hypot(*forces.sum(axis=1)) < 1e-6 * np.hypot(*forces).sum()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("softening2", [0.0, 0.01])
def test_potential_matches_the_exact_sum(shape, softening2):
    x, y, gm = scene(shape, 10_400 if shape == "disc" else 2500)
    right = exact(x, y, gm, softening2, x, y, np.arange(len(x)))[2].sum()
    assert Multipole().potential(x, y, gm, softening2) == pytest.approx(right, rel=1e-4, abs=0)


@pytest.mark.parametrize("shape", ["disc", "power-law masses", "mostly massless", "tight binaries"])
@pytest.mark.parametrize("speed", [0.0, 30.0])
def test_the_fastest_pair_is_found_and_leaves_the_forces_alone(shape, speed):
    x, y, gm = scene(shape, 3000)
    vx, vy = speed * np.random.default_rng(3).normal(size=(2, len(x)))
    pulls = np.empty((2, len(x)))
    rate = Multipole().accelerate(x, y, gm, 0.0, *pulls, vx, vy)
    assert rate == pytest.approx(exact(x, y, gm, 0.0, vx, vy, np.arange(len(x)))[3].max())
    assert np.array_equal(pulls, accelerate(x, y, gm, 0.0))


@pytest.mark.parametrize("shape", ["clumps", "one point"])
def test_the_fastest_rate_is_estimated_under_large_softening(shape):
    x, y, gm = scene(shape, 3000)
    vx, vy = np.random.default_rng(3).normal(size=(2, len(x)))
    rate = Multipole().accelerate(x, y, gm, 1.0, *np.empty((2, len(x))), vx, vy)
    right = exact(x, y, gm, 1.0, vx, vy, np.arange(len(x)))[3].max()
    assert right / 4 <= rate <= right * (1 + 1e-12)


@pytest.mark.parametrize("shape", ["twins", "one point"])
def test_unsoftened_bodies_on_one_point_have_an_infinite_rate(shape):
    x, y, gm = scene(shape, 3000)
    assert Multipole().accelerate(x, y, gm, 0.0, *np.empty((2, len(x))), 0 * x, 0 * y) == np.inf


def everything(multipole, x, y, gm):
    pulls = np.empty((2, len(x)))
    rate = multipole.accelerate(x, y, gm, 1e-6, *pulls, y, x)
    return pulls.tobytes(), rate, multipole.potential(x, y, gm, 1e-6)


@pytest.mark.parametrize("shape", ["disc", "power-law masses", "lattice", "every scale"])
def test_the_bits_depend_on_neither_threads_nor_history(shape):
    bodies = scene(shape, 45_000)
    first = everything(Multipole(1), *bodies)
    for threads in (2, 7):
        used = Multipole(threads)
        for other, n in (("one point", 90_000), ("every scale", 3000), ("line", 50_000)):
            accelerate(*scene(other, n), 0.0, used)
        assert everything(used, *bodies) == first


def test_copies_leave_the_scratch_behind():
    bodies, used = scene("disc", 20_000), Multipole(2)
    first = everything(used, *bodies)
    assert len(pickle.dumps(used)) < 200
    for twin in (pickle.loads(pickle.dumps(used)), copy.deepcopy(used)):
        assert twin.threads == 2
        assert everything(twin, *bodies) == first


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_a_forked_process_gives_the_same_bits():
    bodies, used = scene("disc", 20_000), Multipole(2)
    first = everything(used, *bodies)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(everything, used, *bodies).result(timeout=60) == first


@pytest.mark.parametrize("column", range(3))
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_number_that_is_not_finite_spoils_every_result(column, value):
    bodies = scene("disc", 3000)
    bodies[column][7] = value
    assert np.isnan(accelerate(*bodies, 0.0)).all()
    assert np.isnan(Multipole().potential(*bodies, 0.0))


def test_bad_arguments_are_refused():
    x, y, gm = scene("disc", 100)
    with pytest.raises(ValueError, match="one length"):
        accelerate(x, y, gm[:50], 0.0)
    with pytest.raises(ValueError, match="threads"):
        Multipole(0)


@pytest.mark.parametrize("n", [2500, 24_000, 100_000])
def test_where_pulls_cancel_the_error_is_small_beside_the_typical_pull(n):
    """Along the middle of a lattice strip the net pull all but vanishes."""
    y, x = np.divmod(np.arange(n, dtype=float), 70)
    gm, rows = np.ones(n), np.random.default_rng(1).permutation(n)[:1000]
    size = np.hypot(*exact(x, y, gm, 0.0, x, y, rows)[:2])
    assert_accurate(errors(x, y, gm, 0.0, rows) * size / np.maximum(size, np.median(size)))
