"""A deferred kernel is compiled when a run reaches it, and no sooner."""

import numpy as np
import pytest

from gravbox.systems.physics import compiler
from gravbox.systems.physics.compiler import inner, kernel
from gravbox.systems.physics.deferring import _KERNELS, UNSEARCHED, compile_all_deferred


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Makes a caller and its deferred callee anew, as a new process would."""
    monkeypatch.setattr(compiler._config, "CACHE_DIR", str(tmp_path))

    def make():
        def scaled_sum(values, factor) -> tuple[float, int]:
            if factor < 0:
                raise ValueError("negative")
            total = 0.0
            for value in values:
                total += factor * value
            return total, len(values)

        callee = inner(deferred=True)(scaled_sum)

        def caller(values, factor):
            return callee(values, factor)[0] if factor else 0.0

        return kernel()(caller), _KERNELS[f"{__name__}.{scaled_sum.__qualname__}"]

    return make


def test_a_branch_is_compiled_when_it_is_first_taken_also_after_loading_from_disk(make):
    for hits in 0, 1:
        caller, callee = make()
        assert caller(np.arange(4.0), 0.0) == 0 and not callee.overloads
        assert caller(np.arange(4.0), 2.0) == 12 and len(callee.overloads) == 1
        assert len(caller.stats.cache_hits) == len(callee.stats.cache_hits) == hits
        with pytest.raises(ValueError, match="negative"):
            caller(np.arange(4.0), -1.0)


def test_all_branches_can_be_compiled_ahead(make):
    others = [UNSEARCHED.pop() for _ in range(len(UNSEARCHED))]
    for _ in "compiled", "loaded":
        caller, callee = make()
        caller(np.arange(4.0), 0.0)
        compile_all_deferred()
        assert len(callee.overloads) == 1
    UNSEARCHED.extend(others)
