"""The fast multipole method against the sum over every pair."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import numba
import numpy as np
import pytest

from gravbox.game import Simulation
from gravbox.systems.physics.dimensions import for_axes
from gravbox.systems.physics.gravity.multipole.method import Multipole

MEDIAN, WORST = 5e-3, 4e-2  # the promised relative errors: median and 99th percentile


# A rotation that leaves no axis in a plane of the others.
TURN = np.array([[2, -1, 2], [2, 2, -1], [-1, 2, 2]]) / 3


@numba.njit(error_model="numpy")
def _exact(position, gm, softening2, velocity, rows):
    (x, y, z), (vx, vy, vz) = position, velocity
    pulls, energies, rates = np.zeros((3, len(rows))), np.zeros(len(rows)), np.zeros(len(rows))
    for k, i in enumerate(rows):
        ax = ay = az = energy = rate = 0.0
        for j in range(len(x)):
            dx, dy, dz = x[j] - x[i], y[j] - y[i], z[j] - z[i]
            s2 = dx * dx + dy * dy + dz * dz + softening2
            if i != j and s2 > 0 and gm[i] + gm[j] > 0:
                inverse = 1 / np.sqrt(s2)
                ax += gm[j] * inverse**3 * dx
                ay += gm[j] * inverse**3 * dy
                az += gm[j] * inverse**3 * dz
                energy -= gm[i] * gm[j] * inverse / 2
                speed2 = (vx[i] - vx[j]) ** 2 + (vy[i] - vy[j]) ** 2 + (vz[i] - vz[j]) ** 2
                rate = max(rate, (gm[i] + gm[j]) * inverse**3, speed2 * inverse**2)
        pulls[0, k], pulls[1, k], pulls[2, k], energies[k], rates[k] = ax, ay, az, energy, rate
    return pulls, energies, rates


def exact(position, gm, softening2, velocity=None, rows=None):
    """For each of the rows: the acceleration, half the potential energy, and the fastest rate."""
    rows = np.arange(len(gm)) if rows is None else rows
    velocity = lifted(position if velocity is None else velocity)
    pulls, energies, rates = _exact(lifted(position), gm, float(softening2), velocity, rows)
    return pulls[: len(position)], energies, rates


def lifted(vectors):
    return np.ascontiguousarray(np.pad(vectors, ((0, 3 - len(vectors)), (0, 0))))


def size(vectors):
    return np.hypot.reduce(vectors)


def scene(shape, n, seed=0, axes=2):
    """The positions (axes, n) and gm."""
    return (flat_scene if axes == 2 else solid_scene)(shape, n, seed)


def flat_scene(shape, n, seed):
    """Most shapes are changes to an exponential disc of unit mass."""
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
    return np.array([z.real, z.imag]), gm


def solid_scene(shape, n, seed):
    """Most shapes are changes to a Plummer sphere of unit mass. The rest are flat ones, turned."""
    rng = np.random.default_rng(seed)
    way, gm = rng.normal(size=(3, n)), np.full(n, 1 / n)
    way /= size(way)
    position = way / np.sqrt(rng.random(n) ** (-2 / 3) - 1)
    match shape:
        case "sphere":
            pass
        case "clumps":
            which = rng.integers(0, 20, n)
            position = position[:, which] * 3 + position * 10 ** rng.uniform(-2.3, -0.6, 20)[which]
        case "power-law masses":
            gm *= rng.pareto(1, n)
        case "uniform":
            position = way * rng.random(n) ** (1 / 3)
        case "shell":
            position = way
        case "lattice":
            side = round(n ** (1 / 3))
            position = np.array(np.unravel_index(np.arange(n), (2 * side, side, side))) / side
        case "thick disc":
            position = np.vstack([flat_scene("disc", n, seed)[0], rng.laplace(0, 0.2, n)])
        case "far bodies":
            position[:, :6] = way[:, :6] * [1e18, 1e18, 1e18, 1e9, 1e9, 1e12]
        case "every scale":
            position = way * 10 ** rng.uniform(-12, 12, n)
        case "cusp":
            position = way * 10 ** rng.uniform(-4, 1, n)
        case "one point":
            position[:, : n // 2] = [[0.5], [0.3], [0.2]]
        case "upright line":
            position[:2] = 0
        case "tight binaries":
            position[:, 1::2] = position[:, ::2] + 1e-10 * way[:, ::2]
        case "mostly massless":
            gm[n // 20 :] = 0
        case _:
            position = TURN @ lifted(flat_scene(shape, n, seed)[0])
    return position, gm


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
SOLID_SHAPES = [
    "sphere",
    "clumps",
    "power-law masses",
    "uniform",
    "shell",
    "lattice",
    "thick disc",
    "far bodies",
    "every scale",
    "cusp",
    "one point",
    "upright line",
    "tight binaries",
    "mostly massless",
    "disc",
    "ring",
    "line",
]
EVERY_SHAPE = [(2, shape) for shape in SHAPES] + [(3, shape) for shape in SOLID_SHAPES]
both_axes = pytest.mark.parametrize("axes", [2, 3])


def swarm(n, axes):
    return scene("disc" if axes == 2 else "sphere", n, axes=axes)


def method(axes, threads=None):
    return for_axes(Multipole, axes)(threads)


def accelerate(position, gm, softening2, multipole=None):
    pulls = np.zeros_like(position)
    assert (multipole or method(len(position))).accelerate(position, gm, softening2, pulls) == 0
    return pulls


def potential(position, gm, softening2):
    return method(len(position)).potential(position, gm, softening2)


def fastest_rate(position, gm, softening2, velocity):
    pulls = np.zeros_like(position)
    return method(len(position)).accelerate(position, gm, softening2, pulls, velocity)


def errors(position, gm, softening2, rows=None):
    if rows is None:
        rows = np.random.default_rng(1).permutation(len(gm))[:1000]
    right = exact(position, gm, softening2, rows=rows)[0]
    return size(accelerate(position, gm, softening2)[:, rows] - right) / size(right)


def assert_accurate(error):
    assert np.median(error) <= MEDIAN
    assert np.quantile(error, 0.99) <= WORST


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("softening", [0, 0.01, 0.3])
@pytest.mark.parametrize(("n", "seed"), [(2500, 1), (24_000, 2)])
def test_forces_match_the_exact_sum(shape, softening, n, seed):
    assert_accurate(errors(*scene(shape, n, seed), softening**2))


@pytest.mark.parametrize("shape", SOLID_SHAPES)
@pytest.mark.parametrize(("n", "softening"), [(2500, 0), (2500, 0.3), (12_000, 0.01)])
def test_forces_match_the_exact_sum_in_three_dimensions(shape, n, softening):
    assert_accurate(errors(*scene(shape, n, axes=3), softening**2))


@both_axes
def test_forces_match_the_exact_sum_in_a_galaxy(axes):
    assert_accurate(errors(*swarm(100_000, axes), 1e-4))


@both_axes
def test_a_filament_that_is_thinner_than_the_softening(axes):
    """Its smallest cells are not thin, and yet the pulls from both sides nearly cancel."""
    rng, n = np.random.default_rng(8), 30_000
    along = np.vstack([rng.uniform(-10, 10, n), rng.normal(0, 0.002, (axes - 1, n))])
    turn = TURN if axes == 3 else np.array([[0.8, 0.6], [-0.6, 0.8]])
    assert_accurate(errors(turn @ along, np.full(n, 1 / n), 1e-4))


def test_a_cusp_that_is_far_denser_than_the_softening():
    assert_accurate(errors(*scene("cusp", 24_000, 2, axes=3), 0.3**2))


def test_a_flat_swarm_turned_to_an_angle_gives_the_turned_answer():
    position, gm = scene("disc", 12_000)
    flat, turned = lifted(accelerate(position, gm, 1e-4)), TURN @ lifted(position)
    assert_accurate(size(TURN.T @ accelerate(turned, gm, 1e-4) - flat) / size(flat))
    assert potential(turned, gm, 1e-4) == pytest.approx(potential(position, gm, 1e-4), rel=1e-4)


@pytest.mark.parametrize("softening", [1e-7, 1e-5, 1e-4, 1e-3])
def test_binaries_far_tighter_than_the_softening(softening):
    assert_accurate(errors(*scene("tight binaries", 30_000), softening**2))


def test_a_few_thousand_masses_pull_a_great_many_tracers():
    position, gm = scene("disc", 200_000)
    gm[2100:] = 0
    assert_accurate(errors(position, gm, 0.0))


@both_axes
@pytest.mark.parametrize(("length", "mass"), [(1e20, 1e30), (1e-15, 1e-40), (1e30, 1e-20)])
def test_units_do_not_matter(length, mass, axes):
    position, gm = swarm(12_000, axes)
    assert_accurate(errors(position * length, gm * mass, (0.01 * length) ** 2))


@both_axes
def test_a_swarm_far_from_the_origin_keeps_its_accuracy(axes):
    position, gm = swarm(12_000, axes)
    assert_accurate(errors(position + [[1e11], [-1e11], [1e11]][:axes], gm, 0.0))


@both_axes
def test_escapers_feel_the_swarm(axes):
    assert errors(*scene("far bodies", 24_000, axes=axes), 1e-4, rows=np.arange(6)).max() < 1e-3


@both_axes
@pytest.mark.parametrize("n", [2, 3, 25, 33, 34, 100])
def test_small_worlds(n, axes):
    assert_accurate(errors(*swarm(n, axes), 0.0))


@both_axes
@pytest.mark.parametrize("n", [0, 1, 50_000])
@pytest.mark.parametrize("softening2", [0.0, 0.25])
def test_bodies_on_one_point_pull_nothing(n, softening2, axes):
    position, gm = np.full((axes, n), 3.0), np.full(n, 2.0)
    assert not accelerate(position, gm, softening2).any()
    pairs = n * (n - 1) / 2 if softening2 else 0
    assert potential(position, gm, softening2) == pytest.approx(-pairs * 2 * 2 / 0.5)


@both_axes
def test_massless_bodies_pull_nothing(axes):
    position, gm = swarm(12_000, axes)
    assert not accelerate(position, 0 * gm, 0.0).any()
    assert potential(position, 0 * gm, 0.0) == 0
    assert fastest_rate(position, 0 * gm, 0.0, position[::-1]) == 0


@both_axes
@pytest.mark.parametrize("planets", [[1e-3, 3e-6, 1e-7], [1e-3] * 20])
def test_heavy_bodies_are_summed_exactly_both_ways(planets, axes):
    position, gm = swarm(20_000, axes)
    gm *= 1e-8
    heavy = np.arange(len(planets) + 1) * 700
    gm[heavy] = [1.0, *planets]
    assert errors(position, gm, 0.0, rows=heavy).max() < 1e-12
    # The dust's own pull is about 1e-8 of the star's, and only that is approximate.
    assert np.median(errors(position, gm, 0.0)) < 1e-8 * MEDIAN * 10


@both_axes
@pytest.mark.parametrize("shape", ["disc", "clumps", "power-law masses", "cusp", "one point"])
def test_momentum_is_conserved(shape, axes):
    position, gm = scene(shape, 45_000, axes=axes)
    forces = gm * accelerate(position, gm, 1e-4)
    # What is left is float32 rounding between near bodies.
    assert size(forces.sum(axis=1)) < 1e-6 * size(forces).sum()


@pytest.mark.parametrize(("axes", "shape"), EVERY_SHAPE)
@pytest.mark.parametrize("softening2", [0.0, 0.01])
def test_potential_matches_the_exact_sum(axes, shape, softening2):
    position, gm = scene(
        shape, {(2, "disc"): 10_400, (3, "sphere"): 4200}.get((axes, shape), 2500), axes=axes
    )
    right = exact(position, gm, softening2)[1].sum()
    assert potential(position, gm, softening2) == pytest.approx(right, rel=1e-4, abs=0)


@both_axes
@pytest.mark.parametrize("shape", ["disc", "power-law masses", "mostly massless", "tight binaries"])
@pytest.mark.parametrize("speed", [0.0, 30.0])
def test_the_fastest_pair_is_found_and_leaves_the_forces_alone(shape, speed, axes):
    position, gm = scene(shape, 3000, axes=axes)
    velocity = speed * np.random.default_rng(3).normal(size=position.shape)
    pulls = np.zeros_like(position)
    rate = method(axes).accelerate(position, gm, 0.0, pulls, velocity)
    assert rate == pytest.approx(exact(position, gm, 0.0, velocity)[2].max())
    assert np.array_equal(pulls, accelerate(position, gm, 0.0))


@both_axes
@pytest.mark.parametrize("shape", ["clumps", "one point"])
def test_the_fastest_rate_is_estimated_under_large_softening(shape, axes):
    position, gm = scene(shape, 3000, axes=axes)
    velocity = np.random.default_rng(3).normal(size=position.shape)
    right = exact(position, gm, 1.0, velocity)[2].max()
    assert right / 4 <= fastest_rate(position, gm, 1.0, velocity) <= right * (1 + 1e-12)


@both_axes
@pytest.mark.parametrize("shape", ["twins", "one point"])
def test_unsoftened_bodies_on_one_point_have_an_infinite_rate(shape, axes):
    position, gm = scene(shape, 3000, axes=axes)
    assert fastest_rate(position, gm, 0.0, 0 * position) == np.inf


def test_automatic_steps_in_three_dimensions_follow_those_of_the_pair_sum():
    position, mass = swarm(2500, 3)
    velocity = 0.3 * np.random.default_rng(3).normal(size=position.shape)
    tree, pairs = (
        Simulation(G=1, softening=0.05, collisions="none", accuracy=0.3, forces=forces)
        for forces in ("auto", "exact")
    )
    for sim in (tree, pairs):
        sim.spawn_many(mass=mass, position=position.T, velocity=velocity.T)
        sim.advance(0.05)
    assert tree.approximate
    kicks = pairs.velocities.T - velocity
    assert_accurate(size((tree.velocities - pairs.velocities).T) / size(kicks))
    pulls = pairs.accelerations().T
    assert_accurate(size(tree.accelerations().T - pulls) / size(pulls))
    assert tree.energy() == pytest.approx(pairs.energy(), rel=2e-4)


def everything(multipole, position, gm):
    pulls = np.zeros_like(position)
    rate = multipole.accelerate(position, gm, 1e-6, pulls, position[::-1])
    return pulls.tobytes(), rate, multipole.potential(position, gm, 1e-6)


@pytest.mark.parametrize(
    ("axes", "shape"),
    [
        (2, "disc"),
        (2, "power-law masses"),
        (2, "lattice"),
        (2, "every scale"),
        (3, "power-law masses"),
    ],
)
def test_the_bits_depend_on_neither_threads_nor_history(axes, shape):
    bodies = scene(shape, 45_000, axes=axes)
    first = everything(method(axes, 1), *bodies)
    for threads in (2, 7):
        used = method(axes, threads)
        for other, n in (("one point", 90_000), ("every scale", 3000), ("line", 50_000)):
            accelerate(*scene(other, n, axes=axes), 0.0, used)
        assert everything(used, *bodies) == first


@both_axes
def test_any_strides_will_do_and_the_result_is_added(axes):
    position, gm = scene("power-law masses", 9000, axes=axes)
    pulls = np.ones((len(gm), axes))
    method(axes).accelerate(np.asfortranarray(position), gm, 0.0, pulls.T)
    np.testing.assert_allclose(pulls.T - 1, accelerate(position, gm, 0.0), rtol=1e-12, atol=1e-12)


@both_axes
def test_copies_leave_the_scratch_behind(axes):
    bodies, used = swarm(20_000, axes), method(axes, 2)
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


@both_axes
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_number_that_is_not_finite_spoils_every_result(axes, value):
    for row in range(axes + 1):
        for spoilt in (7, slice(None, None, 3)):
            bodies = np.vstack(swarm(9000, axes))
            bodies[row, spoilt] = value
            assert np.isnan(accelerate(bodies[:-1], bodies[-1], 0.0)).all()
            assert np.isnan(potential(bodies[:-1], bodies[-1], 0.0))


def test_bad_arguments_are_refused():
    position, gm = scene("disc", 100)
    with pytest.raises(ValueError, match=r"shape \(2, 50\)"):
        accelerate(position, gm[:50], 0.0)
    with pytest.raises(ValueError, match=r"shape \(2, 100\)"):
        accelerate(lifted(position), gm, 0.0, Multipole())
    with pytest.raises(ValueError, match="not int64"):
        accelerate(position.astype(np.int64), gm, 0.0)
    with pytest.raises(ValueError, match="contiguous"):
        accelerate(position, gm[::-1], 0.0)
    with pytest.raises(ValueError, match="threads"):
        Multipole(0)


@pytest.mark.parametrize("n", [2500, 24_000, 100_000])
def test_where_pulls_cancel_the_error_is_small_beside_the_typical_pull(n):
    """Along the middle of a lattice strip the net pull all but vanishes."""
    position = np.array(np.divmod(np.arange(n, dtype=float), 70)[::-1])
    gm, rows = np.ones(n), np.random.default_rng(1).permutation(n)[:1000]
    pull = size(exact(position, gm, 0.0, rows=rows)[0])
    assert_accurate(errors(position, gm, 0.0, rows) * pull / np.maximum(pull, np.median(pull)))
