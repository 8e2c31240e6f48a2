"""Calls through an address, which the observed loop makes."""

import numba
import pytest

from gravbox.systems.physics.observing.addresses import call, callee


def test_a_call_with_other_types_than_the_code_takes_is_refused():
    double = numba.njit(lambda x: int(2 * x))
    apply = numba.njit(lambda target, x: call(target, (x,)))
    target = callee(double, (0.0,), numba.int64)
    assert apply(target, 1.5) == 3
    with pytest.raises((TypeError, numba.TypingError), match=r"takes .*float64.* with .*int64"):
        apply(target, 1)
