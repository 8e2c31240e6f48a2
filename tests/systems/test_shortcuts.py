"""The shortcuts of the compiler save work, and change no result."""

import gc

import numba
import pytest
from numba.core.errors import TypingError

from gravbox.systems.physics.compiler import inner


def test_constant_integers_share_one_copy_and_booleans_do_not():
    @inner(forceinline=True)
    def signed(number, negative):
        return -number if negative else number

    assert numba.njit(lambda: signed(1, False) + signed(20, False) + signed(300, True))() == -279
    assert len(signed.signatures) == 2


@pytest.mark.parametrize("collecting", [True, False])
def test_the_garbage_collector_is_left_as_it_was_even_after_an_error(collecting):
    (gc.enable if collecting else gc.disable)()
    try:
        with pytest.raises(TypingError):
            inner()(lambda: object()).compile(())
        assert gc.isenabled() == collecting
    finally:
        gc.enable()
