"""The one way that kernels are compiled and cached."""

import hashlib
import inspect
import os
import pickle
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numpy as np
from numba.core import config, serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.extending import intrinsic
from numpy.typing import NDArray

from .deferring import UNSEARCHED, deferred_call
from .shortcuts import InnerCompiler, KernelCompiler, ignore_constants

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
F = TypeVar("F", bound=Callable[..., Any])

# What a sum needs to vectorise. Infinities and NaN keep their meaning.
REORDER = {"reassoc", "contract", "nsz"}

_ROOT = Path(__file__).parent  # every kernel may call those that lie under this folder
_VERSIONS_KEPT = 6  # cache folders; enough to switch between a few branches or Pythons
_CHECKSUM_SIZE = hashlib.sha256().digest_size
_config: Any = config
_njit: Any = partial(cast(Any, numba.njit), error_model="numpy", no_cfunc_wrapper=True)


def kernel(*, deferred: bool = False, **options: Any) -> Callable[[F], F]:
    """Compile a function on its first call and keep it on disk. `options` go to `numba.njit`.

    A kernel may call any kernel under the folder of this file, and those of its own folder.
    A change to any of those files compiles it again. A `deferred` kernel is not copied into the
    kernels that call it, and is compiled only when one of them reaches it; see `deferring`.
    """

    def decorate(function: F) -> F:
        compiled = _njit(
            named_apart(function), nogil=True, pipeline_class=KernelCompiler, **options
        )
        ignore_constants(compiled)
        keep_on_disk(compiled, function)
        return cast(F, deferred_call(compiled) if deferred else compiled)

    return decorate


def named_apart(function: F) -> F:
    """Give a closure a name that tells it from others of the same code.

    Compiled code is found by its name, and the code in the cache comes from many processes.
    """
    if cells := function.__closure__:
        closure = repr([_describe(cell.cell_contents) for cell in cells])
        function.__qualname__ += f"_{_digest([closure.encode()])}"
    return function


def keep_on_disk(compiled: Any, function: Callable[..., Any]) -> None:
    """Keep on disk what numba makes of a function. `compiled` is a dispatcher or a `CFunc`."""
    if Path(inspect.getfile(function)).is_file():  # a notebook's cell has no source to watch
        compiled._cache = _DiskCache(function)


def is_shipped(function: Callable[..., Any]) -> bool:
    """Whether a function is one of gravbox's own kernels, whose every change the cache notices."""
    return Path(inspect.getfile(function)).is_relative_to(_ROOT)


def inner(*, deferred: bool = False, **options: Any) -> Callable[[F], F]:
    """Compile a function that only kernels call and that allocates nothing.

    Without Python wrappers it compiles faster, and without reference counts it runs faster.
    """
    options = {"_nrt": False, "no_cpython_wrapper": True} | options
    if deferred:  # it needs machine code of its own
        return kernel(deferred=True, **options)

    def decorate(function: F) -> F:
        compiled = _njit(named_apart(function), pipeline_class=InnerCompiler, **options)
        if options.get("forceinline"):  # LLVM puts the constants in when it inlines
            ignore_constants(compiled)
        return cast(F, compiled)

    return decorate


def native(typer: Callable[..., Any]) -> Any:
    """Define an operation for kernels in LLVM's terms. See `numba.extending.intrinsic`."""
    return intrinsic(typer)


def note_as_compiled(work: str) -> None:
    """Leave a mark in the cache that all the kernels of some work are there."""
    for folder in _folders(_version()):
        with suppress(OSError):
            return _write_whole(folder / _mark_name(work), b"")


def is_noted_as_compiled(work: str) -> bool:
    return any(os.path.exists(folder / _mark_name(work)) for folder in _folders(_version()))  # noqa: PTH110 (never raises)


def _mark_name(work: str) -> str:
    return f"{_digest([work.encode()])}.done"


class _DiskCache(NullCache):
    """Takes the place of numba's disk cache, and never stops a run.

    numba's own raises if a file is damaged or cannot be written, runs damaged machine code, has
    paths too long for Windows, and misses a change in a kernel that is called. Here each
    signature of a function has one short-named file, which starts with a checksum. A file that
    is of no use counts as missing, so the function is compiled and the file is written again.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        # Hash the sources now, while they are the ones that were imported.
        self._version = _version()
        self._own_sources = _sources_beside(Path(inspect.getfile(function)).parent)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        name, key = self._name_and_key(sig, target_context.codegen())
        for folder in _folders(self._version):
            with suppress(Exception):  # unpickling can raise anything
                content = (folder / name).read_bytes()
                checksum, pickled = content[:_CHECKSUM_SIZE], content[_CHECKSUM_SIZE:]
                if checksum == hashlib.sha256(pickled).digest():
                    stored_key, parts = pickle.loads(pickled)
                    if stored_key == key:
                        _mark_as_used(folder)
                        compiled = CompileResult._rebuild(target_context, *parts)
                        UNSEARCHED.append(compiled.library)
                        return compiled
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        UNSEARCHED.append(cres.library)
        if cres.lifted or cres.library.has_dynamic_globals:  # it holds this process's addresses
            return
        name, key = self._name_and_key(sig, cres.codegen)
        pickled = serialize.dumps((key, cres._reduce()))
        for folder in _folders(self._version):
            with suppress(OSError):
                _write_whole(folder / name, hashlib.sha256(pickled).digest() + pickled)
                _remove_old_versions(folder)
                return

    def _name_and_key(self, signature: Any, codegen: Any) -> tuple[str, tuple[Any, ...]]:
        """The name of a signature's file, and what must match for its contents to be used."""
        function = self._function
        place = function.__module__, function.__qualname__, function.__code__.co_firstlineno
        identity = repr((place, signature, codegen.magic_tuple()))
        return f"{_digest([identity.encode()])}.nbc", (identity, signature, self._own_sources)


def _folders(version: str) -> Iterator[Path]:
    """Where files are kept. The user's cache folder serves if the first cannot be written."""
    yield Path(_config.CACHE_DIR or _ROOT / "__pycache__") / version
    import platformdirs  # seldom needed, and it would slow every start

    yield platformdirs.user_cache_path("gravbox", appauthor=False) / version


def _describe(captured: Any) -> object:
    """What stands for a variable of a closure in its name.

    A compiled function pickles differently in each process, so it goes by its name and sources.
    """
    if function := getattr(captured, "py_func", None):
        sources = _sources_beside(Path(inspect.getfile(function)).parent)
        return function.__module__, function.__qualname__, sources
    return serialize.dumps(captured)


@cache
def _version() -> str:
    """A folder's name that changes with the kernels' sources and with all that compiles them."""
    tools = numba.__version__, llvmlite.__version__, np.__version__, sys.implementation.cache_tag
    # Kernels also have some constants of the components compiled into them.
    files = [*_ROOT.rglob("*.py"), *_ROOT.parents[1].glob("components/*.py")]
    sources = (path.read_bytes() for path in sorted(files) if path.is_file())
    return f"gravbox-{_digest([repr((tools, _config.BOUNDSCHECK)).encode(), *sources])}"


@cache
def _sources_beside(folder: Path) -> str:
    """A hash of the sources of a folder, unless `_version` covers them."""
    if folder.is_relative_to(_ROOT):
        return ""
    return _digest(path.read_bytes() for path in sorted(folder.glob("*.py")) if path.is_file())


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def _write_whole(path: Path, content: bytes) -> None:
    """Write so that another process never reads half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _mark_as_used(folder: Path) -> None:
    with suppress(OSError):
        os.utime(folder)


@cache
def _remove_old_versions(current: Path) -> None:
    """Remove the folders of other versions, except those that were used last."""
    others = set(current.parent.glob("gravbox-" + "[0-9a-f]" * 12)) - {current}
    newest_first = sorted(others, key=lambda folder: folder.stat().st_mtime, reverse=True)
    for folder in newest_first[_VERSIONS_KEPT - 1 :]:
        shutil.rmtree(folder, ignore_errors=True)
