"""Every way to end a command or the window cleans up."""

import ctypes
import errno
import io
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from screen import PATIENCE, ctx, screen, xvfb  # noqa: F401 (fixtures)

from gravbox.game.cli import main, schema
from gravbox.game.signals import Stopped, handling_stop_signals, raise_stopped

# ruff: noqa: F811

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
MAIN = "import sys, gravbox.game.cli as c; sys.exit(c.main())"
# What pyglet/app/cocoa.py does as it is imported on a Mac.
AS_ON_A_MAC = """
import os, signal, sys

def terminate(*_):
    os._exit(0)

class Finder:
    def find_spec(self, name, *_):
        if name == "pyglet.app":
            signal.signal(signal.SIGINT, terminate)
            signal.signal(signal.SIGTERM, terminate)

sys.meta_path.insert(0, Finder())
"""


@pytest.fixture(autouse=True)
def usual_handlers():
    """The tests may have been started with signals ignored, and children would inherit that."""
    usual = {signal.SIGINT: signal.default_int_handler, signal.SIGHUP: signal.SIG_DFL}
    before = {number: signal.signal(number, handler) for number, handler in usual.items()}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


@contextmanager
def writing(folder, *arguments, prelude=""):
    """A command that has begun to write its hidden draft."""
    command = [sys.executable, "-c", prelude + MAIN, *arguments]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not any(path.stat().st_size for path in folder.glob(".*.part")):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.02)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_rows_so_far_and_the_old_file(tmp_path, name):
    (tmp_path / "rows.csv").write_text("old")
    with writing(tmp_path, "run", "leo", "--until", "1e12", "--out", "rows.csv") as process:
        process.send_signal(number := getattr(signal, name))
        assert process.wait(PATIENCE) == 128 + number
        assert b"Traceback" not in process.stderr.read()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["rows.csv", "rows.partial-1.csv"]
    assert (tmp_path / "rows.csv").read_text() == "old"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_film_leaves_nothing_though_pyglet_took_the_signals(ctx, tmp_path, name):
    arguments = "render", "leo", "--seconds", "3600", "--size", "64x64", "--out", "film.gif"
    with writing(tmp_path, *arguments, prelude=AS_ON_A_MAC) as process:
        process.send_signal(number := getattr(signal, name))
        assert process.wait(PATIENCE) == 128 + number
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP", "Cmd+Q"])
def test_the_window_keeps_a_changed_scene(screen, ending):
    game = screen("leo")
    game.run("import gravbox.game.window.storage.autosave as d; d.QUIET = 1e9")  # no autosave
    game.key("space")
    game.drag((1100, 400), (1100, 500))
    assert not list(game.home.rglob("*.yaml"))
    if ending == "Cmd+Q":  # pyglet's applicationWillTerminate_, and then the end
        code = "import os, pyglet; pyglet.app.platform_event_loop.has_exit = True; os._exit(0)"
        with pytest.raises(AssertionError, match="ended with status 0"):
            game.run(code)
    else:
        game.process.send_signal(number := getattr(signal, ending))
        assert game.process.wait(PATIENCE) == (0 if ending == "SIGINT" else -number)
    (kept,) = game.home.rglob("*.yaml")
    assert main(["check", str(kept)]) == 0


def test_handlers_last_only_for_the_command_and_spare_nohup(monkeypatch):
    def execute(_):
        signal.raise_signal(signal.SIGHUP)
        try:
            signal.raise_signal(signal.SIGTERM)
        finally:
            signal.raise_signal(signal.SIGTERM)  # a parent passes it on
            cleaned.append(True)

    cleaned, before = [], signal.getsignal(signal.SIGTERM)
    monkeypatch.setattr(schema, "execute", execute)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    assert main(["schema"]) == 143 and cleaned
    assert signal.getsignal(signal.SIGTERM) == before
    assert signal.getsignal(signal.SIGINT) == signal.default_int_handler


def test_a_signal_within_a_callback_from_c_is_not_lost():
    with pytest.raises(Stopped), handling_stop_signals(raise_stopped):
        ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGTERM))()
        for _ in range(500):
            time.sleep(0.01)


class WindowsPipe(io.FileIO):
    """One whose reader has gone."""

    def write(self, data):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize("command", ["schema", "levels", "run leo --until 1"])
def test_a_closed_pipe_on_windows_is_a_quiet_end(tmp_path, capsys, monkeypatch, command):
    with WindowsPipe(tmp_path / "pipe", "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", io.TextIOWrapper(pipe))
        assert main(command.split()) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("filename", "status"), [(None, 1), ("what?.csv", 2)])
def test_other_invalid_arguments_are_still_reported(capsys, monkeypatch, filename, status):
    def execute(_):
        raise OSError(errno.EINVAL, "Invalid argument", filename)

    monkeypatch.setattr(schema, "execute", execute)
    assert main(["schema"]) == status
    assert "Invalid argument" in capsys.readouterr().err
