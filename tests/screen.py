"""Drives the real window under Xvfb with xdotool, and gives GL to tests of pictures.

    def test_pause(screen):                  # from screen import screen, xvfb
        game = screen("sandbox")
        game.click("pause")                  # a named control, or a point (x, y)
        game.wait("scene.paused")
        game.drag((800, 360), (800, 460))    # points are the game's: y is up
        game.key("ctrl+s")
        assert game.read("len(sim.bodies)") > 1
        game.screenshot().save("look.png")

Run as a script, this is the game's side: it plays a level and answers expressions.
"""

import json
import os
import queue
import select
import shutil
import subprocess
import sys
import textwrap
import threading
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

PATIENCE = 180  # seconds; a first launch compiles, perhaps on a busy machine


def unavailable(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


@cache
def _headless_window():
    os.environ["ARCADE_HEADLESS"] = "True"
    try:
        import arcade

        return arcade.Window(64, 64, antialiasing=False)
    except Exception as error:
        return f"no OpenGL through EGL: {error}"
    finally:
        del os.environ["ARCADE_HEADLESS"]


@pytest.fixture
def ctx():
    """A GL context with no screen."""
    window = _headless_window()
    if isinstance(window, str):
        unavailable(window)
    return window.ctx


@contextmanager
def x_server(size="2560x1440"):
    """A private X server. Gives its DISPLAY."""
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", f"{size}x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL) as server:
        os.close(write)
        try:
            with os.fdopen(read) as pipe:
                number = pipe.readline().strip()
            if not number:
                unavailable("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def set_dpi(display, dpi):
    """Do what a desktop does to say that its screen is HiDPI."""
    code = f"""if True:
        from pyglet.libs.x11 import xlib
        import ctypes
        x, text = xlib.XOpenDisplay(b"{display}"), b"Xft.dpi: {dpi:.0f}\\n"
        data = ctypes.cast(text, ctypes.POINTER(ctypes.c_ubyte))
        xlib.XChangeProperty(x, xlib.XDefaultRootWindow(x), 23, 31, 8, 0, data, len(text))
        xlib.XCloseDisplay(x)
    """  # atoms 23 and 31 are RESOURCE_MANAGER and STRING
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.fixture(scope="module")
def xvfb():
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        unavailable(f"{' and '.join(missing)} not installed")
    with x_server() as display:
        yield display


@pytest.fixture
def screen(xvfb, tmp_path):
    """Starts games, whose files all go under tmp_path."""
    games = []

    def start(level="sandbox", ready=True, **env):
        games.append(Game(level, xvfb, tmp_path, **env))
        games[-1].wait("scene.ready" if ready else "True")
        return games[-1]

    yield start
    for game in games:
        game.kill()


class Game:
    """Expressions see window, session, scene, sim, camera, ui, readings, preview and np."""

    def __init__(self, level, display, home, **env):
        self.home = Path(home)
        self.env = {name: x for name, x in os.environ.items() if name != "ARCADE_HEADLESS"}
        self.env |= {"DISPLAY": display, **env}
        # Compiled shaders stay in the usual cache, since each game would take longer without them.
        usual = self.env.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
        self.env.setdefault("MESA_SHADER_CACHE_DIR", usual)
        for kind in ("DATA_HOME", "CONFIG_HOME", "STATE_HOME", "CACHE_HOME", "DOCUMENTS_DIR"):
            self.env[f"XDG_{kind}"] = str(self.home / kind.lower())
        self.process = subprocess.Popen(
            [sys.executable, __file__, str(level)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self.env,
            text=True,
        )
        self.id = str(self.read("window._window"))
        self._xdotool("windowfocus", self.id)
        self.move((400, 300))

    def read(self, expression):
        """The value after the next frame, by way of JSON."""
        self.process.stdin.write(json.dumps(expression) + "\n")
        self.process.stdin.flush()
        assert select.select([self.process.stdout], [], [], PATIENCE)[0], "the game hangs"
        line = self.process.stdout.readline()
        assert line, f"the game ended with status {self.process.wait()}"
        answer = json.loads(line)
        if "no_screen" in answer:
            unavailable(answer["no_screen"])
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def run(self, code):
        """Execute statements in the game."""
        self.read(f"exec({textwrap.dedent(code)!r})")

    def wait(self, expression):
        """Wait until an expression is true, and return it."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.read(expression)):
            assert time.monotonic() < deadline, f"never true: {expression}"
        return value

    def frames(self, count=3):
        """Let frames pass. imgui takes one for a move, one for a press and one for a release."""
        for _ in range(count):
            self.read("0")

    def move(self, where):
        if isinstance(where, str):
            self.wait(f"{where!r} in ui.controls")
            self.frames(2)  # a new panel is measured before it is placed
            x, y = self.read(f"ui.controls[{where!r}]")
        else:
            x, y = where[0], self.read("camera.size[1]") - where[1]
        ratio = self.read("window.get_pixel_ratio() * window.magnification")
        self._xdotool("mousemove", "--window", self.id, round(x * ratio), round(y * ratio))

    def press(self, where, button=1):
        self.move(where)
        self._xdotool("mousedown", button)

    def release(self, button=1):
        self._xdotool("mouseup", button)
        self.frames(2)

    def click(self, where, button=1):
        self.press(where, button)
        self.release(button)

    def drag(self, start, end, button=1):
        self.press(start, button)
        self.move(end)
        self.release(button)

    def wheel(self, where, notches):
        self.move(where)
        self._xdotool("click", "--repeat", abs(notches), "--delay", 1, 4 if notches > 0 else 5)

    def key(self, *keys):
        for key in keys:
            self._xdotool("key", key)

    def hold(self, key):
        self._xdotool("keydown", key)

    def let_go(self, key):
        self._xdotool("keyup", key)

    def type(self, text):
        self._xdotool("type", "--", text)
        self.frames(2 * len(text))

    def resize(self, width, height):
        self._xdotool("windowsize", self.id, width, height)
        self.wait(f"window.get_framebuffer_size() == {width, height}")
        self.frames()

    def screenshot(self):
        self.frames()
        path = self.home / "screenshot.png"
        self.read(f"arcade.get_image(components=3).save({str(path)!r})")
        return Image.open(path).convert("RGB")

    def quit(self):
        """Press Esc, and return the exit status."""
        subprocess.run(["xdotool", "key", "Escape"], env=self.env, check=True)
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def _xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)
        self.frames(2)


def _serve(level):
    from gravbox.game import Simulation
    from gravbox.game.window import NoScreenError, play

    questions = queue.Queue()

    def listen():
        while line := sys.stdin.buffer.raw.readline():
            questions.put(json.loads(line))
        os._exit(1)  # the test is gone

    def setup(window):
        import arcade
        import numpy as np

        from gravbox.game.window.inspector.readings import Readings
        from gravbox.game.window.preview.path_preview import PathPreview

        asked = False
        window.tuner.governor = None  # no picture may depend on the machine's speed

        def before_the_view_draws(_elapsed):
            nonlocal asked
            asked = not questions.empty()

        def after_the_view_draws():
            if asked:
                scene, ui = window.session.scene, window.interface.widgets
                names = {"window": window, "session": window.session, "scene": scene, "ui": ui}
                names |= {"sim": scene.sim, "camera": scene.camera, "np": np, "arcade": arcade}
                names |= {"readings": Readings.of(scene), "preview": PathPreview.of(scene)}
                try:
                    value = eval(questions.get(), names)
                    answer = json.dumps({"value": value}, default=lambda x: x.tolist())
                except Exception as error:
                    answer = json.dumps({"error": repr(error)})
                print(answer, flush=True)

        window.on_update, window.on_draw = before_the_view_draws, after_the_view_draws

    threading.Thread(target=listen, daemon=True).start()
    try:
        play(Simulation.load(level), setup, browse=True)
    except NoScreenError as error:
        print(json.dumps({"no_screen": str(error)}), flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1])
