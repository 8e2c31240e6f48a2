"""The one way that kernels are compiled and cached."""

import contextlib
import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import config
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
F = TypeVar("F", bound=Callable[..., Any])

# What a sum needs to vectorise. Infinities and NaN keep their meaning.
REORDER = {"reassoc", "contract", "nsz"}

_config: Any = config
_njit: Any = numba.njit


def kernel(**options: Any) -> Callable[[F], F]:
    """Compile a function on its first call and keep it on disk. `options` go to `numba.njit`.

    A kernel may call only kernels of its own folder: see `_cache_folder`.
    """

    def decorate(function: F) -> F:
        jit = _njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
        compiled = jit(function)
        keep_on_disk(compiled, function)
        return cast(F, compiled)

    return decorate


def keep_on_disk(compiled: Any, function: Callable[..., Any]) -> None:
    """Turn on numba's disk cache for what it makes of a function."""
    chosen = _config.CACHE_DIR
    _config.CACHE_DIR = _cache_folder(Path(inspect.getfile(function)).parent, chosen)
    # On a read-only install numba turns to the user's cache folder. Where that is
    # read-only too it raises, and the kernel is compiled in every run.
    with contextlib.suppress(RuntimeError):
        compiled.enable_caching()
    _config.CACHE_DIR = chosen


def inner(**options: Any) -> Callable[[F], F]:
    """Compile a function that only kernels call and that allocates nothing.

    Without Python wrappers it compiles faster, and without reference counts it runs faster.
    """
    bare = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return _njit(error_model="numpy", **bare, **options)


def native(typer: Callable[..., Any]) -> Any:
    """Define an operation for kernels in LLVM's terms. See `numba.extending.intrinsic`."""
    return intrinsic(typer)


@cache
def _cache_folder(sources: Path, chosen: str) -> str:
    """A folder named for all the sources beside a kernel.

    numba notices a change in a kernel's own file, but not in the kernels that it calls,
    nor that bounds checks were turned on.
    """
    digest = hashlib.sha256(repr(_config.BOUNDSCHECK).encode())
    for source in sorted(sources.glob("*.py")):
        digest.update(source.read_bytes())
    return str(Path(chosen or sources / "__pycache__") / digest.hexdigest()[:12])
