"""The disk cache of kernels: it is used, it follows the sources, and it never stops a run."""

import errno
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import platformdirs
import pytest
from numba.core.ccallback import CFunc

from gravbox.systems.physics import compiler, deferring, shortcuts


def triple(x):
    return 3 * x


def run_kernel():
    """Compile or load as a new process would. Gives whether the cache had it."""
    compiled = compiler.kernel()(triple)
    assert compiled(2.0) == 6
    return bool(compiled.stats.cache_hits)


def run_hook():
    hook = CFunc(triple, ((numba.float64,), numba.float64), locals={}, options={})
    compiler.keep_on_disk(hook, triple)
    hook.compile()
    assert hook.ctypes(2.0) == 6
    return bool(hook.cache_hits)


@pytest.fixture(params=[run_kernel, run_hook])
def cached(request):
    return request.param


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(compiler._config, "CACHE_DIR", str(tmp_path / "chosen"))
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "user")
    return tmp_path / "chosen"


def flip_a_bit(content):
    changed = bytearray(content)
    changed[content.index(b"\x7fELF") + 100 if b"\x7fELF" in content else 1000] ^= 1
    return bytes(changed)


DAMAGE = {
    "empty": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 2],
    "zeros": lambda content: bytes(len(content)),
    "garbage": lambda content: random.Random(1).randbytes(len(content)),
    "one bit of machine code": flip_a_bit,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_compiled_and_mended(cached, folder, damage):
    assert [cached(), cached()] == [False, True]
    (path,) = folder.glob("*/*")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert [cached(), cached()] == [False, True]


def test_the_users_folder_serves_where_a_file_can_be_neither_read_nor_replaced(cached, folder):
    cached()
    (path,) = folder.glob("*/*")
    path.unlink()
    path.mkdir()  # permissions would not stop root
    assert [cached(), cached()] == [False, True]
    assert list(folder.glob("*/*")) == [path]


def test_the_users_folder_serves_where_the_path_is_too_long(cached, folder, monkeypatch):
    monkeypatch.setattr(compiler._config, "CACHE_DIR", str(folder / ("x" * 300)))
    assert [cached(), cached()] == [False, True]


@pytest.mark.parametrize("cause", [errno.ENOSPC, errno.EACCES, errno.EROFS])
def test_it_runs_where_nothing_can_be_written(cached, tmp_path, monkeypatch, cause):
    def fail(path, content):
        path.touch()
        raise OSError(cause, os.strerror(cause))

    monkeypatch.setattr(Path, "write_bytes", fail)
    assert [cached(), cached()] == [False, False]
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


def test_paths_are_short(folder):
    run_kernel()
    (path,) = folder.glob("*/*")
    assert len(str(path.relative_to(folder))) <= 40


def test_signatures_and_closures_are_kept_apart():
    def times(factor):
        return compiler.kernel()(lambda x: factor * x)

    for _ in range(2):
        results = [times(factor)(x) for factor in (2, 5) for x in (1, 1.5)]
        assert repr(results) == "[2, 3.0, 5, 7.5]"


def test_only_the_versions_used_last_are_kept(folder):
    old = [folder / f"gravbox-{age:012x}" for age in range(20)]
    for age, path in enumerate([*old, folder / "gravbox-notes"]):
        path.mkdir(parents=True)
        os.utime(path, (0, 1e9 - age))
    run_kernel()
    assert [path for path in old if path.exists()] == old[:5]
    assert (folder / "gravbox-notes").exists()


def test_a_change_to_a_kernel_in_another_folder_is_noticed(tmp_path):
    root = tmp_path / "physics"
    for name in "ab":
        (root / name).mkdir(parents=True)
    for module in compiler, deferring, shortcuts:
        shutil.copy(module.__file__, root)
    head = "from ..compiler import inner, kernel\n"
    caller = "from ..b.callee import value\n@kernel()\ndef call(): return value()\n"
    (root / "a/caller.py").write_text(head + caller)
    program = "from physics.a.caller import call; print(call(), len(call.stats.cache_hits))"
    for value, hits in ((1, 0), (1, 1), (2, 0)):
        (root / "b/callee.py").write_text(head + f"@inner()\ndef value(): return {value}\n")
        said = subprocess.check_output([sys.executable, "-Bc", program], cwd=tmp_path, text=True)
        assert said == f"{value} {hits}\n"
