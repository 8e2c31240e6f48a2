"""The vector layer against numpy."""

import math
import os
import subprocess
import sys

import numba
import numpy as np
import pytest
from numba.core.codegen import get_host_cpu_features
from numpy.testing import assert_allclose, assert_array_equal

from gravbox.systems.physics.vectors.lanes import (
    LANES,
    any_nan,
    larger,
    largest,
    load,
    one_block,
    spread,
    store,
)
from gravbox.systems.physics.vectors.tracing import (
    Integer,
    Memory,
    Variable,
    if_any,
    loop,
    traced,
)
from gravbox.systems.physics.vectors.values import (
    FLOAT32_LANES,
    Value,
    lane_indices,
    row_sums,
    smaller,
    transpose,
    where,
    zeros,
)


def random(*shape):
    return np.random.default_rng(0).normal(size=shape)


def test_arithmetic_on_lanes_and_numbers_is_exact():
    @numba.njit
    def compute(table, column, out):
        a, b = load(table, 0, column), load(table, 1, column)
        results = a + b, a - b, a * b, a / b, 3 - a, a / np.float32(0.5), 1.5 * b, math.sqrt(a * a)
        for row, result in enumerate(results):
            store(one_block(out), row, 0, result)

    table, out = random(2, 3 * LANES), np.zeros((8, LANES))
    compute(table, 3, out)  # a column that is not aligned
    a, b = table[:, 3 : 3 + LANES]
    assert_array_equal(out, [a + b, a - b, a * b, a / b, 3 - a, a / 0.5, 1.5 * b, np.sqrt(a * a)])


def test_a_store_writes_only_its_lanes_even_in_a_slice_of_a_table():
    table, expected = np.zeros((2, 3, 3 * LANES))
    numba.njit(lambda part: store(part, 1, 1, spread(7)))(table[:, 2:-1])
    expected[1, 3 : 3 + LANES] = 7
    assert_array_equal(table, expected)


def test_comparisons_see_every_lane():
    @numba.njit
    def compare(table):
        a, b = load(table, 0, 0), load(table, 1, 0)
        store(table, 2, 0, larger(a, b))
        return largest(b), any_nan(a), any_nan(b), larger(table[1, 0], 0)

    for lane in range(LANES):
        a, b, maximum = table = random(3, LANES)
        a[lane], b[lane], a[lane - 1] = 9.0, 9.0, np.nan
        assert compare(table) == (9.0, True, False, max(b[0], 0))
        assert_array_equal(maximum, np.fmax(a, b))


def test_matrices_are_transposed_summed_and_gathered():
    @traced
    def rearrange(square: Memory, order: Memory, out: Memory) -> None:
        rows = [square.load((k, 0)) for k in range(LANES)]
        gathered = square.columns([order[k] for k in range(LANES)], 1, 2)
        for k, result in enumerate([*transpose(rows), row_sums(rows), *gathered]):
            out[k, 0] = result

    square = np.round(100 * random(LANES, LANES))  # integers add exactly in any order
    order, out = np.argsort(random(LANES)).astype(np.uint32), np.zeros((LANES + 3, LANES))
    numba.njit(lambda a, b, c: rearrange(a, b, c))(square, order, out)
    assert_array_equal(out, [*square.T, square.sum(1), *square[order, 1:3].T])


def test_every_mask_is_counted_and_compressed():
    @traced
    def find_positive(numbers: Memory, out: Memory) -> Integer:
        mask = numbers.load(0) > 0.0
        out[0] = lane_indices(10).compress(mask)
        return mask.count()

    find, out = numba.njit(lambda a, b: find_positive(a, b)), np.zeros(LANES, np.uint32)
    for bits in range(1 << LANES):
        numbers = (bits >> np.arange(LANES) & 1).astype(float)
        assert_array_equal(out[: find(numbers, out)], 10 + np.flatnonzero(numbers))


def test_loops_and_branches_run_in_the_kernel():
    @traced
    def sum_and_find_negative(numbers: Memory, count: Value, lowest: Memory) -> Value:
        total = Variable(zeros())
        for k in loop(0, count, LANES):
            part = where(lane_indices(k) < count, numbers.load(k), 0.0)
            total.value += part
            for _ in if_any(part < 0.0):
                lowest[0] = smaller(lowest[0], part.reduce(smaller))
        return total.value.reduce()

    run = numba.njit(lambda a, b, c: sum_and_find_negative(a, b, c))
    numbers = np.round(100 * random(4 * LANES))
    for count in range(len(numbers) + 1):
        lowest, used = np.full(1, np.inf), numbers[:count]
        assert run(numbers, count, lowest) == used.sum()
        assert lowest[0] == used[used < 0].min(initial=np.inf)


def test_the_approximate_inverse_square_root_keeps_its_bound():
    @traced
    def invert(numbers: Memory, count: Value) -> None:
        for k in loop(0, count, FLOAT32_LANES):
            numbers[k] = numbers.load(k, FLOAT32_LANES).approximate_rsqrt()

    numbers = np.array([0, np.inf, *np.geomspace(1e-30, 1e30, 1022)], np.float32)
    result = numbers.copy()
    numba.njit(lambda a: invert(a, len(a)))(result)
    assert_allclose(result, [np.inf, 0, *numbers[2:].astype(float) ** -0.5], rtol=4e-4)


@pytest.mark.parametrize(
    "access",
    [lambda w, i, j: largest(load(w, i, j)), lambda w, i, j: store(w, i, j, spread(1.0))],
    ids=["load", "store"],
)
def test_bounds_checks_cover_every_lane(access):
    checked = numba.njit(boundscheck=True)(access)
    table = np.zeros((5, 2 * LANES))[1:-1]  # a missed check still stays inside our own memory
    checked(table, 2, LANES)
    for row, column in ((3, 0), (-1, 0), (0, LANES + 1), (1, -1)):
        with pytest.raises(IndexError):
            checked(table, row, column)


@pytest.mark.parametrize(
    ("cpu", "features"), [("haswell", "+avx,+avx2,+fma"), ("generic", "")], ids=["avx2", "generic"]
)
def test_other_processors(cpu, features):
    if not set(features.split(",")) <= {"", *get_host_cpu_features().split(",")}:
        pytest.skip(f"this processor cannot run {cpu} code")
    env = os.environ | {"NUMBA_CPU_NAME": cpu, "NUMBA_CPU_FEATURES": features}
    command = [sys.executable, "-m", "pytest", "-q", __file__, "-k", "not other_processors"]
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
